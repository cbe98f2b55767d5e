//! See [`crate::fuzzing`].

use super::start::executable::Executable;
use crate::fuzz_support::{assert_inert, file};

/// Only inspects the file, and never runs it.
pub fn executable(bytes: &[u8]) {
    if let Err(error) = Executable::find(&file("program", bytes)) {
        assert_inert(&error.to_string());
    }
}
