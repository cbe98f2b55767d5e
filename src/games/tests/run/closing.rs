//! A simulated program's last words.

use super::opening::{AGAIN, MAIN_MENU, OPTION, RESUME};
use super::{Bug, Manner, Run};
use crate::games::tests::speech::Speech;
use crate::process::Ending;
use crate::reference::{Cell, Outcome, Side};

impl Run<'_> {
    pub(super) fn end(&mut self, outcome: Outcome) {
        let program = self.program;
        if let Manner::Speaks(speech) = program.style.manner {
            return self.end_with(speech, outcome);
        } else if (program.bug, outcome) == (Some(Bug::CrashesOnATie), Outcome::Tie) {
            return self.ending = Some(Ending::Raised);
        } else if program.style.manner == Manner::TellsTheTime {
            self.output
                .push_str("Time needed: 12.28s\nFri Jan 15 10:41:07 2027\n");
        } else if program.style.manner == Manner::MenuAfterTheResult {
            let most = Side::BOTH
                .map(|side| self.board.count(side))
                .into_iter()
                .max();
            self.output += &format!("With {} points:\n", most.unwrap());
        } else if program.style.manner == Manner::NamesTheLastSquare {
            let Cell { row, column } = self.last;
            self.output += &format!(
                "Game 1 ends with row {} and column {}.\n",
                row + 1,
                column + 1
            );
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
            Outcome::Tie if program.bug == Some(Bug::TieIsPlayerMinusOnes) => {
                self.output += &program.style.win.replace("{}", "-1")
            }
            Outcome::Tie if program.bug == Some(Bug::OnlyCountsToATie) => {}
            Outcome::Tie => self.output.push_str(program.style.tie),
        }
        self.output.push('\n');
        if program.bug == Some(Bug::ResumesAfterARetry) && self.was_refused {
            return;
        }
        if program.bug == Some(Bug::NamesAWinnerAfterATie) && outcome == Outcome::Tie {
            self.say(program.style.win, Side::First);
        }
        if program.bug == Some(Bug::CallsATieAfterAWin) && outcome == Outcome::Win(Side::Second) {
            self.output += program.style.tie;
        }
        if program.style.manner == Manner::MenuAfterTheResult {
            self.output += "1. Rules\n2. Play alone\n3. Play as 2\n4. Scores\n5. Quit\n";
        }
        if program.style.manner == Manner::OffersToResume && !self.board.is_full() {
            return self.questions = vec![RESUME];
        }
        if program.bug == Some(Bug::HangsAfterAWin) && !self.board.is_full() {
            return self.ending = Some(Ending::Spun);
        }
        if program.style.manner == Manner::ClearsTheBoardSlowly {
            for cell in Vec::from_iter(self.board.cells()) {
                self.board.set(cell, None);
                self.output += &program.style.draw(&self.board);
            }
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
            Manner::OnePromptForAll => self.questions = vec![OPTION],
            Manner::PromptOfTheMenus => self.questions = vec![MAIN_MENU],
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
}
