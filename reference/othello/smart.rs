//! A computer that looks ahead: alpha-beta search on bitboards.
//!
//! It takes corners, keeps away from the squares that give them up, and tries to leave the other
//! side few moves. Near the end it plays the game out exactly.

use super::Discs;
use crate::reference::{Board, Cell, Side};

/// Moves looked ahead, its own included.
const DEPTH: u32 = 3;
/// With this many free squares or fewer, it searches to the end.
const ENDGAME: u32 = 7;

const CORNER: i32 = 100;
const DIAGONAL_TO_FREE_CORNER: i32 = -50;
const BESIDE_FREE_CORNER: i32 = -20;
const EDGE: i32 = 4;
const MOBILITY: i32 = 6;
/// For each piece of a final lead. It outweighs any position.
const LEAD: i32 = 10_000;
const UNBEATABLE: i32 = i32::MAX / 2;

/// A set of squares, one bit each in row order.
type Bits = u128;

/// The moves that look best, in row order.
pub fn best_moves(board: &Board, colour: Side) -> Vec<Cell> {
    let shape = Shape::new(board.rows());
    let pieces = |colour| shape.select(|square| board.get(square) == Some(colour));
    let (own, other) = (pieces(colour), pieces(colour.other()));
    let free = (shape.all & !(own | other)).count_ones();
    let depth = if free <= ENDGAME { free } else { DEPTH };
    let (mut top, mut best) = (-UNBEATABLE, Vec::new());
    for square in board.moves(colour) {
        let (own, other) = shape.play(own, other, shape.bit(square));
        // One below the best, so that an equal move gets its exact value and not just a bound.
        let value = -shape.search(other, own, depth - 1, -UNBEATABLE, 1 - top);
        if value > top {
            top = value;
            best.clear();
        }
        if value == top {
            best.push(square);
        }
    }
    best
}

/// What the search needs to know about a board of one size.
struct Shape {
    size: usize,
    all: Bits,
    edges: Bits,
    /// For each line: the bits from one square to the next, and the squares that a run may cover.
    lines: [(usize, Bits); 4],
    corners: [Corner; 4],
}

struct Corner {
    square: Bits,
    diagonal: Bits,
    beside: Bits,
}

impl Shape {
    fn new(size: usize) -> Self {
        let last = size - 1;
        let at = |row: usize, column: usize| -> Bits { 1 << (row * size + column) };
        let column = |column| (0..size).map(|row| at(row, column)).sum::<Bits>();
        let all = (1 << (size * size)) - 1;
        // A run that stays off the outer columns cannot wrap round to the next row.
        let inner = all & !(column(0) | column(last));
        let top_row = (1 << size) - 1;
        let inwards = |index| if index == 0 { 1 } else { index - 1 };
        let corner = |(row, column)| Corner {
            square: at(row, column),
            diagonal: at(inwards(row), inwards(column)),
            beside: at(row, inwards(column)) | at(inwards(row), column),
        };
        Self {
            size,
            all,
            edges: (all & !inner) | top_row | (top_row << (last * size)),
            lines: [
                (1, inner),
                (size - 1, inner),
                (size, all),
                (size + 1, inner),
            ],
            corners: [(0, 0), (0, last), (last, 0), (last, last)].map(corner),
        }
    }

    fn bit(&self, square: Cell) -> Bits {
        1 << (square.row * self.size + square.column)
    }

    fn select(&self, wanted: impl Fn(Cell) -> bool) -> Bits {
        let squares = Board::new(self.size, self.size).cells();
        squares
            .filter(|&square| wanted(square))
            .map(|square| self.bit(square))
            .sum()
    }

    fn moves(&self, own: Bits, other: Bits) -> Bits {
        let mut reached = 0;
        for &(step, span) in &self.lines {
            let passable = other & span;
            let (mut ahead, mut behind) = ((own << step) & passable, (own >> step) & passable);
            while ahead | behind != 0 {
                (ahead, behind) = (ahead << step, behind >> step);
                reached |= ahead | behind;
                (ahead, behind) = (ahead & passable, behind & passable);
            }
        }
        reached & self.all & !(own | other)
    }

