//! Holds the games that a referee played to the reference's transcripts.

use crate::error::Result;
use crate::grade::CaseResult;
use crate::suite::{Case, CaseKind, Level, Suite};
use crate::transcript::compare::Standard;
use crate::transcript::expected::Expectations;
use crate::transcript::script::Conduct;
use crate::transcript::store::has_snapshot;

/// Holds the transcripts in `results`, which the referee made, to the reference's, for each case
/// whose level is `exact` or `text`. `record_live` has the referee play cases on the reference.
pub fn hold_to_reference(
    suite: &Suite,
    seed: u64,
    level: Option<Level>,
    record_live: &dyn Fn(&[&Case]) -> Result<Vec<CaseResult>>,
    results: &mut [CaseResult],
) -> Result<()> {
    let mut held = Vec::new();
    // What the referee has failed keeps the referee's better explanation.
    for result in results.iter_mut().filter(|result| result.failed == 0) {
        let case = suite.cases.iter().find(|case| case.name == result.case);
        let case =
            case.filter(|case| has_snapshot(case) && !matches!(case.kind, CaseKind::Input(_)));
        if let (Some(case), Some(transcript)) = (case, result.transcript.clone())
            && let Some(level @ (Level::Exact | Level::Text)) = level.or(case.compare)
        {
            held.push((case, Conduct::from(transcript), level, result));
        }
    }
    let played: Vec<_> = held.iter().map(|(case, run, ..)| (*case, run)).collect();
    let expected = Expectations { suite, seed }.refereed(&played, record_live)?;
    for ((case, actual, level, result), expected) in held.into_iter().zip(expected) {
        if let Some(problem) = Standard::new(case, level).problem(&expected, &actual) {
            *result = CaseResult {
                transcript: Some(actual.transcript),
                ..CaseResult::fail(&case.name, problem)
            };
        }
    }
    Ok(())
}
