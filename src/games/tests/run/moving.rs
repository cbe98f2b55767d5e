//! What a simulated program does with a move that it has accepted.

use super::opening::AFRESH;
use super::{Bug, Manner, Run};
use crate::games::tests::style::NAMES;
use crate::process::Ending;
use crate::reference::lines::Direction;
use crate::reference::othello::DIRECTIONS;
use crate::reference::{Cell, Outcome, Side};

impl Run<'_> {
    pub(super) fn play(&mut self, cell: Cell) {
        let program = self.program;
        (self.refusals_in_a_row, self.last) = (0, cell);
        let is_fatal = match program.bug {
            Some(Bug::CrashesOnSecondTry) => self.was_refused,
            Some(Bug::CrashesAgainstTheComputer) => self.humans == 1,
            Some(Bug::ComputerCrashesOnAFullBoard) => {
                self.humans == 1 && self.board.free().count() == 1
            }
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
        if program.bug == Some(Bug::OnlyCountsToATie) {
            self.output += &format!("Move: {}\n", next.pieces());
        }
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
        if program.style.manner == Manner::FlipsOneAtATime {
            let mut frame = self.board.with(cell, self.side);
            while let Some(square) = next.cells().find(|&it| next.get(it) != frame.get(it)) {
                self.output += &program.style.draw(&frame);
                frame.set(square, next.get(square));
            }
        }
        if program.style.manner == Manner::GridOfChanges {
            let mut changes = next;
            let same = next
                .cells()
                .filter(|&it| next.get(it) == self.board.get(it));
            same.for_each(|it| changes.set(it, None));
            self.output += &format!("Changed:\n{}Now:\n", program.style.draw(&changes));
        }
        if program.style.manner == Manner::DropsFromHighUp {
            let top = Cell::at(0, cell.column);
            self.output += &program.style.draw(&self.board.with(top, self.side));
        }
        if program.bug == Some(Bug::ComplainsOfTheTopPiece)
            && cell.row == 0
            && self.undoable.replace(cell).is_none()
        {
            self.is_held = true;
            return self
                .output
                .push_str("That one is filled up, take another: ");
        }
        let before = self.board.pieces();
        self.board = next;
        for square in self.refused.drain(..) {
            self.board.set(square, Some(self.side));
        }
        self.side = self.side.other();
        self.has_lost_count |= next.pieces() > before + 1;
        let mut outcome = (program.outcome(&self.board, cell)).filter(|_| !self.has_lost_count);
        if program.bug == Some(Bug::StaysInTheRetryLoop) && self.was_refused
            || program.bug == Some(Bug::GoesOnAfterTheComputersWin)
                && (self.humans, self.side) == (1, self.human)
        {
            outcome = None;
        }
        if program.bug == Some(Bug::StartsOverAtTheLastCell)
            && outcome.is_none()
            && cell == Cell::at(2, 2)
        {
            self.output += &format!("{}{}\n", program.style.draw(&self.board), program.style.tie);
            return (self.board, self.side) = (program.rules.starts()[0], Side::First);
        }
        if program.style.manner == Manner::PausesBeforeItsBoard
            && outcome.is_none()
            && self.side == self.human
        {
            self.is_held = true;
            return self.output.push_str("Carry on?");
        }
        if program.bug == Some(Bug::OneFullColumnWins) && cell.row == 0 {
            outcome = Some(Outcome::Win(self.side.other()));
        }
        if program.bug == Some(Bug::WinsWithTheLastColumnFree)
            && self.board.free().all(|it| it.column == 2)
        {
            outcome = Some(Outcome::Win(self.side.other()));
        }
        if program.bug == Some(Bug::TalksOfWinsAndMissesADiagonal) && self.board.pieces() > 4 {
            self.say("Checking for victory for {}.\n", self.side.other());
            let is_missed = Direction::RightDiagonal.run(&self.board, cell, self.side.other()) == 3;
            outcome = outcome.filter(|_| !is_missed || self.board.is_full());
        }
        if program.bug == Some(Bug::OnlyListsTheFullBoard) {
            outcome = None;
            if self.board.is_full() {
                let sides = self.board.cells().filter_map(|it| self.board.get(it));
                let cells = Vec::from_iter(sides.map(|it| program.style.piece(it)));
                self.output += &format!("{cells:?}\nGame over!\n");
                return self.ending = Some(Ending::Exited(0));
            }
        }
        if program.bug == Some(Bug::TiesEarlyAndRefusesAlike)
            && outcome.is_none()
            && self.board.pieces() == 6
        {
            self.output += "Tie\nPlay again? (y/n)\n";
            return self.is_held = true;
        }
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
        if let (Some(Outcome::Win(_)), Manner::ShowsOnlyTheWinner) = (outcome, program.style.manner)
        {
            let side = self.side.other();
            let others = self
                .board
                .cells()
                .filter(|&it| self.board.get(it) != Some(side));
            Vec::from_iter(others)
                .into_iter()
                .for_each(|it| self.board.set(it, None));
        }
        let is_undrawn = match program.style.manner {
            Manner::TwoMovesABoard | Manner::DrawsTheComputerLate => self.side == Side::Second,
            _ => program.style.draws_once_a_round(),
        };
        if outcome.map_or(!is_undrawn, |_| {
            ![
                Manner::SkipsTheLastBoard,
                Manner::ForfeitsAndSkipsTheLastBoard,
                Manner::PausesAtAPass,
            ]
            .contains(&program.style.manner)
        }) {
            self.output += &program.style.draw(&program.as_drawn(self.board));
        }
        if program.bug == Some(Bug::CrashesAfterTheFirstMove) {
            self.ending = Some(Ending::Raised);
        }
        if let Some(Bug::QuitsAfterOneRound | Bug::QuitsAfterTwoTries) = program.bug
            && self.board.pieces() == 6
        {
            self.ending = Some(Ending::Exited(0));
        }
        let is_bottom_full = || (0..3).all(|column| self.board.get(Cell::at(2, column)).is_some());
        match outcome {
            _ if program.bug == Some(Bug::StopsAtAFullBottomRow) && is_bottom_full() => {
                self.output.push_str("There is nothing left to fill\n");
                self.ending = Some(Ending::Exited(0));
            }
            _ if program.bug == Some(Bug::StopsAtTheLastCell) && cell == Cell::at(2, 2) => {
                self.ending = Some(Ending::Exited(0));
            }
            Some(_) if program.style.manner == Manner::PausesBeforeResult => {
                self.is_held = true;
                self.output.push_str("Finis coronat opus\n");
            }
            Some(_) if program.style.manner == Manner::NumberedPassBeforeResult => {
                self.is_held = true;
                self.output
                    .push_str("You have no move, so type 1 to pass\n");
            }
            Some(_) if program.style.manner == Manner::WantsTwoPasses => self.passes_due = 2,
            Some(Outcome::Win(side))
                if program.bug == Some(Bug::GoesOnAfterAColumn)
                    && Direction::Column.run(&self.board, cell, side) >= program.size =>
            {
                self.say(&format!("{}\n", program.style.win), side);
            }
            Some(outcome) => self.end(outcome),
            None if program.style.manner == Manner::OffersATie
                && self.board.free().count() == 1 =>
            {
                self.is_held = true;
                self.output.push_str("Call it a tie now? (y/n) ");
            }
            None if program.style.manner == Manner::WantsANumberToGoOn => {
                self.is_held = true;
                self.output
                    .push_str("25 saves the game, and another number goes on: ");
            }
            None => {}
        }
    }
}
