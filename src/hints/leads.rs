//! Tries edits on a finding's runs, to find those that mend the failing ones and spare the rest.

use super::code::{Choice, Code};
use super::runs::{Attempt, Concern, Run};
use super::switch::{self, Setting};
use crate::error::Result;

/// An edit may make a run this much longer, before it counts as endless.
const STEP_FACTOR: u32 = 3;
const SPARE_STEPS: u32 = 5000;
const MOST_PASSING: usize = 16;
/// Long games are dear, so no more are begun after this much work.
const PASSING_WORK: usize = 350;
/// An edit is dropped once it has spoilt this many passing runs, and most of those that were tried.
const MOST_SPOILT: usize = 3;
/// What is left of an edit that changes the wrong runs in a place that no right run reaches.
const BLIND: f64 = 0.45;

/// The runs that bear on one finding.
pub struct Runs<'a> {
    pub concern: Concern,
    /// Those that show it, its own run first.
    pub own: Vec<&'a Run<'a>>,
    /// Other failing runs, which may have the same cause.
    pub kindred: Vec<&'a Run<'a>>,
    pub passing: Vec<&'a Run<'a>>,
}

/// An edit that changed the finding's own run for the better.
#[derive(Clone, Copy)]
pub struct Lead {
    pub choice: Choice,
    /// From 0 to 1, which is for an edit under which every run went right.
    pub quality: f64,
    /// It mended all that show the finding, and spoilt none.
    pub is_clean: bool,
    /// How likely the edit was before it was tried.
    pub promise: f64,
}

impl Runs<'_> {
    /// Whether a run is seen to go right, and not only to change.
    pub fn can_tell(&self) -> bool {
        self.concern == Concern::Leak || self.own[0].is_judged() || self.own[0].knows_its_answer()
    }

    /// The less that the runs tell, the more it counts how likely the edit was.
    pub fn merit(&self, lead: &Lead) -> f64 {
        lead.quality * lead.quality * lead.promise.powf(if self.can_tell() { 0.25 } else { 1.0 })
    }

    pub fn setting(&self, code: &Code, choice: Choice) -> Setting {
        let all = self.own.iter().chain(&self.kindred).chain(&self.passing);
        let ended = all.filter(|run| !run.trace.is_endless);
        let longest = ended.map(|run| run.trace.steps).max().unwrap_or(0);
        // Where no game got going, nothing says how long one is.
        let is_unknown = self.passing.is_empty() && self.own.iter().any(|run| !run.is_judged());
        let spare = match is_unknown {
            true => switch::most_steps(code) / 10,
            false => SPARE_STEPS,
        };
        Setting {
            choice: Some(choice),
            from_step: 0,
            most_steps: longest.saturating_mul(STEP_FACTOR).saturating_add(spare),
        }
    }

    /// Whether it bears on what is wrong in the finding's own run.
    pub fn is_moved_by(&self, code: &Code, choice: Choice) -> Result<bool> {
        let Some(run) = self.own.first().filter(|run| run.reaches(choice.site)) else {
            return Ok(false);
        };
        run.is_changed_by(code, self.setting(code, choice), self.concern)
    }

    /// Also gives what it did to the finding's own run, with all the work that it took.
    pub fn try_edit(
        &self,
        code: &Code,
        choice: Choice,
        promise: f64,
    ) -> Result<(Option<Lead>, Attempt)> {
        let setting = self.setting(code, choice);
        let mut first = self.own[0].attempt(code, setting, self.concern)?;
        let mut mended = first.rightness;
        let (mut tried, mut spoilt, mut work) = (0, 0, 0);
        let is_hopeless = |tried, spoilt| spoilt >= MOST_SPOILT && 2 * spoilt > tried;
        let passing = self.passing.iter().filter(|run| run.reaches(choice.site));
        let most = match self.concern {
            _ if mended == 0.0 => 0,
            // Good games may share these faults, and then can only show that an edit breaks the game.
            Concern::Players | Concern::Humans => 1,
            Concern::Opening | Concern::Overrun => 2 * MOST_SPOILT,
            _ => MOST_PASSING,
        };
        for run in passing.take(most) {
            let attempt = run.attempt(code, setting, self.concern)?;
            work += attempt.work;
            tried += usize::from(!attempt.is_moot);
            spoilt += usize::from(!attempt.is_moot && attempt.rightness < 1.0);
            let is_spent = !run.is_judged() && work > PASSING_WORK && tried >= MOST_SPOILT;
            if is_hopeless(tried, spoilt) || is_spent {
                break;
            }
        }
        first.work += work;
        let mut attempt = |run: &Run| -> Result<f64> {
            if !run.reaches(choice.site) {
                return Ok(0.0);
            }
            let attempt = run.attempt(code, setting, self.concern)?;
            first.work += attempt.work;
            Ok(attempt.rightness)
        };
        if mended == 0.0 || is_hopeless(tried, spoilt) {
            return Ok((None, first));
        }
        let is_blind = tried == 0 && !self.can_tell() && self.own[0].breakdown.is_none();
        // That it changes more wrong games would say no more.
        let own = if is_blind { &self.own[..1] } else { &self.own };
        for run in &own[1..] {
            mended += attempt(run)?;
        }
        let mut kindred = 0.0;
        for run in &self.kindred {
            kindred += attempt(run)?;
        }
        let spared = 1.0 - spoilt as f64 / tried.max(1) as f64;
        let breadth = (mended + kindred + 1.0) / (own.len() + self.kindred.len() + 1) as f64;
        let own = mended / own.len() as f64;
        let lead = Lead {
            choice,
            promise,
            quality: (own * breadth).sqrt() * spared * spared * if is_blind { BLIND } else { 1.0 },
            is_clean: own == 1.0 && spoilt == 0,
        };
        Ok((Some(lead), first))
    }
}
