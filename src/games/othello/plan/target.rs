//! Steers a game towards positions that try the flips that no game has tried yet.

use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::games::othello::patterns::{self, Feature};
use crate::reference::othello::DIRECTIONS;
use crate::reference::{Board, Cell, Side, Step};

/// Every feature that the planned games set out to try.
pub fn wanted(size: usize) -> Vec<Feature> {
    let mut features = vec![Feature::Several(2), Feature::Several(3)];
    for direction in DIRECTIONS {
        features.extend((1..=size - 2).map(|length| Feature::Run { direction, length }));
        features.extend(Side::BOTH.map(|colour| Feature::Coloured { direction, colour }));
        let (moves_down, moves_across) = (direction.0 != 0, direction.1 != 0);
        let edges = [(true, false), (false, true), (true, true)]
            .into_iter()
            .filter(|&(row, column)| (moves_down || !row) && (moves_across || !column));
        features.extend(
            edges.map(|(in_outer_row, in_outer_column)| Feature::ToEdge {
                direction,
                in_outer_row,
                in_outer_column,
            }),
        );
        if moves_down != moves_across {
            features.extend([true, false].map(|is_first| Feature::AlongEdge {
                direction,
                is_first,
            }));
        }
        features.extend(
            [
                Feature::Gap,
                Feature::Detached,
                Feature::Open,
                Feature::OffEdge,
                Feature::Beyond,
            ]
            .map(|feature| feature(direction)),
        );
        features.extend(moves_across.then_some(Feature::Wrap(direction)));
    }
    features
}

/// A position to build: `colour` is to move on `square`, with these pieces in place.
#[derive(Debug, Clone)]
pub struct Target {
    pub square: Cell,
    pub colour: Side,
    pieces: Vec<(Cell, Option<Side>)>,
}

impl Target {
    /// One of the nearest ways to try `feature` with one of `colours`.
    pub fn choose(
        feature: Feature,
        board: &Board,
        colours: &[Side],
        rng: &mut ChaCha8Rng,
    ) -> Option<Self> {
        let (direction, lengths) = match feature {
            Feature::Run { direction, length } => (direction, length..=length),
            Feature::ToEdge { direction, .. }
            | Feature::AlongEdge { direction, .. }
            | Feature::Coloured { direction, .. } => (direction, 1..=3),
            Feature::Gap(direction)
            | Feature::Detached(direction)
            | Feature::Open(direction)
            | Feature::Beyond(direction) => (direction, 1..=1),
            Feature::OffEdge(direction) | Feature::Wrap(direction) => (direction, 1..=2),
            Feature::Several(_) | Feature::Elsewhere => return None,
        };
        let places = board
            .free()
            .flat_map(|square| lengths.clone().map(move |length| (square, length)));
        let mut rated: Vec<(i32, Self)> = (places
            .flat_map(|place| colours.iter().map(move |&colour| (place, colour))))
        .filter_map(|((square, length), colour)| {
            Self::new(feature, board, square, colour, direction, length)
        })
        .filter_map(|target| Some((target.distance(board)?, target)))
        .collect();
        rated.sort_by_key(|(distance, _)| *distance);
        rated[..rated.len().min(3)]
            .choose(rng)
            .map(|(_, target)| target.clone())
    }

    fn new(
        feature: Feature,
        board: &Board,
        square: Cell,
        colour: Side,
        direction: Step,
        length: usize,
    ) -> Option<Self> {
        let (own, other) = (Some(colour), Some(colour.other()));
        let line = match feature {
            Feature::Gap(_) => vec![other, None, own],
            Feature::Detached(_) => vec![None, other, own],
            Feature::Open(_) => vec![other, None],
            Feature::Beyond(_) => vec![own, other, own],
            Feature::OffEdge(_) | Feature::Wrap(_) => vec![other; length],
            _ => [vec![other; length], vec![own]].concat(),
        };
        let mut pieces: Vec<_> = board
            .ray(square, direction)
            .zip(line.iter().copied())
            .collect();
        let &(last, _) = pieces.last().filter(|_| pieces.len() == line.len())?;
        if matches!(feature, Feature::Wrap(_)) {
            pieces.push((patterns::wrapped(board.rows(), last, direction)?, own));
        }
        let mut alone = Board::new(board.rows(), board.columns());
        pieces
            .iter()
            .for_each(|&(square, piece)| alone.set(square, piece));
        let mut tries_it = false;
        patterns::of_line(&alone, square, colour, direction, |tried| {
            tries_it |= tried == feature
        });
        pieces.push((square, None));
        tries_it.then_some(Self {
            square,
            colour,
            pieces,
        })
    }

    /// Zero once it is built. `None` if it no longer can be.
    pub fn distance(&self, board: &Board) -> Option<i32> {
        let last = board.rows() - 1;
        let is_outer = |index| i32::from(index == 0 || index == last);
        let cost = |&(square, wanted): &(Cell, Option<Side>)| {
            let edges = is_outer(square.row) + is_outer(square.column);
            match (wanted, board.get(square)) {
                (wanted, piece) if wanted == piece => Some(0),
                (None, _) => None,
                // A piece on an edge is hard to flip, and one in a corner never flips.
                (_, Some(_)) => (edges < 2).then_some(3 + 5 * edges),
                (_, None) => {
                    let steps = |direction| {
                        board
                            .ray(square, direction)
                            .position(|next| board.get(next).is_some())
                    };
                    Some(
                        4 + 2 * edges
                            + DIRECTIONS
                                .into_iter()
                                .filter_map(steps)
                                .min()
                                .unwrap_or(3)
                                .min(3) as i32,
                    )
                }
            }
        };
        self.pieces.iter().map(cost).sum()
    }
}
