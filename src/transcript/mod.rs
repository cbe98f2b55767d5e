//! Record, store and compare what a program was sent and what it printed.

mod record;

pub use record::{Exchange, Recorder, Transcript};

use crate::error::Result;
use crate::grade::CaseResult;
use crate::process::{Host, Launcher};
use crate::suite::{Case, Level, Suite};
use crate::workers::Workers;

/// Runs `cases` (`steps` and `input`) just as they are written, and holds the program to the
/// reference's transcripts. `level` overrides each case's own.
pub fn judge_verbatim(
    _host: &Host,
    _suite: &Suite,
    _cases: &[&Case],
    _program: &dyn Launcher,
    _seed: u64,
    _level: Option<Level>,
    _workers: &Workers,
) -> Result<Vec<CaseResult>> {
    todo!()
}
