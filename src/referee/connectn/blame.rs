//! Looks at all the games together, to give each fault one cause and one goal.
//!
//! One game cannot show whether a win was missed because its direction's check is wrong or because
//! nothing is checked after the computer's move, nor which check a false win came from. Many can.

use std::collections::BTreeSet;

use super::campaign::Played;
use super::dialect::Dialect;
use super::fault::{Fault, Weight};
use super::game::{Game, Stop};
use super::lure::Lure;
use super::planner::Limits;
use crate::referee::text;
use crate::referee::verdict::{self, Talk, Verdicts};
use crate::reference::connectn::{Board, Cell, Direction, Outcome, Side};
use crate::suite::ConnectNGoal as Goal;

pub type Heard = verdict::Heard<Side>;

#[derive(Default)]
pub struct Blame {
    /// One for each game.
    pub faults: Vec<Option<Fault>>,
    /// What the program often takes for a win.
    pub lures: Vec<(Direction, Lure)>,
    /// For each N, the cells on which a piece has always brought the program down.
    pub deadly: BTreeSet<(usize, Cell)>,
}

impl Blame {
    pub fn restrict(&self, n: usize, limits: &mut Limits) {
        limits.lures.extend(&self.lures);
        limits.cells.extend(
            self.deadly
                .iter()
                .filter(|(other, _)| *other == n)
                .map(|(_, cell)| cell),
        );
    }

    /// Nearly every game is cut short, so more games would show nothing new.
    pub fn is_dire(&self) -> bool {
        let cut_short = self
            .faults
            .iter()
            .flatten()
            .filter(|fault| !fault.spares_aim)
            .count();
        cut_short * 20 > self.faults.len() * 19
    }
}

pub fn assign(dialect: &Dialect, played: &[Played]) -> Blame {
    let games: Vec<&Game> = played.iter().map(|played| &played.game).collect();
    let Some(stage) = dialect.playable().next() else {
        return Blame::default();
    };
    let addresses = stage.prompts.iter().flat_map(|prompt| text::words(prompt));
    let talk = Talk {
        names: stage.names.clone(),
        asides: games
            .iter()
            .flat_map(|game| game.asides.iter().cloned())
            .collect(),
        chatter: &stage.chatter,
        addresses: addresses.map(|word| (word, Side::Human)).collect(),
        human: Some(Side::Human),
    };
    let truth = |game: &Game| game.outcome().map(Outcome::winner);
    let ended = games
        .iter()
        .filter(|game| matches!(game.stop, Stop::Over | Stop::Late));
    let verdicts = Verdicts::learn(
        talk,
        ended.filter_map(|game| Some((truth(game)?, &game.words[..]))),
    );
    let heard: Vec<Heard> = games
        .iter()
        .map(|game| verdicts.hear(&game.words, truth(game)))
        .collect();
    let mut inquiry = Inquiry {
        games,
        heard,
        ns: &dialect.rules.n,
        blame: Blame::default(),
    };
    inquiry.blame.faults = (0..played.len())
        .map(|index| inquiry.plain_fault(index))
        .collect();
    inquiry.missed_wins();
    inquiry.false_wins();
    inquiry.breakdowns();
    inquiry.blame
}

pub struct Inquiry<'a> {
    pub games: Vec<&'a Game>,
    pub heard: Vec<Heard>,
    pub ns: &'a [usize],
    pub blame: Blame,
}

const WIN_FIRST: &str =
    "After each move, check for a win first, and for a tie only if nobody has won.";
pub const FULL_BOARD: &str = "It is a tie when every column is full and nobody has won. Check for that after each side's move.";
const WHO_MOVED: &str =
    "The winner is the side that has just moved: name it before the turn changes.";

