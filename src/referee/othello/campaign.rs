//! Plays the games that the planned cases call for, in waves: each aims at what the last ones missed.

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::dialect::Dialect;
use super::flips::{Feature, Record};
use super::game::{Game, Stop};
use super::hunt;
use super::player::{Player, Purpose};
use super::run::Run;
use super::seat::Seat;
use crate::error::Result;
use crate::referee::Brief;
use crate::reference::othello::Colour;
use crate::run::Transcript;
use crate::suite::{Goal, OthelloGoal};

const HUNTING_WAVES: usize = 6;
const RESULT_WAVES: usize = 14;
const GAMES_A_WAVE: usize = 4;
/// Two computers tie about once in forty games, and nothing but the seed can bring that about.
const SELF_PLAY_A_WAVE: usize = 30;
const REPEATS: usize = 8;

pub struct Played<'a> {
    pub seat: &'a Seat<'a>,
    pub game: Game,
}

pub struct Campaign<'a> {
    brief: &'a Brief<'a>,
    dialect: &'a Dialect<'a>,
    pub games: Vec<Played<'a>>,
    /// How the flips fared on the humans' turns, and on the computer's.
    pub human_flips: Record,
    pub computer_flips: Record,
    /// The number of turns after which the program stops with moves still open.
    pub turn_limit: Option<usize>,
}

impl<'a> Campaign<'a> {
    pub fn run(brief: &'a Brief, dialect: &'a Dialect) -> Result<Self> {
        let mut campaign = Self {
            brief,
            dialect,
            games: Vec::new(),
            human_flips: Record::default(),
            computer_flips: Record::default(),
            turn_limit: None,
        };
        let wants = |goal| {
            brief
                .cases
                .iter()
                .any(|case| case.goal() == Some(Goal::Othello(goal)))
        };
        if brief.cases.iter().any(|case| case.goal().is_some()) {
            campaign.survey()?;
        }
        if wants(OthelloGoal::EveryFlip) || wants(OthelloGoal::NoFalseFlips) {
            campaign.hunt()?;
        }
        if wants(OthelloGoal::Results) {
            campaign.seek_results()?;
        }
        Ok(campaign)
    }

