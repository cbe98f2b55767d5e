//! Puts what a search has found in order, as the lines to name.

use std::collections::BTreeSet;

use super::code::{Code, Form, Site};
use super::leads::{Lead, Runs};
use super::runs::{Concern, Run};
use super::search::Found;
use super::suspicion::{self, Suspicion};

pub const MOST_SUSPECTS: usize = 3;
/// A lead above this is named wherever it is.
pub const GOOD_QUALITY: f64 = 0.5;

/// A file's index, and a line in it.
pub type Place = (usize, u32);

pub struct Clues<'a> {
    /// The leads that a trial bore out, and the others. The best come first.
    pub sure: &'a [Lead],
    pub unsure: &'a [Lead],
    pub sites: &'a [Suspicion],
    /// The last site to run whose edits change the wrong answer.
    pub last_say: Option<usize>,
}

/// Confirmed edits, the line of a crash, other good leads, and last what weaker signs point to.
pub fn places(code: &Code, runs: &Runs, nearness: &[f64], clues: &Clues) -> Vec<Place> {
    let (first, sites) = (runs.own[0], clues.sites);
    let of_site = |site: usize| (code.sites[site].file, code.sites[site].line);
    let of_lead = |lead: &Lead| code.place(lead.choice);
    let broke_at = suspicion::breakdown_site(code, first).map(of_site);
    if let Some(best) = clues.sure.first() {
        // Beside a confirmed edit, only one that did as well is worth a student's time.
        let equals = clues.unsure.iter().filter(|it| it.quality >= best.quality);
        let sure = clues.sure.iter().map(of_lead);
        return sure.chain(broke_at).chain(equals.map(of_lead)).collect();
    }
    // Weak signs count only in the item's own functions, if it has any and they are called.
    let has_own = (code.sites.iter().enumerate())
        .any(|(at, site)| nearness[site.function] == suspicion::NAMED && first.reaches(at));
    // Who is asked for a move is decided far from the constructor that sets it up.
    let has_own = has_own && runs.concern != Concern::Humans;
    let is_near =
        |site: usize| !has_own || nearness[code.sites[site].function] >= suspicion::HELPER;
    let by_score = |fits: &dyn Fn(usize) -> bool| {
        let mut chosen = Vec::from_iter((0..sites.len()).filter(|&site| fits(site)));
        // Of lines that always run together, the condition that leads to them is the first.
        chosen.sort_by(|&one, &other| sites[other].score.total_cmp(&sites[one].score));
        chosen.into_iter().map(of_site)
    };
    let hollow =
        by_score(&|site| code.sites[site].is_hollow && first.reaches(site) && is_near(site));
    let telling = by_score(&|site| sites[site].is_telling && is_near(site));
    // Wrong last words come from the branch that such games alone end in.
    let is_ending = |&site: &usize| {
        sites[site].is_rare && first.is_rightly_over() && runs.concern != Concern::Leak
    };
    let ending = (0..sites.len()).filter(is_ending);
    let ending = ending.max_by_key(|&site| first.last_reached(site));
    let is_good = |lead: &&Lead| lead.quality > GOOD_QUALITY;
    let proven = clues
        .unsure
        .iter()
        .filter(|it| is_good(it) && runs.can_tell());
    // A line gains from each of its edits that helped, the more so from the better ones.
    let mut lines: Vec<(Place, f64)> = Vec::new();
    for lead in (clues.unsure.iter()).filter(|it| is_good(it) || is_near(it.choice.site)) {
        let weight = runs.merit(lead).powi(2);
        match lines.iter_mut().find(|(place, _)| *place == of_lead(lead)) {
            Some((_, sum)) => *sum += weight,
            None => lines.push((of_lead(lead), weight)),
        }
    }
    let best = lines.first().map(|(place, _)| *place);
    lines.sort_by(|one, other| other.1.total_cmp(&one.1));
    // Many middling edits must not push the best one out of sight.
    if let Some(at) = (1..lines.len()).find(|&at| Some(lines[at].0) == best) {
        lines[1..=at].rotate_right(1);
    }
    let conditions = (0..sites.len()).filter(|&site| code.sites[site].form == Form::Condition);
    let last_taken = conditions
        .filter(|&site| runs.concern == Concern::Order && first.last_held(site) > 0)
        .max_by_key(|&site| first.last_held(site));
    (broke_at.into_iter())
        .chain(last_taken.map(of_site))
        .chain(proven.map(of_lead))
        .chain(hollow)
        .chain(ending.map(of_site))
        .chain(lines.into_iter().map(|(place, _)| place))
        .chain(telling)
        .chain(clues.last_say.map(of_site))
        .collect()
}

/// What points to a line without any edit.
pub struct Signs {
    /// The line of a crash or an exception.
    pub reported: Option<Place>,
    /// The line of a sanitizer's note.
    pub overrun: Option<Place>,
    /// The head of the function that the item names.
    pub own_function: Option<Place>,
}

impl Signs {
    fn of_a_crash(&self, code: &Code) -> impl Iterator<Item = Place> + use<> {
        let its_loop = self.overrun.and_then(|it| code.loop_above(it));
        [self.overrun, its_loop, self.reported]
            .into_iter()
            .flatten()
    }

    /// The lines to name when no run could be made again.
    pub fn alone(&self, code: &Code) -> Vec<Place> {
        let mut places = Vec::from_iter(self.of_a_crash(code));
        places.extend(self.own_function.filter(|_| places.is_empty()));
        places
    }

    /// `run` is the finding's own.
    pub fn add_to(&self, found: &mut Found, code: &Code, run: &Run, nearness: &[f64]) {
        let places = &mut found.places;
        if found.cure.is_some() {
            return drop(places.splice(1..1, self.reported));
        }
        let reached = |(file, line): Place| {
            let sites = code.sites.iter().enumerate();
            sites.filter(move |(at, site)| {
                run.reaches(*at) && code.functions[site.function].holds(file, line)
            })
        };
        let broke_at = suspicion::breakdown_site(code, run)
            .filter(|_| run.breakdown.is_some_and(|it| it.is_crash()));
        let crash = broke_at.map(|site| (code.sites[site].file, code.sites[site].line));
        places.splice(0..0, self.of_a_crash(code));
        let is_near = |(_, site): (usize, &Site)| nearness[site.function] >= suspicion::HELPER;
        let lack = (code.lacks.iter())
            .find(|it| reached(it.place).any(|site| it.is_sure || is_near(site)))
            .map(|it| it.place);
        let likely = lack.or_else(|| code.loop_above(crash?));
        let at = places
            .len()
            .min(usize::from(crash.or(self.reported).is_some()));
        places.splice(at..at, likely);
        let mut seen = BTreeSet::new();
        places.retain(|place| seen.insert(*place));
        // The item's own function is worth a look in any case: at what it changed last, or else its head.
        let Some(head) = self.own_function else {
            return;
        };
        let is_inside = |&(file, line): &Place| {
            (code.function_at(file, line)).is_some_and(|it| (it.file, it.lines.start) == head)
        };
        let mut changes = Vec::from_iter(
            reached(head).filter(|(_, it)| it.decides && it.form != Form::Condition),
        );
        changes.sort_by_key(|&(at, _)| std::cmp::Reverse(run.last_reached(at)));
        let changes = changes.into_iter().map(|(_, it)| (it.file, it.line));
        let own = Vec::from_iter(
            places
                .iter()
                .copied()
                .filter(is_inside)
                .chain(changes)
                .chain([head]),
        );
        places.insert(places.len().min(MOST_SUSPECTS - 1), own[0]);
        places.extend(own);
    }
}
