//! One run of a simulated program, turn by turn.

mod closing;
mod input;
mod moving;
mod opening;

use std::collections::VecDeque;
use std::mem::take;

use self::opening::{AFRESH, FIRST_MENU};
use super::style::{CELL_NAMES, NAMES};
use super::{Bug, Manner, Program};
use crate::error::Result;
use crate::process::{Ending, Heap, Reply, Session};
use crate::reference::othello::Discs;
use crate::reference::{Board, Cell, Outcome, Side};

struct Run<'a> {
    program: &'a Program<'a>,
    board: Board,
    side: Side,
    human: Side,
    humans: usize,
    /// Those still to be answered before the game, the next one last.
    questions: Vec<&'static str>,
    marks: Vec<String>,
    names: Vec<String>,
    is_hard: bool,
    last: Cell,
    was_refused: bool,
    refusals_in_a_row: usize,
    /// The refused squares that will be played all the same.
    refused: Vec<Cell>,
    has_lost_count: bool,
    passes_due: usize,
    /// The move that may still be taken back.
    undoable: Option<Cell>,
    unsaid: Option<Outcome>,
    /// The first line of a move that takes two.
    row: Option<String>,
    /// The next line goes to a pause or a menu.
    is_held: bool,
    draws: VecDeque<u32>,
    stream: Box<dyn Iterator<Item = u32>>,
    rand_calls: u32,
    /// The CPU time that this reply needs, and the most that it gets.
    seconds: f64,
    limit: f64,
    output: String,
    ending: Option<Ending>,
}