    /// Plays games without keeping them. `label` sets their seeds apart from all others.
    pub fn play(
        &self,
        label: (&str, usize),
        jobs: &[(&'a Seat<'a>, Purpose)],
    ) -> Result<Vec<Played<'a>>> {
        let (dialect, turn_limit) = (self.dialect, self.turn_limit);
        let seeded: Vec<_> = jobs
            .iter()
            .enumerate()
            .map(|(index, job)| (job, index, self.brief.seed_for((label, index))))
            .collect();
        self.brief
            .arena
            .play_all(&seeded, |&(&(seat, ref purpose), index, seed), pace| {
                let coin = if *purpose == Purpose::Repeat {
                    0
                } else {
                    (index + index / 2 + label.1) as u32 % 2
                };
                let mut player = Player::new(purpose, seed, turn_limit);
                let game =
                    Run::open(dialect, seat, pace, coin, seed)?.play(|game| player.choose(game))?;
                Ok(Played { seat, game })
            })
    }

    fn add(&mut self, label: (&str, usize), jobs: &[(&'a Seat<'a>, Purpose)]) -> Result<()> {
        for played in self.play(label, jobs)? {
            for turn in &played.game.turns {
                if turn.is_human {
                    &mut self.human_flips
                } else {
                    &mut self.computer_flips
                }
                .add(turn);
            }
            self.games.push(played);
        }
        Ok(())
    }

    /// Whole games from every seat.
    fn survey(&mut self) -> Result<()> {
        let mut jobs = Vec::new();
        let seats = self.dialect.playable();
        let solos = self.dialect.with_humans(1);
        for &seat in &seats {
            let purposes = match seat.humans {
                0 => vec![Purpose::Wander; if seats.len() == 1 { 40 } else { 6 }],
                1 => [
                    vec![Purpose::Wander; 4 / solos.len()],
                    vec![Purpose::Starve; 4 / solos.len()],
                    vec![Purpose::Idle; 2],
                ]
                .concat(),
                _ => vec![
                    Purpose::Wander,
                    Purpose::Wander,
                    Purpose::Wander,
                    Purpose::Starve,
                    Purpose::Idle,
                ],
            };
            jobs.extend(purposes.into_iter().map(|purpose| (seat, purpose)));
        }
        jobs.extend(
            solos
                .first()
                .into_iter()
                .flat_map(|&seat| vec![(seat, Purpose::Repeat); REPEATS]),
        );
        self.add(("survey", 0), &jobs)?;
        let games = self.games.iter().map(|played| &played.game);
        let cut_short: Vec<usize> = games
            .filter(|game| game.humans > 0 && game.stop == Stop::Over && !game.board.is_over())
            .map(Game::turns_taken)
            .collect();
        self.turn_limit = cut_short
            .iter()
            .copied()
            .max_by_key(|turns| cut_short.iter().filter(|other| *other == turns).count());
        Ok(())
    }

    /// The planned features that no turn has tried.
    pub fn untried(&self) -> Vec<Feature> {
        let is_tried = |feature: &Feature| {
            self.human_flips.0.contains_key(feature) || self.computer_flips.0.contains_key(feature)
        };
        hunt::wanted(self.dialect.rules.size)
            .into_iter()
            .filter(|feature| !is_tried(feature))
            .collect()
    }

    fn hunt(&mut self) -> Result<()> {
        let seats = Some(self.dialect.with_humans(2))
            .filter(|seats| !seats.is_empty())
            .unwrap_or(self.dialect.with_humans(1));
        let mut rng = ChaCha8Rng::seed_from_u64(self.brief.seed);
        for wave in 0..HUNTING_WAVES {
            let mut untried = self.untried();
            if untried.is_empty() || (wave > 1 && self.human_flips.has_faults()) {
                break;
            }
            let job = |&seat| {
                untried.shuffle(&mut rng);
                (seat, Purpose::Hunt(untried.clone()))
            };
            let jobs: Vec<_> = seats
                .iter()
                .cycle()
                .take(2 * GAMES_A_WAVE)
                .map(job)
                .collect();
            self.add(("hunt", wave), &jobs)?;
        }
        Ok(())
    }

    /// Plays on until each side has won from each seat, and some game has been tied.
    fn seek_results(&mut self) -> Result<()> {
        let seats = self.dialect.playable();
        let steerable = self.dialect.most_humans().or(seats.first().copied());
        for wave in 0..RESULT_WAVES {
            let ended = || {
                self.games
                    .iter()
                    .filter(|played| played.game.stop == Stop::Over)
            };
            let is_seen = |seat: Option<&Seat>, winner| {
                ended().any(|played| {
                    played.game.board.leader() == winner
                        && seat.is_none_or(|seat| std::ptr::eq(seat, played.seat))
                })
            };
            let mut jobs = Vec::new();
            for &seat in &seats {
                let is_needed = |&winner: &Option<Colour>| {
                    !is_seen(Some(seat), winner) && (wave < 2 || !is_seen(None, winner))
                };
                jobs.extend(
                    Colour::BOTH
                        .map(Some)
                        .into_iter()
                        .filter(is_needed)
                        .flat_map(|winner| vec![(seat, Purpose::Result(winner)); 2]),
                );
            }
            if let Some(seat) = steerable.filter(|_| !is_seen(None, None)) {
                jobs.extend(vec![
                    (seat, Purpose::Result(None));
                    if seat.humans == 0 {
                        SELF_PLAY_A_WAVE
                    } else {
                        GAMES_A_WAVE
                    }
                ]);
            }
            let boards: BTreeSet<(usize, usize)> = ended()
                .map(|played| {
                    Colour::BOTH
                        .map(|colour| played.game.board.count(colour))
                        .into()
                })
                .collect();
            if jobs.is_empty() || (wave > 1 && boards.len() <= 2) {
                break;
            }
            self.add(("results", wave), &jobs)?;
        }
        Ok(())
    }

    /// Runs of the student's own program for the sanitizers: the longest, and one that crashed.
    pub fn samples(&self) -> Vec<Transcript> {
        let mut own: Vec<&Game> = self
            .games
            .iter()
            .filter(|played| !played.seat.is_harness)
            .map(|played| &played.game)
            .collect();
        own.retain(|game| !matches!(game.stop, Stop::Broke(ending) if !ending.is_crash()));
        own.sort_by_key(|game| {
            (
                !matches!(game.stop, Stop::Broke(_)),
                std::cmp::Reverse(game.turns.len()),
            )
        });
        own.iter()
            .take(4)
            .map(|game| game.transcript.clone())
            .collect()
    }
}
