//! Runs the `grader` binary as its users do.

mod assignments;
mod authoring;
mod browser;
mod class;
mod containment;
mod dialects;
mod grading;
mod hints;
mod layers;
mod reports;
mod submissions;
mod support;
mod transcripts;
