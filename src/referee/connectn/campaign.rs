//! Plays the games that the cases call for, and plans again around the bugs that cut some short.

use std::collections::{BTreeMap, BTreeSet};

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::adaptive::Adaptive;
use super::aim::{self, Aim, Loose};
use super::blame::{self, Blame};
use super::dialect::Dialect;
use super::game::{Game, Stop, Turn, harmless_reply};
use super::lure::longest_run;
use super::scripts::scripts;
use super::stage::Stage;
use crate::error::Result;
use crate::grade::Evidence;
use crate::referee::Brief;
use crate::referee::arena::Pace;
use crate::referee::tally;
use crate::reference::connectn::{Cell, Side};
use crate::run::Transcript;
use crate::suite::{Case, CaseKind, Goal};

const PLANNED_ROUNDS: usize = 3;
const LOOSE_ROUNDS: usize = 10;
/// The games of a later round are shared among the aims that are left.
const LOOSE_GAMES_A_ROUND: usize = 150;
const LOOSE_GAMES_AN_AIM: usize = 40;

/// An aim, for one value of N.
pub type Target = (usize, Aim);

pub struct Played {
    pub target: Target,
    pub game: Game,
    /// It got as far as the move that it was played for.
    pub has_arrived: bool,
    /// It was played for a planned case that students may see.
    pub is_public: bool,
}

pub struct Campaign {
    pub games: Vec<Played>,
    pub blame: Blame,
    /// The targets for which no legal game exists.
    pub impossible: BTreeSet<Target>,
}

struct Job<'a> {
    target: &'a Target,
    stage: &'a Stage<'a>,
    seed: u64,
}

pub fn targets(brief: &Brief, dialect: &Dialect, case: &Case) -> Vec<Target> {
    let (Some(Goal::ConnectN(goal)), CaseKind::Game(game)) = (case.goal(), &case.kind) else {
        return scripts(brief, dialect.rules, case);
    };
    let stages: Vec<&Stage> = dialect
        .playable()
        .filter(|stage| game.n.is_empty() || game.n.contains(&stage.n()))
        .collect();
    let mut targets = Vec::new();
    for (index, stage) in stages.iter().enumerate() {
        let aims = match stage.steering {
            Some(_) => aim::planned(goal, &stage.start),
            None => aim::loose(goal, &stage.start, index + 1 == stages.len()),
        };
        targets.extend(aims.into_iter().map(|aim| (stage.n(), aim)));
    }
    targets
}

impl Campaign {
    pub fn run(brief: &Brief, dialect: &Dialect) -> Result<Self> {
        let mut wanted: BTreeMap<Target, bool> = BTreeMap::new();
        for case in brief.cases {
            for target in targets(brief, dialect, case) {
                *wanted.entry(target).or_default() |= !case.hidden && case.goal().is_some();
            }
        }
        let mut campaign = Self {
            games: Vec::new(),
            blame: Blame::default(),
            impossible: BTreeSet::new(),
        };
        for round in 0..LOOSE_ROUNDS {
            let pending = campaign.pending(dialect, &wanted, round);
            if pending.is_empty() {
                break;
            }
            let jobs = jobs(brief, dialect, &pending, round);
            let played = brief
                .arena
                .play_all(&jobs, |job, pace| campaign.attempt(job, pace, &pending))?;
            for (job, played) in jobs.iter().zip(played) {
                let target = job.target.clone();
                match played {
                    Some((game, has_arrived)) => {
                        campaign.games.push(Played {
                            is_public: wanted[&target],
                            target,
                            game,
                            has_arrived,
                        });
                    }
                    None if round == 0 => drop(campaign.impossible.insert(target)),
                    None => {}
                }
            }
            campaign.blame = blame::assign(dialect, &campaign.games);
        }
        Ok(campaign)
    }

    /// The games that speak for a target: those that arrived, or else its own failed attempts.
    pub fn attempts(&self, target: &Target) -> (bool, Vec<usize>) {
        let all = || self.games.iter().enumerate();
        let arrives = |(_, played): &(usize, &Played)| match target {
            (n, Aim::Loose(aim)) => {
                played.target.0 == *n
                    && !matches!(played.target.1, Aim::Script(_))
                    && aim.is_met_by(&played.game)
            }
            _ => played.has_arrived && played.target == *target,
        };
        let arrived: Vec<usize> = all().filter(arrives).map(|(index, _)| index).collect();
        if !arrived.is_empty() {
            return (true, arrived);
        }
        (
            false,
            all()
                .filter(|(_, played)| played.target == *target)
                .map(|(index, _)| index)
                .collect(),
        )
    }