    /// Both sides' pieces after a legal move by `own`.
    fn play(&self, own: Bits, other: Bits, square: Bits) -> (Bits, Bits) {
        let mut flipped = 0;
        for &(step, span) in &self.lines {
            let run = |next: &dyn Fn(Bits) -> Bits| {
                let (mut run, mut at) = (0, next(square));
                while at & other & span != 0 {
                    (run, at) = (run | at, next(at));
                }
                if at & own == 0 { 0 } else { run }
            };
            flipped |= run(&|bits| bits << step) | run(&|bits| bits >> step);
        }
        (own | flipped | square, other & !flipped)
    }

    /// The position's value for `own`, who is to move. It is exact only between `floor` and `ceiling`.
    fn search(&self, own: Bits, other: Bits, depth: u32, mut floor: i32, ceiling: i32) -> i32 {
        let mut moves = self.moves(own, other);
        if moves == 0 && self.moves(other, own) == 0 {
            return LEAD * (count(own) - count(other));
        } else if moves == 0 {
            return -self.search(other, own, depth, -ceiling, -floor);
        } else if depth == 0 {
            let mobility = count(moves) - count(self.moves(other, own));
            return MOBILITY * mobility + self.placing(own, other);
        }
        while moves != 0 && floor < ceiling {
            let square = 1 << moves.trailing_zeros();
            moves ^= square;
            let (own, other) = self.play(own, other, square);
            floor = floor.max(-self.search(other, own, depth - 1, -ceiling, -floor));
        }
        floor
    }

    /// How much better `own`'s pieces stand than `other`'s.
    fn placing(&self, own: Bits, other: Bits) -> i32 {
        let lead = |squares: Bits| count(own & squares) - count(other & squares);
        let mut value = EDGE * lead(self.edges);
        for corner in &self.corners {
            value += match lead(corner.square) {
                0 => {
                    DIAGONAL_TO_FREE_CORNER * lead(corner.diagonal)
                        + BESIDE_FREE_CORNER * lead(corner.beside)
                }
                taken => CORNER * taken,
            };
        }
        value
    }
}

fn count(squares: Bits) -> i32 {
    squares.count_ones() as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::othello::{Computer, Game, Player, Rules};
    use crate::reference::random::seeded;

    #[test]
    fn bitboards_agree_with_the_rules_at_every_size() {
        let mut random = seeded(1);
        for size in [4, 6, 8, 10].repeat(3) {
            let (shape, mut board, mut colour) = (
                Shape::new(size),
                Rules {
                    size,
                    ..Rules::default()
                }
                .start(),
                Side::First,
            );
            let bits =
                |board: Board, colour| shape.select(|square| board.get(square) == Some(colour));
            while !board.is_over() {
                let (own, other) = (bits(board, colour), bits(board, colour.other()));
                let moves: Vec<_> = board.moves(colour).collect();
                assert_eq!(
                    shape.moves(own, other),
                    shape.select(|square| moves.contains(&square))
                );
                if !moves.is_empty() {
                    let square = moves[random() % moves.len()];
                    board = board.after(square, colour);
                    let after = (bits(board, colour), bits(board, colour.other()));
                    assert_eq!(shape.play(own, other, shape.bit(square)), after);
                }
                colour = colour.other();
            }
        }
    }

    #[test]
    fn the_four_openings_are_equals() {
        assert_eq!(best_moves(&Rules::default().start(), Side::First).len(), 4);
    }

    #[test]
    fn it_wins_at_least_95_of_100_games_against_greedy_play() {
        let rules = Rules::default();
        let wins = |&seed: &u64| {
            let (random, smart) = (&mut seeded(seed), Side::BOTH[seed as usize % 2]);
            let players = Side::BOTH.map(|colour| Player {
                human: None,
                colour,
            });
            let mut game = Game::new(&rules, players, random);
            while !game.board.is_over() {
                let is_smart = game.mover().colour == smart;
                game.computer = if is_smart {
                    Computer::Smart
                } else {
                    Computer::Greedy
                };
                game.take_turn(game.computer_move(random));
            }
            game.board.result() == crate::reference::Outcome::Win(smart)
        };
        let won = (0..100).filter(wins).count();
        assert!(won >= 95, "{won}");
    }
}
