//! Decisions that an instructor can make stricter or kinder. Their defaults are in the built-in suites.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ruling {
    /// Accepted without comment.
    Pass,
    /// Accepted, and mentioned in the report.
    Note,
    /// Left to a person.
    Review,
    /// Costs its item.
    Fail,
}

/// The comments are what `grader rubric` and the schema say about each ruling.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum RulingName {
    /// The program is in one file, or lacks a required file.
    MissingFile,
    /// A required method is absent, or nothing calls it.
    MissingMethod,
    /// The human loses the turn on choosing a full column or a taken cell.
    FullColumnLosesTurn,
    /// The human is asked again on choosing a full column or a taken cell.
    FullColumnAsksAgain,
    /// The computer loses its turn on a full column.
    ComputerLosesTurn,
    /// The computer's moves are not random, under `opponent: random`.
    ComputerWithoutRand,
    /// The computer's moves are random, but come from something other than `rand()`.
    OtherRandomSource,
    /// The board's cells are never initialised.
    UninitialisedBoard,
    /// The program allocates nothing with `new[]`.
    NoAllocation,
    /// An out-of-range move, a letter or the end of input crashes or hangs the program.
    BadInput,
    /// The board is drawn once a round, not after each move.
    DrawsOnceARound,
    /// The empty board is not drawn.
    NoEmptyBoard,
    /// The pieces are drawn with other symbols than the assignment's.
    OtherPieceSymbols,
    /// Cells are read or written with `[]`, not `*`.
    Subscripts,
    /// The game stops after a fixed number of turns (60 or more) while a side could still move.
    TurnLimit,
    /// The game goes on asking for moves when neither side has one.
    EndlessWhenBlocked,
    /// x is the column, not the row.
    XIsColumn,
    /// Squares are separated by something other than tabs.
    OtherSeparator,
    /// The board has no row or column indices.
    MissingIndices,
    /// A square off the board is accepted, or crashes the program.
    OffBoardSquare,
    /// The result does not give both sides' counts.
    MissingCounts,
    /// A square is refused after a forfeit on it.
    ForfeitedSquareRefused,
    /// A tie is not announced as one.
    UnannouncedTie,
    /// No game ends with a result, which leaves the items for wins, ties and results untried.
    ResultNeverReached,
    /// The computer leaves the greedy move only for edges and corners, and does not clearly beat greedy play.
    PositionalComputer,
    /// The code needs an interface library that the machine lacks.
    MissingLibrary,
    /// The submission has no screenshot.
    MissingScreenshot,
    /// A class file does not carry the student's name.
    MissingName,
}

#[derive(Debug, Clone, Default)]
pub struct Rulings(pub BTreeMap<RulingName, Ruling>);

impl RulingName {
    /// As YAML spells it, which is also the code of the fault that it rules on.
    pub fn code(self) -> String {
        serde_json::json!(self)
            .as_str()
            .unwrap_or_default()
            .to_owned()
    }
}

impl Rulings {
    /// The ruling on the fault with this code. Most faults have none, and fail.
    pub fn on(&self, code: &str) -> Ruling {
        serde_json::from_value(code.into()).map_or(Ruling::Fail, |name| self.get(name))
    }

    /// A ruling that the suite does not mention is a note, unless suites of format 1 could not name it.
    pub fn get(&self, name: RulingName) -> Ruling {
        self.0.get(&name).copied().unwrap_or(match name {
            RulingName::OffBoardSquare | RulingName::MissingCounts => Ruling::Fail,
            RulingName::ResultNeverReached => Ruling::Review,
            _ => Ruling::Note,
        })
    }
}
