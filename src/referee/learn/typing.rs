//! How a move is typed.

use arrayvec::ArrayString;

use crate::referee::talk::offers;
use crate::reference::{Board, Cell};
use crate::words;

/// The numbers of a move as they are typed. A move of one number has only the first.
pub type Numbers = (i32, i32);
type Word = ArrayString<12>;

/// Names for a small board's cells that programs take without listing them.
const USUAL_NAMES: [[&str; 9]; 3] = [
    ["TL", "TM", "TR", "ML", "MM", "MR", "BL", "BM", "BR"],
    ["tL", "tM", "tR", "mL", "mM", "mR", "bL", "bM", "bR"],
    [
        "top-L", "top-M", "top-R", "mid-L", "mid-M", "mid-R", "low-L", "low-M", "low-R",
    ],
];

/// The initials of a small board's three rows, and then of its columns.
const INITIALS: [&str; 9] = ["T", "M", "B", "L", "M", "R", "", "", ""];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Parts {
    Column,
    /// The cells are numbered, row after row.
    Index,
    /// A row and a column, with this between them, or each on a line of its own.
    Pair(Option<Word>),
}

/// How numbers are spelt.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Form {
    pub parts: Parts,
    /// Which numbers are letters, and the letter that stands for 1.
    pub letter: Option<([bool; 2], u8)>,
    /// What is typed in the place of each number from 1. A pair has three for each of its parts.
    names: Option<[Word; 9]>,
    /// What comes before the move, such as a command or a bracket, and after it.
    frame: [Word; 2],
}

impl Form {
    pub const fn of(parts: Parts) -> Self {
        Self {
            parts,
            letter: None,
            names: None,
            frame: [Word::new_const(); 2],
        }
    }

    /// The likeliest first. Letters and words are typed only if the program has `said` them, since most
    /// programs loop on one.
    pub fn candidates(by_column: bool, is_small: bool, said: &str) -> Vec<Self> {
        let word = |text: &str| Word::from(text).ok();
        let (framed, bare): (Vec<_>, Vec<_>) =
            offers::patterns(said).partition(|[before, ..]| !before.is_empty());
        let joints = [" ", ",", "", ", "]
            .into_iter()
            .chain(bare.iter().map(|[_, joint, _]| *joint));
        let pairs = Vec::from_iter([None].into_iter().chain(joints.map(word)).map(Parts::Pair));
        let parts = match (by_column, is_small) {
            (true, _) => vec![Parts::Column],
            (_, true) => [&[Parts::Index][..], &pairs].concat(),
            _ => pairs,
        };
        let mut forms: Vec<Self> = parts.iter().copied().map(Self::of).collect();
        let unlettered = forms.len();
        for first in offers::letter_cases(said) {
            for &parts in &parts {
                let places = [[true, false], [false, true], [true, true]];
                let ways = if matches!(parts, Parts::Pair(_)) {
                    3
                } else {
                    1
                };
                forms.extend(places[..ways].iter().map(|&at| Self {
                    letter: Some((at, first)),
                    ..Self::of(parts)
                }));
            }
        }
        forms[unlettered..].sort_by_key(|form| !form.is_like_a1());
        let plain = forms.clone();
        let named = offers::names(said).into_iter().chain(USUAL_NAMES);
        let named = named.map(|names| names.map(str::to_owned));
        let small = USUAL_NAMES[1..]
            .iter()
            .map(|names| names.map(str::to_lowercase));
        for names in named.chain(small).filter(|_| is_small) {
            let names = Some(names.map(|name| word(&name).unwrap_or_default()));
            forms.push(Self {
                names,
                ..Self::of(Parts::Index)
            });
        }
        let offered = offers::letters(said);
        if is_small
            && INITIALS[..3]
                .iter()
                .all(|it| offered.iter().any(|own| own == it))
        {
            forms.extend([None, word(" ")].map(|joint| Self {
                names: Some(INITIALS.map(|name| word(name).unwrap_or_default())),
                ..Self::of(Parts::Pair(joint))
            }));
        }
        for command in offers::commands(said) {
            forms.extend(plain.iter().filter_map(|form| form.after(command)));
        }
        for [before, joint, after] in framed.into_iter().filter(|_| !by_column) {
            // A prompt's "(r, c)" may have a blank that the program does not take.
            forms.extend([joint, joint.trim()].map(|joint| Self {
                frame: [before, after].map(|text| word(text).unwrap_or_default()),
                ..Self::of(Parts::Pair(word(joint)))
            }));
        }
        forms
    }

    /// This form behind a word, if it is typed on one line.
    pub fn after(self, command: &str) -> Option<Self> {
        let frame = [Word::from(&format!("{command} ")).ok()?, Word::new()];
        (self.parts != Parts::Pair(None)).then_some(Self { frame, ..self })
    }

    /// The form of a `square` that has a key.
    pub fn of_listed(square: &str) -> Self {
        let mut indices = square.split(' ');
        let at = [(); 2].map(|()| indices.next().is_some_and(|it| !words::is_number(it)));
        let first = if square.contains(char::is_uppercase) {
            b'A'
        } else {
            b'a'
        };
        Self {
            letter: at.contains(&true).then_some((at, first)),
            ..Self::of(Parts::Pair(Word::from(" ").ok()))
        }
    }

