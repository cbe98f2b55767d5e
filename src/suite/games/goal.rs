//! What a planned case can ask the referee to try. The comments are the schema's help texts.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Goal {
    ConnectN(ConnectNGoal),
    Othello(OthelloGoal),
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum ConnectNGoal {
    /// Each allowed N starts a game.
    AllowedN,
    /// Other values of N are asked for again, several in a row too.
    InvalidN,
    /// The board starts empty and has the right size.
    EmptyBoard,
    /// The game is the same when new memory holds junk.
    JunkMemory,
    /// Every array is freed after a win, a loss and a tie.
    FreedMemory,
    /// The human starts, turns alternate, and nothing crashes.
    Turns,
    /// The right side is named, and the game stops.
    Verdicts,
    /// Every cell is drawn, with the right letters.
    WholeBoard,
    /// The human's piece lands in the chosen column.
    EveryColumn,
    /// A full column from the human overwrites nothing.
    HumanFullColumn,
    /// The computer makes one legal move a turn, follows `rand()` and reaches every column.
    ComputerColumns,
    /// The computer picks again when its column is full.
    ComputerFullColumn,
    /// Every horizontal line wins, for both sides.
    EveryRow,
    /// Every vertical line wins, for both sides.
    EveryVertical,
    /// Every line that rises to the right wins, for both sides.
    EveryRightDiagonal,
    /// Every line that rises to the left wins, for both sides.
    EveryLeftDiagonal,
    /// Horizontal near misses do not win.
    RowNearMisses,
    /// Vertical near misses do not win.
    VerticalNearMisses,
    /// Near misses that rise to the right do not win.
    RightDiagonalNearMisses,
    /// Near misses that rise to the left do not win.
    LeftDiagonalNearMisses,
    /// A full board with no line is a tie, whichever column ends it, and no other board is.
    Ties,
    /// A line made by the last free cell is a win.
    LastCellWins,
    /// Out-of-range columns, letters and end of input do not crash or hang the program.
    BadInput,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum OthelloGoal {
    /// Games with 0, 1 and 2 humans have the right players, names and colours.
    Modes,
    /// The game starts from the right position.
    StartingPosition,
    /// Every square is drawn, with row and column indices.
    WholeBoard,
    /// The human's piece lands on the chosen square.
    Placement,
    /// Squares that are taken or off the board are asked for again, several in a row too.
    BadSquares,
    /// A move that flips nothing is announced as a forfeit, and the square stays empty.
    Forfeits,
    /// Runs flip in every direction, at every length, along every edge, and several at once.
    EveryFlip,
    /// Nothing flips across a gap, round an edge or without a closing piece.
    NoFalseFlips,
    /// The winner and both counts are right, for either side and for a tie.
    Results,
    /// The computer plays a legal move that flips the most, and forfeits only with none.
    GreedyComputer,
    /// The computer's choice among equal moves varies with `rand()`.
    VariedComputer,
    /// Whole games run to a result, with turns alternating.
    WholeGames,
    /// The computer beats greedy play: nothing at 50% of games, everything at 75%.
    BeatsGreedy,
}
