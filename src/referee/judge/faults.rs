//! The kinds of fault, and the words for those that any game can have.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::process::Ending;
use crate::run::Breakdown;

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// Right, apart from a corner case.
    Minor,
    /// Wrong in ordinary play.
    Major,
    /// Does not do its job.
    Absent,
}

impl Severity {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Minor => "minor fault",
            Self::Major => "major fault",
            Self::Absent => "does not work",
        }
    }
}

#[derive(Debug, PartialEq)]
pub struct Fault {
    /// Public, and never changed. A ruling of this name decides whether the fault counts.
    pub code: &'static str,
    /// `None` for a question that a person must answer.
    pub severity: Option<Severity>,
    /// Each `{}` stands for one of a finding's facts.
    pub sentence: &'static str,
    pub hint: &'static str,
    /// What the rubric says of it.
    pub meaning: &'static str,
}

/// Declares faults as `NAME = code, severity: sentence, hint` and, where the sentence has gaps, a meaning.
/// `ALL` lists them.
macro_rules! faults {
    ($($name:ident = $code:literal, $severity:ident: $sentence:literal, $hint:literal $(, $meaning:literal)?;)*) => {
        $(pub static $name: $crate::referee::judge::Fault = $crate::referee::judge::Fault {
            code: $code,
            severity: $crate::referee::judge::faults::faults!(@ $severity),
            sentence: $sentence,
            hint: $hint,
            meaning: [$($meaning,)? $sentence][0],
        };)*

        pub static ALL: &[&$crate::referee::judge::Fault] = &[$(&$name),*];
    };
    (@ Review) => { None };
    (@ $severity:ident) => { Some($crate::referee::judge::Severity::$severity) };
}
pub(crate) use faults;

faults! {
    NEVER_PLAYS = "never_plays", Absent: "The program {} {}.", "",
        "The program quits, crashes or hangs before a move can be made.";
    NEVER_SPEAKS = "never_speaks", Absent: "The program reads input, but never asks a question or draws a board.", "";
    BREAKS_DOWN = "breaks_down", Major: "The program {} {}.",
        "Check every index that this move uses: a row and a column must both be on the board before the cell is read.",
        "The program crashes or hangs in some games.";
    BREAKS_DOWN_RARELY = "breaks_down_rarely", Minor: "The program {} {}.", "",
        "The program crashes or hangs in a corner case.";
    ALWAYS_BREAKS_DOWN = "always_breaks_down", Absent: "The program {} {}.", "",
        "The program crashes or hangs whenever this part is reached.";
    BOARD_CUT_SHORT = "board_cut_short", Major: "{}nly {} are drawn, of the board's {}.",
        "Check where the drawing loops start and stop.", "A row or a column of the board is not drawn.";
    OTHER_PIECE_SYMBOLS = "other_piece_symbols", Minor: "The pieces are not drawn as `{}` and `{}`.", "",
        "The pieces are drawn with other symbols than the assignment's.";
    TURNS_DO_NOT_ALTERNATE = "turns_do_not_alternate", Major:
        "One side places two pieces running, although the other side has a move.",
        "Follow the other side's turn by hand: the player and the piece must change, and that side's move must be found and made.";
    MOVES_AGAIN_UNDRAWN = "turns_do_not_alternate", Major:
        "A move brought no board, and the same side moved again. The next board has both pieces.",
        "Check whether the first of these moves counts as refused after its piece has been written. Decide first, and write only then.";
    WRONG_WINNER = "wrong_winner", Major: "The wrong side is named as the winner.",
        "Follow by hand how the winner is worked out on this board, and then which side the message names.";
    SAME_WORDS_FOR_BOTH = "same_words_for_both", Major:
        "The same words end the game whoever wins.", "Name the side that has won, and check that the name changes with the winner.";
    WIN_CALLED_TIE = "win_called_tie", Major: "After a win, a tie is announced.",
        "Check for a win first, and for a tie only if nobody has won.";
    WINNER_NOT_NAMED = "winner_not_named", Major: "The game stops after a win, but does not say who won.",
        "Name the side that has won.";
    NEVER_NAMES_A_RESULT = "never_names_a_result", Absent: "No game that was played ended with a result.",
        "After each move, look for a result. If there is one, print it and leave the game's loop.";
    NEVER_NAMES_A_WINNER = "never_names_a_result", Absent: "No game that was played ended by naming its winner.",
        "When the game ends, name the side that has won, or say that it is a tie.";
    RESULT_NEVER_REACHED = "result_never_reached", Absent: "No game that was played ended with a result, so no {} was announced.", "",
        "No game ends with a result, so this one is never announced.";
    MAY_BE_MISLED = "may_be_misled", Review:
        "The program {} before a game could be played. The grader's answers may be the cause, so a person needs to try it.", "";
    MISSING_MODULE = "missing_module", Review:
        "The program imports `{}`, which was not found on this machine, so a person needs to try it.", "";
    NOT_UNDERSTOOD = "not_understood", Review:
        "The grader could not play a game of this program and follow it, so a person needs to try it.", "";
    DRAWN_LATE = "drawn_late", Review:
        "The grader cannot follow a game. It may be that the computer's move is not drawn until the player has moved again.", "";
    UNCLEAR_RESULT = "unclear_result", Review:
        "The game ends, but the grader cannot tell which {} the words name.", "";
    MODE_NOT_FOUND = "mode_not_found", Review: "The grader could not start a game with {}.", "";
    NOT_REACHED = "not_reached", Review: "No game could be steered to {}, so that result was not seen.", "";
    UNCONFIRMED = "unconfirmed", Review:
        "The grader suspects a fault in this run, but could not confirm it from the program's output.", "";
}

/// What to look for in a breakdown that no index is likely to have caused.
pub fn hint_without_index(breakdown: &Breakdown) -> Option<&'static str> {
    match (&breakdown.exception, breakdown.ending) {
        (Some(it), _) if it.name.contains("Index") || it.name.contains("out_of_range") => None,
        (Some(_), _) => {
            Some("Find the line that fails, and work out the values that it uses on this board.")
        }
        (_, Ending::Spun | Ending::Flooded) => {
            Some("Look for a loop that nothing ends on this board.")
        }
        (_, Ending::OutOfMemory) => {
            Some("Look for memory that is taken in a loop or a search, and never given back.")
        }
        (_, Ending::Crashed(libc::SIGFPE)) => {
            Some("Look for a / or a % whose right side is zero on this board.")
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::breakdown;

    #[test]
    fn only_a_breakdown_that_an_index_may_cause_keeps_that_hint() {
        let hint = |ending, output: &str| {
            hint_without_index(&breakdown(Some(ending), output.as_bytes()).unwrap())
        };
        let raised = |name: &str| {
            let trace = "Traceback (most recent call last):\n  File \"a.py\", line 3, in f";
            hint(Ending::Raised, &format!("{trace}\n{name}: no\n"))
        };
        assert_eq!(raised("IndexError"), None);
        assert_eq!(hint(Ending::Crashed(libc::SIGSEGV), ""), None);
        assert!(raised("TypeError").unwrap().contains("line"));
        assert!(hint(Ending::Spun, "").unwrap().contains("loop"));
    }
}