impl Run<'_> {
    fn say(&mut self, words: &str, side: Side) {
        let words = match self.names.get(side as usize) {
            Some(name) => words.replace("{}", name),
            None => self.program.style.about(words, side),
        };
        self.output.push_str(&words);
    }

    fn rand(&mut self) -> usize {
        if self.program.style.manner == Manner::OpensByItself {
            return self.stream.next().unwrap() as usize;
        }
        self.rand_calls += 1;
        let draw = self.draws.pop_front().or_else(|| self.stream.next());
        draw.unwrap() as usize
    }

    /// Plays until a human is to move, or the game is over.
    fn go_on(&mut self) {
        let program = self.program;
        while self.ending.is_none() && !self.is_held {
            if let Some(question) = self.questions.last() {
                return self.output.push_str(question);
            }
            let mut moves = program.rules.legal(&self.board, self.side);
            if program.bug == Some(Bug::OverlooksTheRightHalf)
                && moves.iter().all(|it| 2 * it.column >= self.board.columns())
                && program.rules.can_move(&self.board, self.side.other())
                && self.side == Side::First
            {
                moves.clear();
            }
            let is_human = self.humans == 2 || self.side == self.human;
            let must_type = is_human
                && (matches!(
                    program.style.manner,
                    Manner::TypedPass | Manner::UntoldPass | Manner::PassOfTwoLines
                ) || matches!(
                    program.bug,
                    Some(Bug::NeverPasses | Bug::NeverPassesButUndoes)
                ));
            let is_early = self.board.free().count() > 8;
            if program.style.manner == Manner::NamedComputer {
                self.output += &format!("It is {}'s turn.\n", NAMES[self.side as usize]);
            }
            if moves.is_empty() && is_early && program.bug == Some(Bug::GivesUpAtAPass) {
                self.questions = vec![AFRESH];
                return self.output.push_str(AFRESH);
            } else if moves.is_empty() && program.bug == Some(Bug::ReturnsToItsMenuAtAPass) {
                self.questions = vec![FIRST_MENU];
                self.say("Vincit {}\n", self.side.other());
                return self.output.push_str(FIRST_MENU);
            } else if moves.is_empty()
                && !must_type
                && program.rules.can_move(&self.board, self.side.other())
            {
                self.is_held = program.style.manner == Manner::PausesAtAPass;
                let words = if self.is_held {
                    "Nihil agere potes\n"
                } else {
                    "{} has no move, and passes.\n"
                };
                self.say(words, self.side);
                self.side = self.side.other();
            } else if program.style.manner == Manner::FillsTheLastCell && moves.len() == 1 {
                self.play(moves[0]);
            } else if program.bug == Some(Bug::ComputerGivesUpLate)
                && !is_human
                && self.board.get(self.last) == Some(self.side)
                && self.board.free().count() < 3
            {
                self.end(self.board.result());
            } else if is_human || moves.is_empty() {
                return self.ask();
            } else if program.style.manner == Manner::NumberInTheLabel && self.is_hard {
                self.ending = Some(Ending::Raised);
            } else if program.bug == Some(Bug::ComputerQuitsWhenLost) && self.is_lost(&moves) {
                self.output += "Nihil agere possum\n";
                self.ending = Some(Ending::Exited(0));
            } else if program.style.manner == Manner::ForfeitsAndSkipsTheLastBoard {
                let board = self.board;
                let ends = |&it: &Cell| program.rules.outcome_of(&board, it, self.side).is_some();
                let win = moves.iter().copied().find(ends);
                let cell = win.unwrap_or(moves[self.stream.next().unwrap() as usize % moves.len()]);
                self.play(cell);
            } else if self.misses_its_turn() {
                self.side = self.human;
            } else if program.rules.falls() {
                let full = (0..self.board.columns()).find(|&it| self.board.landing(it).is_none());
                if let (Some(column), Some(Bug::ComputerEmptiesTheTopRow)) = (full, program.bug) {
                    self.board.set(Cell::at(0, column), None);
                    self.play(Cell::at(1, column));
                    continue;
                }
                let column = self.rand() % self.board.columns();
                let is_top = |it: &Cell| it.row == 0 && self.board.free().count() > 1;
                if let (Some(cell), Some(Bug::ComputerMovesOnFromTheTop)) =
                    (self.board.landing(column).filter(is_top), program.bug)
                {
                    self.board.set(cell, Some(self.side));
                } else if let Some(cell) = self.board.landing(column) {
                    self.play(cell);
                } else if program.style.manner == Manner::BracketCells {
                    self.output += "Try again.";
                } else if program.bug == Some(Bug::ComputerTakesTheNextColumn) {
                    return self.output.push_str("That one is full, so name another\n");
                } else if program.bug == Some(Bug::ComputerAsksForHelp) {
                    return self.say(program.style.prompt, self.human);
                } else if program.bug == Some(Bug::ComputerPlaysAboveTheBoard) {
                    let is_own = self.board.get(Cell::at(0, column)) == Some(self.side);
                    match is_own {
                        true => self.end(Outcome::Win(self.side)),
                        false => self.side = self.human,
                    }
                }
            } else {
                let cell = moves[self.rand() % moves.len()];
                if program.style.manner == Manner::ThinksLong {
                    self.seconds += 5.0;
                }
                let mut near = moves.iter().filter(|it| it.row < 2 && it.column < 2);
                match program.bug {
                    Some(Bug::ComputerHangsOnAFullCorner) if near.next().is_none() => {
                        return self.seconds = f64::INFINITY;
                    }
                    Some(Bug::ComputerCrashesOnAFullTopRow)
                        if moves.iter().all(|it| it.row > 0) =>
                    {
                        return self.ending = Some(Ending::Raised);
                    }
                    Some(Bug::ComputerCrashesOnItsOnlyMove) if moves.len() == 1 => {
                        return self.ending = Some(Ending::Raised);
                    }
                    Some(Bug::ComputerMovesTwice) => {
                        let next = program.rules.after(&self.board, cell, self.side);
                        if let Some(&second) = program.rules.legal(&next, self.side).first() {
                            self.board = next;
                            self.play(second);
                            continue;
                        }
                    }
                    _ => {}
                }
                let corner = Cell::default();
                if program.bug == Some(Bug::ComputerCoversTheMove)
                    && self.board.pieces() > 3
                    && self.board.get(corner).is_some()
                {
                    self.board.set(corner, Some(self.side));
                }
                self.play(cell);
            }
        }
    }

    fn is_lost(&self, moves: &[Cell]) -> bool {
        let (rules, won) = (self.program.rules, Some(Outcome::Win(self.human)));
        let wins = |&&it: &&Cell| rules.outcome_of(&self.board, it, self.human) == won;
        moves.iter().filter(wins).count() > 1
    }

    fn misses_its_turn(&self) -> bool {
        let rules = self.program.rules;
        let first = rules.legal(&rules.starts()[0], self.human)[0];
        if self.program.bug == Some(Bug::StaysInTheRetryLoop) {
            return self.was_refused;
        }
        self.board.pieces() == 5
            && match self.program.bug {
                Some(Bug::ComputerWakesLate) => self.board.get(first).is_some(),
                Some(Bug::HardComputerMissesATurn) => self.is_hard,
                _ => false,
            }
    }

    fn ask(&mut self) {
        let style = &self.program.style;
        if self.program.bug == Some(Bug::NeverPassesButUndoes) {
            self.output += "Type 'z' to take a move back.\n";
        }
        match style.manner {
            _ if style.draws_once_a_round() => self.output.push_str(&style.draw(&self.board)),
            Manner::ZeroQuits => return self.say("{} to move (1-6, or 0 to quit): ", self.side),
            Manner::LoopsOnALetter => return self.say("Turn of {}\nx =", self.side),
            Manner::NamedMenuBeforeEachMove => {
                self.is_held = true;
                let name = NAMES[self.side as usize];
                let menu = format!("{name} ({{}}), choose an action: D=Drop, R=Remove a row: ");
                return self.say(&menu, self.side);
            }
            Manner::CommandWord => self.output.push_str("Commands: put <position>, quit\n"),
            Manner::RowAndColumnInitials => {
                self.output += "Use T for top, M for middle, or B for bottom.\n"
            }
            Manner::PromptOfTheMoves => {
                return self.say("It is the turn of {}.\nWhich one: ", self.side);
            }
            Manner::Brackets => self.output.push_str("Give a square as (r, c)\n"),
            Manner::LabelledNumbers => self.output.push_str("A move has the form RxCy\n"),
            Manner::TypedPass => self.output.push_str("Type 'pass' if you have no move.\n"),
            Manner::OnePromptForAll => return self.output.push_str("Select an option (0-7): "),
            Manner::PromptOfTheMenus => return self.say("Turn of {}\nYour choice: ", self.side),
            Manner::TakesAnyNames => self.output += &format!("{}\n", self.names.join(" - ")),
            Manner::NoFirstBoard => return self.say("Enter a number for {}: ", self.side),
            Manner::AsksWithARemark => {
                return self.say("{} is next\n(from 0 to 7, left to right)", self.side);
            }
            Manner::NamedCells => {
                self.say(&format!("Cells: {}\n", CELL_NAMES.join(" ")), self.side)
            }
            Manner::KeysOnTheBoard => self.output += &style.draw_for(&self.board, self.side),
            Manner::GridOfHints => {
                let blank = Board::new(self.board.rows(), self.board.columns());
                let moves = self.program.rules.legal(&self.board, self.side).into_iter();
                let hints = moves.fold(blank, |hints, cell| hints.with(cell, self.side));
                self.output += &format!("You may play here:\n{}", style.draw(&hints));
            }
            Manner::ListedMoves => {
                for (place, cell) in self.listed().iter().enumerate() {
                    self.output += &format!("{place}: ({}, {})\n", cell.row, cell.column);
                }
            }
            Manner::UnnumberedList => {
                let squares = self.listed().into_iter().map(|it| (it.row, it.column));
                self.output += &format!("{:?}\n", Vec::from_iter(squares));
            }
            Manner::AsksWhoseMoveItIs => {
                self.is_held = true;
                return self.output.push_str("Which player are you, 1 or 2? ");
            }
            Manner::MenuBeforeEachMove => {
                self.is_held = true;
                return self
                    .output
                    .push_str("1. Make a move\n2. Give up\nYour option: ");
            }
            _ => {}
        }
        self.say(style.prompt, self.side);
    }

    fn reply(&mut self) -> Reply {
        if matches!(&self.marks[..], [one, other] if one == other) {
            self.output = self.output.replace(['X', 'O'], &self.marks[0]);
        }
        if let (Manner::TakesAnyMark, [mark]) = (self.program.style.manner, &self.marks[..]) {
            self.output = self.output.replace('O', mark);
        }
        if self.program.style.manner == Manner::ThirdPieceForTheComputer && self.humans == 1 {
            self.output = self.output.replace('O', "C");
        }
        if self.program.style.manner == Manner::AnyLetterForTheComputer
            && self.human == Side::Second
        {
            self.output = self.output.replace('X', "P").replace('O', "X");
        }
        if self.seconds > self.limit {
            (self.output, self.ending) = ("Thinking\n".into(), Some(Ending::Spun));
        }
        let cpu_seconds = take(&mut self.seconds).min(self.limit);
        *self.program.seconds.lock().unwrap() += cpu_seconds;
        Reply {
            output: take(&mut self.output).into_bytes(),
            ending: self.ending,
            rand_calls: Some(take(&mut self.rand_calls)),
            cpu_seconds,
        }
    }
}

impl Session for Run<'_> {
    fn send(&mut self, line: &str, draws: &[u32]) -> Result<Reply> {
        if self.ending.is_none() {
            self.draws = draws.iter().copied().collect();
            self.read(line);
        }
        Ok(self.reply())
    }

    fn close_input(&mut self) -> Result<Reply> {
        self.ending = Some(Ending::Exited(0));
        Ok(self.reply())
    }

    fn heap(&self) -> Option<Heap> {
        None
    }

    fn read_file(&self, _: &str) -> Option<Vec<u8>> {
        None
    }
}
