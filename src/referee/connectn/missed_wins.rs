//! Finds which check a missed win belongs to, from all the wins that were tried.

use std::collections::{BTreeMap, BTreeSet};

use super::aim::wins_goal;
use super::blame::{Heard, Inquiry};
use super::fault::{Fault, noun};
use super::game::Stop;
use super::pattern::{self, Win};
use crate::reference::connectn::{Direction, Side};
use crate::suite::ConnectNGoal as Goal;

impl Inquiry<'_> {
    pub fn missed_wins(&mut self) {
        let went_on = |index: usize| {
            self.games[index].stop == Stop::PlayedOn && self.blame.faults[index].is_none()
        };
        // The computer's own win, one move after the player's was missed, ends a game late.
        let is_missed = |index: usize| {
            went_on(index)
                || (self.games[index].stop == Stop::Late
                    && self.heard[index] != Heard::Winner(Side::Human))
        };
        let mut wins: Vec<(usize, Win)> = Vec::new();
        let mut several = Vec::new();
        for (index, game) in self
            .games
            .iter()
            .enumerate()
            .filter(|(_, game)| matches!(game.stop, Stop::Over | Stop::PlayedOn | Stop::Late))
        {
            let Some(&(side, last)) = game.moves.last() else {
                continue;
            };
            match game.board.lines_through(last, side).collect::<Vec<_>>()[..] {
                [] => {}
                [direction] => wins.push((
                    index,
                    Win {
                        game,
                        side,
                        last,
                        direction,
                        is_missed: is_missed(index),
                    },
                )),
                [direction, ..] => several.extend(is_missed(index).then_some((index, direction))),
            }
        }
        let missed = || wins.iter().map(|(_, win)| win).filter(|win| win.is_missed);
        let directions: BTreeSet<Direction> = missed().map(|win| win.direction).collect();
        let sides: BTreeSet<Side> = missed().map(|win| win.side).collect();
        let lone_side = sides.first().filter(|&&side| {
            sides.len() == 1 && directions.len() > 2 && wins.iter().any(|(_, win)| win.side != side)
        });
        let mut faults = BTreeMap::new();
        for &direction in &directions {
            let own: Vec<&Win> = wins
                .iter()
                .map(|(_, win)| win)
                .filter(|win| {
                    win.direction == direction && (win.is_missed || !win.game.board.is_full())
                })
                .collect();
            let fault = match lone_side {
                Some(&side) => Fault::new(
                    Goal::Verdicts,
                    format!("Wins by the {} are missed, in every direction.", noun(side)),
                    "Check for a win after both sides' moves, with the position and the piece of the move just made.",
                ),
                None => {
                    let (message, hint) = pattern::describe(direction, &own, self.ns);
                    Fault::new(wins_goal(direction), message, hint)
                }
            };
            faults.insert(direction, fault);
        }
        // A line that its check misses anywhere is missed on the last cell too, and then looks like a tie.
        let is_tied = |index: usize, win: &Win| {
            win.game.board.is_full()
                && self.heard[index] != Heard::Both
                && self.blame.faults[index].is_some()
        };
        let blamed: Vec<(usize, Direction)> = (wins.iter())
            .filter(|(index, win)| {
                win.is_missed
                    || (is_tied(*index, win)
                        && self.blame.faults[*index].as_ref().is_some_and(|fault| {
                            !fault.spares_aim || self.heard[*index] == Heard::Nothing
                        }))
            })
            .map(|(index, win)| (*index, win.direction))
            .chain(several)
            .collect();
        for (index, direction) in blamed {
            if let Some(fault) = faults.get(&direction) {
                self.blame.faults[index] = Some(fault.clone());
            }
        }
    }
}