    /// Two numbers, with a blank or a line's end between them.
    pub fn is_plain_pair(self) -> bool {
        [None, Word::from(" ").ok()]
            .map(|it| Self::of(Parts::Pair(it)))
            .contains(&self)
    }

    /// A letter and a digit, in either order.
    pub fn is_like_a1(self) -> bool {
        self.parts == Parts::Pair(Some(Word::new()))
            && self.letter.is_some_and(|(at, _)| at[0] != at[1])
    }

    pub fn spell(self, place: usize, number: i32) -> String {
        let name = || {
            let names = self.names?;
            let names = match self.parts {
                Parts::Pair(_) => &names[3 * place..3 * place + 3],
                _ => &names[..],
            };
            Some(names.get(usize::try_from(number - 1).ok()?)?.to_string())
        };
        match self.letter {
            Some((at, first)) if at[place] => {
                char::from((i32::from(first) + number - 1).clamp(33, 126) as u8).to_string()
            }
            _ => name().unwrap_or_else(|| number.to_string()),
        }
    }

    pub fn lines(self, (one, two): Numbers) -> Vec<String> {
        let [one, two] = [self.spell(0, one), self.spell(1, two)];
        let [before, after] = self.frame;
        match self.parts {
            Parts::Column | Parts::Index => vec![format!("{before}{one}{after}")],
            Parts::Pair(None) => vec![one, two],
            Parts::Pair(Some(joint)) => vec![format!("{before}{one}{joint}{two}{after}")],
        }
    }

    /// Every way that this form's numbers may name cells, the likeliest first.
    pub fn typings(self) -> Vec<Typing> {
        let firsts: &[(i32, i32)] = match self.parts {
            Parts::Pair(_) => &[(0, 0), (1, 1), (0, 1), (1, 0)],
            _ => &[(1, 1), (0, 0)],
        };
        let with = |is_swapped| {
            firsts.iter().map(move |&first| Typing {
                form: self,
                first,
                is_swapped,
            })
        };
        with(false).chain(with(true)).collect()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Typing {
    pub form: Form,
    /// The numbers of the first row and of the first column.
    pub first: (i32, i32),
    /// The column comes before the row or, where pieces fall, columns count from the right.
    pub is_swapped: bool,
}

impl Typing {
    /// What is typed for a row and a column from 0, which may be off the board.
    pub fn numbers(self, board: &Board, row: i32, column: i32) -> Numbers {
        let (rows, columns) = (board.rows() as i32, board.columns() as i32);
        match (self.form.parts, self.is_swapped) {
            (Parts::Column, false) => (column + self.first.1, 0),
            (Parts::Column, true) => (columns - 1 - column + self.first.1, 0),
            (Parts::Index, false) => (row * columns + column + self.first.0, 0),
            (Parts::Index, true) => (column * rows + row + self.first.0, 0),
            (Parts::Pair(_), false) => (row + self.first.0, column + self.first.1),
            (Parts::Pair(_), true) => (column + self.first.1, row + self.first.0),
        }
    }

    pub fn lines(self, board: &Board, row: i32, column: i32) -> Vec<String> {
        self.form.lines(self.numbers(board, row, column))
    }

    pub fn lines_for(self, board: &Board, cell: Cell) -> Vec<String> {
        self.lines(board, cell.row as i32, cell.column as i32)
    }

    /// The free cell that `numbers` would put a piece on.
    pub fn target(self, board: &Board, numbers: Numbers) -> Option<Cell> {
        let is_named =
            |cell: &Cell| self.numbers(board, cell.row as i32, cell.column as i32) == numbers;
        match self.form.parts {
            Parts::Column => (0..board.columns())
                .filter_map(|column| board.landing(column))
                .find(is_named),
            _ => board.free().find(is_named),
        }
    }

    pub fn is_by_column(self) -> bool {
        self.form.parts == Parts::Column
    }

    /// Whether a row and a column are typed on lines of their own.
    pub fn has_two_lines(self) -> bool {
        self.form.parts == Parts::Pair(None)
    }

    pub fn row_label(self, row: i32) -> String {
        self.form
            .spell(usize::from(self.is_swapped), row + self.first.0)
    }

    pub fn column_label(self, board: &Board, column: i32) -> String {
        match self.form.parts {
            Parts::Pair(_) => self
                .form
                .spell(usize::from(!self.is_swapped), column + self.first.1),
            _ => self.form.spell(0, self.numbers(board, 0, column).0),
        }
    }

    /// A cell, in the program's own numbering.
    pub fn name(self, board: &Board, cell: Cell) -> String {
        let column = self.column_label(board, cell.column as i32);
        match self.form.parts {
            Parts::Column => format!("column {column}"),
            Parts::Index => {
                let (number, _) = self.numbers(board, cell.row as i32, cell.column as i32);
                format!("cell {}", self.form.spell(0, number))
            }
            Parts::Pair(_) => format!("row {}, column {column}", self.row_label(cell.row as i32)),
        }
    }
}
