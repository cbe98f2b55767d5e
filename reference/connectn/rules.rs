//! The rules of Connect N, with no input or output.

/// This year's variant of the game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rules {
    /// The line lengths that a player may ask for, in rising order.
    pub n: Vec<usize>,
    /// How many more rows than N the board has.
    pub extra_rows: usize,
    /// How many more columns than N the board has.
    pub extra_columns: usize,
    pub human: char,
    pub computer: char,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            n: vec![3, 4, 5],
            extra_rows: 2,
            extra_columns: 3,
            human: 'p',
            computer: 'c',
        }
    }
}

impl Rules {
    /// The most rows or columns that a board may have.
    pub const MAX_SIDE: usize = 12;

    pub fn board(&self, n: usize) -> Board {
        Board::new(n, n + self.extra_rows, n + self.extra_columns)
    }

    pub fn letter(&self, side: Side) -> char {
        match side {
            Side::Human => self.human,
            Side::Computer => self.computer,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    Human,
    Computer,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Human, Self::Computer];

    pub fn other(self) -> Self {
        match self {
            Self::Human => Self::Computer,
            Self::Computer => Self::Human,
        }
    }
}

/// Row 0 is the bottom, and column 0 the left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
}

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

    /// Rows up and columns right.
    pub fn step(self) -> (isize, isize) {
        match self {
            Self::Row => (0, 1),
            Self::Column => (1, 0),
            Self::RightDiagonal => (1, 1),
            Self::LeftDiagonal => (1, -1),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    Win(Side),
    Tie,
}

impl Outcome {
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Win(side) => Some(side),
            Self::Tie => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Board {
    n: usize,
    rows: usize,
    columns: usize,
    cells: Vec<Option<Side>>,
}

impl Board {
    pub fn new(n: usize, rows: usize, columns: usize) -> Self {
        Self {
            n,
            rows,
            columns,
            cells: vec![None; rows * columns],
        }
    }

    pub fn n(&self) -> usize {
        self.n
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn get(&self, cell: Cell) -> Option<Side> {
        self.cells[cell.row * self.columns + cell.column]
    }

    pub fn set(&mut self, cell: Cell, piece: Option<Side>) {
        self.cells[cell.row * self.columns + cell.column] = piece;
    }

    /// Every cell, the bottom row first.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    pub fn pieces(&self) -> usize {
        self.cells.iter().flatten().count()
    }

    pub fn is_full(&self) -> bool {
        self.cells.iter().all(Option::is_some)
    }

    /// Where a piece dropped into `column` comes to rest. `None` if it is full or not there.
    pub fn landing(&self, column: usize) -> Option<Cell> {
        let rows = if column < self.columns { self.rows } else { 0 };
        (0..rows)
            .map(|row| Cell { row, column })
            .find(|&cell| self.get(cell).is_none())
    }

    pub fn open_columns(&self) -> Vec<usize> {
        (0..self.columns)
            .filter(|&column| self.landing(column).is_some())
            .collect()
    }

    pub fn drop_piece(&mut self, column: usize, side: Side) -> Option<Cell> {
        let cell = self.landing(column)?;
        self.set(cell, Some(side));
        Some(cell)
    }

    /// The cell that lies `steps` along `direction`, if it is on the board.
    pub fn along(&self, cell: Cell, direction: Direction, steps: isize) -> Option<Cell> {
        let (up, right) = direction.step();
        let row = cell.row.checked_add_signed(up * steps)?;
        let column = cell.column.checked_add_signed(right * steps)?;
        (row < self.rows && column < self.columns).then_some(Cell { row, column })
    }

    /// How many of `side`'s pieces adjoin `cell` in an unbroken run: behind it, and ahead of it.
    pub fn neighbours(&self, cell: Cell, side: Side, direction: Direction) -> (usize, usize) {
        let reach = |sign: isize| {
            let (mut end, mut length) = (cell, 0);
            while let Some(next) = self.along(end, direction, sign)
                && self.get(next) == Some(side)
            {
                (end, length) = (next, length + 1);
            }
            length
        };
        (reach(-1), reach(1))
    }

    /// The directions in which a piece of `side` on `cell` stands in a winning line.
    pub fn lines_through(&self, cell: Cell, side: Side) -> impl Iterator<Item = Direction> {
        Direction::ALL.into_iter().filter(move |&direction| {
            let (behind, ahead) = self.neighbours(cell, side, direction);
            behind + 1 + ahead >= self.n
        })
    }

    /// How the game stands after a move to `cell`. A win comes before a tie.
    pub fn outcome_after(&self, cell: Cell) -> Option<Outcome> {
        let side = self.get(cell)?;
        if self.lines_through(cell, side).next().is_some() {
            Some(Outcome::Win(side))
        } else {
            self.is_full().then_some(Outcome::Tie)
        }
    }

    /// Every run of `length` cells in `direction`.
    pub fn lines(&self, direction: Direction, length: usize) -> Vec<Vec<Cell>> {
        let line_from = |start| {
            (0..length as isize)
                .map(|steps| self.along(start, direction, steps))
                .collect()
        };
        self.cells().filter_map(line_from).collect()
    }
}
