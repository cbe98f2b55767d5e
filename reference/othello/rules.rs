//! The rules of Othello, with no input or output.

use std::cmp::Ordering;

/// This year's variant of the game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    /// Squares along an edge: even, from 4 to [`Self::MAX_SIZE`].
    pub size: usize,
    pub black: char,
    pub orange: char,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            size: 8,
            black: 'B',
            orange: 'O',
        }
    }
}

impl Rules {
    /// Every index is one digit.
    pub const MAX_SIZE: usize = 10;

    pub fn letter(&self, colour: Colour) -> char {
        match colour {
            Colour::Black => self.black,
            Colour::Orange => self.orange,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    Black,
    Orange,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::Black, Self::Orange];

    pub fn other(self) -> Self {
        match self {
            Self::Black => Self::Orange,
            Self::Orange => Self::Black,
        }
    }
}

/// Row 0 is the top, and column 0 the left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    pub row: usize,
    pub column: usize,
}

/// Rows down and columns right.
pub type Direction = (isize, isize);

pub const DIRECTIONS: [Direction; 8] = [
    (-1, -1),
    (-1, 0),
    (-1, 1),
    (0, -1),
    (0, 1),
    (1, -1),
    (1, 0),
    (1, 1),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Board {
    size: usize,
    squares: [[Option<Colour>; Rules::MAX_SIZE]; Rules::MAX_SIZE],
}

impl Board {
    pub fn empty(size: usize) -> Self {
        Self {
            size,
            squares: [[None; Rules::MAX_SIZE]; Rules::MAX_SIZE],
        }
    }

    pub fn start(size: usize) -> Self {
        let mut board = Self::empty(size);
        let (low, high) = (size / 2 - 1, size / 2);
        board.squares[low][low] = Some(Colour::Black);
        board.squares[high][high] = Some(Colour::Black);
        board.squares[low][high] = Some(Colour::Orange);
        board.squares[high][low] = Some(Colour::Orange);
        board
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn get(&self, square: Square) -> Option<Colour> {
        self.squares[square.row][square.column]
    }

    pub fn set(&mut self, square: Square, piece: Option<Colour>) {
        self.squares[square.row][square.column] = piece;
    }

    /// Every square, in row order.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let size = self.size;
        (0..size).flat_map(move |row| (0..size).map(move |column| Square { row, column }))
    }

    pub fn free_squares(&self) -> impl Iterator<Item = Square> {
        self.squares().filter(|&square| self.get(square).is_none())
    }

    pub fn count(&self, colour: Colour) -> usize {
        let pieces = self.squares.as_flattened().iter();
        pieces.filter(|&&piece| piece == Some(colour)).count()
    }

    /// The side with more pieces.
    pub fn leader(&self) -> Option<Colour> {
        match self.count(Colour::Black).cmp(&self.count(Colour::Orange)) {
            Ordering::Greater => Some(Colour::Black),
            Ordering::Less => Some(Colour::Orange),
            Ordering::Equal => None,
        }
    }

    /// The squares from the one after `from` to the edge.
    pub fn ray(
        &self,
        from: Square,
        (down, right): Direction,
    ) -> impl Iterator<Item = Square> + use<> {
        let size = self.size;
        (1..).map_while(move |steps| {
            let row = from.row.checked_add_signed(down * steps)?;
            let column = from.column.checked_add_signed(right * steps)?;
            (row < size && column < size).then_some(Square { row, column })
        })
    }

    /// How many pieces a move by `colour` on `square` flips in one direction.
    pub fn run(&self, square: Square, colour: Colour, direction: Direction) -> usize {
        for (passed, next) in self.ray(square, direction).enumerate() {
            match self.get(next) {
                None => break,
                Some(piece) if piece == colour => return passed,
                Some(_) => {}
            }
        }
        0
    }

    /// How many pieces a move flips. None, if the square is taken.
    pub fn flips(&self, square: Square, colour: Colour) -> usize {
        if self.get(square).is_some() {
            return 0;
        }
        let runs = DIRECTIONS.map(|direction| self.run(square, colour, direction));
        runs.iter().sum()
    }

    /// The legal moves, in row order.
    pub fn moves(&self, colour: Colour) -> impl Iterator<Item = Square> {
        self.squares()
            .filter(move |&square| self.flips(square, colour) > 0)
    }

    pub fn can_move(&self, colour: Colour) -> bool {
        self.moves(colour).next().is_some()
    }

    /// Neither side can move.
    pub fn is_over(&self) -> bool {
        !Colour::BOTH.into_iter().any(|colour| self.can_move(colour))
    }

    /// The legal moves that flip the most, in row order.
    pub fn greedy_moves(&self, colour: Colour) -> Vec<Square> {
        let (mut most, mut best) = (1, Vec::new());
        for square in self.squares() {
            let flips = self.flips(square, colour);
            if flips > most {
                most = flips;
                best.clear();
            }
            if flips == most {
                best.push(square);
            }
        }
        best
    }

    /// The board after a move. A move that flips nothing changes nothing.
    pub fn after(&self, square: Square, colour: Colour) -> Self {
        let mut next = *self;
        if self.get(square).is_some() {
            return next;
        }
        for direction in DIRECTIONS {
            let run = self.run(square, colour, direction);
            for flipped in self.ray(square, direction).take(run) {
                next.set(flipped, Some(colour));
                next.set(square, Some(colour));
            }
        }
        next
    }
}
