//! Measures a computer that is not greedy against greedy play, for the extra credit.

use super::computer::{Lapse, is_positional};
use super::game::Stop;
use super::goals::Judge;
use super::player::Purpose;
use crate::error::Result;
use crate::grade::{Problem, Skip};
use crate::referee::tally::Tally;
use crate::suite::{self, OthelloGoal as Goal};

/// The share of games against greedy play that makes a computer clever.
const CLEVER: f64 = 0.55;
/// The shares at which extra credit starts and is complete.
const CREDIT: (f64, f64) = (0.5, 0.75);
const GAMES_A_WAVE: usize = 100;
const MAX_WAVES: usize = 8;
#[derive(Debug, Clone, Default)]
pub struct Computer {
    /// It passes over moves that flip more.
    pub is_ungreedy: bool,
    /// Its share of the points from this many games against greedy play.
    pub strength: Option<(f64, usize)>,
}

impl Computer {
    pub fn is_clever(&self) -> bool {
        self.strength.is_some_and(|(share, _)| share >= CLEVER)
    }

    pub fn may_be_clever(&self) -> bool {
        self.is_ungreedy && self.strength.is_none_or(|(share, _)| share >= CLEVER)
    }

    pub fn describe(&self) -> Option<String> {
        let (share, games) = self.strength?;
        Some(format!(
            "The computer is not greedy, and won {:.0}% of {games} games against greedy play.",
            share * 100.0
        ))
    }
}

impl Judge<'_> {
    pub fn study_computer(&self) -> Result<Computer> {
        let lapses = self.lapses();
        let is_legal = lapses
            .iter()
            .all(|(_, lapse)| matches!(lapse, Lapse::Ungreedy(_)));
        let mut computer = Computer {
            is_ungreedy: lapses
                .iter()
                .any(|(_, lapse)| matches!(lapse, Lapse::Ungreedy(_))),
            strength: None,
        };
        let is_asked = [
            Goal::GreedyComputer,
            Goal::VariedComputer,
            Goal::BeatsGreedy,
        ]
        .map(|goal| Some(suite::Goal::Othello(goal)));
        if computer.is_ungreedy
            && is_legal
            && self
                .brief
                .cases
                .iter()
                .any(|case| is_asked.contains(&case.goal()))
        {
            computer.strength = self.measure_strength()?;
        }
        Ok(computer)
    }

    /// Plays greedily against the computer, until more games are unlikely to change its marks.
    fn measure_strength(&self) -> Result<Option<(f64, usize)>> {
        let seats = self.dialect.with_humans(1);
        let jobs: Vec<_> = seats
            .iter()
            .cycle()
            .take(GAMES_A_WAVE)
            .map(|&seat| (seat, Purpose::Greedy))
            .collect();
        let (mut points, mut games) = (0.0, 0);
        for wave in 0..MAX_WAVES {
            for played in self.campaign.play(("strength", wave), &jobs)? {
                let is_won = played.game.board.leader().map(|leader| {
                    leader != played.game.mover && !matches!(played.game.stop, Stop::Broke(_))
                });
                (points, games) = (points + is_won.map_or(0.5, f64::from), games + 1);
            }
            let share = points / games.max(1) as f64;
            let margin = 2.5 * (share * (1.0 - share) / games.max(1) as f64).sqrt();
            if share + margin < CLEVER
                || share - margin > CREDIT.1
                || (share - margin > CLEVER && wave >= 3)
            {
                break;
            }
        }
        Ok((games >= GAMES_A_WAVE / 4).then(|| (points / games as f64, games)))
    }

    pub fn beats_greedy(&self, tally: &mut Tally) {
        let reason = match self.computer.strength {
            Some((share, games))
                if share >= CLEVER
                    || (share > CREDIT.0
                        && self
                            .lapses()
                            .iter()
                            .all(|(moment, _)| is_positional(moment.turn))) =>
            {
                let earned = (((share - CREDIT.0) / (CREDIT.1 - CREDIT.0)).min(1.0) * 100.0).round()
                    as usize;
                tally.pass(earned);
                if earned < 100 {
                    let message = format!(
                        "The computer won {:.0}% of {games} games against greedy play; full credit takes {:.0}%.",
                        share * 100.0,
                        CREDIT.1 * 100.0
                    );
                    tally.fail(100 - earned, Problem::new(message));
                }
                return;
            }
            Some(_) => "The computer does not beat greedy play.",
            None if self.computer.is_ungreedy => {
                "The computer could not be measured against greedy play."
            }
            None => "Not attempted: no computer that does better than greedy play was seen.",
        };
        tally.result.skipped = Some(Skip::Other(reason.into()));
    }
}
