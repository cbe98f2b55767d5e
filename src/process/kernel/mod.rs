//! Small wrappers around what Linux offers.

mod blocked;
pub mod bpf;
pub mod clone;
pub mod family;
pub mod legacy;
pub mod notify;
pub mod shared;
pub mod terminal;
