//! Parts the boards of one reply into turns, however often the program draws them.

use crate::reference::othello::{Board, Colour, DIRECTIONS, Square};

/// The most moves between two boards that are put in order.
const MAX_MERGED: usize = 4;

/// One change to the board.
#[derive(Debug, Clone, Copy)]
pub struct Change {
    pub after: Board,
    /// The piece that was added. `None` if pieces changed without one.
    pub placed: Option<(Square, Colour)>,
    /// No board was drawn between this move and the next, and the two together came out wrong.
    pub is_blurred: bool,
}

/// `typed` is the human's square, and the colour that should be theirs.
pub fn changes(before: Board, boards: &[Board], typed: Option<(Square, Colour)>) -> Vec<Change> {
    let (mut changes, mut board, mut rest) = (Vec::new(), before, settled(before, boards));
    while let Some(first) = rest.first().copied() {
        let alike = rest
            .iter()
            .take_while(|other| {
                filled(&first, other).is_empty() && filled(other, &first).is_empty()
            })
            .count();
        let squares = filled(&board, &first);
        let mut used = alike;
        match squares[..] {
            [] => changes.extend((rest[alike - 1] != board).then_some(Change {
                after: rest[alike - 1],
                placed: None,
                is_blurred: false,
            })),
            [square] => {
                let colour = first.get(square).unwrap_or(Colour::Black);
                // The piece may be drawn before its flips. What follows the right board is another turn's doing.
                let right = board.after(square, colour);
                used = rest[..alike]
                    .iter()
                    .position(|shown| *shown == right)
                    .map_or(alike, |at| at + 1);
                changes.push(Change {
                    after: rest[used - 1],
                    placed: Some((square, colour)),
                    is_blurred: false,
                });
            }
            _ => changes.extend(merged(
                board,
                rest[alike - 1],
                &squares,
                typed.filter(|_| changes.is_empty()),
            )),
        }
        board = rest[used - 1];
        rest.drain(..used);
    }
    changes
}

/// Without the boards that show a piece for a moment, before it is taken back as a forfeit.
fn settled(before: Board, boards: &[Board]) -> Vec<Board> {
    let mut kept: Vec<Board> = Vec::new();
    for board in boards.iter().rev() {
        let is_taken_back = |later: &Board| {
            filled(later, board)
                .iter()
                .any(|&square| before.get(square).is_none())
        };
        if !kept.last().is_some_and(is_taken_back) {
            kept.push(*board);
        }
    }
    kept.reverse();
    kept
}

/// The squares that are free in `board` and taken in `later`.
fn filled(board: &Board, later: &Board) -> Vec<Square> {
    board
        .free_squares()
        .filter(|&square| later.get(square).is_some())
        .collect()
}

fn merged(
    before: Board,
    after: Board,
    squares: &[Square],
    typed: Option<(Square, Colour)>,
) -> Vec<Change> {
    let typed = typed.filter(|(square, _)| squares.contains(square));
    let expected = typed.map_or(Colour::Black, |(_, colour)| colour);
    let exact = (squares.len() <= MAX_MERGED)
        .then(|| in_order(before, after, squares, typed, expected))
        .flatten();
    if let Some(changes) = exact {
        return changes;
    }
    let (&[one, two], Some((square, colour))) = (squares, typed) else {
        return vec![Change {
            after,
            placed: None,
            is_blurred: true,
        }];
    };
    // What the reply cannot have touched is the human's doing.
    let reply = if one == square { two } else { one };
    let mut between = before.after(square, colour);
    between.set(square, Some(colour));
    let reach: Vec<Square> = DIRECTIONS
        .into_iter()
        .flat_map(|direction| before.ray(reply, direction))
        .chain([reply])
        .collect();
    let human_reach = DIRECTIONS
        .into_iter()
        .flat_map(|direction| before.ray(square, direction));
    for other in human_reach.filter(|other| !reach.contains(other)) {
        between.set(other, after.get(other));
    }
    let is_right =
        |before: &Board, square, colour, after: &Board| before.after(square, colour) == *after;
    vec![
        Change {
            after: between,
            placed: Some((square, colour)),
            is_blurred: false,
        },
        Change {
            after,
            placed: Some((reply, after.get(reply).unwrap_or(colour.other()))),
            is_blurred: !is_right(&between, reply, colour.other(), &after),
        },
    ]
}

/// Legal moves on `squares` that lead to `after`, the colours alternating where they can.
fn in_order(
    before: Board,
    after: Board,
    squares: &[Square],
    first: Option<(Square, Colour)>,
    expected: Colour,
) -> Option<Vec<Change>> {
    if squares.is_empty() {
        return (before == after).then(Vec::new);
    }
    let moves = [expected, expected.other()]
        .into_iter()
        .flat_map(|colour| squares.iter().map(move |&square| (square, colour)));
    moves
        .filter(|&(square, colour)| {
            first.is_none_or(|first| first == (square, colour)) && before.flips(square, colour) > 0
        })
        .find_map(|(square, colour)| {
            let next = before.after(square, colour);
            let left: Vec<Square> = squares
                .iter()
                .copied()
                .filter(|&other| other != square)
                .collect();
            let later = in_order(next, after, &left, None, colour.other())?;
            Some(
                [
                    vec![Change {
                        after: next,
                        placed: Some((square, colour)),
                        is_blurred: false,
                    }],
                    later,
                ]
                .concat(),
            )
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    const HUMAN: (Square, Colour) = (Square { row: 2, column: 4 }, Colour::Black);
    const COMPUTER: (Square, Colour) = (Square { row: 2, column: 3 }, Colour::Orange);

    fn moves(boards: &[Board]) -> Vec<Option<(Square, Colour)>> {
        changes(Board::start(8), boards, Some(HUMAN))
            .iter()
            .map(|change| change.placed)
            .collect()
    }

    #[test]
    fn a_round_reads_the_same_however_it_is_drawn() {
        let first = Board::start(8).after(HUMAN.0, HUMAN.1);
        let second = first.after(COMPUTER.0, COMPUTER.1);
        let mut unflipped = Board::start(8);
        unflipped.set(HUMAN.0, Some(HUMAN.1));
        for boards in [
            vec![first, second],
            vec![second],
            vec![Board::start(8), unflipped, first, first, second],
        ] {
            assert_eq!(moves(&boards), [Some(HUMAN), Some(COMPUTER)]);
        }
    }

    #[test]
    fn a_piece_that_is_shown_and_taken_back_is_no_move() {
        let mut shown = Board::start(8);
        shown.set(Square { row: 0, column: 0 }, Some(Colour::Black));
        assert_eq!(moves(&[shown, Board::start(8)]), []);
    }
}
