//! How a square is typed, found by trying squares until two of them draw different boards.

use crate::error::Result;
use crate::process::Launch;
use crate::referee::entry::Entry;
use crate::referee::table::{Said, Table};
use crate::referee::{Brief, text};
use crate::screen::Glyph;

/// The two numbers of a square, in the order and the numbering in which they are typed.
pub type Pair = (i32, i32);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Typing {
    /// What stands between the two on one line. `None` if each has a line of its own.
    pub joint: Option<&'static str>,
    /// Which of the two is a letter, and the letter that stands for 1.
    pub letter: Option<(usize, u8)>,
}

impl Typing {
    pub fn lines(self, (x, y): Pair) -> Vec<String> {
        let spell = |place: usize, number: i32| match self.letter {
            Some((at, first)) if at == place => {
                char::from((i32::from(first) + number - 1) as u8).to_string()
            }
            _ => number.to_string(),
        };
        let parts = vec![spell(0, x), spell(1, y)];
        self.joint
            .map_or(parts.clone(), |joint| vec![parts.join(joint)])
    }

    /// Types a square, and returns all that was printed in answer.
    pub fn send(self, table: &mut Table, pair: Pair, draws: &[u32]) -> Result<Said> {
        table.say_all(&self.lines(pair), draws)
    }

    /// The way that `said` wants a square typed, if it asks for one. `known` is tried first.
    pub fn find(
        brief: &Brief,
        entry: &Entry,
        launch: &Launch,
        said: &Said,
        size: usize,
        known: Option<Self>,
    ) -> Result<Option<Self>> {
        let prompt = text::words(&text::sentences(&said.screen).pop().unwrap_or_default());
        let wants_square = text::has_any(
            &prompt,
            &[
                "x",
                "y",
                "row",
                "column",
                "col",
                "coordinate",
                "coordinates",
                "square",
                "move",
            ],
        );
        if !wants_square && text::drawing(&said.screen).len() < size {
            return Ok(None);
        }
        // A menu's choices lead to different boards too, but not back to the same question.
        let asks_again = |reply: &Said| {
            let next = text::words(&text::sentences(&reply.screen).pop().unwrap_or_default());
            let lasting = || {
                prompt
                    .iter()
                    .filter(|word| word.len() > 3 && !text::is_number(word))
            };
            wants_square
                || reply.ending.is_some()
                || 2 * lasting().filter(|word| next.contains(word)).count() >= lasting().count()
        };
        for typing in known.into_iter().chain(
            Self::candidates(said)
                .into_iter()
                .filter(|typing| known != Some(*typing)),
        ) {
            let mut first: Option<Vec<Vec<Glyph>>> = None;
            for (tried, pair) in near_centre(size).into_iter().enumerate() {
                let reply = brief.arena.play(|pace| {
                    typing.send(&mut entry.enter(pace, launch.clone())?.0, pair, &[])
                })?;
                let drawing: Vec<Vec<Glyph>> = text::drawing(&reply.screen)
                    .into_iter()
                    .map(<[Glyph]>::to_vec)
                    .collect();
                let is_board =
                    drawing.len() >= size / 2 && asks_again(&reply) && reply.breakdown().is_none();
                if is_board && first.get_or_insert_with(|| drawing.clone()) != &drawing {
                    return Ok(Some(typing));
                }
                // The first eight hold a legal move for either side, from 0 or from 1.
                if (reply.breakdown().is_some() && tried > 0 && first.is_none())
                    || (tried >= 11 && first.is_none())
                    || brief.arena.is_closed()
                {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Letters are typed only where the program speaks of them, since most programs loop on one.
    fn candidates(said: &Said) -> Vec<Self> {
        let numbers = [None, Some(" "), Some(","), Some("")].map(|joint| Self {
            joint,
            letter: None,
        });
        let mut all = numbers.to_vec();
        for first in text::letter_cases(&said.screen) {
            for at in [0, 1] {
                all.extend([Some(""), None, Some(" ")].map(|joint| Self {
                    joint,
                    letter: Some((at, first)),
                }));
            }
        }
        all
    }
}

/// Squares around the starting pieces, whether they count from 0 or from 1.
pub fn near_centre(size: usize) -> Vec<Pair> {
    let offsets = [
        (-2, 0),
        (-2, -1),
        (-1, 1),
        (1, 0),
        (1, -1),
        (2, 1),
        (-1, -2),
        (0, 2),
        (-2, -2),
        (1, 1),
        (2, 0),
        (0, -2),
        (-2, 1),
        (1, -2),
        (0, 1),
        (-1, 0),
        (2, 2),
        (-1, 2),
        (2, -1),
        (-1, -1),
    ];
    let middle = size as i32 / 2;
    offsets.map(|(x, y)| (middle + x, middle + y)).to_vec()
}
