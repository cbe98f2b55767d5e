//! One finding's search: the likeliest edits first, until one is verified or its share of work is spent.

use std::collections::BTreeMap;

use super::code::{Choice, Code, Form};
use super::leads::{Lead, Runs};
use super::runs::Woven;
use super::suspicion::{self, Suspicion};
use super::verify::Standing;
use super::{Context, Target};
use crate::error::Result;
use crate::submission::Submission;
use crate::transcript::Judge;

/// Edits are tried side by side, and nothing is decided within a wave.
const WAVE: usize = 16;
/// For each submission: the work of all replays, and the edited programs that are judged.
const WORK: usize = 20_000;
const WORK_WITHOUT_REFEREE: usize = 8_000;
const CASE_GRADES: usize = 6;
const FULL_GRADES: usize = 2;
/// A lead below this is no evidence, and one above the next is named wherever it is.
const LEAST_QUALITY: f64 = 0.2;
const GOOD_QUALITY: f64 = 0.5;
/// What is left of a lead whose edit did not clear the finding.
const REFUTED: f64 = 0.3;

/// A file's index, and a line in it.
pub type Place = (usize, u32);

pub struct Searcher<'a> {
    context: &'a Context<'a>,
    submission: &'a Submission,
    code: &'a Code,
    woven: &'a Woven<'a>,
    before: Standing,
    shows_edits: bool,
    work: usize,
    case_grades: usize,
    full_grades: usize,
    /// The best leads of earlier findings, which may have the same cause.
    earlier: Vec<Choice>,
}

pub struct Found {
    /// The likeliest first.
    pub places: Vec<Place>,
    /// An edit that cleared the finding and added none, with the edited program's grade.
    pub cure: Option<(Choice, Standing)>,
}

enum Trial {
    Refuted,
    /// The finding's own case passes, and the program was not graded in full.
    Passes,
    /// It clears the finding, and brings a smaller one to light.
    Clears,
    Cures(Standing),
}

impl<'a> Searcher<'a> {
    pub fn new(
        context: &'a Context<'a>,
        submission: &'a Submission,
        code: &'a Code,
        woven: &'a Woven<'a>,
        before: Standing,
        shows_edits: bool,
    ) -> Self {
        let has_referee = context.judge.suite.game.is_some();
        Self {
            context,
            submission,
            code,
            woven,
            before,
            shows_edits,
            work: if has_referee {
                WORK
            } else {
                WORK_WITHOUT_REFEREE
            },
            case_grades: CASE_GRADES,
            full_grades: FULL_GRADES + usize::from(!has_referee),
            earlier: Vec::new(),
        }
    }

    /// `others` are the runs of the findings that still have to share what is left.
    pub fn search(&mut self, target: &Target, runs: &Runs, others: &[Runs]) -> Result<Found> {
        let (code, first, waiting) = (self.code, runs.own[0], 1 + others.len());
        let nearness = suspicion::nearness(code, self.context.judge.suite, target.item);
        let mut sites = suspicion::of_sites(code, &nearness, &runs.own, &runs.passing);
        let scores: Vec<f64> = sites.iter().map(|site| site.score).collect();
        let promise = |choice: Choice| scores[choice.site] * code.edit(choice).weight;
        let mut choices: Vec<Choice> = code.choices().filter(|it| first.reaches(it.site)).collect();
        choices.sort_by(|one, other| promise(*other).total_cmp(&promise(*one)));
        choices.sort_by_key(|choice| !self.earlier.contains(choice));

        let kept_work = self.work - self.work / waiting.min(3);
        let mut tries = self.case_grades.div_ceil(waiting.min(3));
        let (mut leads, mut trials) = (Vec::<Lead>::new(), BTreeMap::new());
        // For each site that was edited, whether it has a say in what is wrong.
        let mut bears: BTreeMap<usize, bool> = BTreeMap::new();
        let mut waves = choices.chunks(WAVE).peekable();
        let merit = |lead: &Lead| lead.quality * lead.quality * promise(lead.choice).sqrt().sqrt();
        while let Some(wave) = waves.next() {
            let tried = self
                .context
                .judge
                .workers
                .map(wave, |it| runs.try_edit(code, *it))?;
            for (choice, (lead, attempt)) in wave.iter().zip(tried) {
                leads.extend(lead.filter(|lead| lead.quality >= LEAST_QUALITY));
                *bears.entry(choice.site).or_default() |= attempt.is_moved;
                self.work = self.work.saturating_sub(attempt.work);
            }
            leads.sort_by(|one, other| merit(other).total_cmp(&merit(one)));
            let is_last = waves.peek().is_none() || self.work <= kept_work;
            let mut is_settled = false;
            for lead in &leads {
                // One try is kept for the best of all, in case the first to look perfect are not.
                let is_due = match is_last {
                    true => lead.is_clean || !first.is_judged() && lead.quality > GOOD_QUALITY,
                    false => lead.quality == 1.0 && tries > 1,
                };
                if is_due && tries > 0 && !is_settled && !trials.contains_key(&lead.choice) {
                    (tries, self.case_grades) = (tries - 1, self.case_grades - 1);
                    let trial = self.verify(target, runs, others, lead.choice)?;
                    is_settled = matches!(trial, Trial::Cures(_) | Trial::Passes);
                    trials.insert(lead.choice, trial);
                }
            }
            if is_last || is_settled {
                break;
            }
        }
        // A change that only might have been for the better is worth little once the referee has seen it.
        for lead in leads.iter_mut().filter(|_| !runs.can_tell()) {
            if matches!(trials.get(&lead.choice), Some(Trial::Refuted)) {
                lead.quality *= REFUTED;
            }
        }
        let standing = |lead: &Lead| match trials.get(&lead.choice) {
            Some(Trial::Cures(_)) => 4.0,
            Some(Trial::Clears | Trial::Passes) => 1.0 + merit(lead),
            Some(Trial::Refuted) | None => merit(lead),
        };
        leads.sort_by(|one, other| standing(other).total_cmp(&standing(one)));
        self.earlier
            .extend(leads.iter().take(WAVE / 4).map(|lead| lead.choice));
        let confirmed = leads.iter().filter(|lead| standing(lead) > 1.0).count();
        let cure = trials.into_iter().find_map(|(choice, trial)| match trial {
            Trial::Cures(standing) => Some((choice, standing)),
            Trial::Refuted | Trial::Clears | Trial::Passes => None,
        });
        // Only a case's own judge can say which part of the output is wrong.
        bears.retain(|_, _| first.is_judged() && first.breakdown.is_none());
        for (&site, &has_a_say) in &bears {
            // Few edits to a loop that was not entered get it to run and to end.
            sites[site].is_telling &= has_a_say || code.sites[site].form == Form::LoopCondition;
        }
        let mut places = self.places(runs, leads.split_at(confirmed), &sites, &nearness);
        bears.retain(|&site, has_a_say| *has_a_say && confirmed == 0 && code.sites[site].decides);
        let last = bears
            .into_keys()
            .max_by_key(|&site| first.last_reached(site));
        places.extend(last.map(|site| (code.sites[site].file, code.sites[site].line)));
        Ok(Found { places, cure })
    }

