//! How likely each site is to hold a fault, before any edit is tried.

use super::code::{Code, Form, Site};
use super::leads::Runs;
use super::runs::{Concern, Run};
use super::switch::MARKS_OF_A_SITE;
use crate::submission::same_name;
use crate::suite::{CaseKind, Item, Suite};

/// How near a function is to an item: it is named by it, or helps one that is.
pub const NAMED: f64 = 1.0;
pub const HELPER: f64 = 0.9;
/// It is called from there, but belongs to another item; or it only shares a word with the item.
const CALLED: f64 = 0.7;
pub const UNRELATED: f64 = 0.5;
/// For what a game did only before its wrong move.
const EARLIER: f64 = 0.5;

/// The functions that an item asks for.
fn named_by(code: &Code, suite: &Suite, item: &Item) -> Vec<usize> {
    let uses = suite.cases_of(item).flat_map(|case| match &case.kind {
        CaseKind::Source(source) => &source.uses[..],
        _ => &[],
    });
    let mut names: Vec<&str> = uses.map(|used| used.name.as_str()).collect();
    // An item such as `move_random` is about the function `move`.
    let stem = item.id.rsplit_once('_').filter(|_| names.is_empty());
    names.extend([item.id.as_str()].into_iter().chain(stem.map(|it| it.0)));
    let is_named = |&at: &usize| {
        let function = &code.functions[at];
        names.iter().any(|name| same_name(name, &function.name))
            || function.is_constructor && item.id.starts_with("constructor")
    };
    (0..code.functions.len()).filter(is_named).collect()
}

/// How near each function is to the item.
pub fn nearness(code: &Code, suite: &Suite, item: &Item) -> Vec<f64> {
    let by_word = |name: &str| {
        let shares = |word: &str| word.len() > 2 && name.to_lowercase().contains(word);
        if item.id.split(['_', '-']).any(shares) {
            CALLED
        } else {
            UNRELATED
        }
    };
    let mut near: Vec<f64> = code.functions.iter().map(|it| by_word(&it.name)).collect();
    let claimed = Vec::from_iter(suite.rubric.iter().flat_map(|it| named_by(code, suite, it)));
    let mut callers = named_by(code, suite, item);
    callers.iter().for_each(|&at| near[at] = NAMED);
    while let Some(caller) = callers.pop() {
        for (at, function) in code.functions.iter().enumerate() {
            let through = near[caller].min(if claimed.contains(&at) {
                CALLED
            } else {
                HELPER
            });
            if near[at] < through && code.functions[caller].words.contains(&function.name) {
                near[at] = through;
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
    /// Every failing run reaches it, and no passing one does.
    pub is_rare: bool,
}

const DEEDS: usize = 5;

/// When a run last reached a site, found its condition true, and found it false. Then the last two
/// again, if it never found it otherwise.
fn deeds(run: &Run, site: usize) -> [u32; DEEDS] {
    let stamps = run.trace.stamps.as_chunks::<MARKS_OF_A_SITE>().0.get(site);
    let [reached, held, failed] = stamps.copied().unwrap_or_default();
    let alone = |own, other| if other == 0 { own } else { 0 };
    [
        reached,
        held,
        failed,
        alone(held, failed),
        alone(failed, held),
    ]
}

/// Whether a site is a branch on a variable that one of the item's own functions sets.
fn tests_a_named_value(code: &Code, nearness: &[f64], site: &Site) -> bool {
    let text = |site: &Site| &code.files[site.file].bare[site.range.clone()];
    let is_gap = |letter: char| !letter.is_alphanumeric() && letter != '_';
    let own = (code.sites.iter()).filter(|it| nearness[it.function] == NAMED);
    let mut set = own.filter_map(|it| text(it).split_once('=')?.0.trim().rsplit(is_gap).next());
    let is_tested = |name: &str| !name.is_empty() && text(site).split(is_gap).any(|it| it == name);
    site.form == Form::Condition && set.any(is_tested)
}

/// Ochiai's measure for each site, with the failing and the passing runs weighing the same. Whole games
/// go nearly everywhere, so of those the wrong moves are also held against the right ones.
pub fn of_sites(code: &Code, nearness: &[f64], runs: &Runs) -> Vec<Suspicion> {
    let (failing, passing) = (&runs.own[..], &runs.passing[..]);
    let share = |runs: &[&Run], weigh: &dyn Fn(&Run) -> f64| {
        runs.iter().map(|run| weigh(run)).sum::<f64>() / runs.len().max(1) as f64
    };
    let is_game = failing.iter().all(|run| !run.is_judged());
    let moves = share(passing, &|run| run.trace.replies.into());
    // With no passing run that ends, all that comes at the end would seem rare.
    let has_whole_runs = passing.iter().any(|run| run.has_ended());
    let of_site = |(index, site): (usize, &Site)| {
        // Good games start as the wrong ones do, and so say nothing of a fault in the start.
        if matches!(
            runs.concern,
            Concern::Opening | Concern::Players | Concern::Humans
        ) {
            let near = match nearness[site.function] {
                near if near == NAMED || runs.concern != Concern::Humans => near,
                _ if tests_a_named_value(code, nearness, site) => NAMED,
                _ => UNRELATED,
            };
            return Suspicion {
                score: near.powi(2),
                is_telling: false,
                is_rare: false,
            };
        }
        let by_run = (0..DEEDS).map(|deed| {
            let weigh = |run: &Run| match deeds(run, index)[deed] {
                0 => 0.0,
                stamp if is_game && stamp <= run.trace.earlier_steps => EARLIER,
                _ => 1.0,
            };
            (
                share(failing, &weigh),
                share(passing, &|run| f64::from(deeds(run, index)[deed] > 0)),
            )
        });
        let by_move = (0..MARKS_OF_A_SITE).filter(|_| is_game).map(|deed| {
            let is_last = |run: &Run| f64::from(deeds(run, index)[deed] > run.trace.earlier_steps);
            let mark = index * MARKS_OF_A_SITE + deed;
            let count = |run: &Run| {
                run.trace
                    .replies_with
                    .get(mark)
                    .map_or(0.0, |it| f64::from(*it))
            };
            (
                share(failing, &is_last),
                share(passing, &count) / moves.max(1.0),
            )
        });
        let shares: Vec<(f64, f64)> = by_run.chain(by_move).collect();
        let ochiai = |&(failed, passed): &(f64, f64)| failed / f64::sqrt(failed + passed + 1e-9);
        let tells = |&(failed, passed): &(f64, f64)| failed > EARLIER && passed <= failed / 3.0;
        Suspicion {
            is_rare: shares[0] == (1.0, 0.0) && !site.range.is_empty() && has_whole_runs,
            score: shares.iter().map(ochiai).fold(0.0, f64::max).powi(2) * nearness[site.function],
            is_telling: !passing.is_empty() && !site.range.is_empty() && shares.iter().any(tells),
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
        let is_stuck =
            code.sites[site].form == Form::LoopCondition && ended < halfway && held > halfway;
        reached > 0 && !code.sites[site].range.is_empty() && (is_crash || is_stuck)
    };
    (0..stamps.len())
        .filter(fits)
        .max_by_key(|&site| stamps[site][0])
}
