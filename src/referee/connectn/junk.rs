//! Sees whether the board is initialised, by filling new memory with junk.

use super::dialogue::Talk;
use super::opening;
use super::stage::Stage;
use crate::error::Result;
use crate::grade::Problem;
use crate::process::{Launch, Launcher};
use crate::referee::entry::Entry;
use crate::referee::table::Said;
use crate::referee::{Brief, text};
use crate::run::Transcript;

/// What the preload library fills new memory with.
const JUNK: char = '?';

impl Talk<'_> {
    /// A round with junk in new memory must look just like the same round with zeros there.
    pub fn junk_memory(&self, stage: &Stage) -> Result<Option<Problem>> {
        let play = |junk_memory: bool| {
            self.brief.arena.play(|pace| {
                let (mut table, opening) = stage.entry.enter(
                    pace,
                    Launch {
                        junk_memory,
                        ..stage.launch(self.brief.seed)
                    },
                )?;
                let reply = table.say(&stage.labels[0], &[])?;
                let grids: Vec<_> = [&opening, &reply]
                    .iter()
                    .flat_map(|said| stage.reader.layout.read(&said.screen).grids)
                    .map(|grid| grid.cells().to_vec())
                    .collect();
                let first = if stage.draws_empty_board {
                    opening
                } else {
                    reply
                };
                Ok((grids, first, table.rand_calls, table.into_transcript()))
            })
        };
        let ((clean, clean_screen, rand_calls, _), (junk, junk_screen, _, transcript)) =
            (play(false)?, play(true)?);
        // Without the preload library there is no junk, and the two rounds differ by chance.
        let is_same = clean == junk || rand_calls.is_none();
        Ok((!is_same).then(|| Problem {
            expected: Some(clean_screen.screen.text()),
            ..uninitialised(&junk_screen, transcript)
        }))
    }
}

/// For a program that cannot be played: whether it draws rows of junk in answer to `inputs`.
pub fn drawn_after(
    brief: &Brief,
    program: &dyn Launcher,
    inputs: &[String],
) -> Result<Option<Problem>> {
    let play = |junk_memory: bool| {
        brief.arena.glance(|pace| {
            let launch = Launch {
                junk_memory,
                ..opening::launch(brief)
            };
            let (mut table, mut said) = Entry::new(program, Vec::new()).enter(pace, launch)?;
            for line in inputs {
                if said.ending.is_some() || has_junk(&said) {
                    break;
                }
                said = table.say(line, &[])?;
            }
            Ok((said, table.into_transcript()))
        })
    };
    let ((clean, _), (junk, transcript)) = (play(false)?, play(true)?);
    Ok((has_junk(&junk) && !has_junk(&clean)).then(|| uninitialised(&junk, transcript)))
}

fn has_junk(said: &Said) -> bool {
    let rows = text::drawing(&said.screen).into_iter();
    rows.filter(|row| row.iter().any(|glyph| glyph.letter == JUNK))
        .count()
        > 2
}

fn uninitialised(junk: &Said, transcript: Transcript) -> Problem {
    Problem {
        hint: Some(
            "`new` does not clear memory: set every cell to empty in the constructor.".into(),
        ),
        actual: Some(junk.screen.text()),
        transcript: Some(transcript),
        ..Problem::new(
            "The board's cells are not all initialised, so the game depends on what was in memory before.",
        )
    }
}
