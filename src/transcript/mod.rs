//! Record, store and compare what a program was sent and what it printed.

mod record;
mod reference;

pub use record::{Exchange, Recorder, Transcript};
pub use reference::reference_program;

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

/// Holds the transcripts in `results`, which the referee made, to the reference's, for each case
/// whose level is `exact` or `text`. `record_live` has the referee play cases on the reference.
pub fn hold_to_reference(
    _host: &Host,
    _suite: &Suite,
    _seed: u64,
    _level: Option<Level>,
    _workers: &Workers,
    _record_live: &dyn Fn(&[&Case]) -> Result<Vec<CaseResult>>,
    _results: &mut [CaseResult],
) -> Result<()> {
    todo!()
}
