//! An autograder that plays students' terminal programs and scores a rubric.
//!
//! The interface is the `grader` command; this library only holds its entry point.

mod answers;
mod bundle;
mod class;
mod cli;
mod digest;
mod error;
#[cfg(fuzzing)]
mod fuzz_support;
#[cfg(fuzzing)]
pub mod fuzzing;
mod games;
mod grade;
mod hints;
mod output;
mod pipeline;
mod process;
mod referee;
#[path = "../reference/mod.rs"]
mod reference;
mod report;
mod run;
mod screen;
mod shell;
mod submission;
mod suite;
mod text;
mod transcript;
mod words;
mod workers;

pub use cli::main;
