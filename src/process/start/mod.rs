//! From a file to a contained process.

pub mod child;
pub mod control;
mod elf;
pub mod executable;
pub mod recipe;
mod spawn;
