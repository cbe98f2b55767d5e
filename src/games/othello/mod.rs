//! Othello, and other courses' Reversi.

mod blame;
mod keys;
mod patterns;
mod plan;
mod words;

use super::kind::{IllegalMove, Kind, Start};
use crate::error::Result;
use crate::referee::judge::Sheet;
use crate::referee::play::Campaign;
use crate::referee::{Game, Rules, Spec};
use crate::reference::othello::{self, Discs};
use crate::reference::{Board, Cell, Outcome, Side};

const MODES: &str = "modes";
const STARTING_POSITION: &str = "starting_position";
const WHOLE_BOARD: &str = "whole_board";
const PLACEMENT: &str = "placement";
const BAD_SQUARES: &str = "bad_squares";
const FORFEITS: &str = "forfeits";
const EVERY_FLIP: &str = "every_flip";
const NO_FALSE_FLIPS: &str = "no_false_flips";
const RESULTS: &str = "results";
const GREEDY_COMPUTER: &str = "greedy_computer";
const VARIED_COMPUTER: &str = "varied_computer";
const WHOLE_GAMES: &str = "whole_games";
const BEATS_GREEDY: &str = "beats_greedy";

pub static KIND: Kind = Kind {
    name: "othello",
    title: "Othello",
    keys: &["size", "illegal_move", "start", "humans"],
    sides: ["black", "orange"],
    pieces: ['B', 'O'],
    goals: &[
        (
            MODES,
            "Games with 0, 1 and 2 humans have the right players, names and colours.",
        ),
        (
            STARTING_POSITION,
            "The game starts from the right position.",
        ),
        (
            WHOLE_BOARD,
            "Every square is drawn, with row and column indices.",
        ),
        (PLACEMENT, "The human's piece lands on the chosen square."),
        (
            BAD_SQUARES,
            "Squares that are taken or off the board are asked for again, several in a row too.",
        ),
        (
            FORFEITS,
            "A move that flips nothing leaves its square empty, and is forfeited or asked for again as the rules say.",
        ),
        (
            EVERY_FLIP,
            "Runs flip in every direction, at every length, along every edge, and several at once.",
        ),
        (
            NO_FALSE_FLIPS,
            "Nothing flips across a gap, round an edge or without a closing piece.",
        ),
        (
            RESULTS,
            "The winner and both counts are right, for either side and for a tie.",
        ),
        (
            GREEDY_COMPUTER,
            "The computer plays a legal move, a greedy one if the rules say so, and forfeits only with none.",
        ),
        (
            VARIED_COMPUTER,
            "The computer's choice among equal moves varies with `rand()`.",
        ),
        (
            WHOLE_GAMES,
            "Whole games run to a result, with turns alternating.",
        ),
        (
            BEATS_GREEDY,
            "The computer beats greedy play: nothing at 50% of games, everything at 75%.",
        ),
    ],
    faults: &[words::ALL],
    configure: keys::configure,
    command: keys::command,
    play: keys::play,
};

struct Othello {
    spec: Spec,
    rules: othello::Rules,
    illegal_move: IllegalMove,
    start: Start,
}

impl Game for Othello {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn examine(&self, campaign: &mut Campaign, sheet: &mut Sheet) -> Result<()> {
        let played = plan::Played::play(campaign, sheet)?;
        blame::assign(self, campaign, &played, sheet)
    }
}

impl Rules for othello::Rules {
    fn starts(&self) -> Vec<Board> {
        vec![
            self.start(),
            Self {
                has_standard_start: !self.has_standard_start,
                ..self.clone()
            }
            .start(),
        ]
    }

    fn legal(&self, board: &Board, side: Side) -> Vec<Cell> {
        board.moves(side).collect()
    }

    fn can_move(&self, board: &Board, side: Side) -> bool {
        board.can_move(side)
    }

    fn after(&self, board: &Board, cell: Cell, side: Side) -> Board {
        board.after(cell, side)
    }

    fn outcome(&self, board: &Board, _: Cell) -> Option<Outcome> {
        board.is_over().then(|| board.result())
    }

    fn flips(&self) -> bool {
        true
    }
}
