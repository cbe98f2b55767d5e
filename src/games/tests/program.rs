//! A student's program with no process: it plays any [`Rules`] in a [`Style`], perhaps with a [`Bug`].

use std::collections::VecDeque;
use std::mem::take;

use crate::error::Result;
use crate::process::{Ending, Heap, Launch, Launcher, Reply, Session, rand_stream};
use crate::referee::Rules;
use crate::reference::lines::{Direction, Lines};
use crate::reference::{Board, Cell, Outcome, Side, Step};

/// `{}` stands for a side's piece.
const PROMPTS: [&str; 3] = ["Player {}, your move: ", "{} to play> ", "Where to, {}?\n"];
const WINS: [&str; 3] = [
    "{} wins!",
    "The winner is {}.",
    "Player {} has won the game",
];
const TIES: [&str; 3] = ["It's a tie!", "The game is a draw.", "Nobody wins."];

/// How a cell is typed. Where pieces fall, it is always the column alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Typing {
    Index,
    OneLine,
    TwoLines,
}

/// A habit that few programs have, and that is no fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Plain,
    /// After a complaint it waits for Enter, and does not say so.
    PausesAtRefusal,
    MenuBeforeEachMove,
    /// A move is typed as `put 3`.
    CommandWord,
    /// A move is typed as `(2, 4)`.
    Brackets,
    /// A human with no move must type `pass`.
    TypedPass,
    /// Nothing is drawn before the first move, and no word of the prompt shows that it asks for one.
    NoFirstBoard,
    /// The result comes with the time that the game took, and with no counts.
    TellsTheTime,
    /// A cell of a small board is typed as `TL`.
    NamedCells,
    /// The computer's moves are drawn together with the human's.
    DrawsOnceARound,
    /// Where pieces fall, the row is typed too.
    TypesLandingCell,
    /// Each column is drawn as a line, which fills from the left.
    Sideways,
    /// Blank cells two lines high, in which a piece is only a background colour.
    TallColouredCells,
    /// One symbol in two colours, in the verdict too.
    ColouredDiscs,
    /// Free cells show their numbers, from 0.
    NumberedFromZero,
    /// A toss that `rand()` has no part in may let the computer start, with the first side's piece.
    OwnToss,
}

const CELL_NAMES: [&str; 9] = ["TL", "TM", "TR", "ML", "MM", "MR", "BL", "BM", "BR"];

#[derive(Debug)]
pub struct Style {
    manner: Manner,
    humans: usize,
    typing: Typing,
    /// The number of the first row, column or cell.
    origin: usize,
    prompt: &'static str,
    win: &'static str,
    tie: &'static str,
    pieces: [char; 2],
    empty: char,
    separator: &'static str,
    has_labels: bool,
}

fn pick<T: Copy>(dice: &mut u64, choices: &[T]) -> T {
    let mixed = (*dice ^ (*dice >> 29)).wrapping_mul(6_364_136_223_846_793_005);
    *dice = mixed.wrapping_add(1_442_695_040_888_963_407);
    choices[(*dice >> 33) as usize % choices.len()]
}

impl Style {
    /// Even seeds have a computer, and odd ones a second human. Only a small board has numbered cells.
    pub fn new(seed: u64, board: &Board, manner: Manner) -> Self {
        let mut state = seed;
        let dice = &mut state;
        let typings = [Typing::OneLine, Typing::TwoLines, Typing::Index];
        let typing = pick(dice, &typings[..if board.area() < 10 { 3 } else { 2 }]);
        Self {
            manner,
            humans: 1 + (seed % 2) as usize,
            typing: match manner {
                Manner::CommandWord | Manner::Brackets | Manner::TypesLandingCell => {
                    Typing::OneLine
                }
                Manner::NamedCells | Manner::NumberedFromZero | Manner::NoFirstBoard => {
                    Typing::Index
                }
                _ => typing,
            },
            origin: pick(dice, &[0, usize::from(manner != Manner::NumberedFromZero)]),
            prompt: pick(dice, &PROMPTS),
            win: pick(dice, &WINS),
            tie: pick(dice, &TIES),
            pieces: pick(dice, &[['X', 'O'], ['B', 'W'], ['R', 'Y'], ['@', '$']]),
            empty: pick(dice, &['.', '_', '-', '*']),
            separator: pick(dice, &[" ", " | ", "\t", "  "]),
            has_labels: pick(dice, &[true, false]),
        }
    }

    fn piece(&self, side: Side) -> String {
        match self.manner {
            Manner::TallColouredCells => format!("\x1b[4{}m \x1b[0m", 1 + side as u8),
            Manner::ColouredDiscs => format!("\x1b[3{}m●\x1b[0m", 1 + side as u8),
            _ => self.pieces[side as usize].to_string(),
        }
    }

    fn about(&self, words: &str, side: Side) -> String {
        words.replace("{}", &self.piece(side))
    }

