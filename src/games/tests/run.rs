//! One run of a simulated program: its questions, its turns and its last words.

use std::collections::VecDeque;
use std::mem::take;

use super::speech::Speech;
use super::style::{CELL_NAMES, NAMES, Typing};
use super::{Bug, Manner, Program};
use crate::error::Result;
use crate::process::{Ending, Heap, Launch, Launcher, Reply, Session, rand_stream};
use crate::reference::lines::Direction;
use crate::reference::othello::DIRECTIONS;
use crate::reference::{Board, Cell, Outcome, Side, Step};

const PLAYERS: &str = "1. Against the computer\n2. Against a friend\nChoice: ";
const LEVELS: &str = "1. Easy\n2. Hard\nChoice: ";
const AFRESH: &str = "Do you want to be first or second?\n";
const MARK: &str = "Choose X or O: ";
const OTHER_MARK: &str = "And your friend, X or O? ";
const SMALL_MARK: &str = "Do you want X or O? ";
const NAME: &str = "Name: ";
const SKILL: &str = "Skill (L,M,H): ";
const UNDO: &str = "Take that back (Y/N)? ";
const KIND: &str = "What kind of move (drop/pop)? ";
const TITLED: &str = "Connect 4\nChoose a mode: 0 for a friend, 1 for the computer\n";
const SIZES: &str = "1. Small 4x4 game\n2. Odd 5x5 game\n3. Usual 6x6 game\nChoice: ";
const SLOW_GAMES: &str =
    "------\n1. Min\n------\n2. Max\n------\n3. Both\n------\n4. Human\nChoice: ";
const SIDE: &str = "1. Computer\n2. Human\nWho plays? ";
const AGAIN: &str = "Play again (y/n)? ";
const KEY: &str = "[1][1] [1][2] [1][3]\n[2][1] [2][2] [2][3]\n[3][1] [3][2] [3][3]\n";

