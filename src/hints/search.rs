//! One finding's search: the likeliest edits first, until one is verified or its share of work is spent.

use std::collections::BTreeMap;

use super::Target;
use super::code::{Choice, Form};
use super::leads::{Lead, Runs};
use super::naming::{self, Clues, GOOD_QUALITY, Place};
use super::runs::Concern;
use super::suspicion;
use super::verify::{Standing, Trial, Verifier};
use crate::error::Result;

/// Edits are tried side by side, and nothing is decided within a wave.
const WAVE: usize = 16;
/// For each submission: the work of all replays and of the referee's games.
const WORK: usize = 13_000;
const WORK_WITHOUT_REFEREE: usize = 8_000;
/// What it counts for that the referee judges an edit. Replays leave as much for a last one.
const REFEREE_WORK: usize = 4_000;
/// For each submission: the edits that are put to the test, and those that are built alone.
const TRIALS: usize = 6;
const BUILDS: usize = 2;
/// A lead below this is no evidence.
const LEAST_QUALITY: f64 = 0.2;
/// Where the runs cannot tell, an edit must promise this much to be put to the referee: at once, or at last.
const GREAT_PROMISE: f64 = 1.0;
const FAIR_PROMISE: f64 = 0.4;
/// What is left of a lead whose edit did not clear the finding.
const REFUTED: f64 = 0.3;

pub struct Searcher<'a> {
    verifier: Verifier<'a>,
    shows_edits: bool,
    work: usize,
    trials: usize,
    builds: usize,
    /// The best leads of earlier findings, which may have the same cause.
    earlier: Vec<Choice>,
}

pub struct Found {
    /// The likeliest first.
    pub places: Vec<Place>,
    /// An edit that cleared the finding and added none, with the edited program's grade.
    pub cure: Option<(Choice, Standing)>,
}

impl<'a> Searcher<'a> {
    pub fn new(verifier: Verifier<'a>, shows_edits: bool) -> Self {
        let (work, builds) = match verifier.context.judge.suite.game {
            Some(_) => (WORK, BUILDS),
            None => (WORK_WITHOUT_REFEREE, BUILDS + 1),
        };
        Self {
            verifier,
            shows_edits,
            work,
            trials: TRIALS,
            builds,
            earlier: Vec::new(),
        }
    }