    fn draw(&self, board: &Board) -> String {
        let symbol = |row, column| match (board.get(Cell::at(row, column)), self.manner) {
            (None, Manner::TallColouredCells) => " ".to_owned(),
            (None, Manner::NumberedFromZero) => (row * board.columns() + column).to_string(),
            (Some(side), _) => self.piece(side),
            (None, _) => self.empty.to_string(),
        };
        let (rows, columns) = (0..board.rows(), 0..board.columns());
        let row = |row| columns.clone().map(|column| symbol(row, column)).collect();
        let mut lines: Vec<Vec<String>> = rows.clone().map(row).collect();
        if self.manner == Manner::Sideways {
            let line = |column| {
                String::from_iter(rows.clone().rev().map(|row| symbol(row, column))) + "\n"
            };
            return columns.map(line).collect();
        } else if self.manner == Manner::TallColouredCells {
            let walls = "|   ".repeat(board.columns());
            let tall = |line: &Vec<String>| format!("| {} |\n{walls}|\n", line.join(" | "));
            return lines.iter().map(tall).collect();
        }
        if self.has_labels && self.typing != Typing::Index {
            let label = |index: usize| (index + self.origin).to_string();
            for (row, line) in lines.iter_mut().enumerate() {
                line.insert(0, label(row));
            }
            let mut heading = vec![" ".to_owned()];
            heading.extend((0..board.columns()).map(label));
            lines.insert(0, heading);
        }
        let lines: Vec<String> = lines.iter().map(|line| line.join(self.separator)).collect();
        format!("\n{}\n", lines.join("\n"))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bug {
    NeverWins(Direction),
    BottomRowNeverWins,
    NamesTheLoser,
    NeverTies,
    SilentOnLastCell,
    Overwrites,
    NeverFlips(Step),
}

pub struct Program<'a> {
    pub rules: &'a dyn Rules,
    /// In a game of lines, N.
    pub size: usize,
    pub style: Style,
    pub bug: Option<Bug>,
}

impl Program<'_> {
    fn after(&self, board: &Board, cell: Cell, side: Side) -> Board {
        let mut next = self.rules.after(board, cell, side);
        if let Some(Bug::NeverFlips(step)) = self.bug {
            for passed in board.ray(cell, step) {
                next.set(passed, board.get(passed));
            }
        }
        next
    }

    fn outcome(&self, board: &Board, last: Cell) -> Option<Outcome> {
        let outcome = self.rules.outcome(board, last)?;
        let unchecked = match (self.bug, outcome) {
            (Some(Bug::NeverTies), Outcome::Tie) => return None,
            (Some(Bug::NamesTheLoser), Outcome::Win(side)) => {
                return Some(Outcome::Win(side.other()));
            }
            (Some(Bug::NeverWins(direction)), Outcome::Win(_)) => direction,
            (Some(Bug::BottomRowNeverWins), Outcome::Win(_)) if last.row + 1 == board.rows() => {
                Direction::Row
            }
            _ => return Some(outcome),
        };
        let (n, falls) = (self.size, self.rules.falls());
        let mut directions = Lines { n, falls }.through(board, last, board.get(last)?);
        if directions.any(|direction| direction != unchecked) {
            Some(outcome)
        } else {
            board.is_full().then_some(Outcome::Tie)
        }
    }
}

impl Launcher for Program<'_> {
    fn start(&self, launch: &Launch) -> Result<(Box<dyn Session + '_>, Reply)> {
        let board = self.rules.starts()[0];
        let mut run = Run {
            program: self,
            board,
            side: Side::First,
            human: Side::BOTH[usize::from(
                self.style.manner == Manner::OwnToss && launch.seed.is_multiple_of(3),
            )],
            row: None,
            is_held: false,
            draws: launch.draws.iter().copied().collect(),
            stream: Box::new(rand_stream(launch.seed)),
            rand_calls: 0,
            output: match self.style.manner {
                Manner::NoFirstBoard => String::new(),
                _ => self.style.draw(&board),
            },
            ending: None,
        };
        run.go_on();
        let reply = run.reply();
        let session: Box<dyn Session + '_> = Box::new(run);
        Ok((session, reply))
    }
}

struct Run<'a> {
    program: &'a Program<'a>,
    board: Board,
    side: Side,
    human: Side,
    /// The first line of a move that takes two.
    row: Option<String>,
    /// The next line goes to a pause or a menu.
    is_held: bool,
    draws: VecDeque<u32>,
    stream: Box<dyn Iterator<Item = u32>>,
    rand_calls: u32,
    output: String,
    ending: Option<Ending>,
}

