//! Finds a game that a program's menu offers, and which the first move brings to an end.

use super::{Lab, Mode};
use crate::error::Result;
use crate::process::Ending;
use crate::referee::talk::{Entry, Patience, Said, launch, list_typed};
use crate::reference::Side;
use crate::run::Transcript;
use crate::words::{self, Sense};

pub struct BrokenGame {
    /// The answers that lead to it, as a report lists them.
    pub answers: String,
    pub ending: Ending,
    pub run: Transcript,
    /// A computer is spoken of on the way.
    pub has_computer: bool,
}

impl Mode<'_> {
    /// The game at `entry`, if it opens on this mode's board and crashes or quits on the moves that work here.
    pub(super) fn broken_twin(
        &self,
        lab: Lab,
        entry: &Entry,
        said: &Said,
    ) -> Result<Option<BrokenGame>> {
        let opening = &self.openings[0];
        let is_twin = said.ending.is_none()
            && !entry.answers.starts_with(&self.entry.answers)
            && !self.entry.answers.starts_with(&entry.answers)
            && !entry.is_guessed()
            && self.entry.keys.is_none()
            && self.prompts.contains(&words::signature(&said.prompt()))
            && (self.legend.sights(&said.screen).pop()).is_some_and(|it| it.shows(&opening.board));
        let mover = opening.mover.unwrap_or(Side::First);
        let cells = self.rules.legal(&opening.board, mover);
        let mut found = None;
        for &cell in cells.iter().rev().take(3).filter(|_| is_twin) {
            let lines = self.legend.numbering().lines_for(&opening.board, cell);
            let (said, run) = lab.budget.run(Patience::Glance, |pace| {
                let mut conversation = entry.enter(pace, launch(0, lab.seed))?.0;
                let said = conversation.say_all(&lines, &[])?;
                Ok((said, conversation.into_transcript()))
            })?;
            let Some(ending) = said.ending.filter(|it| it.is_crash() || !it.is_breakdown()) else {
                return Ok(None);
            };
            let mut questions = run.exchanges.iter().take(entry.answers.len());
            found = Some(BrokenGame {
                answers: list_typed(&Vec::from_iter(
                    entry.answers.iter().map(|it| it.text.clone()),
                )),
                ending,
                has_computer: questions
                    .any(|it| Sense::Computer.is_in(&words::words(&Said::of(it).screen.text()))),
                run,
            });
        }
        Ok(found)
    }
}
