//! How likely each site is to hold a fault, before any edit is tried.

use super::code::{Code, Form};
use super::runs::Run;
use super::switch::MARKS_OF_A_SITE;
use crate::submission::same_name;
use crate::suite::{CaseKind, Item, Suite};

/// How near a function is to an item: it is named by it, is called from there, or shares a word with it.
pub const NAMED: f64 = 1.0;
const CALLED: f64 = 0.85;
const ALIKE: f64 = 0.7;
const UNRELATED: f64 = 0.5;
/// For what a game did only before its wrong move.
const EARLIER: f64 = 0.5;

/// How near each function is to the item.
pub fn nearness(code: &Code, suite: &Suite, item: &Item) -> Vec<f64> {
    let uses = suite.cases_of(item).flat_map(|case| match &case.kind {
        CaseKind::Source(source) => &source.uses[..],
        _ => &[],
    });
    let mut names: Vec<&str> = uses.map(|used| used.name.as_str()).collect();
    // An item such as `move_random` is about the function `move`.
    let stem = item.id.rsplit_once('_').filter(|_| names.is_empty());
    names.extend([item.id.as_str()].into_iter().chain(stem.map(|it| it.0)));
    let by_name = |name: &str| {
        let shares = |word: &str| word.len() > 2 && name.to_lowercase().contains(word);
        match name {
            _ if names.iter().any(|own| same_name(own, name)) => NAMED,
            _ if item.id.split(['_', '-']).any(shares) => ALIKE,
            _ => UNRELATED,
        }
    };
    let mut near: Vec<f64> = code.functions.iter().map(|it| by_name(&it.name)).collect();
    let mut callers: Vec<usize> = (0..near.len()).filter(|&at| near[at] == NAMED).collect();
    while let Some(caller) = callers.pop() {
        for (at, function) in code.functions.iter().enumerate() {
            if near[at] < CALLED && code.functions[caller].words.contains(&function.name) {
                near[at] = CALLED;
                callers.push(at);
            }
        }
    }
    near
}

pub struct Suspicion {
    pub score: f64,
    /// Most failing runs do something there that most passing runs do not.
    pub is_telling: bool,
}

const DEEDS: usize = 5;

/// When a run last reached a site, found its condition true, and found it false. Then the last two
/// again, if it never found it otherwise.
fn deeds(run: &Run, site: usize) -> [u32; DEEDS] {
    let stamps = run.trace.stamps.as_chunks::<MARKS_OF_A_SITE>().0.get(site);
    let [reached, held, failed] = stamps.copied().unwrap_or_default();
    let alone = |own, other| if other == 0 { own } else { 0 };
    [reached, held, failed, alone(held, failed), alone(failed, held)]
}

/// Ochiai's measure for each site, with the failing and the passing runs weighing the same.
pub fn of_sites(code: &Code, nearness: &[f64], failing: &[&Run], passing: &[&Run]) -> Vec<Suspicion> {
    let share = |runs: &[&Run], site: usize, deed: usize, has_failed: bool| {
        let weigh = |run: &&Run| match deeds(run, site)[deed] {
            0 => 0.0,
            stamp if has_failed && !run.is_judged() && stamp <= run.trace.earlier_steps => EARLIER,
            _ => 1.0,
        };
        runs.iter().map(weigh).sum::<f64>() / runs.len().max(1) as f64
    };
    let of_site = |(index, site): (usize, &super::code::Site)| {
        let shares = (0..DEEDS).map(|deed| (share(failing, index, deed, true), share(passing, index, deed, false)));
        let ochiai = |(failed, passed): (f64, f64)| failed / f64::sqrt(failed + passed + 1e-9);
        let tells = |(failed, passed)| failed > EARLIER && passed <= failed / 2.0;
        Suspicion {
            score: shares.clone().map(ochiai).fold(0.0, f64::max) * nearness[site.function],
            is_telling: !passing.is_empty() && !site.range.is_empty() && shares.clone().any(tells),
        }
    };
    code.sites.iter().enumerate().map(of_site).collect()
}

/// Where a run crashed, or the loop that it never left.
pub fn breakdown_site(code: &Code, run: &Run) -> Option<usize> {
    let stamps: &[[u32; MARKS_OF_A_SITE]] = run.trace.stamps.as_chunks().0;
    let is_crash = run.breakdown?.is_crash();
    let halfway = run.trace.earlier_steps.midpoint(run.trace.steps);
    let fits = |&site: &usize| {
        let [reached, held, ended] = stamps[site];
        let is_stuck = code.sites[site].form == Form::LoopCondition && ended < halfway && held > halfway;
        reached > 0 && !code.sites[site].range.is_empty() && (is_crash || is_stuck)
    };
    (0..stamps.len()).filter(fits).max_by_key(|&site| stamps[site][0])
}