impl Run<'_> {
    fn say(&mut self, words: &str, side: Side) {
        let words = self.program.style.about(words, side);
        self.output.push_str(&words);
    }

    fn rand(&mut self) -> usize {
        self.rand_calls += 1;
        let draw = self.draws.pop_front().or_else(|| self.stream.next());
        draw.unwrap() as usize
    }

    /// Plays until a human is to move, or the game is over.
    fn go_on(&mut self) {
        let program = self.program;
        while self.ending.is_none() {
            let moves = program.rules.legal(&self.board, self.side);
            let is_human = program.style.humans == 2 || self.side == self.human;
            let must_type = is_human && program.style.manner == Manner::TypedPass;
            if moves.is_empty()
                && !must_type
                && program.rules.can_move(&self.board, self.side.other())
            {
                self.say("{} has no move, and passes.\n", self.side);
                self.side = self.side.other();
            } else if is_human || moves.is_empty() {
                return self.ask();
            } else if program.rules.falls() {
                let column = self.rand() % self.board.columns();
                if let Some(cell) = self.board.landing(column) {
                    self.play(cell);
                }
            } else {
                let cell = moves[self.rand() % moves.len()];
                self.play(cell);
            }
        }
    }

    fn ask(&mut self) {
        let style = &self.program.style;
        match style.manner {
            Manner::DrawsOnceARound => self.output.push_str(&style.draw(&self.board)),
            Manner::CommandWord => self.output.push_str("Commands: put <position>, quit\n"),
            Manner::Brackets => self.output.push_str("Give a square as (r, c)\n"),
            Manner::TypedPass => self.output.push_str("Type 'pass' if you have no move.\n"),
            Manner::NoFirstBoard => return self.say("Enter a number for {}: ", self.side),
            Manner::NamedCells => {
                self.say(&format!("Cells: {}\n", CELL_NAMES.join(" ")), self.side)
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

    fn play(&mut self, cell: Cell) {
        let program = self.program;
        self.board = program.after(&self.board, cell, self.side);
        self.side = self.side.other();
        let outcome = program.outcome(&self.board, cell);
        if outcome.is_some() || program.style.manner != Manner::DrawsOnceARound {
            self.output.push_str(&program.style.draw(&self.board));
        }
        let Some(outcome) = outcome else {
            return;
        };
        if program.style.manner == Manner::TellsTheTime {
            self.output.push_str("Time needed: 12.28s\n");
        } else if program.rules.flips() {
            for side in Side::BOTH {
                let count = self.board.count(side);
                self.say(&format!("{{}} has {count} pieces.\n"), side);
            }
        }
        match outcome {
            Outcome::Win(_)
                if program.bug == Some(Bug::SilentOnLastCell) && self.board.is_full() => {}
            Outcome::Win(side) => self.say(program.style.win, side),
            Outcome::Tie => self.output.push_str(program.style.tie),
        }
        self.output.push('\n');
        self.ending = Some(Ending::Exited(0));
    }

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
            Manner::Brackets => &typed.trim().strip_prefix('(')?.replace([',', ')'], " "),
            _ => typed,
        };
        let numbers: Option<Vec<usize>> = typed.split_whitespace().map(number).collect();
        let by_column = rules.falls() && style.manner != Manner::TypesLandingCell;
        let cell = match (numbers.as_deref()?, by_column, style.typing) {
            (&[column], true, _) => board.landing(column).unwrap_or(Cell::at(0, column)),
            (&[index], false, Typing::Index) => Cell::at(index / columns, index % columns),
            (&[row, column], false, Typing::OneLine | Typing::TwoLines) => Cell::at(row, column),
            _ => return None,
        };
        let overwrites = self.program.bug == Some(Bug::Overwrites);
        (board.has(cell) && (overwrites || rules.allows(board, cell, self.side))).then_some(cell)
    }

    fn read(&mut self, line: &str) {
        let Program { rules, style, .. } = self.program;
        if take(&mut self.is_held) {
            return match (style.manner, line) {
                (Manner::MenuBeforeEachMove, "1") => self.say(style.prompt, self.side),
                (Manner::MenuBeforeEachMove, "2") => self.ending = Some(Ending::Exited(0)),
                _ => self.ask(),
            };
        }
        if line == "pass" && !rules.can_move(&self.board, self.side) {
            self.side = self.side.other();
            return self.go_on();
        }
        if style.typing == Typing::TwoLines && !rules.falls() && self.row.is_none() {
            self.row = Some(line.to_owned());
            self.output.push_str("And the column: ");
            return;
        }
        let typed = format!("{} {line}", self.row.take().unwrap_or_default());
        match self.choice(&typed) {
            Some(cell) => self.play(cell),
            None if style.manner == Manner::PausesAtRefusal => {
                self.is_held = true;
                return self.output.push_str("Invalid move ");
            }
            None => self.output.push_str("Invalid move. Try again.\n"),
        }
        self.go_on();
    }

    fn reply(&mut self) -> Reply {
        Reply {
            output: take(&mut self.output).into_bytes(),
            ending: self.ending,
            rand_calls: Some(take(&mut self.rand_calls)),
            cpu_seconds: 0.0,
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
