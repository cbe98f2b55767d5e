//! Finds a short game that leaves one side no piece. Nearly every other game fills the board, and so
//! shows neither that a blocked game ends nor that free squares count for nobody.

use crate::reference::othello::Discs;
use crate::reference::{Board, Cell, Side};

/// How many positions are followed at each turn, and for how many turns.
const WIDTH: usize = 300;
const MOST_TURNS: usize = 20;

/// Both sides' squares, from `mover`'s on, until `winner` has every piece. Neither side passes.
pub fn line(start: &Board, mut mover: Side, winner: Side) -> Option<Vec<Cell>> {
    let mut lines = vec![(*start, Vec::new())];
    for _ in 0..MOST_TURNS {
        let mut longer = Vec::new();
        for (board, squares) in &lines {
            let extend = |square| {
                (
                    board.after(square, mover),
                    [squares, &[square][..]].concat(),
                )
            };
            longer.extend(board.moves(mover).map(extend));
        }
        longer.sort_by_cached_key(|(board, _)| board.count(winner.other()));
        longer.truncate(WIDTH);
        let (best, squares) = longer.first()?;
        if best.count(winner.other()) == 0 {
            return Some(squares.clone());
        }
        (lines, mover) = (longer, mover.other());
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::{Choices, find};

    #[test]
    fn either_side_is_wiped_out_from_each_start() {
        for size in [6, 8, 10] {
            let choices = Choices {
                size: Some(size),
                ..Choices::default()
            };
            let variant = (find("othello").unwrap().configure)(&choices).ok().unwrap();
            for start in variant.spec().sizes[0].1.starts() {
                for winner in Side::BOTH {
                    let sides = Side::BOTH.into_iter().cycle();
                    let turns = line(&start, Side::First, winner)
                        .unwrap()
                        .into_iter()
                        .zip(sides);
                    let end = turns.fold(start, |board, (square, side)| {
                        assert!(board.flips(square, side) > 0);
                        board.after(square, side)
                    });
                    assert_eq!(end.count(winner.other()), 0);
                    assert!(end.count(winner) < end.free().count());
                }
            }
        }
    }
}