impl Launcher for Program<'_> {
    fn start(&self, launch: &Launch) -> Result<(Box<dyn Session + '_>, Reply)> {
        let board = self.rules.starts()[0];
        let mut run = Run {
            program: self,
            board,
            side: Side::BOTH[self.toss()],
            human: Side::BOTH[usize::from(
                self.style.manner == Manner::OpensByItself
                    || self.style.manner == Manner::OwnToss && launch.seed.is_multiple_of(3),
            )],
            humans: self.style.humans,
            questions: match self.style.manner {
                Manner::NestedMenus => vec![LEVELS, PLAYERS],
                Manner::KeyAfterAQuestion => vec!["Id: "],
                Manner::ChoosesMarks => vec![OTHER_MARK, MARK],
                Manner::NumberInTheTitle => vec![TITLED],
                Manner::MenuOfSizes => vec![SIZES],
                Manner::MenuOfSlowGames => vec![SLOW_GAMES],
                Manner::MenuForEachSide => vec![SIDE, SIDE],
                Manner::WantsASmallLetter => vec![SMALL_MARK],
                Manner::AsksEachPlayer => vec![SKILL, NAME, SKILL, NAME],
                _ => Vec::new(),
            },
            marks: Vec::new(),
            is_hard: false,
            was_refused: false,
            refused: Vec::new(),
            has_lost_count: false,
            passes_due: 0,
            undoable: None,
            unsaid: None,
            row: None,
            is_held: false,
            draws: launch.draws.iter().copied().collect(),
            stream: Box::new(rand_stream(launch.seed)),
            rand_calls: 0,
            seconds: 0.0,
            limit: launch.cpu_seconds.unwrap_or(f64::MAX),
            output: match self.style.manner {
                Manner::NoFirstBoard
                | Manner::AsksWithARemark
                | Manner::ChoosesMarks
                | Manner::AsksEachPlayer
                | Manner::NestedMenus
                | Manner::NumberInTheTitle
                | Manner::MenuOfSizes
                | Manner::MenuOfSlowGames
                | Manner::MenuForEachSide
                | Manner::WantsASmallLetter
                | Manner::KeyAfterAQuestion => String::new(),
                Manner::IntroducesThePlayers => {
                    let say = |words, side| self.style.about(words, side);
                    say("Player 1 has {}\n", Side::Second)
                        + &say("Player 2 has {}\n", Side::First)
                        + &self.style.draw(&board)
                }
                Manner::NamesAboveTheBoard => {
                    format!("It is {}'s turn\n{}", NAMES[0], self.style.draw(&board))
                }
                Manner::ShowsAnExample => {
                    let mut example = board;
                    let mut shown = String::new();
                    for side in Side::BOTH
                        .repeat(2)
                        .into_iter()
                        .take(7 - 3 * self.style.humans)
                    {
                        let cell = self.rules.legal(&example, side)[0];
                        example = self.rules.after(&example, cell, side);
                        shown += &format!("For example:\n{}", self.style.draw(&example));
                    }
                    shown + "Now you:\n" + &self.style.draw(&board)
                }
                Manner::Speaks(speech) => speech.intro.clone() + &self.style.draw(&board),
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
    humans: usize,
    /// Those still to be answered before the game, the next one last.
    questions: Vec<&'static str>,
    marks: Vec<String>,
    is_hard: bool,
    was_refused: bool,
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
        let words = self.program.style.about(words, side);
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
            if program.bug == Some(Bug::OverlooksTheLastColumn)
                && moves.iter().all(|it| it.column + 1 == self.board.columns())
                && program.rules.can_move(&self.board, self.side.other())
                && self.side == Side::First
            {
                moves.clear();
            }
            let is_human = self.humans == 2 || self.side == self.human;
            let must_type = is_human
                && (matches!(program.style.manner, Manner::TypedPass | Manner::UntoldPass)
                    || program.bug == Some(Bug::NeverPasses));
            let is_early = self.board.free().count() > 8;
            if program.style.manner == Manner::NamedComputer {
                self.output += &format!("It is {}'s turn.\n", NAMES[self.side as usize]);
            }
            if moves.is_empty() && is_early && program.bug == Some(Bug::GivesUpAtAPass) {
                self.questions = vec![AFRESH];
                return self.output.push_str(AFRESH);
            } else if moves.is_empty()
                && !must_type
                && program.rules.can_move(&self.board, self.side.other())
            {
                self.say("{} has no move, and passes.\n", self.side);
                self.side = self.side.other();
            } else if is_human || moves.is_empty() {
                return self.ask();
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
                if let Some(cell) = self.board.landing(column) {
                    self.play(cell);
                } else if program.style.manner == Manner::BracketCells {
                    self.output += "Try again.";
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

    fn misses_its_turn(&self) -> bool {
        let rules = self.program.rules;
        let first = rules.legal(&rules.starts()[0], self.human)[0];
        self.board.pieces() == 5
            && match self.program.bug {
                Some(Bug::ComputerWakesLate) => self.board.get(first).is_some(),
                Some(Bug::HardComputerMissesATurn) => self.is_hard,
                _ => false,
            }
    }

    fn ask(&mut self) {
        let style = &self.program.style;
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
            Manner::Brackets => self.output.push_str("Give a square as (r, c)\n"),
            Manner::LabelledNumbers => self.output.push_str("A move has the form RxCy\n"),
            Manner::TypedPass => self.output.push_str("Type 'pass' if you have no move.\n"),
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

    fn play(&mut self, cell: Cell) {
        let program = self.program;
        let is_fatal = match program.bug {
            Some(Bug::CrashesOnSecondTry) => self.was_refused,
            Some(Bug::CrashesOnAFullDiagonal) => {
                let is_held = |(row, column)| {
                    Cell::at(row, column) == cell || self.board.get(Cell::at(row, column)).is_some()
                };
                let after = self.board.with(cell, self.side);
                let wins = |it: Direction| it.run(&after, cell, self.side) == 3;
                [(0, 2), (1, 1), (2, 0)].into_iter().all(is_held)
                    && !wins(Direction::Row)
                    && !wins(Direction::Column)
                    && !wins(Direction::LeftDiagonal)
            }
            Some(Bug::CrashesOnAnOverlongLine) => {
                let after = self.board.with(cell, self.side);
                Direction::ALL
                    .iter()
                    .any(|it| it.run(&after, cell, self.side) > program.size)
            }
            Some(Bug::CrashesOnThreeInAColumn) => {
                let after = self.board.with(cell, self.side);
                cell.row + 3 == after.rows() && Direction::Column.run(&after, cell, self.side) == 3
            }
            Some(Bug::CrashesAtTheEdge) if self.humans == 2 || self.side == self.human => {
                DIRECTIONS.into_iter().any(|step| {
                    let mut ray = self.board.ray(cell, step).peekable();
                    ray.peek().is_some()
                        && ray.all(|it| self.board.get(it) == Some(self.side.other()))
                })
            }
            _ => false,
        };
        if is_fatal {
            self.ending = Some(Ending::Raised);
            return;
        }
        if program.bug == Some(Bug::TiesBeforeTheLastMove) && self.board.free().count() == 1 {
            self.output.push_str(&program.style.draw(&self.board));
            return self.end(Outcome::Tie);
        }
        let next = program.after(&self.board, cell, self.side);
        if program.bug == Some(Bug::StartsOverAtAPass)
            && self.side == self.human
            && !program.rules.can_move(&next, self.side.other())
        {
            return self.questions = vec![AFRESH];
        }
        if let Manner::Speaks(speech) = program.style.manner {
            if self.humans == 1 && self.side != self.human {
                self.output += &speech.prompt[1];
            }
            self.output += &speech.moved[self.side as usize];
        }
        let before = self.board.pieces();
        self.board = next;
        for square in self.refused.drain(..) {
            self.board.set(square, Some(self.side));
        }
        self.side = self.side.other();
        self.has_lost_count |= next.pieces() > before + 1;
        let mut outcome = (program.outcome(&self.board, cell)).filter(|_| !self.has_lost_count);
        if program.bug == Some(Bug::CountsRefusedMoves)
            && self.was_refused
            && self.board.free().count() == 2
        {
            outcome = outcome.or(Some(Outcome::Tie));
        }
        if program.bug == Some(Bug::ComputerOvertakesAWin)
            && outcome == Some(Outcome::Win(self.human))
        {
            let won = Some(Outcome::Win(self.side));
            let mut boards = self
                .board
                .free()
                .map(|it| (self.board.with(it, self.side), it));
            let overtaken = boards.find(|(board, it)| program.rules.outcome(board, *it) == won);
            drop(boards);
            if let Some((board, _)) = overtaken {
                (self.board, outcome) = (board, won);
            }
        }
        if program.bug == Some(Bug::WinsAMoveLate) {
            let tie = self.board.is_full().then_some(Outcome::Tie);
            outcome = std::mem::replace(&mut self.unsaid, outcome).or(tie);
        }
        if outcome.is_none() && program.style.manner == Manner::NamesAboveTheBoard {
            self.output += &format!("It is {}'s turn\n", NAMES[self.side as usize]);
        }
        let is_undrawn = match program.style.manner {
            Manner::TwoMovesABoard => self.side == Side::Second,
            _ => program.style.draws_once_a_round(),
        };
        if outcome.map_or(!is_undrawn, |_| {
            program.style.manner != Manner::SkipsTheLastBoard
        }) {
            self.output.push_str(&program.style.draw(&self.board));
        }
        if program.bug == Some(Bug::CrashesAfterTheFirstMove) {
            self.ending = Some(Ending::Raised);
        }
        let is_bottom_full = || (0..3).all(|column| self.board.get(Cell::at(2, column)).is_some());
        match outcome {
            _ if program.bug == Some(Bug::StopsAtAFullBottomRow) && is_bottom_full() => {
                self.output.push_str("There is nothing left to fill\n");
                self.ending = Some(Ending::Exited(0));
            }
            Some(_) if program.style.manner == Manner::PausesBeforeResult => {
                self.is_held = true;
                self.output.push_str("Finis coronat opus\n");
            }
            Some(_) if program.style.manner == Manner::WantsTwoPasses => self.passes_due = 2,
            Some(Outcome::Win(side))
                if program.bug == Some(Bug::GoesOnAfterAColumn)
                    && Direction::Column.run(&self.board, cell, side) >= program.size =>
            {
                self.say(&format!("{}\n", program.style.win), side);
            }
            Some(outcome) => self.end(outcome),
            None if program.style.manner == Manner::WantsANumberToGoOn => {
                self.is_held = true;
                self.output
                    .push_str("25 saves the game, and another number goes on: ");
            }
            None => {}
        }
    }

    fn end(&mut self, outcome: Outcome) {
        let program = self.program;
        if let Manner::Speaks(speech) = program.style.manner {
            return self.end_with(speech, outcome);
        } else if program.style.manner == Manner::TellsTheTime {
            self.output
                .push_str("Time needed: 12.28s\nFri Jan 15 10:41:07 2027\n");
        } else if program.style.manner == Manner::MenuAfterTheResult {
            let most = Side::BOTH
                .map(|side| self.board.count(side))
                .into_iter()
                .max();
            self.output += &format!("With {} points:\n", most.unwrap());
        } else if program.rules.flips() {
            for side in Side::BOTH {
                let count = self.board.count(side);
                self.say(&format!("{{}} has {count} pieces.\n"), side);
            }
        }
        match outcome {
            Outcome::Win(_)
                if program.bug == Some(Bug::SilentOnLastCell) && self.board.is_full() => {}
            Outcome::Win(side)
                if program.bug == Some(Bug::SwapsNamesAfterARefusal) && self.was_refused =>
            {
                self.say(program.style.win, side.other())
            }
            Outcome::Win(side) => self.say(program.style.win, side),
            Outcome::Tie => self.output.push_str(program.style.tie),
        }
        self.output.push('\n');
        if program.bug == Some(Bug::NamesAWinnerAfterATie) && outcome == Outcome::Tie {
            self.say(program.style.win, Side::First);
        }
        if program.bug == Some(Bug::CallsATieAfterAWin) && outcome == Outcome::Win(Side::Second) {
            self.output += program.style.tie;
        }
        if program.style.manner == Manner::MenuAfterTheResult {
            self.output += "1. Rules\n2. Play alone\n3. Play as 2\n4. Scores\n5. Quit\n";
        }
        if program.style.manner == Manner::SortsThePieces {
            let mut pieces = Vec::from_iter(self.board.cells().map(|it| self.board.get(it)));
            pieces.sort();
            let mut tally = self.board;
            (self.board.cells().zip(pieces)).for_each(|(cell, piece)| tally.set(cell, piece));
            self.output.push_str(&program.style.draw(&tally));
        }
        (self.board, self.side, self.unsaid) = (program.rules.starts()[0], Side::First, None);
        match program.style.manner {
            Manner::OffersAnotherGame => self.questions = vec![AGAIN],
            Manner::StartsAnotherGame => self.output += &program.style.draw(&self.board),
            _ => self.ending = Some(Ending::Exited(0)),
        }
    }

    fn end_with(&mut self, speech: &'static Speech, outcome: Outcome) {
        self.output += match outcome {
            Outcome::Win(side) => &speech.win[side as usize],
            Outcome::Tie => &speech.tie,
        };
        self.output += &speech.after;
        (self.board, self.side) = (self.program.rules.starts()[0], Side::First);
        match &*speech.again {
            "" => self.ending = Some(Ending::Exited(0)),
            again => self.questions = vec![again],
        }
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
            Manner::UnshownCommand => typed.trim().strip_prefix("play ")?,
            Manner::Brackets => &typed.trim().strip_prefix('(')?.replace([',', ')'], " "),
            Manner::LabelledNumbers => &typed.trim().strip_prefix('R')?.replace('C', " "),
            _ => typed,
        };
        let numbers: Option<Vec<usize>> = typed.split_whitespace().map(number).collect();
        if matches!(style.manner, Manner::ListedMoves | Manner::KeysOnTheBoard) {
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
            (&[row, column], false, Typing::OneLine | Typing::TwoLines) => Cell::at(row, column),
            _ => return None,
        };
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
            || (self.program.bug == Some(Bug::OverwritesOneCell) && cell == Cell::at(0, 1))
            || (self.program.bug == Some(Bug::PlaysRefusedSquaresToo)
                && board.has(cell)
                && board.get(cell).is_none())
            || (self.is_careless() && board.has(cell) && board.get(cell).is_some());
        (board.has(cell) && (overwrites || rules.allows(board, cell, self.side))).then_some(cell)
    }

    fn listed(&self) -> Vec<Cell> {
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

    fn answer(&mut self, question: &'static str, line: &str) {
        let is_again = matches!(self.program.style.manner, Manner::Speaks(_));
        match (question, line) {
            (_, "y" | "Y") if is_again => {}
            _ if is_again => return self.ending = Some(Ending::Exited(0)),
            (PLAYERS, "2") => (self.humans, self.questions) = (2, Vec::new()),
            (PLAYERS, "1") | (LEVELS, "1" | "2") => (self.humans, self.is_hard) = (1, line == "2"),
            (MARK | OTHER_MARK, "X" | "O") => self.marks.push(line.to_owned()),
            (NAME, _) | (SKILL, "L" | "M" | "H") => {}
            (TITLED, "0") => self.humans = 2,
            (SIDE, "2") | (AGAIN, "y") => {}
            (AGAIN, "n") => return self.ending = Some(Ending::Exited(0)),
            (SLOW_GAMES, "1" | "2" | "3") | (SIDE, "1") => return self.seconds = f64::INFINITY,
            (TITLED, "1") | (SIZES, "3") | (SLOW_GAMES, "4") | (SMALL_MARK, "x" | "o") => {}
            (TITLED, _) => self.board.set(Cell::at(2, 0), Some(Side::Second)),
            (SIZES, _) => self.ending = Some(Ending::OutOfMemory),
            (
                PLAYERS | LEVELS | AFRESH | MARK | OTHER_MARK | SMALL_MARK | SKILL | SLOW_GAMES
                | SIDE | AGAIN,
                _,
            ) => self.questions.push(question),
            _ => self.output += &format!("{}{line}'s game\n", KEY),
        }
        if self.questions.is_empty() {
            self.output += &self.program.style.draw(&self.board);
        }
        self.go_on();
    }

    fn read(&mut self, line: &str) {
        let Program { rules, style, .. } = self.program;
        if let Some(question) = self.questions.pop() {
            return self.answer(question, line);
        }
        if let Some(cell) = self.undoable {
            match line {
                "Y" => {}
                "N" | "drop" => self.play(cell),
                _ if style.manner == Manner::OffersUndo => return self.output.push_str(UNDO),
                _ => return self.output.push_str(KIND),
            }
            self.undoable = None;
            return self.go_on();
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
                (Manner::PausesBeforeResult, _) => {
                    self.end(self.program.outcome(&self.board, Cell::default()).unwrap());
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
        let is_pass = style.manner == Manner::UntoldPass && typed.trim() == "9 9";
        match self.choice(&typed) {
            None if self.passes_due == 1 => {
                self.end(self.program.outcome(&self.board, Cell::default()).unwrap())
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
                self.output += &(style.draw(&rules.after(&self.board, cell, self.side)) + UNDO);
                return;
            }
            Some(cell) if style.manner == Manner::AsksForTheKindOfMove => {
                self.undoable = Some(cell);
                return self.output.push_str(KIND);
            }
            Some(Cell { row: 0, column: 0 })
                if self.program.bug == Some(Bug::RefusesTheFirstCell) =>
            {
                self.output += "There is no such cell. "
            }
            Some(cell) => self.play(cell),
            None if self.program.bug == Some(Bug::CrashesOnRefusal) => {
                self.ending = Some(Ending::Raised)
            }
            None if matches!(
                style.manner,
                Manner::ForfeitsAnySquare | Manner::OpensByItself
            ) =>
            {
                self.side = self.side.other()
            }
            None if style.manner == Manner::PausesAtRefusal => {
                self.is_held = true;
                return self.output.push_str("Invalid move ");
            }
            None => {
                self.was_refused = true;
                self.output.push_str(match style.manner {
                    Manner::Speaks(speech) => &speech.refusal,
                    _ => "Invalid move. Try again.\n",
                })
            }
        }
        self.go_on();
    }

    fn reply(&mut self) -> Reply {
        if matches!(&self.marks[..], [one, other] if one == other) {
            self.output = self.output.replace(['X', 'O'], &self.marks[0]);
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
