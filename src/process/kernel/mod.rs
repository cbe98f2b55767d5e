//! Small wrappers around what Linux offers.

pub mod blocked;
pub mod bpf;
pub mod clone;
pub mod family;
pub mod legacy;
pub mod notify;
pub mod poll;
pub mod reap;
pub mod shared;
pub mod terminal;
