//! All that can go wrong in a game of lines, and how a student is told.

use crate::referee::judge::Fault;
use crate::referee::judge::faults::{TURNS_DO_NOT_ALTERNATE, faults};
use crate::referee::learn::Mode;
use crate::reference::lines::Direction;

faults! {
    NEVER_FINDS_A_WIN = "never_finds_a_win", Absent: "No {} win was noticed ({} tried).",
        "Make sure that some check steps in this direction, that it runs after every move, and that it can return true.",
        "No win in one direction is ever noticed.";
    MISSES_MANY_WINS = "misses_many_wins", Major: "{} ({} of {} tried).",
        "Follow the check by hand on this board: where it starts, which way it steps, and where it stops.",
        "Wins are missed in ordinary play.";
    MISSES_SOME_WINS = "misses_some_wins", Minor: "{} ({} of {} tried).",
        "Follow the check by hand on this board: where it starts, which way it steps, and where it stops.",
        "Wins are missed at an edge, or on a few lines.";
    MISSES_ONE_SIDES_WINS = "misses_one_sides_wins", Major: "Wins by {} are missed, in several directions.",
        "Check for a win after both sides' moves, with the position and the piece of the move just made.",
        "One side's wins are missed.";
    NEVER_FINDS_ONE_SIDES_WINS = "misses_one_sides_wins", Major: "No win by {} was noticed on the move that made it ({} tried).",
        "Check for a win after both sides' moves, with the position and the piece of the move just made.";
    MISSES_THE_COMPUTERS_WINS = "misses_one_sides_wins", Major:
        "Some of the computer's wins are missed, though lines in those directions win between two humans.",
        "Check for a win after each of the computer's moves, however that move was chosen.";
    FALSE_WIN = "false_win", Major: "A win is announced although nobody has won. The last piece is in a {} line that {}.", "",
        "A win is announced for a line that is short, broken or mixed.";
    FALSE_WIN_ROUND_THE_EDGE = "false_win_round_the_edge", Minor: "A win is announced although nobody has won. The last piece is in a {} line that {}.", "",
        "A win is announced for a line that wraps round an edge.";
    UNEXPLAINED_FALSE_WIN = "unexplained_false_win", Major: "A win is announced although no side has a winning line.",
        "Follow each check by hand on this board: which cells it compares, whether an index leaves the board, and what it returns when there is no line.";
    NEVER_FINDS_A_TIE = "never_finds_a_tie", Absent: "The board is full and nobody has won, but no tie is announced.",
        "It is a tie when every cell is taken and nobody has won. Test for that after each side's move, and then print that it is a tie. If you do both, follow that test by hand on this board.",
        "No tie is ever noticed.";
    MISSES_SOME_TIES = "misses_some_ties", Minor: "The board is full and nobody has won, but no tie is announced.",
        "It is a tie when every cell is taken and nobody has won. Test for that after each side's move, and then print that it is a tie. If you do both, follow that test by hand on this board.",
        "Some ties are missed, or the game ends on a tie without saying so.";
    TIE_CALLED_WIN = "tie_called_win", Major: "The board is full with no line, but a winner is announced.",
        "A full board with no line is a third case, besides a win for each side.";
    EARLY_TIE = "early_tie", Major: "A tie is announced while the board still has room.",
        "It is a tie only when every cell is taken.";
    TIE_BEFORE_THE_MOVE = "early_tie", Major: "A tie is announced before the piece that was just chosen is placed.",
        "Place the piece first. Then check for a win, and then for a full board.";
    ENDS_WHEN_NEARLY_FULL = "early_tie", Major: "The game ends while the board still has room and nobody has won.", "It is a tie only when every cell is taken.";
    ENDS_AT_A_FULL_COLUMN = "early_tie", Major: "The game ends as soon as one column is full, though nobody has won.",
        "The board is full only when every column is.";
    LAST_CELL_WIN_UNANNOUNCED = "last_cell_win_unannounced", Minor: "A win on the last free cell is not announced.",
        "Check for a win after every move, the one that fills the board too.";
    LAST_CELL_WIN_CALLED_TIE = "last_cell_win_called_tie", Minor: "After a win on the last free cell, a tie was announced.",
        "Follow the last move by hand. It must be placed and checked for a win before a full board can end the game, and a win must keep the tie from being announced.",
        "After a win on the last free cell, a tie is announced.";
    GOES_ON_AFTER_A_WIN = "goes_on_after_a_win", Major: "The result is announced, but the game goes on.",
        "Leave the game's loop once a result is announced.", "A win is announced, but the game goes on.";
    GOES_ON_AFTER_A_TIE = "goes_on_after_a_tie", Minor: "The result is announced, but the game goes on.",
        "Leave the game's loop once a result is announced.", "A tie is announced, but the game goes on.";
    MOVES_AFTER_THE_WIN = "moves_after_the_win", Minor: "The computer still moves after the player has won.",
        "Check for a win after each move, not once a round.";
    WIN_NOTICED_LATE = "win_noticed_late", Major: "After a win, one more move was asked for before the game ended.",
        "Check for a win straight after each move, and for the side that has just moved.",
        "After a win, one more move is asked for before the game ends.";
    WIN_NOTICED_WHEN_FULL = "win_noticed_late", Major: "A win is announced only once the board is full. Until then the game goes on.",
        "Check for a win straight after each move, and leave the game's loop when there is one.";
    STOPS_EARLY = "stops_early", Major: "The game stops before anyone has won or the board is full.",
        "Check what ends the game's loop. A check may see a line that is not there, or a value may not be set on every path.";
    WRONG_STARTER = "wrong_starter", Minor: "The computer moves first, but the player should.", "";
    FIXED_STARTER = "fixed_starter", Minor: "The same side starts every game, but chance should decide.",
        "Choose who starts with rand().";
    MOVE_NOT_PLAYED = "move_not_played", Major: "The player chose {}, but no board with that piece followed.",
        "Follow this move from the line that reads it to the line that writes the piece, and compare it with one that works: the range, the index and the test for room.",
        "A legal move is refused or lost.";
    TOP_ROW_NOT_PLAYED = "move_not_played", Major:
        "The top row that is drawn took no piece. The grader cannot tell whether it is part of the board.",
        "Compare the rows that are drawn with those that the test for a full column allows.";
    PIECE_MISPLACED = "piece_misplaced", Major: "The player's piece does not land on {}.",
        "Work out the one cell that gets the piece, check how a free cell is told from a taken one, and write to that cell alone.",
        "The player's piece lands on the wrong cell.";
    MOVE_CHANGES_OTHER_CELLS = "piece_misplaced", Major: "The player's piece lands where it should, but other cells change too.",
        "A move writes one cell. The rest of the board must be kept from one turn to the next.";
    OVERWRITES = "overwrites", Minor: "Choosing {} overwrites a piece that was already there.",
        "Before placing a piece, check that there is room for it, and ask again if there is not.",
        "A full column or a taken cell is overwritten.";
    ASTRAY_AFTER_TAKEN_CELL = "astray_after_taken_cell", Minor: "After {} was chosen, {}.",
        "Read and use the second try exactly as the first, for both players. Whatever marks a try as refused must be cleared for the next one.",
        "The try after a full column or a taken cell goes wrong.";
    TAKEN_CELL_GIVES_A_RESULT = "taken_cell_gives_a_result", Minor:
        "Choosing {} ends the game with a result that the board does not show.",
        "Follow what happens when there is no room. No piece was placed, so no result can come of it.",
        "A full column or a taken cell ends the game with a false result.";
    WRONG_END_AFTER_TAKEN_CELL = "taken_cell_gives_a_result", Minor:
        "In a game in which {} was chosen, the result does not agree with the board.",
        "A move that is refused must change nothing: no cell, no count, and not whose piece is whose.";
    FULL_COLUMN_LOSES_TURN = "full_column_loses_turn", Minor: "The player loses the turn on choosing {}.", "",
        "The player loses the turn on a full column or a taken cell.";
    FULL_COLUMN_ASKS_AGAIN = "full_column_asks_again", Minor: "The player is asked again on choosing {}.", "",
        "The player is asked again on a full column or a taken cell.";
    COMPUTER_NEVER_MOVES = "computer_never_moves", Absent: "The computer does not move when it is its turn.",
        "Check that the computer's move is made, and written to the board.", "The computer never places a piece.";
    COMPUTER_MISSES_TURNS = "computer_misses_turns", Major: "A turn of the computer's adds no piece to the board.",
        "Follow the computer's turn by hand on this board. Every path must pick a free cell and store one piece in it.";
    COMPUTER_GIVES_UP = "computer_misses_turns", Major: "The game ends on the computer's turn, though nobody has won and the board has room.",
        "In many of these games the player could have won with the next move. A search must pick some free cell even when every move loses.";
    COMPUTER_MOVES_TWICE = "computer_moves_twice", Major: "The computer places more than one piece in a turn.",
        "Leave the loop as soon as a piece is placed.";
    COMPUTER_PLACES_OTHERS_PIECE = "computer_places_others_piece", Major:
        "One of the player's pieces appears, though the player has not chosen that place.",
        "Check which piece the computer's move writes to the board.";
    COMPUTER_MISPLACES = "computer_misplaces", Major: "The computer's piece does not land on {}.",
        "Check every place where the computer picks a cell, its search for a win too: a player must be able to play there.",
        "The computer's piece lands on a wrong cell.";
    COMPUTER_CHANGES_A_PIECE = "computer_misplaces", Major: "The computer's turn changes a piece that was already there.",
        "Check that a cell is free before it is written to, and that a trial move is undone only if it was made.";
    COMPUTER_CHANGES_OTHER_CELLS = "computer_misplaces", Major: "The computer places a piece, but other cells change too.",
        "A move writes one cell. Undo each trial move that was made, and no other, before the board is drawn.";
    COMPUTER_WITHOUT_RAND = "computer_without_rand", Major:
        "The computer's moves are not random: in the same position it always does the same.", "Pick the move with rand().";
    OTHER_RANDOM_SOURCE = "other_random_source", Minor:
        "The computer's moves are random, but do not come from rand(), which the assignment asks for.", "";
    ONE_SYMBOL = "one_symbol", Major: "The player's and the computer's pieces are drawn with the same symbol.", "";
    DRAWS_ONCE_A_ROUND = "draws_once_a_round", Minor: "The board is not drawn after every move.", "";
    NO_EMPTY_BOARD = "no_empty_board", Minor: "The empty board is not drawn before the first move.", "";
    BAD_INPUT = "bad_input", Minor: "Given {} in place of a move, the program {}.{}", "",
        "A number out of range, a letter or the end of input crashes or hangs the program.";
    TAKEN_CELL_ENDS_THE_GAME = "taken_cell_ends_the_game", Review: "Choosing {} ends the game.", "";
    UNCLEAR_TIE = "unclear_tie", Review:
        "The game ends on a full board, but the grader cannot tell whether the words announce a tie.", "";
}

