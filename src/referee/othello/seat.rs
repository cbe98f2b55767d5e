//! One mode of a program: who plays which colour, who starts, and what a forfeit looks like.

use std::collections::BTreeSet;

use super::first_moves::Trials;
use super::reader::Reader;
use super::typing::Typing;
use crate::error::Result;
use crate::process::Launch;
use crate::referee::claim::Names;
use crate::referee::entry::{Entry, NAMES};
use crate::referee::table::Said;
use crate::referee::{Brief, text};
use crate::reference::othello::{Board, Colour};
use crate::run::Transcript;

#[derive(Clone)]
pub struct Seat<'a> {
    pub entry: Entry<'a>,
    /// Started through our own `main`.
    pub is_harness: bool,
    /// `None` when no human plays.
    pub typing: Option<Typing>,
    pub humans: usize,
    /// One for each side of the coin that decides who starts.
    pub openings: Vec<Opening>,
    /// With one human, the colours that the computer has been seen to place.
    pub computer: BTreeSet<Colour>,
    /// With two, whether the second move was the other colour's.
    pub alternates: bool,
    /// A move that flips nothing does not pass the turn.
    pub never_forfeits: bool,
    /// How it answers a forfeit and a square that is taken.
    pub forfeit: Manner,
    pub refusal: Manner,
}

#[derive(Debug, Clone)]
pub struct Opening {
    pub coin: u32,
    /// What was said after the last board.
    pub words: Vec<String>,
    pub boards: Vec<Board>,
    /// Whose piece the first typed square gets.
    pub mover: Option<Colour>,
    pub transcript: Transcript,
}

#[derive(Debug, Clone, Default)]
pub struct Manner {
    pub signatures: BTreeSet<String>,
    pub draws_board: bool,
}

/// The first draws settle the coin, whether it is taken as a remainder or scaled. They still differ
/// from seed to seed, since a program may seed a generator of its own with one.
pub fn launch(coin: u32, seed: u64) -> Launch {
    let steps = coin % 2 * 600_000 + (seed % 100_000) as u32;
    Launch {
        seed,
        draws: vec![coin % 2 + 2100 * steps; 2],
        ..Launch::default()
    }
}

impl<'a> Seat<'a> {
    /// `start` stands in for the first board, where none is drawn before the first move.
    pub fn learn(
        brief: &Brief,
        reader: &Reader,
        entry: &Entry<'a>,
        typing: Option<Typing>,
        is_harness: bool,
        start: Board,
    ) -> Result<Self> {
        let mut seat = Self {
            entry: entry.clone(),
            is_harness,
            typing,
            humans: if typing.is_some() { 2 } else { 0 },
            openings: Vec::new(),
            computer: BTreeSet::new(),
            alternates: true,
            never_forfeits: false,
            forfeit: Manner::default(),
            refusal: Manner::default(),
        };
        for coin in [0, 1] {
            let (said, transcript) = brief.arena.play(|pace| {
                let (table, said) = entry.enter(pace, launch(coin, brief.seed))?;
                Ok((said, table.into_transcript()))
            })?;
            let mut opening = Opening {
                coin,
                words: last_words(reader, &said),
                boards: reader.boards(&said),
                mover: None,
                transcript,
            };
            if typing.is_some() {
                opening.mover = Trials {
                    brief,
                    reader,
                    start: opening.boards.last().copied().unwrap_or(start),
                    opening: &opening,
                    seat: &mut seat,
                }
                .find_mover()?;
            }
            seat.openings.push(opening);
        }
        if !seat.computer.is_empty() {
            seat.humans = 1;
        }
        Ok(seat)
    }

    /// The human's colour, with one human.
    pub fn human(&self) -> Option<Colour> {
        self.openings
            .iter()
            .find_map(|opening| opening.mover)
            .filter(|_| self.humans == 1)
    }

    /// Whether both players have one colour.
    pub fn has_one_colour(&self) -> bool {
        match self.humans {
            0 => self.openings.iter().any(|opening| {
                let fell = |colour| {
                    opening
                        .boards
                        .windows(2)
                        .any(|pair| pair[1].count(colour) < pair[0].count(colour))
                };
                Colour::BOTH.map(fell).contains(&false)
                    && Colour::BOTH.map(fell).contains(&true)
                    && opening.boards.last().is_some_and(|last| {
                        (6..8).contains(&(last.size() * last.size() - last.free_squares().count()))
                    })
            }),
            1 => {
                self.computer.len() == 1
                    && self
                        .human()
                        .is_some_and(|human| self.computer.contains(&human))
            }
            _ => !self.alternates,
        }
    }

    /// Who is asked first in a game that opened with `said`. The words tell where the coin cannot be steered.
    pub fn first_mover(&self, reader: &Reader, coin: u32, said: &Said) -> Option<Colour> {
        let words = last_words(reader, said);
        let by_coin = || self.openings.iter().find(|opening| opening.coin == coin);
        let agrees = |opening: &&Opening| opening.words == words;
        let named = || {
            self.names(reader)
                .surely_only_side_in(&text::words(&words.join(" ")))
                .filter(|_| self.humans == 2)
        };
        let known = by_coin()
            .filter(agrees)
            .or_else(|| self.openings.iter().find(agrees));
        known
            .and_then(|opening| opening.mover)
            .or_else(named)
            .or_else(|| by_coin()?.mover)
    }

    /// The words that are sure to mean each colour in this mode.
    pub fn names(&self, reader: &Reader) -> Names<Colour> {
        let mut names = Names::new(Colour::BOTH);
        if reader.black.letter != reader.orange.letter {
            for colour in Colour::BOTH {
                let letter = reader.piece(colour).letter;
                names.add(colour, !letter.is_ascii_digit(), &[&letter.to_string()]);
            }
        }
        names.add(Colour::Black, true, &["black"]);
        names.add(Colour::Orange, true, &["orange", "white"]);
        if let Some(human) = self.human().filter(|_| {
            self.openings
                .iter()
                .all(|opening| opening.mover == self.human())
        }) {
            names.add(human, true, &["you", "human", NAMES[0]]);
            names.add(
                human.other(),
                true,
                &[
                    "computer",
                    "computer1",
                    "computer2",
                    "cpu",
                    "ai",
                    "bot",
                    "machine",
                ],
            );
            names.add(human, false, &["player", "user", "your", "player1"]);
            names.add(
                human.other(),
                false,
                &["i", "me", "comp", "opponent", "player2"],
            );
        } else if self.humans == 2 {
            for (name, colour) in self
                .openings
                .iter()
                .filter_map(|opening| Some((opening.addressee()?, opening.mover?)))
            {
                let other = NAMES[usize::from(name == NAMES[0])];
                names.add(colour, true, &[name]);
                names.add(colour.other(), true, &[other]);
            }
        }
        names
    }
}

impl Opening {
    /// The one player whom the first prompt calls by name.
    pub fn addressee(&self) -> Option<&'static str> {
        let words = text::words(&self.words.join(" "));
        let mut named = NAMES
            .into_iter()
            .filter(|name| words.contains(&name.to_lowercase()));
        named.next().filter(|_| named.next().is_none())
    }
}

fn last_words(reader: &Reader, said: &Said) -> Vec<String> {
    let page = reader.layout.read(&said.screen);
    let end = page.grids.last().map_or(0, |grid| grid.lines.end);
    page.text
        .into_iter()
        .filter(|(line, _)| *line >= end)
        .map(|(_, text)| text)
        .collect()
}
