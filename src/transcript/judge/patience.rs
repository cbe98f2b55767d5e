//! Keeps a program that hangs in case after case from costing its whole time limit in each.
//!
//! Every case first gets a glance: a short limit, which nearly all programs meet. Those that do not
//! are run again with the full limit, in a fixed order, until enough hangs are confirmed.

use crate::error::Result;
use crate::transcript::script::Pace;
use crate::workers::Workers;

/// CPU seconds for confirming hangs, and for all the glances together.
const CONFIRMING: f64 = 6.0;
const GLANCING: f64 = 2.5;
const SHORTEST_GLANCE: f64 = 0.02;
const LONGEST_GLANCE: f64 = 0.25;
/// A glance is this much longer than the program is known to need, for a runtime that starts slowly.
const HEADROOM: f64 = 4.0;

/// Attempts every job. `attempt` takes the CPU time for a reply, or `None` for all of `limit`.
pub fn map<Job: Sync, Outcome: Send>(
    workers: &Workers,
    limit: f64,
    jobs: &[Job],
    attempt: impl Fn(&Job, Option<f64>) -> Result<(Outcome, Pace)> + Sync,
) -> Result<Vec<Outcome>> {
    let Some((first, others)) = jobs.split_first() else {
        return Ok(Vec::new());
    };
    let (outcome, pilot) = attempt(first, None)?;
    let share = (GLANCING / jobs.len() as f64).clamp(SHORTEST_GLANCE, LONGEST_GLANCE);
    let glance = Some(share.max(HEADROOM * pilot.slowest)).filter(|&glance| glance < limit);
    let mut attempts = vec![(outcome, pilot)];
    attempts.extend(workers.map(others, |job| attempt(job, glance))?);

    let is_doubtful = |&index: &usize| glance.is_some() && attempts[index].1.hung;
    let mut doubtful: Vec<usize> = (1..jobs.len()).filter(is_doubtful).collect();
    // The first case has had its full time, so the last goes next: like cases tend to be neighbours.
    doubtful.reverse();
    let enough = ((CONFIRMING / limit) as usize).max(2);
    let (mut confirmed, mut is_slow) = (usize::from(pilot.hung), false);
    while !doubtful.is_empty() && (is_slow || confirmed < enough) {
        let wave = if is_slow {
            doubtful.len()
        } else {
            enough - confirmed
        };
        let wave: Vec<usize> = doubtful.drain(..wave.min(doubtful.len())).collect();
        let again = workers.map(&wave, |&index| attempt(&jobs[index], None))?;
        for (index, (outcome, pace)) in wave.into_iter().zip(again) {
            confirmed += usize::from(pace.hung);
            // A glance has misjudged this program once, so it is not trusted again.
            is_slow |= !pace.hung;
            attempts[index] = (outcome, pace);
        }
    }
    Ok(attempts.into_iter().map(|(outcome, _)| outcome).collect())
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    const NEVER: f64 = f64::INFINITY;

    /// Which of the jobs finish, given the seconds that each needs, and the seconds spent in all.
    fn finish(needs: &[f64]) -> (Vec<bool>, f64) {
        let spent = Mutex::new(0.0);
        let finished = map(&Workers::serial(), 2.0, needs, |&need, limit| {
            let limit = limit.unwrap_or(2.0);
            *spent.lock().unwrap() += need.min(limit);
            let hung = need > limit;
            let slowest = if hung { 0.0 } else { need };
            Ok((!hung, Pace { hung, slowest }))
        });
        (finished.unwrap(), spent.into_inner().unwrap())
    }

    #[test]
    fn hanging_in_every_case_costs_under_ten_seconds() {
        for cases in [1, 5, 40, 150] {
            let (finished, spent) = finish(&vec![NEVER; cases]);
            assert_eq!(finished, vec![false; cases]);
            assert!(spent < 10.0, "{spent} s for {cases} cases");
        }
    }

    #[test]
    fn quick_cases_still_pass_after_many_hangs() {
        let (finished, _) = finish(&[NEVER, NEVER, NEVER, NEVER, 0.01, NEVER, NEVER]);
        assert_eq!(finished, [false, false, false, false, true, false, false]);
    }

    #[test]
    fn a_slow_program_gets_its_full_time_in_every_case() {
        let (finished, _) = finish(&[NEVER, 1.5, NEVER, NEVER, NEVER, 1.5, NEVER]);
        assert_eq!(finished, [false, true, false, false, false, true, false]);
    }

    #[test]
    fn a_slow_start_does_not_make_cases_run_twice() {
        assert_eq!(finish(&[0.25; 20]), (vec![true; 20], 5.0));
    }
}