/// The ways in which an ordinary move goes wrong.
pub const SLIPS: [&Fault; 6] = [
    &MOVE_NOT_PLAYED,
    &PIECE_MISPLACED,
    &COMPUTER_MISPLACES,
    &COMPUTER_PLACES_OTHERS_PIECE,
    &COMPUTER_MOVES_TWICE,
    &TURNS_DO_NOT_ALTERNATE,
];

pub const ONLY_AFTER_NO_ROOM: &str = "This was seen only in games where a cell that was taken, or a column that was full, was chosen. Check what such a try does to the turn and to the count of moves.";

pub const A_BLANK_LINE_HIDES_THEM: &str = "Each of these boards also has a line of empty cells. Those are equal too: check that they cannot end the search, or replace the winner.";

pub const DIRECTION_IS_UNSURE: &str = "The boards do not show for certain which check does this, so it may be another direction's. Follow each by hand: which cells it compares, whether an index leaves the board, and what it returns when there is no line.";

pub const CELLS_ARE_LEFT_OUT: &str = "No game went on once certain cells were taken, though others were free. Check that the test for a full board looks at every cell.";

pub const MAY_DIFFER: &str =
    " That is what the grader saw; on your machine it may do something else.";

pub const BLANKS_ARE_EQUAL: &str =
    "Empty cells are equal to each other too. Check that a line's cells hold a piece.";

