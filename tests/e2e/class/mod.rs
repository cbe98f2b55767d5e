//! Grading a class.
