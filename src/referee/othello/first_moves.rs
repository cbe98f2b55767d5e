//! Tries first moves, to see who is asked first, who answers, and how a forfeit sounds.

use super::reader::Reader;
use super::seat::{Manner, Opening, Seat, launch};
use crate::error::Result;
use crate::referee::{Brief, text};
use crate::reference::othello::{Board, Colour, Square};

/// What one typed square did to the opening board.
struct Trial {
    /// The colour that the square first showed.
    placed: Option<Colour>,
    /// The colours of the pieces that appeared elsewhere.
    others: Vec<Colour>,
    manner: Manner,
    board: Board,
}

/// Tries first moves, each in a fresh run.
pub struct Trials<'t, 'a> {
    pub brief: &'t Brief<'t>,
    pub reader: &'t Reader,
    pub opening: &'t Opening,
    /// The board on which the first square is asked for.
    pub start: Board,
    pub seat: &'t mut Seat<'a>,
}

impl Trials<'_, '_> {
    /// A square that flips nothing. It is off the edge, which a program may refuse for another reason.
    fn idle_square(&self) -> Square {
        on_diagonal((self.reader.size / 2).saturating_sub(3))
    }

    pub fn find_mover(&mut self) -> Result<Option<Colour>> {
        let start = self.start;
        if let [first, .., last] = &self.opening.boards[..] {
            self.seat
                .computer
                .extend(first.free_squares().filter_map(|square| last.get(square)));
        }
        let centre = on_diagonal(start.size() / 2);
        let forfeit = self.play(&[self.idle_square()])?;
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
        if forfeit_changed_nothing && self.start.flips(square, mover) > 0 {
            self.seat.never_forfeits =
                self.play(&[self.idle_square(), square])?.placed == Some(mover);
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
            let board = self.reader.boards(&said).pop().unwrap_or(self.start);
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

fn on_diagonal(index: usize) -> Square {
    Square {
        row: index,
        column: index,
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
