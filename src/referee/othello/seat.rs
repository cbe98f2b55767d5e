//! One mode of a program: who plays which colour, who starts, and what a forfeit looks like.

use std::collections::BTreeSet;

use super::reader::Reader;
use super::typing::Typing;
use crate::error::Result;
use crate::process::Launch;
use crate::referee::claim::Names;
use crate::referee::setup::{Entry, NAMES};
use crate::referee::table::Said;
use crate::referee::{Brief, text};
use crate::reference::othello::{Board, Colour, Square};
use crate::transcript::Transcript;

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

/// What one typed square did to the opening board.
struct Trial {
    /// The colour that the square first showed.
    placed: Option<Colour>,
    /// The colours of the pieces that appeared elsewhere.
    others: Vec<Colour>,
    manner: Manner,
    board: Board,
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
    pub fn learn(
        brief: &Brief,
        reader: &Reader,
        entry: &Entry<'a>,
        typing: Option<Typing>,
        is_harness: bool,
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
                opening.boards.len() > 4
                    && Colour::BOTH.map(fell).contains(&false)
                    && Colour::BOTH.map(fell).contains(&true)
                    && opening.boards.last().is_some_and(|last| {
                        last.free_squares().count() + 8 > last.size() * last.size()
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

/// Tries first moves, each in a fresh run.
struct Trials<'t, 'a> {
    brief: &'t Brief<'t>,
    reader: &'t Reader,
    opening: &'t Opening,
    seat: &'t mut Seat<'a>,
}

impl Trials<'_, '_> {
    fn start(&self) -> Board {
        self.opening
            .boards
            .last()
            .copied()
            .unwrap_or(Board::start(self.reader.size))
    }

    fn find_mover(&mut self) -> Result<Option<Colour>> {
        let start = self.start();
        if let [first, .., last] = &self.opening.boards[..] {
            self.seat
                .computer
                .extend(first.free_squares().filter_map(|square| last.get(square)));
        }
        let (corner, centre) = (
            Square { row: 0, column: 0 },
            Square {
                row: start.size() / 2,
                column: start.size() / 2,
            },
        );
        let forfeit = self.play(&[corner])?;
        self.seat.computer.extend(&forfeit.others);
        self.seat.refusal = self.play(&[centre])?.manner;
        // A forfeit can lose the last piece, and then the words are the verdict's.
        if !forfeit.board.is_over() {
            self.seat.forfeit = forfeit.manner;
        }

        // The computer may happen to take the very square that the human was refused.
        let mut colours = Colour::BOTH;
        colours.sort_by_key(|colour| self.seat.computer.contains(colour));
        for colour in colours {
            for square in only_for(&start, colour) {
                let trial = self.play(&[square])?;
                let Some(placed) = trial.placed else { continue };
                if trial.others.is_empty()
                    && placed != colour
                    && self.seat.computer.contains(&placed)
                    && forfeit.placed.is_none()
                {
                    continue;
                }
                self.seat.computer.extend(&trial.others);
                // With a board only once a round, the piece may be shown flipped already.
                let mover = if trial.others.is_empty() || forfeit.placed.is_some() {
                    forfeit.placed.unwrap_or(placed)
                } else {
                    colour
                };
                self.learn_turns(
                    mover,
                    square,
                    &trial,
                    forfeit.others.is_empty() && forfeit.placed.is_none(),
                )?;
                return Ok(Some(mover));
            }
        }
        Ok(None)
    }

    /// Sees whether a legal move and a forfeit each pass the turn.
    fn learn_turns(
        &mut self,
        mover: Colour,
        square: Square,
        trial: &Trial,
        forfeit_changed_nothing: bool,
    ) -> Result<()> {
        if forfeit_changed_nothing && self.start().flips(square, mover) > 0 {
            self.seat.never_forfeits =
                self.play(&[Square { row: 0, column: 0 }, square])?.placed == Some(mover);
        }
        if self.seat.computer.is_empty() {
            for next in only_for(&trial.board, mover) {
                let again = self.play(&[square, next])?;
                self.seat.alternates &= again.placed != Some(mover);
            }
        }
        Ok(())
    }

    /// What the last of `squares` does.
    fn play(&self, squares: &[Square]) -> Result<Trial> {
        self.brief.arena.play(|pace| {
            let (mut table, said) = self
                .seat
                .entry
                .enter(pace, launch(self.opening.coin, self.brief.seed))?;
            let board = self.reader.boards(&said).pop().unwrap_or(self.start());
            let mut trial = Trial {
                placed: None,
                others: Vec::new(),
                manner: Manner::default(),
                board,
            };
            for (&square, typing) in squares.iter().zip(self.seat.typing.iter().cycle()) {
                let said = typing.send(&mut table, self.reader.pair_of(square), &[])?;
                let (page, before) = (self.reader.layout.read(&said.screen), trial.board);
                let boards: Vec<Board> = page
                    .grids
                    .iter()
                    .map(|grid| self.reader.board(grid))
                    .collect();
                let board = boards.last().copied().unwrap_or(before);
                let first_shown = |square| {
                    board.get(square).and(
                        boards
                            .iter()
                            .rev()
                            .map_while(|board| board.get(square))
                            .last(),
                    )
                };
                trial = Trial {
                    placed: first_shown(square),
                    others: before
                        .free_squares()
                        .filter(|&other| other != square)
                        .filter_map(first_shown)
                        .collect(),
                    manner: Manner {
                        signatures: page
                            .text
                            .iter()
                            .map(|(_, line)| text::signature(line))
                            .collect(),
                        draws_board: !boards.is_empty(),
                    },
                    board,
                };
            }
            Ok(trial)
        })
    }
}

/// A few moves that are legal for `colour` alone.
fn only_for(board: &Board, colour: Colour) -> Vec<Square> {
    board
        .moves(colour)
        .filter(|&square| board.flips(square, colour.other()) == 0)
        .take(3)
        .collect()
}