    /// Confirmed edits, the line of a crash, other good leads, and last what weaker signs point to.
    fn places(
        &self,
        runs: &Runs,
        (sure, others): (&[Lead], &[Lead]),
        sites: &[Suspicion],
        nearness: &[f64],
    ) -> Vec<Place> {
        let code = self.code;
        let of_site = |site: usize| (code.sites[site].file, code.sites[site].line);
        let of_lead = |lead: &Lead| code.place(lead.choice);
        // Beside a confirmed edit, only one that did as well is worth a student's time.
        let is_good = |lead: &&Lead| {
            sure.first()
                .map_or(lead.quality > GOOD_QUALITY, |it| lead.quality >= it.quality)
        };
        // Weak signs count only in the item's own functions, if it has any.
        let has_own = nearness.contains(&suspicion::NAMED);
        let may_count = |site: usize| {
            sure.is_empty()
                && (!has_own || nearness[code.sites[site].function] >= suspicion::HELPER)
        };
        let mut telling: Vec<usize> = (0..sites.len()).collect();
        telling.retain(|&site| sites[site].is_telling && may_count(site));
        // Of lines that always run together, the condition that leads to them is the first.
        telling.sort_by(|&one, &other| sites[other].score.total_cmp(&sites[one].score));
        (sure.iter().map(of_lead))
            .chain(suspicion::breakdown_site(code, runs.own[0]).map(of_site))
            .chain(others.iter().filter(is_good).map(of_lead))
            .chain(
                others
                    .iter()
                    .filter(|it| may_count(it.choice.site))
                    .map(of_lead),
            )
            .chain(telling.into_iter().map(of_site))
            .collect()
    }

    /// The referee first plays the finding's own case. Then the program is built with this edit alone.
    fn verify(
        &mut self,
        target: &Target,
        runs: &Runs,
        others: &[Runs],
        choice: Choice,
    ) -> Result<Trial> {
        let (Judge { host, suite, .. }, examine) = (self.context.judge, self.context.examine);
        if !runs.own[0].is_judged() {
            let switched = self
                .woven
                .switched(self.code, runs.setting(choice).for_any_game());
            let evidence = examine(&switched, Some(&target.finding.case))?;
            let has_passed = evidence.results.iter().any(|result| result.passed > 0);
            if !has_passed || Standing::of(suite, &evidence).has(&target.item.id, &target.finding) {
                return Ok(Trial::Refuted);
            }
        }
        // All the games again are worth their time only for an edit that is shown, or that joins two findings.
        let mut is_wanted = self.shows_edits || runs.own[0].is_judged();
        for other in others {
            is_wanted = is_wanted || other.is_mended_by(self.code, choice)?;
        }
        if self.full_grades == 0 || !is_wanted {
            return Ok(Trial::Passes);
        }
        self.full_grades -= 1;
        let edited = self
            .submission
            .with_texts(&[self.code.edited(choice)], host, suite)?;
        let after = Standing::of(suite, &examine(&edited, None)?);
        Ok(match after.has(&target.item.id, &target.finding) {
            false if after.adds_nothing_to(&self.before) => Trial::Cures(after),
            false if after.score > self.before.score => Trial::Clears,
            _ => Trial::Refuted,
        })
    }
}