    fn pending<'t>(
        &self,
        dialect: &Dialect,
        wanted: &'t BTreeMap<Target, bool>,
        round: usize,
    ) -> Vec<&'t Target> {
        let arrived: BTreeSet<&Target> = self
            .games
            .iter()
            .filter(|played| played.has_arrived)
            .map(|played| &played.target)
            .collect();
        let is_pending = |target: &&Target| match (&target.1, dialect.stage(target.0)) {
            (_, None) => false,
            (Aim::Script(_), Some(stage)) => {
                round == 0
                    && stage.steering.is_some()
                    && stage.start == dialect.rules.board(target.0)
            }
            (Aim::Loose(_), _) => !self.attempts(target).0 && (round < 2 || !self.blame.is_dire()),
            _ => {
                round < PLANNED_ROUNDS
                    && !arrived.contains(target)
                    && !self.impossible.contains(target)
                    && !self.blame.is_dire()
            }
        };
        wanted.keys().filter(is_pending).collect()
    }

    fn attempt(&self, job: &Job, pace: &Pace, pending: &[&Target]) -> Result<Option<(Game, bool)>> {
        let (stage, launch) = (job.stage, job.stage.launch(job.seed));
        if let Aim::Loose(aim) = &job.target.1 {
            let spares: Vec<&[Cell]> = (pending.iter())
                .filter_map(|target| match target {
                    (n, Aim::Loose(Loose::Line(_, line))) if *n == stage.n() => Some(&line[..]),
                    _ => None,
                })
                .collect();
            let mut player = Adaptive::new(aim, &spares, job.seed);
            let game = Game::play(stage, pace, launch, &mut |game| player.turn(game))?;
            let has_arrived = aim.is_met_by(&game);
            return Ok(Some((game, has_arrived)));
        }
        let mut limits = stage.limits();
        self.blame.restrict(stage.n(), &mut limits);
        let Some(moves) = job.target.1.plan(&stage.start, &limits, job.seed) else {
            return Ok(None);
        };
        let mut turns_after = 0;
        let game = Game::play(stage, pace, launch, &mut |game| match job.target.1 {
            Aim::FullColumn { side, column } if game.moves.len() >= moves.len() => {
                turns_after += 1;
                with_full_column(game, side, column, turns_after)
            }
            _ => game.next_of(&moves),
        })?;
        let is_on_course = game
            .moves
            .iter()
            .map(|(_, cell)| cell.column)
            .take(moves.len())
            .eq(moves.iter().copied());
        let has_arrived =
            is_on_course && (turns_after > 0 || !matches!(job.target.1, Aim::FullColumn { .. }));
        Ok(Some((game, has_arrived)))
    }

    /// Runs for the sanitizers: the longest of each kind of aim, which touch the most cells.
    pub fn samples(&self) -> Vec<Transcript> {
        let mut longest = BTreeMap::new();
        for played in self.games.iter().filter(|played| played.is_public) {
            let kind = match &played.target.1 {
                Aim::Tie { .. } | Aim::Loose(Loose::Ending(_)) => (0, played.target.0),
                Aim::FullColumn { side, .. } => (1, *side as usize),
                Aim::Win { direction, .. } | Aim::Loose(Loose::Line(direction, _)) => {
                    (2, *direction as usize)
                }
                _ => continue,
            };
            let best = longest.entry(kind).or_insert(&played.game);
            if played.game.moves.len() > best.moves.len() {
                *best = &played.game;
            }
        }
        let crash = (self.games.iter().filter(|played| played.is_public)).find(|played| {
            matches!(
                played.game.last_ending,
                Some(crate::process::Ending::Crashed(_))
            )
        });
        let games = longest
            .into_values()
            .chain(crash.map(|played| &played.game));
        let has_hung = |game: &&Game| matches!(game.stop, Stop::Broke(ending) if !matches!(ending, crate::process::Ending::Crashed(_)));
        games
            .filter(|game| !has_hung(game))
            .map(|game| game.transcript.clone())
            .collect()
    }

    /// A program that breaks down in nearly every game earns nothing from the cases that it blocks.
    pub fn settle_untried(&self, brief: &Brief, evidence: &mut Evidence) {
        let broken: Vec<&Played> = self
            .games
            .iter()
            .filter(|played| matches!(played.game.stop, Stop::Broke(_)))
            .collect();
        let example = broken
            .iter()
            .filter(|played| played.is_public)
            .min_by_key(|played| played.game.moves.len());
        if let Some(Played {
            game:
                game @ Game {
                    stop: Stop::Broke(ending),
                    ..
                },
            ..
        }) = example
            && broken.len() * 10 >= self.games.len() * 7
        {
            tally::fail_untried(brief.cases, evidence, *ending, &game.transcript);
        }
    }
}

/// Shuffled, so that the games played before a hanging program runs out of time are a fair sample.
fn jobs<'a>(
    brief: &Brief,
    dialect: &'a Dialect,
    pending: &[&'a Target],
    round: usize,
) -> Vec<Job<'a>> {
    let mut jobs = Vec::new();
    for &target in pending {
        let attempts = match target.1 {
            Aim::Loose(_) if round > 0 => {
                (LOOSE_GAMES_A_ROUND / pending.len()).clamp(1, LOOSE_GAMES_AN_AIM)
            }
            _ => 1,
        };
        let job = |stage, attempt| Job {
            target,
            stage,
            seed: brief.seed_for((target, round, attempt)),
        };
        jobs.extend(
            dialect
                .stage(target.0)
                .into_iter()
                .flat_map(|stage| (0..attempts).map(move |attempt| job(stage, attempt))),
        );
    }
    jobs.shuffle(&mut ChaCha8Rng::seed_from_u64(brief.seed));
    jobs
}

/// `side` chooses the full `column` twice running, and then an ordinary round shows that all is well.
fn with_full_column(game: &Game, side: Side, column: usize, turn: usize) -> Option<Turn> {
    let board = &game.board;
    let run = |&column: &usize| {
        board
            .landing(column)
            .map(|cell| longest_run(board, cell, Side::Human))
    };
    let quiet = board.open_columns().into_iter().min_by_key(run)?;
    let (column, decoy) = match (side, turn) {
        (_, 4..) => return None,
        (Side::Human, 1 | 2) => (column, None),
        (Side::Computer, 1 | 2) => (quiet, Some(column)),
        _ => (quiet, None),
    };
    Some(Turn {
        column,
        reply: harmless_reply(board, column),
        decoy,
    })
}
