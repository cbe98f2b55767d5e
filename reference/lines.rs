//! The rules of the games that N pieces in a line win: Connect N and tic-tac-toe.

use super::{Board, Cell, Console, Outcome, Side, Step, Stop, random::Random};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Direction {
    Row,
    Column,
    /// Rising to the right: `/`.
    RightDiagonal,
    /// Rising to the left: `\`.
    LeftDiagonal,
}

impl Direction {
    pub const ALL: [Self; 4] = [
        Self::Row,
        Self::Column,
        Self::RightDiagonal,
        Self::LeftDiagonal,
    ];

    /// To the right, or else upwards.
    pub fn step(self) -> Step {
        [(0, 1), (-1, 0), (-1, 1), (-1, -1)][self as usize]
    }

    /// Every run of `length` cells.
    pub fn lines(self, board: &Board, length: usize) -> Vec<Vec<Cell>> {
        let from = |start| {
            (0..length as isize)
                .map(|times| board.along(start, self.step(), times))
                .collect()
        };
        board.cells().filter_map(from).collect()
    }

    /// How many of `side`'s pieces adjoin `cell` in an unbroken run: behind it, and ahead of it.
    pub fn reach(self, board: &Board, cell: Cell, side: Side) -> (usize, usize) {
        let (down, right) = self.step();
        let reach = |step| {
            board
                .ray(cell, step)
                .take_while(|&next| board.get(next) == Some(side))
                .count()
        };
        (reach((-down, -right)), reach((down, right)))
    }

    /// The length of the run that a piece of `side` on `cell` stands in.
    pub fn run(self, board: &Board, cell: Cell, side: Side) -> usize {
        let (behind, ahead) = self.reach(board, cell, side);
        behind + 1 + ahead
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Lines {
    pub n: usize,
    /// A piece falls to the lowest free cell of its column.
    pub falls: bool,
}

impl Lines {
    pub fn moves(self, board: &Board) -> Vec<Cell> {
        match self.falls {
            true => (0..board.columns())
                .filter_map(|column| board.landing(column))
                .collect(),
            false => board.free().collect(),
        }
    }

    /// The directions in which a piece of `side` on `cell` stands in a winning line.
    pub fn through(self, board: &Board, cell: Cell, side: Side) -> impl Iterator<Item = Direction> {
        Direction::ALL
            .into_iter()
            .filter(move |direction| direction.run(board, cell, side) >= self.n)
    }

    pub fn wins(self, board: &Board, cell: Cell, side: Side) -> bool {
        self.through(board, cell, side).next().is_some()
    }

    /// How the game stands after a move to `cell`. A win comes before a tie.
    pub fn outcome_after(self, board: &Board, cell: Cell) -> Option<Outcome> {
        let side = board.get(cell)?;
        match self.wins(board, cell, side) {
            true => Some(Outcome::Win(side)),
            false => board.is_full().then_some(Outcome::Tie),
        }
    }
}

/// Who plays, and who starts. A lone human has the first side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Players {
    /// 1 or 2. Asked for if `None`.
    pub humans: Option<usize>,
    pub is_start_random: bool,
}

impl Players {
    /// The number of humans, and the side that starts.
    pub fn settle(self, console: &mut Console, random: Random) -> Result<(usize, Side), Stop> {
        let humans = match self.humans {
            Some(humans) => humans,
            None => console.choice(
                "How many human players (1 or 2)? ",
                "Invalid number: it must be 1 or 2.",
                |humans| (1..=2).contains(&humans),
            )?,
        };
        Ok((
            humans,
            Side::BOTH[if self.is_start_random {
                random() % 2
            } else {
                0
            }],
        ))
    }
}
