//! What students hand in: intake, the build and its repairs, and checks on the source.

mod bad_input;
mod cache;
mod hand_ins;
mod harness;
mod kit;
mod layout;
mod memory;
mod packagings;
mod recipes;
mod repairs;
mod source_checks;