impl Inquiry<'_> {
    /// What a game shows by itself.
    fn plain_fault(&self, index: usize) -> Option<Fault> {
        let (game, heard) = (self.games[index], self.heard[index]);
        let is_announced = game
            .outcome()
            .is_some_and(|outcome| heard == outcome.winner().into());
        match (&game.stop, game.outcome()) {
            (Stop::WrongMove { side, slip, .. }, _) => {
                Some(Fault::of_move(self.plainest_like(game), *side, *slip))
            }
            (Stop::Left | Stop::Broke(_), _) => None,
            (Stop::PlayedOn, _) if is_announced => Some(
                Fault::new(
                    Goal::Verdicts,
                    "The result is announced, but the game goes on.",
                    "Leave the game's loop once a result is announced.",
                )
                .sparing_aim(),
            ),
            (Stop::PlayedOn, Some(Outcome::Tie)) => {
                Some(Fault::new(Goal::Ties, NO_TIE, FULL_BOARD))
            }
            (Stop::Late, _) if is_announced => Some(
                Fault::new(
                    Goal::Turns,
                    "The computer still moves after the player has won.",
                    "Check for a win after each move, not once a round.",
                )
                .sparing_aim(),
            ),
            (Stop::PlayedOn, _) => None,
            (_, Some(outcome)) => self.wrong_verdict(game, outcome, heard),
            (_, None) if game.was_full => Some(match heard {
                Heard::Winner(_) | Heard::Tie | Heard::Both | Heard::Either => Fault::new(
                    Goal::HumanFullColumn,
                    "Choosing a full column ends the game with a result that the board does not show.",
                    "When no piece was placed, there is no position to check for a win.",
                ),
                _ => Fault::new(
                    Goal::HumanFullColumn,
                    "Choosing a full column ends the game.",
                    "",
                )
                .weighing(Weight::Unsure),
            }),
            (_, None) => match heard {
                Heard::Tie => Some(Fault::new(
                    Goal::Ties,
                    "A tie is announced while the board still has room.",
                    FULL_BOARD,
                )),
                Heard::Nothing => Some(Fault::new(
                    Goal::Turns,
                    "The game stops before anyone has won, and names no result.",
                    "Check what ends the game's loop.",
                )),
                _ => None,
            },
        }
    }

    /// A full column is not to blame for a slip that the same column also shows without one.
    fn plainest_like<'a>(&'a self, game: &'a Game) -> &'a Game {
        let slip = |game: &Game| match game.stop {
            Stop::WrongMove {
                side: Side::Human,
                slip,
                ..
            } if !game.was_full => Some((slip, game.board.columns(), game.last_turn.column)),
            _ => None,
        };
        let Some(own) = slip(game) else { return game };
        let is_plainer = |other: &&Game| other.lost_turns.is_empty() && slip(other) == Some(own);
        self.games.iter().copied().find(is_plainer).unwrap_or(game)
    }

    fn wrong_verdict(&self, game: &Game, outcome: Outcome, heard: Heard) -> Option<Fault> {
        let verdicts =
            |message: String| Some(Fault::new(Goal::Verdicts, message, WHO_MOVED).sparing_aim());
        match (outcome, heard) {
            _ if heard == outcome.winner().into() => None,
            (Outcome::Tie, Heard::Nothing) => Some(Fault::new(Goal::Ties, NO_TIE, FULL_BOARD)),
            (Outcome::Tie, Heard::Unclear) => Some(
                Fault::new(Goal::Ties, "The game ends on a full board, but the grader cannot tell whether the words announce a tie.", "").weighing(Weight::Unsure),
            ),
            // A check that sees false wins is blamed for this one too.
            (Outcome::Tie, _) => Some(Fault::new(Goal::Ties, TIE_CALLED_WIN, FULL_BOARD)),
            (_, Heard::Tie | Heard::Both) if game.board.is_full() => {
                Some(Fault::new(Goal::LastCellWins, "A win on the last free cell is announced as a tie.", WIN_FIRST))
            }
            (_, Heard::Tie | Heard::Both) => verdicts("A win is announced as a tie.".into()),
            (_, Heard::Winner(_)) => verdicts("The wrong side is named as the winner.".into()),
            (_, Heard::Either) => verdicts("The same words end the game whoever wins, so the winner is not named.".into()),
            (_, Heard::Nothing) => verdicts("The game stops after a win, but does not say who won.".into()),
            (_, Heard::Unclear) => verdicts("The game ends at the right moment, but the grader cannot tell which side the words name.".into())
                .map(|fault| fault.weighing(Weight::Unsure)),
        }
    }

    /// Visits each move that the program played on from.
    pub fn each_survived_move(&self, mut visit: impl FnMut(&Board, Side, Cell)) {
        for game in &self.games {
            let mut board = game.board.clone();
            for (index, &(side, cell)) in game.moves.iter().enumerate().rev() {
                if index + 1 < game.moves.len() || game.stop == Stop::Left {
                    visit(&board, side, cell);
                }
                board.set(cell, None);
            }
        }
    }
}

const NO_TIE: &str = "The board is full and nobody has won, but no tie is announced.";
pub const TIE_CALLED_WIN: &str = "The board is full with no line, but a winner is announced.";
