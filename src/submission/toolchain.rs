//! Tells whether the tools that build a suite's submissions are still the same.

use super::build::{Compiler, locate};
use super::recipe;
use crate::process::Host;
use crate::suite::Suite;

/// The C++ compiler's version or, for a suite with its own commands, the programs that they name.
/// `None` without a compiler, which executables do not need.
pub fn toolchain(host: &Host, suite: &Suite) -> Option<String> {
    if !recipe::applies(&suite.recipe) {
        let compiler = Compiler::find(host, host.work_folder().ok()?.path()).ok()?;
        return Some(compiler.version);
    }
    let described = recipe::words(&suite.recipe).filter_map(|word| {
        let program = locate(word)
            .filter(|_| !word.contains('/'))?
            .canonicalize()
            .ok()?;
        Some(format!(
            "{} ({} bytes)",
            program.display(),
            program.metadata().ok()?.len()
        ))
    });
    Some(described.collect::<Vec<_>>().join(", "))
}
