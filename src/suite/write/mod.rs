//! A suite, or the format of suites, written out for people and tools.

pub mod export;
pub mod handout;
pub mod outline;
pub mod schema;
pub mod starter;
