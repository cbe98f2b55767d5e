//! From a file to a contained process.

pub mod child;
pub mod control;
mod elf;
pub mod executable;
mod group;
mod limits;
pub mod recipe;
pub mod server;
mod spawn;