    /// `others` are the runs of the findings that have no cure yet. Of those, `waiting` still
    /// have to share what is left.
    pub fn search(
        &mut self,
        target: &Target,
        runs: &Runs,
        others: &[Runs],
        waiting: usize,
    ) -> Result<Found> {
        let (code, first, is_game) = (self.verifier.code, runs.own[0], !runs.own[0].is_judged());
        let mut sites = suspicion::of_sites(code, &target.nearness, runs);
        let scores: Vec<f64> = sites.iter().map(|site| site.score).collect();
        let promise = |choice: Choice| scores[choice.site] * code.edit(choice).weight;
        let may_mend = |choice: &Choice| {
            let frees = code.functions[code.sites[choice.site].function].frees;
            first.reaches(choice.site) && (frees || runs.concern != Concern::Leak)
        };
        let mut choices: Vec<Choice> = code.choices().filter(may_mend).collect();
        choices.sort_by(|one, other| promise(*other).total_cmp(&promise(*one)));
        choices.sort_by_key(|choice| !self.earlier.contains(choice));
        choices.retain(|_| self.work > 0 || !is_game);

        let sharers = (1 + waiting).min(if is_game { 2 } else { 3 });
        // The last search needs no referee while its runs can tell, and have found nothing to put to one.
        let reserve = |leads: &[Lead]| {
            let has_lead = leads.iter().any(|lead| lead.quality > GOOD_QUALITY);
            REFEREE_WORK * usize::from(is_game && (waiting > 0 || has_lead || !runs.can_tell()))
        };
        let mut share = self.work.saturating_sub(reserve(&[])) / sharers;
        let mut tries = match is_game {
            true => (self.work / REFEREE_WORK)
                .div_ceil(sharers)
                .max(1)
                .min(self.trials),
            false => self.trials.div_ceil(sharers),
        };
        let (mut leads, mut trials) = (Vec::<Lead>::new(), BTreeMap::new());
        // For each site that was edited, whether it has a say in what is wrong.
        let mut bears: BTreeMap<usize, bool> = BTreeMap::new();
        let mut waves = choices.chunks(WAVE).peekable();
        let merit = |lead: &Lead| runs.merit(lead);
        while let Some(wave) = waves.next() {
            let workers = self.verifier.context.judge.workers;
            for (choice, (lead, attempt)) in
                (wave.iter()).zip(workers.map(wave, |it| runs.try_edit(code, *it, promise(*it)))?)
            {
                leads.extend(lead.filter(|lead| lead.quality >= LEAST_QUALITY));
                *bears.entry(choice.site).or_default() |= attempt.is_moved;
                self.work -= attempt.work.min(self.work.saturating_sub(reserve(&leads)));
                share = share.saturating_sub(attempt.work);
            }
            leads.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
            let is_last = waves.peek().is_none() || share == 0 || self.work <= reserve(&leads);
            let mut is_settled = false;
            for lead in &leads {
                let is_likely = |least| is_game && lead.is_clean && lead.promise > least;
                let is_good = is_game && lead.quality > GOOD_QUALITY;
                // One try is kept for the best of all, in case the first to look perfect are not.
                let is_due = match is_last {
                    true => is_good || is_likely(FAIR_PROMISE) || lead.is_clean && !is_game,
                    false => (is_likely(GREAT_PROMISE) || lead.quality == 1.0) && tries > 1,
                };
                let is_new = !trials
                    .keys()
                    .any(|&tried| code.are_alike(tried, lead.choice));
                if is_due && tries > 0 && !is_settled && is_new {
                    let Some(trial) = self.verify(target, runs, others, lead)? else {
                        continue;
                    };
                    (tries, self.trials) = (tries - 1, self.trials - 1);
                    is_settled = matches!(trial, Trial::Cures(_) | Trial::Passes);
                    trials.insert(lead.choice, trial);
                }
            }
            if is_last || is_settled {
                break;
            }
        }
        // A change that only might have been for the better is worth little once the referee has seen it.
        // Nor can good games speak against another first board.
        let is_unproven = !runs.can_tell() || runs.concern == Concern::Opening;
        for lead in leads.iter_mut().filter(|_| is_unproven) {
            if matches!(trials.get(&lead.choice), Some(Trial::Refuted)) {
                lead.quality *= REFUTED;
            }
        }
        let rank = |lead: &Lead| match trials.get(&lead.choice) {
            Some(Trial::Cures(_)) => 2,
            Some(Trial::Passes) => 1,
            // To switch a part off clears its findings too, so this needs the runs' word as well.
            Some(Trial::Clears) => u8::from(runs.can_tell()),
            Some(Trial::Refuted) | None => 0,
        };
        leads.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
        leads.sort_by_key(|lead| std::cmp::Reverse(rank(lead)));
        self.earlier
            .extend(leads.iter().take(WAVE / 4).map(|lead| lead.choice));
        let (sure, unsure) = leads.split_at(leads.partition_point(|lead| rank(lead) > 0));
        // Only a case's own judge can say which part of the output is wrong.
        bears.retain(|_, _| first.is_judged() && first.breakdown.is_none());
        for (&site, &has_a_say) in &bears {
            // Few edits to a loop that was not entered get it to run and to end.
            sites[site].is_telling &= has_a_say || code.sites[site].form == Form::LoopCondition;
        }
        bears.retain(|&site, has_a_say| *has_a_say && code.sites[site].decides);
        let clues = Clues {
            sure,
            unsure,
            sites: &sites,
            last_say: (bears.into_keys()).max_by_key(|&site| first.last_reached(site)),
        };
        let cure = trials.into_iter().find_map(|(choice, trial)| match trial {
            Trial::Cures(standing) => Some((choice, standing)),
            Trial::Refuted | Trial::Clears | Trial::Passes => None,
        });
        let places = naming::places(code, runs, &target.nearness, &clues);
        Ok(Found { places, cure })
    }

    /// Does no more than is of use. `None` if the referee was needed, and no work is left for it.
    fn verify(
        &mut self,
        target: &Target,
        runs: &Runs,
        others: &[Runs],
        lead: &Lead,
    ) -> Result<Option<Trial>> {
        let (verifier, is_game) = (&self.verifier, !runs.own[0].is_judged());
        let will_build = self.builds > 0 && (self.shows_edits || !is_game);
        let mut may_join = false;
        for other in others.iter().filter(|_| is_game && !will_build) {
            may_join = may_join || other.is_moved_by(verifier.code, lead.choice)?;
        }
        let is_evident = !is_game || runs.can_tell() && lead.quality == 1.0;
        let mut trial = Trial::Passes;
        if self.work > 0 && (may_join || !is_evident) {
            self.work = self.work.saturating_sub(REFEREE_WORK);
            let setting = runs.setting(verifier.code, lead.choice);
            // An unlikely edit may pass one case by moving the fault to another.
            let is_odd = verifier.code.edit(lead.choice).weight < 1.0 && !runs.can_tell();
            trial = match may_join || is_odd && !will_build {
                true => verifier.on_all_cases(target, setting)?,
                false => verifier.on_its_case(target, setting)?,
            };
        } else if !is_evident {
            return Ok(None);
        }
        if will_build && !matches!(trial, Trial::Refuted) {
            self.builds -= 1;
            trial = verifier.rebuilt(target, lead.choice)?;
        }
        Ok(Some(trial))
    }
}
