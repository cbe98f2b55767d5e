//! Counts each case's trials, from the games that were played and the blame for their faults.

use std::collections::{BTreeMap, BTreeSet};

use super::aim::{Aim, direction_of, near_misses_goal, wins_goal};
use super::campaign::{self, Campaign, Target};
use super::dialect::Dialect;
use super::dialogue::Talk;
use super::fault::{Fault, Weight};
use super::game::{Game, Stop};
use super::stage::Stage;
use crate::error::Result;
use crate::grade::{CaseResult, Note, Problem};
use crate::referee::Brief;
use crate::referee::tally::{self, Tally};
use crate::reference::connectn::Outcome;
use crate::suite::{self, Case, CaseKind, ConnectNGoal as Goal, Ruling};

pub struct Judge<'a> {
    pub brief: &'a Brief<'a>,
    pub dialect: &'a Dialect<'a>,
    pub campaign: &'a Campaign,
}

/// One case's view of the campaign.
pub struct Scope<'a> {
    pub case: &'a Case,
    pub stages: Vec<&'a Stage<'a>>,
    pub targets: Vec<Target>,
    /// The games that it may cite: its own, and those that every student may see.
    pub games: Vec<usize>,
}

impl<'a> Judge<'a> {
    pub fn case(&self, case: &'a Case, notes: &mut Vec<Note>) -> Result<CaseResult> {
        let scope = self.scope(case);
        let mut tally = Tally::new(case, &self.brief.suite.rulings, notes);
        let Some(stage) = self.dialect.playable().next() else {
            return Ok(tally.finish(None));
        };
        let talk = Talk {
            brief: self.brief,
            dialect: self.dialect,
            stage,
        };
        match (&case.kind, case.goal()) {
            (CaseKind::Steps(steps), _) => talk.steps(case, steps, &mut tally)?,
            (_, Some(suite::Goal::ConnectN(goal))) => {
                self.planned(goal, &scope, &talk, &mut tally)?
            }
            _ => self.scripted(&scope, &mut tally),
        }
        let is_own =
            |index: &&usize| scope.targets.first() == Some(&self.campaign.games[**index].target);
        let sample = scope
            .games
            .iter()
            .find(is_own)
            .map(|&index| &self.game(index).transcript);
        Ok(tally.finish(sample.or(case.goal().map(|_| &stage.sample))))
    }

