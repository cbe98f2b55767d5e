//! Types a few cells in a fresh run, and sees what the last one does.

use super::{Lab, Mode, prompt_among};
use crate::error::Result;
use crate::process::{Ending, Launch};
use crate::referee::talk::{Conversation, Pace, Said, launch};
use crate::reference::{Board, Cell, Side};
use crate::screen::Screen;

/// What one typed cell did.
#[derive(Default)]
pub(super) struct Effect {
    /// Its first board holds more than one new piece.
    pub is_whole_round: bool,
    /// The piece that the cell first showed.
    pub placed: Option<Side>,
    /// The pieces that appeared elsewhere.
    pub others: Vec<Side>,
    pub board: Option<Board>,
    /// The prompts at which it was typed, and that followed.
    pub prompts: [String; 2],
    pub ending: Option<Ending>,
}

impl Mode<'_> {
    /// Starts a game. Its first reply takes in a computer's opening that was drawn before the last question.
    pub fn enter<'p>(&'p self, pace: &'p Pace, launch: Launch) -> Result<(Conversation<'p>, Said)> {
        let (conversation, said) = self.entry.enter(pace, launch)?;
        let last_board = |said: &Said| self.legend.sights(&said.screen).pop();
        if self.entry.answers.is_empty() || !self.rules.flips() || last_board(&said).is_some() {
            return Ok((conversation, said));
        }
        let drawn = conversation
            .replies()
            .find_map(|it| Some((last_board(&it)?, it)));
        match drawn {
            Some((sight, mut earlier))
                if sight.board.pieces() == self.rules.starts()[0].pieces() + 1 =>
            {
                earlier.append(said);
                Ok((conversation, earlier))
            }
            _ => Ok((conversation, said)),
        }
    }

    /// What the last of `cells` does, in a fresh run that opens on `opening`.
    pub(super) fn attempt(
        &self,
        lab: Lab,
        coin: u32,
        opening: &Board,
        cells: &[Cell],
    ) -> Result<Effect> {
        lab.budget.run(lab.patience(), |pace| {
            let (mut conversation, said) = self.enter(pace, launch(coin, lab.seed))?;
            let mut effect = Effect {
                prompts: [String::new(), self.prompt_in(&said.screen)],
                ..Effect::default()
            };
            // A program that cannot be seeded may have opened in another way this time.
            let mut board = self.legend.sights(&said.screen).last().map_or(
                if self.rules.flips() {
                    *opening
                } else {
                    self.legend.blank
                },
                |sight| sight.over(opening),
            );
            for &cell in cells {
                let said =
                    conversation.say_all(&self.legend.numbering().lines_for(&board, cell), &[])?;
                let sights = self.legend.sights(&said.screen);
                let after = sights.last().map_or(board, |sight| sight.over(&board));
                let first_shown = |cell| {
                    sights
                        .iter()
                        .rev()
                        .map_while(|sight| sight.board.get(cell))
                        .last()
                };
                // A piece of the typed cell's colour that is no move is a wrong flip's doing. A computer's
                // move may have given the typed cell that colour.
                let is_stray = |other| {
                    first_shown(other).is_some_and(|side| {
                        let follows = |mover| {
                            let moved = self.rules.after(&board, cell, mover);
                            (mover == side || self.rules.allows(&board, cell, mover))
                                && self.rules.allows(&moved, other, side)
                        };
                        self.rules.flips()
                            && first_shown(cell) == Some(side)
                            && !Side::BOTH.into_iter().any(follows)
                    })
                };
                effect = Effect {
                    placed: first_shown(cell).filter(|_| board.get(cell).is_none()),
                    others: board
                        .free()
                        .filter(|&other| other != cell && !is_stray(other))
                        .filter_map(first_shown)
                        .collect(),
                    is_whole_round: sights
                        .first()
                        .is_some_and(|sight| sight.added_to(&board).len() > 1),
                    board: Some(after),
                    prompts: [effect.prompts[1].clone(), self.prompt_in(&said.screen)],
                    ending: said.ending,
                };
                board = after;
            }
            Ok(effect)
        })
    }

    fn prompt_in(&self, screen: &Screen) -> String {
        prompt_among(
            self.legend
                .layout
                .read(screen)
                .text
                .iter()
                .map(|(_, line)| line),
        )
    }
}
