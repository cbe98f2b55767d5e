//! Intake, building and source checks.
