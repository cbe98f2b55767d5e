//! Connect N. Beside what every game of lines has, it asks for N and keeps its board on the heap.

mod keys;
mod memory;
mod start;
mod words;

use super::kind::Kind;
use super::lines::{self, Goals};
use crate::error::Result;
use crate::referee::judge::Sheet;
use crate::referee::play::Campaign;
use crate::referee::{Game, Spec};
use crate::reference::connectn::Rules;

pub static KIND: Kind = Kind {
    name: "connectn",
    title: "Connect N",
    keys: &[
        "n",
        "ask_n",
        "extra_rows",
        "extra_columns",
        "rows",
        "columns",
    ],
    sides: ["human", "computer"],
    pieces: ['p', 'c'],
    goals: &[
        ("allowed_n", "Each allowed N starts a game."),
        (
            "invalid_n",
            "Other values of N are asked for again, several in a row too.",
        ),
        (
            "empty_board",
            "The board starts empty and has the right size.",
        ),
        (
            "junk_memory",
            "The game is the same when new memory holds junk.",
        ),
        (
            "freed_memory",
            "Every array is freed after a win, a loss and a tie.",
        ),
        (
            "turns",
            "The right side starts, turns alternate, and nothing crashes.",
        ),
        ("verdicts", "The right side is named, and the game stops."),
        (
            "whole_board",
            "Every cell is drawn, with the right letters.",
        ),
        (
            "every_column",
            "The human's piece lands in the chosen column.",
        ),
        (
            "human_full_column",
            "A full column from the human overwrites nothing.",
        ),
        (
            "computer_columns",
            "The computer makes one legal move a turn. A random one follows `rand()` and reaches every column.",
        ),
        (
            "computer_full_column",
            "The computer picks again when its column is full.",
        ),
        ("every_row", "Every horizontal line wins, for both sides."),
        (
            "every_vertical",
            "Every vertical line wins, for both sides.",
        ),
        (
            "every_right_diagonal",
            "Every line that rises to the right wins, for both sides.",
        ),
        (
            "every_left_diagonal",
            "Every line that rises to the left wins, for both sides.",
        ),
        ("row_near_misses", "Horizontal near misses do not win."),
        ("vertical_near_misses", "Vertical near misses do not win."),
        (
            "right_diagonal_near_misses",
            "Near misses that rise to the right do not win.",
        ),
        (
            "left_diagonal_near_misses",
            "Near misses that rise to the left do not win.",
        ),
        (
            "ties",
            "A full board with no line is a tie, whichever column ends it, and no other board is.",
        ),
        (
            "last_cell_wins",
            "A line made by the last free cell is a win.",
        ),
        (
            "bad_input",
            "Out-of-range columns, letters and end of input do not crash or hang the program.",
        ),
    ],
    faults: &[lines::FAULTS, lines::COLUMN_FAULTS, words::ALL],
    configure: keys::configure,
    command: keys::command,
    play: keys::play,
};

const GOALS: Goals = Goals {
    human_moves: "every_column",
    taken_cell: "human_full_column",
    computer_moves: "computer_columns",
    computer_taken_cell: "computer_full_column",
    wins: [
        "every_row",
        "every_vertical",
        "every_right_diagonal",
        "every_left_diagonal",
    ],
    near_misses: [
        "row_near_misses",
        "vertical_near_misses",
        "right_diagonal_near_misses",
        "left_diagonal_near_misses",
    ],
    cleanup: Some(memory::FREED_MEMORY),
};

struct ConnectN {
    spec: Spec,
    rules: Rules,
}

impl Game for ConnectN {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn examine(&self, campaign: &mut Campaign, sheet: &mut Sheet) -> Result<()> {
        let played = lines::examine(campaign, sheet, &GOALS)?;
        start::judge(campaign, &played, sheet)?;
        memory::junk(campaign, sheet)?;
        memory::freed(campaign, sheet)
    }
}