    pub fn game(&self, index: usize) -> &'a Game {
        &self.campaign.games[index].game
    }

    pub fn games_of(
        &self,
        scope: &'a Scope,
        stage: &Stage,
    ) -> impl Iterator<Item = (usize, &'a Game)> {
        let n = stage.n();
        scope
            .games
            .iter()
            .map(|&index| (index, self.game(index)))
            .filter(move |(_, game)| game.board.n() == n)
    }

    pub fn fault(&self, index: usize) -> Option<&'a Fault> {
        self.campaign.blame.faults[index].as_ref()
    }

    fn scope(&self, case: &'a Case) -> Scope<'a> {
        let ns = match &case.kind {
            CaseKind::Game(game) if !game.n.is_empty() => &game.n,
            _ => &self.dialect.rules.n,
        };
        let targets = campaign::targets(self.brief, self.dialect, case);
        let own: BTreeSet<&Target> = targets.iter().collect();
        let may_cite = |&index: &usize| {
            let played = &self.campaign.games[index];
            (played.is_public && ns.contains(&played.target.0)) || own.contains(&played.target)
        };
        let games = (0..self.campaign.games.len()).filter(may_cite).collect();
        let stages = ns.iter().filter_map(|&n| self.dialect.stage(n)).collect();
        Scope {
            case,
            stages,
            targets,
            games,
        }
    }

    fn planned(&self, goal: Goal, scope: &Scope, talk: &Talk, tally: &mut Tally) -> Result<()> {
        let mut cited = Vec::new();
        match goal {
            Goal::AllowedN => tally.pass(scope.stages.len()),
            Goal::InvalidN => talk.invalid_n(tally)?,
            Goal::BadInput => talk.bad_input(tally)?,
            Goal::JunkMemory => self.junk_memory(scope, talk, tally)?,
            Goal::EmptyBoard => self.empty_board(scope, tally),
            Goal::WholeBoard => self.whole_board(scope, tally),
            Goal::FreedMemory => self.freed_memory(scope, tally),
            Goal::Turns | Goal::Verdicts => self.whole_games(goal, scope, tally),
            Goal::EveryColumn => self.human_columns(scope, tally),
            Goal::ComputerColumns => self.computer_columns(scope, tally),
            _ => cited = self.aims(scope, tally),
        }
        if goal == Goal::HumanFullColumn {
            self.full_column_rulings(scope, tally);
        }
        self.void_idle_passes(goal, tally);
        let is_blamed = |&index: &usize| self.fault(index).is_some_and(|fault| fault.goal == goal);
        cited.extend(scope.games.iter().copied().filter(is_blamed));
        self.cite(&cited, tally);
        for obstacle in self
            .dialect
            .stages
            .values()
            .filter_map(|stage| stage.as_ref().err())
        {
            match obstacle.goal {
                Some(blamed) if blamed == goal => tally.fail(1, obstacle.problem.clone()),
                None if !scope.targets.is_empty() => tally.doubt(
                    tally.result.passed.max(1) as usize / 2 + 1,
                    obstacle.problem.clone(),
                ),
                _ => {}
            }
        }
        Ok(())
    }

    /// A scripted case is all or nothing.
    fn scripted(&self, scope: &Scope, tally: &mut Tally) {
        let cited = self.aims(scope, tally);
        if tally.result.failed > 0 {
            tally.void_passes();
        }
        self.cite(&cited, tally);
        let is_planned_too = self
            .brief
            .cases
            .iter()
            .any(|other| other.item == scope.case.item && other.goal().is_some());
        if !is_planned_too && tally.is_empty() {
            tally.doubt(1, Problem::new("This game could not be played, because the computer could not be steered through it."));
        }
    }

    /// One trial for each of the case's targets. Returns the games that failed theirs.
    fn aims(&self, scope: &Scope, tally: &mut Tally) -> Vec<usize> {
        let (mut cited, mut unreached) = (Vec::new(), 0);
        for target in scope
            .targets
            .iter()
            .filter(|target| !self.campaign.impossible.contains(target))
        {
            let (has_arrived, attempts) = self.campaign.attempts(target);
            let against = |&index: &usize| {
                self.fault(index)
                    .is_some_and(|fault| self.counts_against(scope.case, fault))
            };
            let is_blocked =
                |&index: &usize| self.fault(index).is_some_and(|fault| !fault.spares_aim);
            match attempts.iter().copied().find(against) {
                Some(index) => {
                    self.count(index, tally);
                    cited.extend(scope.games.binary_search(&index).ok().map(|_| index));
                }
                None if has_arrived && !attempts.iter().all(is_blocked) => tally.pass(1),
                None if attempts.iter().any(is_blocked) || matches!(target.1, Aim::Script(_)) => {}
                None => {
                    unreached +=
                        usize::from(!attempts.is_empty() || !self.brief.arena.has_hung_too_often())
                }
            }
        }
        // What a computer that is not even random keeps out of reach is that bug's doing.
        if unreached > 0 && self.is_computer_random(scope) {
            let message = format!(
                "{unreached} of {} planned games could not be played to their end, because the computer did not follow rand() or took too long.",
                scope.targets.len()
            );
            tally.doubt(unreached, Problem::new(message));
        }
        cited
    }

    /// Counts the trial of a game with a fault. [`Self::cite`] explains it.
    pub fn count(&self, index: usize, tally: &mut Tally) {
        match self.fault(index).map(|fault| self.ruling(fault)) {
            Some(Ruling::Fail) => tally.result.failed += 1,
            Some(Ruling::Review) => tally.result.unsure += 1,
            _ => tally.pass(1),
        }
    }

    fn ruling(&self, fault: &Fault) -> Ruling {
        match fault.weight {
            Weight::Sure => Ruling::Fail,
            Weight::Unsure => Ruling::Review,
            Weight::Ruled(name) => self.brief.suite.rulings.get(name),
        }
    }

    fn counts_against(&self, case: &Case, fault: &Fault) -> bool {
        let is_public = || {
            let mut all = self.campaign.games.iter().zip(&self.campaign.blame.faults);
            all.any(|(played, other)| {
                played.is_public && other.as_ref().is_some_and(|other| other.goal == fault.goal)
            })
        };
        let is_paid =
            tally::is_paid_elsewhere(self.brief.cases, case, suite::Goal::ConnectN(fault.goal))
                && is_public();
        // A planned case that is run alone answers for its own goal, not for every bug on the way.
        let is_beside_the_point = case
            .goal()
            .is_some_and(|goal| !is_related(goal, fault.goal));
        !is_paid && !is_beside_the_point
    }

    /// One problem for each cause among `games`, with the shortest game as its example.
    fn cite(&self, games: &[usize], tally: &mut Tally) {
        let mut shortest: BTreeMap<&str, (usize, usize)> = BTreeMap::new();
        for (&index, fault) in games
            .iter()
            .filter_map(|index| Some((index, self.fault(*index)?)))
        {
            let example = (self.game(index).moves.len(), index);
            let best = shortest.entry(&fault.message).or_insert(example);
            *best = example.min(*best);
        }
        let mut examples: Vec<(usize, usize)> = shortest.into_values().collect();
        examples.sort_unstable();
        for (_, index) in examples {
            let game = self.game(index);
            let (Some(fault), Some(stage)) =
                (self.fault(index), self.dialect.stage(game.board.n()))
            else {
                continue;
            };
            let problem = fault.problem(stage, game);
            match self.ruling(fault) {
                Ruling::Fail => tally.fail(usize::from(tally.result.failed == 0), problem),
                Ruling::Review => tally.doubt(usize::from(tally.result.unsure == 0), problem),
                Ruling::Note => tally.note(problem.message),
                Ruling::Pass => {}
            }
        }
    }

    /// "No false win" counts only once a true one has been seen, and likewise for ties.
    fn void_idle_passes(&self, goal: Goal, tally: &mut Tally) {
        let direction = direction_of(goal, near_misses_goal);
        let proof = match direction {
            Some(direction) => wins_goal(direction),
            None if goal == Goal::LastCellWins => Goal::Ties,
            None => return,
        };
        let is_proof = |game: &Game| match (direction, game.moves.last()) {
            (Some(direction), Some(&(side, cell))) => {
                game.board.lines_through(cell, side).eq([direction])
            }
            _ => game.outcome() == Some(Outcome::Tie),
        };
        let tried: Vec<usize> = (0..self.campaign.games.len())
            .filter(|&index| is_proof(self.game(index)))
            .collect();
        let failed = |&index: &usize| {
            self.fault(index)
                .is_some_and(|fault| fault.goal == proof && fault.weight == Weight::Sure)
        };
        let succeeded = |&index: &usize| {
            self.fault(index).is_none_or(|fault| fault.spares_aim)
                && self.game(index).stop != Stop::Left
        };
        if tried.iter().any(succeeded)
            || !self
                .brief
                .cases
                .iter()
                .any(|case| case.goal() == Some(suite::Goal::ConnectN(proof)))
        {
            return;
        }
        if tried.iter().any(failed) {
            tally.void_passes();
        } else {
            tally.result.passed = 0;
        }
    }
}

/// Whether two goals try the same method.
fn is_related(goal: suite::Goal, other: Goal) -> bool {
    let family = |goal: Goal| match direction_of(goal, near_misses_goal) {
        Some(direction) => wins_goal(direction),
        None if goal == Goal::LastCellWins => Goal::Ties,
        None => goal,
    };
    matches!(goal, suite::Goal::ConnectN(goal) if family(goal) == family(other))
}