/// What can go wrong only where pieces fall.
pub mod columns {
    super::faults! {
        COMPUTER_LOSES_TURN = "computer_loses_turn", Minor: "When a column is full, the player is asked again though the computer has added no piece.",
            "The computer must end up with a column that has room. A random choice can be made again, and a search must pick one even when every move loses.", "The computer loses its turn when a column is full.";
        COMPUTER_SPOILS_FULL_COLUMN = "computer_spoils_full_column", Minor:
            "When a column is full, the computer's move spoils the board.",
            "If the computer picks a full column, it must pick again.";
        COMPUTER_MOVES_AGAIN = "computer_spoils_full_column", Minor:
            "In games with a full column, the computer sometimes places more than one piece in a turn.",
            "Follow the computer's turn by hand. Once a piece is written the turn is over, even if that piece fills its column.";
        COMPUTER_AVOIDS_COLUMNS = "computer_avoids_columns", Minor: "With N = {} the computer never picks column {} while every column has room.",
            "`rand() % columns` gives every column, from 0 to columns - 1.", "The computer cannot reach some column.";
    }
}

/// What missed wins can have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Edge,
    /// Where in the line the last piece falls.
    Finish,
    Length,
    Side,
    Size,
}

impl Likeness {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Edge => {
                "Check the bounds of the loop: the first and last row and column are part of the board too."
            }
            Self::Finish => {
                "The last piece may be anywhere in the line. Follow the check by hand for this one: pieces on both sides of it count, and so does the piece itself."
            }
            Self::Length => "A longer line wins too: compare the count with >=, not with ==.",
            Self::Side => {
                "Compare the check after this side's move with the other side's: which piece it looks for, and at which cell."
            }
            Self::Size => "Use N and the board's own size in the check, not fixed numbers.",
        }
    }
}

/// A diagonal slants as the program draws it. Where pieces fall, it keeps the name of its item.
pub fn adjective(direction: Direction, mode: &Mode) -> &'static str {
    const RIGHT: &str = "right-diagonal (/)";
    const LEFT: &str = "left-diagonal (\\)";
    let [right, left] = match (mode.legend.is_upside_down, mode.rules.falls()) {
        (false, _) => [RIGHT, LEFT],
        (true, false) => [LEFT, RIGHT],
        (true, true) => [
            "right-diagonal (\\ on this upturned board)",
            "left-diagonal (/ on this upturned board)",
        ],
    };
    ["horizontal", "vertical", right, left][direction as usize]
}

/// The words for a place with no room, for one with room, and for where a piece belongs.
pub struct Places {
    pub taken: &'static str,
    pub free: &'static str,
    pub chosen: &'static str,
    pub any: &'static str,
}

pub fn places(falls: bool) -> Places {
    match falls {
        true => Places {
            taken: "a full column",
            free: "a column that has room",
            chosen: "the lowest free cell of the chosen column",
            any: "the lowest free cell of a column",
        },
        false => Places {
            taken: "a taken cell",
            free: "a free cell",
            chosen: "the chosen cell",
            any: "a free cell",
        },
    }
}
