//! What a simulated program makes of a typed line.

use std::mem::take;

use super::{Bug, Manner, Program, Run};
use crate::games::tests::style::{CELL_NAMES, Typing};
use crate::process::Ending;
use crate::reference::othello::DIRECTIONS;
use crate::reference::{Cell, Outcome, Side, Step};

const UNDO: &str = "Take back the move of {} (Y/N)? ";
const KIND: &str = "What kind of move (drop/pop)? ";
const KIND_IN_WORDS: &str = "What kind of move, drop or pop: ";

impl Run<'_> {
    /// The cell that `typed` names, if the program lets the mover have it.
    fn choice(&self, typed: &str) -> Option<Cell> {
        let Program { rules, style, .. } = self.program;
        let (board, columns) = (&self.board, self.board.columns());
        let number = |word: &str| match style.manner {
            Manner::NamedCells => CELL_NAMES.iter().position(|name| *name == word),
            _ => word.parse::<usize>().ok()?.checked_sub(style.origin),
        };
        let typed = match style.manner {
            Manner::CommandWord => typed.trim().strip_prefix("put ")?,
            Manner::UnshownCommand => typed.trim().strip_prefix("play ")?,
            Manner::Brackets | Manner::UnshownBrackets => {
                &typed.trim().strip_prefix('(')?.replace([',', ')'], " ")
            }
            Manner::RowAndColumnInitials => {
                let (row, column) = typed.split_once(' ')?;
                let place =
                    |initials: [&str; 3], typed| initials.iter().position(|it| *it == typed);
                let (row, column) = (
                    place(["T", "M", "B"], row)?,
                    place(["L", "M", "R"], column)?,
                );
                &format!("{} {}", row + style.origin, column + style.origin)
            }
            Manner::LabelledNumbers => &typed.trim().strip_prefix('R')?.replace('C', " "),
            _ => typed,
        };
        let numbers: Option<Vec<usize>> = typed.split_whitespace().map(number).collect();
        if matches!(
            style.manner,
            Manner::ListedMoves | Manner::KeysOnTheBoard | Manner::UnnumberedList
        ) {
            let key = typed.split_whitespace().next()?;
            let place = match key.as_bytes() {
                &[letter @ b'a'..=b'z'] => usize::from(letter - b'a'),
                _ => key.parse().ok()?,
            };
            return self.listed().get(place).copied();
        }
        let by_column = rules.falls()
            && !matches!(
                style.manner,
                Manner::TypesLandingCell
                    | Manner::TypesLandingCellOnceARound
                    | Manner::NumberedCells
            );
        let cell = match (numbers.as_deref()?, by_column, style.typing) {
            (&[column], true, _) => board.landing(column).unwrap_or(Cell::at(0, column)),
            (&[index], false, Typing::Index) => Cell::at(index / columns, index % columns),
            (&[row, column], false, _) if style.manner == Manner::RowsFromTheBottom => {
                Cell::at(2usize.checked_sub(row)?, column)
            }
            (&[row, column], false, Typing::OneLine | Typing::TwoLines) => Cell::at(row, column),
            _ => return None,
        };
        if self.program.bug == Some(Bug::TakenCellPlaysTheFirst)
            && board.has(cell)
            && board.get(cell).is_some()
        {
            return board.free().next().filter(|it| *it == Cell::default());
        }
        let is_opposed = |step: Step| {
            let next = board.along(cell, step, 1).filter(|_| step.0 * step.1 == 0);
            next.is_some_and(|it| board.get(it) == Some(self.side.other()))
        };
        if self.program.bug == Some(Bug::WantsAStraightNeighbour)
            && !DIRECTIONS.into_iter().any(is_opposed)
        {
            return None;
        }
        let overwrites = self.program.bug == Some(Bug::Overwrites)
            || (self.program.bug == Some(Bug::TrustsTheSecondTry) && self.was_refused)
            || (self.program.bug == Some(Bug::TrustsASecondTakenSquare)
                && self.refusals_in_a_row > 0
                && board.has(cell)
                && board.get(cell).is_some())
            || (self.program.bug == Some(Bug::OverwritesOneCell) && cell == Cell::at(0, 1))
            || (self.program.bug == Some(Bug::PlaysRefusedSquaresToo)
                && board.has(cell)
                && board.get(cell).is_none())
            || (self.is_careless() && board.has(cell) && board.get(cell).is_some());
        (board.has(cell) && (overwrites || rules.allows(board, cell, self.side))).then_some(cell)
    }

    pub(super) fn listed(&self) -> Vec<Cell> {
        let mut moves = self.program.rules.legal(&self.board, self.side);
        let is_added = |corner: &Cell| {
            self.program.bug == Some(Bug::ListsAnIdleSquare)
                && self.board.pieces() > 20
                && self.board.get(*corner).is_none()
                && !moves.contains(corner)
        };
        moves.extend(Some(Cell::default()).filter(is_added));
        moves
    }

    fn is_careless(&self) -> bool {
        self.program.bug == Some(Bug::SecondSideTakesTakenCells) && self.side == Side::Second
    }

    pub(super) fn read(&mut self, line: &str) {
        let Program { rules, style, .. } = self.program;
        if let Some(question) = self.questions.pop() {
            return self.answer(question, line);
        }
        if let Some(cell) = self.undoable {
            match line {
                _ if take(&mut self.is_held) => self.play(cell),
                "Y" => {}
                "N" | "drop" => self.play(cell),
                _ if style.manner == Manner::OffersUndo => return self.say(UNDO, self.side),
                _ if style.manner == Manner::AsksForTheKindInWords => {
                    return self.output.push_str(KIND_IN_WORDS);
                }
                _ => return self.output.push_str(KIND),
            }
            self.undoable = None;
            return self.go_on();
        }
        if self.program.bug == Some(Bug::TiesEarlyAndRefusesAlike)
            && (self.is_held || self.choice(line).is_none())
        {
            return self.output += "Invalid input\n";
        }
        if take(&mut self.is_held) {
            return match (style.manner, line) {
                (Manner::MenuBeforeEachMove, "1") | (Manner::NamedMenuBeforeEachMove, "D") => {
                    self.say(style.prompt, self.side)
                }
                (Manner::AsksWhoseMoveItIs, "1" | "2") => {
                    self.side = Side::BOTH[usize::from(line == "2")];
                    self.say(style.prompt, self.side)
                }
                (Manner::MenuBeforeEachMove, "2") => self.ending = Some(Ending::Exited(0)),
                (Manner::PausesBeforeItsBoard, _) => {
                    self.output += &style.draw(&self.board);
                    self.go_on();
                }
                (Manner::NumberedPassBeforeResult, "") => self.is_held = true,
                (Manner::PausesBeforeResult | Manner::NumberedPassBeforeResult, _) => {
                    self.end(self.program.outcome(&self.board, self.last).unwrap());
                }
                _ => self.ask(),
            };
        }
        if style.manner == Manner::ZeroQuits && line.split(' ').any(|it| it == "0") {
            self.ending = Some(Ending::Exited(0));
            return;
        } else if style.manner == Manner::LoopsOnALetter && line.contains(char::is_alphabetic) {
            self.board.set(
                Cell::at(2, 2),
                self.board.get(Cell::at(2, 2)).map(Side::other),
            );
            self.output += &style.draw(&self.board).repeat(3);
            self.ending = Some(Ending::Flooded);
            return;
        }
        if line == "z" && self.program.bug == Some(Bug::NeverPassesButUndoes) {
            self.board.set(self.last, None);
            self.output += &style.draw(&self.board);
            return self.ask();
        }
        if line == "pass"
            && style.manner == Manner::TypedPass
            && !rules.can_move(&self.board, self.side)
        {
            self.side = self.side.other();
            return self.go_on();
        }
        if style.typing == Typing::TwoLines && !rules.falls() && self.row.is_none() {
            self.row = Some(line.to_owned());
            self.output.push_str("And the column: ");
            return;
        }
        let typed = format!("{} {line}", self.row.take().unwrap_or_default());
        let is_pass = style.manner == Manner::UntoldPass && typed.trim() == "9 9"
            || style.manner == Manner::PassOfTwoLines && typed.starts_with("pass ");
        match self.choice(&typed) {
            _ if self.was_refused && self.program.bug == Some(Bug::NeverTakesTheSecondTry) => {
                return self.output.push_str("That is taken, so pick another one: ");
            }
            None if self.passes_due == 1 => {
                self.end(self.program.outcome(&self.board, self.last).unwrap())
            }
            None if self.passes_due > 1 => self.passes_due -= 1,
            None if is_pass && !rules.can_move(&self.board, self.side) => {
                self.side = self.side.other()
            }
            Some(cell) if rules.flips() && self.is_careless() && self.board.get(cell).is_some() => {
                self.side = Side::First
            }
            Some(cell)
                if self.program.bug == Some(Bug::PlaysRefusedSquaresToo)
                    && !rules.allows(&self.board, cell, self.side) =>
            {
                self.refused.push(cell);
                self.output += "Invalid move. Try again.\n"
            }
            Some(cell) if style.manner == Manner::OffersUndo => {
                self.undoable = Some(cell);
                self.output += &style.draw(&rules.after(&self.board, cell, self.side));
                return self.say(UNDO, self.side);
            }
            Some(cell) if style.manner == Manner::AsksForTheKindOfMove => {
                self.undoable = Some(cell);
                return self.output.push_str(KIND);
            }
            Some(cell) if style.manner == Manner::AsksForTheKindInWords => {
                self.undoable = Some(cell);
                return self.output.push_str(KIND_IN_WORDS);
            }
            Some(Cell { row: 0, column: 0 })
                if self.program.bug == Some(Bug::RefusesTheFirstCell) =>
            {
                self.output += "There is no such cell. "
            }
            Some(cell)
                if cell.row == 0 && self.program.bug == Some(Bug::PlaysAndRefusesTheTopRow) =>
            {
                self.board = rules.after(&self.board, cell, self.side);
                self.output += "Invalid move. Try again.\n"
            }
            Some(cell) => self.play(cell),
            None if self.program.bug == Some(Bug::SwapsSidesAtARefusal) => {
                self.human = self.human.other()
            }
            None if self.program.bug == Some(Bug::QuitsAfterTwoTries)
                && self.side == Side::Second =>
            {
                self.ending = Some(Ending::Exited(0))
            }
            None if self.program.bug == Some(Bug::CrashesOnRefusal) => {
                self.ending = Some(Ending::Raised)
            }
            None if matches!(
                style.manner,
                Manner::ForfeitsAnySquare
                    | Manner::OpensByItself
                    | Manner::ForfeitsAndSkipsTheLastBoard
            ) =>
            {
                self.side = self.side.other()
            }
            None if style.manner == Manner::LosesAtOnce => {
                self.output += "Invalid move.\n";
                self.end(Outcome::Win(self.side.other()))
            }
            None if style.manner == Manner::LosesAfterTheAnswer => {
                let winner = self.side.other();
                self.output += &format!("Invalid move.\n{}", style.draw(&self.board));
                if let Some(cell) = rules.legal(&self.board, winner).pop() {
                    self.output += &style.draw(&rules.after(&self.board, cell, winner));
                }
                self.end(Outcome::Win(winner))
            }
            None if style.manner == Manner::PausesAtRefusal => {
                self.is_held = true;
                return self.output.push_str("Invalid move ");
            }
            None if style.manner == Manner::GivesThreeTries && self.refusals_in_a_row == 2 => {
                (self.side, self.refusals_in_a_row) = (self.side.other(), 0);
            }
            None => {
                self.refusals_in_a_row += 1;
                self.was_refused = true;
                self.output.push_str(match style.manner {
                    Manner::Speaks(speech) => &speech.refusal,
                    _ => "Invalid move. Try again.\n",
                })
            }
        }
        self.go_on();
    }
}
