//! The planner, blame and words of the games that N pieces in a line win.

mod blame;
mod plan;
mod words;

pub use plan::Played;
pub use words::{ALL as FAULTS, columns::ALL as COLUMN_FAULTS};

use crate::error::Result;
use crate::referee::Rules;
use crate::referee::judge::{Sheet, common, faults};
use crate::referee::learn::Mode;
use crate::referee::play::Campaign;
use crate::referee::talk::Topic;
use crate::reference::lines::Lines;
use crate::reference::{Board, Cell, Outcome, Side};

const TURNS: &str = "turns";
const VERDICTS: &str = "verdicts";
const WHOLE_BOARD: &str = "whole_board";
const TIES: &str = "ties";
const LAST_CELL_WINS: &str = "last_cell_wins";
const BAD_INPUT: &str = "bad_input";

/// What a game calls the goals whose names differ. The arrays follow `Direction::ALL`.
pub struct Goals {
    pub human_moves: &'static str,
    pub taken_cell: &'static str,
    pub computer_moves: &'static str,
    pub computer_taken_cell: &'static str,
    pub wins: [&'static str; 4],
    pub near_misses: [&'static str; 4],
    /// Answers for a crash after the result, where a suite has it.
    pub cleanup: Option<&'static str>,
}

pub struct LineRules {
    pub lines: Lines,
    pub start: Board,
}

impl Rules for LineRules {
    fn starts(&self) -> Vec<Board> {
        vec![self.start]
    }

    fn legal(&self, board: &Board, _: Side) -> Vec<Cell> {
        self.lines.moves(board)
    }

    fn outcome(&self, board: &Board, last: Cell) -> Option<Outcome> {
        self.lines.outcome_after(board, last)
    }

    fn falls(&self) -> bool {
        self.lines.falls
    }
}

/// In these games the size is N.
fn lines_of(mode: &Mode) -> Lines {
    Lines {
        n: mode.size,
        falls: mode.rules.falls(),
    }
}

/// Plays and judges all that these games share. Returns the games, for what is a game's own.
pub fn examine(campaign: &mut Campaign, sheet: &mut Sheet, goals: &Goals) -> Result<Played> {
    let mut played = Played::prepare(campaign)?;
    played.play_scripts(campaign, sheet)?;
    let mut lessons = plan::Lessons::default();
    for round in 0..plan::ROUNDS {
        if !played.play_round(campaign, goals, &lessons, round)? {
            break;
        }
        lessons = blame::assign(campaign, &played, goals, &mut Sheet::default());
    }
    if let Some(sighting) = common::misreading(campaign) {
        sheet.disown(campaign, &sighting);
        return Ok(played);
    }
    played.isolate(campaign, &lessons.unexplained)?;
    blame::assign(campaign, &played, goals, sheet);
    blame::judge_the_rest(campaign, &played, goals, sheet)?;
    if may_be_misread(campaign, &played, goals, sheet) {
        sheet.disown(campaign, &common::as_typed(campaign, 0));
    }
    Ok(played)
}

/// Whether the faults found in the moves are likelier to be the grader's doing than the program's.
fn may_be_misread(campaign: &Campaign, played: &Played, goals: &Goals, sheet: &Sheet) -> bool {
    // A program seldom gets its moves wrong in three ways. A board that is misread always does.
    let slips = words::SLIPS.iter().filter(|fault| sheet.has(fault)).count();
    let has_won = goals.wins.iter().any(|goal| sheet.has_passes(goal));
    // A number that was guessed on the way in may have been a move.
    let has_guessed = |&mode: &usize| {
        let entry = &campaign.dialect.modes[mode].entry;
        entry
            .answers_on(Topic::Guessed)
            .any(|it| !it.is_empty() && crate::words::is_number(it))
    };
    let is_out_of_step =
        sheet.has_fault_under(goals.human_moves) || sheet.has(&faults::TURNS_DO_NOT_ALTERNATE);
    campaign.spec.pieces.is_none()
        && ((slips > 2 && !has_won) || (is_out_of_step && played.controls.keys().all(has_guessed)))
}
