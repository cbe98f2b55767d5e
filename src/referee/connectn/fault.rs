//! What went wrong in a game, whose goal answers for it, and how a student is told.

use super::game::{Game, Slip, Stop};
use super::stage::Stage;
use crate::grade::Problem;
use crate::referee::text;
use crate::reference::connectn::{Direction, Outcome, Side};
use crate::suite::{ConnectNGoal as Goal, RulingName};

#[derive(Debug, Clone, PartialEq)]
pub struct Fault {
    pub goal: Goal,
    /// The same for every game with this cause.
    pub message: String,
    pub hint: &'static str,
    pub weight: Weight,
    /// The game was decided rightly all the same, so it still counts for the aim that it had.
    pub spares_aim: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Weight {
    Sure,
    /// A person must look.
    Unsure,
    Ruled(RulingName),
}

impl Fault {
    pub fn new(goal: Goal, message: impl Into<String>, hint: &'static str) -> Self {
        Self {
            goal,
            message: message.into(),
            hint,
            weight: Weight::Sure,
            spares_aim: false,
        }
    }

    pub fn weighing(self, weight: Weight) -> Self {
        Self { weight, ..self }
    }

    pub fn sparing_aim(self) -> Self {
        Self {
            spares_aim: true,
            ..self
        }
    }

    pub fn of_move(game: &Game, side: Side, slip: Slip) -> Self {
        let is_crowded = game.board.open_columns().len() < game.board.columns();
        let drew_full_column =
            game.last_turn.decoy.is_some() || (is_crowded && game.last_turn.reply.is_none());
        let landing = "Look for the lowest empty cell of the column, and write to that cell alone.";
        let again = "Before placing a piece, check that the column's top cell is empty, and choose again if it is not.";
        match (side, slip) {
            (Side::Human, Slip::Overwrote) if game.was_full => Self::new(
                Goal::HumanFullColumn,
                "Choosing a full column overwrites a piece that was already there.",
                again,
            ),
            (Side::Human, _) if game.was_full || !game.lost_turns.is_empty() => Self::new(
                Goal::HumanFullColumn,
                "After a full column is chosen, the player's piece goes astray.",
                again,
            ),
            (Side::Human, Slip::Missing) => Self::new(
                Goal::EveryColumn,
                "The player chose a column that has room, but no piece was placed.",
                "Check the first and last column that the program accepts, and that the search for an empty cell covers every row.",
            ),
            (Side::Human, _) => Self::new(
                Goal::EveryColumn,
                "The player's piece does not land on the lowest free cell of the chosen column.",
                landing,
            ),
            (Side::Computer, Slip::Missing) if drew_full_column => Self::new(
                Goal::ComputerFullColumn,
                "The computer loses its turn when it draws a full column.",
                again,
            )
            .weighing(Weight::Ruled(RulingName::ComputerLosesTurn)),
            (Side::Computer, _) if drew_full_column => Self::new(
                Goal::ComputerFullColumn,
                "When the computer draws a full column, it spoils the board instead of drawing again.",
                again,
            ),
            (Side::Computer, Slip::Missing) => Self::new(
                Goal::ComputerColumns,
                "The computer does not move when it is its turn.",
                "Check that every value of rand() gives a column on the board, and that the search for an empty cell covers every row.",
            ),
            (Side::Computer, Slip::Several) => Self::new(
                Goal::ComputerColumns,
                "The computer places more than one piece in a turn.",
                "Leave the loop as soon as a piece is placed.",
            ),
            (Side::Computer, _) => Self::new(
                Goal::ComputerColumns,
                "The computer's piece does not land on the lowest free cell of a column.",
                landing,
            ),
        }
    }

    /// This fault, with `game` as its example.
    pub fn problem(&self, stage: &Stage, game: &Game) -> Problem {
        let (expected, actual) = pictures(stage, game);
        Problem {
            message: self.message.clone(),
            hint: Some(self.hint.to_owned()).filter(|hint| !hint.is_empty()),
            expected: Some(expected),
            actual: Some(actual),
            transcript: Some(game.transcript.clone()),
            ..Problem::default()
        }
    }
}

fn pictures(stage: &Stage, game: &Game) -> (String, String) {
    if let Stop::WrongMove { side, shown, .. } = &game.stop {
        let mut expected = game.board.clone();
        let column = if *side == Side::Human {
            Some(game.last_turn.column)
        } else {
            game.last_turn.reply
        };
        let caption = match column.and_then(|column| expected.drop_piece(column, *side)) {
            None if *side == Side::Human => "The column is full, so no piece changes.",
            _ if *side == Side::Human => "The player's piece lands, and then the computer moves.",
            _ => "The computer adds one piece, to a column with room.",
        };
        return (stage.picture(&expected, caption), stage.picture(shown, ""));
    }
    let expected = match game.outcome() {
        Some(Outcome::Win(side)) => format!("The {} wins, and the game ends.", noun(side)),
        Some(Outcome::Tie) => "It is a tie, and the game ends.".to_owned(),
        None => "Nobody has won, so the game goes on.".to_owned(),
    };
    let actual = match game.stop {
        Stop::Broke(ending) => format!("It {}.", ending.describe()),
        Stop::PlayedOn => "It asked for another move.".to_owned(),
        Stop::Late => "The computer moved once more.".to_owned(),
        _ => text::quoted(&game.words),
    };
    (
        stage.picture(&game.board, &expected),
        stage.picture(&game.board, &actual),
    )
}

pub fn noun(side: Side) -> &'static str {
    match side {
        Side::Human => "player",
        Side::Computer => "computer",
    }
}

pub fn adjective(direction: Direction) -> &'static str {
    match direction {
        Direction::Row => "horizontal",
        Direction::Column => "vertical",
        Direction::RightDiagonal => "right-diagonal (/)",
        Direction::LeftDiagonal => "left-diagonal (\\)",
    }
}
