//! How a simulated program looks and speaks.

use super::Manner;
use super::looks::Look;
use crate::reference::othello::Discs;
use crate::reference::{Board, Cell, Side};

/// `{}` stands for a side's piece.
const PROMPTS: [&str; 3] = ["Player {}, your move: ", "{} to play> ", "Where to, {}?\n"];
const WINS: [&str; 3] = [
    "{} wins!",
    "The winner is {}.",
    "Player {} has won the game",
];
const TIES: [&str; 3] = ["It's a tie!", "The game is a draw.", "Nobody wins."];

/// How a cell is typed. Where pieces fall, it is always the column alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Typing {
    Index,
    OneLine,
    TwoLines,
}

pub const NAMES: [&str; 2] = ["Ann", "Bob"];
pub const CELL_NAMES: [&str; 9] = ["TL", "TM", "TR", "ML", "MM", "MR", "BL", "BM", "BR"];

#[derive(Debug)]
pub struct Style {
    pub manner: Manner,
    pub humans: usize,
    pub typing: Typing,
    /// The number of the first row, column or cell.
    pub origin: usize,
    pub prompt: &'static str,
    pub win: &'static str,
    pub tie: &'static str,
    pieces: [char; 2],
    empty: char,
    separator: &'static str,
    has_labels: bool,
}

pub fn pick<T: Copy>(dice: &mut u64, choices: &[T]) -> T {
    let mixed = (*dice ^ (*dice >> 29)).wrapping_mul(6_364_136_223_846_793_005);
    *dice = mixed.wrapping_add(1_442_695_040_888_963_407);
    choices[(*dice >> 33) as usize % choices.len()]
}

impl Style {
    /// Even seeds have a computer, and odd ones a second human. Only a small board has numbered cells.
    pub fn new(seed: u64, board: &Board, manner: Manner) -> Self {
        let mut state = seed;
        let dice = &mut state;
        let typings = [Typing::OneLine, Typing::TwoLines, Typing::Index];
        let typing = pick(dice, &typings[..if board.area() < 10 { 3 } else { 2 }]);
        Self {
            manner,
            humans: match manner {
                Manner::Speaks(speech) => speech.humans,
                _ => 1 + (seed % 2) as usize,
            },
            typing: match manner {
                Manner::CommandWord
                | Manner::UnshownCommand
                | Manner::Brackets
                | Manner::UnshownBrackets
                | Manner::LabelledNumbers
                | Manner::TypesLandingCell
                | Manner::TypesLandingCellOnceARound
                | Manner::ZeroQuits
                | Manner::RowsFromTheBottom
                | Manner::KeysOnTheBoard
                | Manner::UnnumberedList
                | Manner::ListedMoves => Typing::OneLine,
                Manner::RowAndColumnInitials | Manner::PassOfTwoLines | Manner::PausesAtAPass => {
                    Typing::TwoLines
                }
                Manner::NamedCells
                | Manner::NumberedCells
                | Manner::NumberedFromZero
                | Manner::UnevenNumberedColumns
                | Manner::TwoMovesABoard
                | Manner::NoFirstBoard => Typing::Index,
                _ => typing,
            },
            origin: match (manner, pick(dice, &[0, 1])) {
                (Manner::NumberedFromZero, _) => 0,
                (Manner::UnevenNumberedColumns | Manner::ZeroQuits, _) => 1,
                (_, origin) => origin,
            },
            prompt: pick(dice, &PROMPTS),
            win: pick(dice, &WINS),
            tie: pick(dice, &TIES),
            pieces: match (
                manner,
                pick(dice, &[['X', 'O'], ['B', 'W'], ['R', 'Y'], ['@', '$']]),
            ) {
                (
                    Manner::NoughtsAndCrosses
                    | Manner::ChoosesMarks
                    | Manner::TakesAnyMark
                    | Manner::KeepsScore
                    | Manner::ThirdPieceForTheComputer
                    | Manner::AnyLetterForTheComputer
                    | Manner::KeysOnTheBoard
                    | Manner::SpeaksPortuguese
                    | Manner::LetteredCells,
                    _,
                ) => ['X', 'O'],
                (Manner::NumberedFromZero, _) if seed == 3 => ['X', '0'],
                (Manner::NumberedDiscs | Manner::WideHints | Manner::FullWidthBlanks, _) => {
                    ['●', '◯']
                }
                (Manner::UnevenNumberedColumns, _) => ['0', '+'],
                (Manner::BracketCells, _) => ['1', '0'],
                (Manner::KeyLikeAPiece, _) => ['B', 'W'],
                (Manner::Speaks(speech), _) => speech.pieces,
                (_, pieces) => pieces,
            },
            empty: pick(dice, &['.', '_', '-', '*']),
            separator: pick(dice, &[" ", " | ", "\t", "  "]),
            has_labels: pick(dice, &[true, false]),
        }
    }

    pub fn draws_once_a_round(&self) -> bool {
        [Manner::DrawsOnceARound, Manner::TypesLandingCellOnceARound].contains(&self.manner)
    }

    pub fn piece(&self, side: Side) -> String {
        match self.manner {
            Manner::TallColouredCells => format!("\x1b[4{}m \x1b[0m", 1 + side as u8),
            Manner::ColouredDiscs | Manner::ColoursInWords => {
                format!("\x1b[3{}m●\x1b[0m", 1 + side as u8)
            }
            Manner::Looks(seed) => Look::new(seed).unwrap().pieces[side as usize].to_owned(),
            Manner::SignedNumbers => ["1", "-1"][side as usize].to_owned(),
            _ => self.pieces[side as usize].to_string(),
        }
    }

    pub fn about(&self, words: &str, side: Side) -> String {
        let name = match (self.manner, words == self.win) {
            (Manner::Speaks(speech), false) if words == self.prompt => {
                return speech.prompt[side as usize].clone();
            }
            (Manner::TwoLanguages, true) => {
                return format!("Spieler {} hat gewonnen", side as u8 + 1);
            }
            (Manner::TwoLanguages, false) => {
                return format!("Player {}, your move: ", side as u8 + 1);
            }
            (Manner::KeepsScore, true) => {
                return format!(
                    "Game over\nScore: X - {}, O - {}",
                    1 - side as u8,
                    side as u8
                );
            }
            (Manner::SpeaksPortuguese, true) => {
                return format!("O vencedor foi o jogaor '{}'", self.piece(side));
            }
            (Manner::KeyLikeAPiece, false) if words == self.prompt => {
                return "Enter numbers, or go back with 'b': ".to_owned();
            }
            (Manner::NamedComputer, true) => {
                return format!("Congratulations {}, you have won!", NAMES[side as usize]);
            }
            (Manner::TakesAnyMark, true) => format!("Player {}", side as u8 + 1),
            (Manner::CheersTheWinner, true) => return format!("Bravo {} !", self.piece(side)),
            (Manner::IntroducesThePlayers, true) => format!("Player {}", 2 - side as u8),
            (Manner::GluedNumbers, true) => return format!("P{}wins", side as u8 + 1),
            (Manner::SpeaksToTheWinner, true) => return "You won!".to_owned(),
            (Manner::SpeaksSpanishToTheWinner, true) => return "Eres el ganador".to_owned(),
            (Manner::SpeaksPolishToTheWinner, true) => return "Wygrałeś!".to_owned(),
            (Manner::NamesAboveTheBoard, true) => NAMES[side as usize].to_owned(),
            (Manner::NamesAboveTheBoard | Manner::ColoursInWords, false) => {
                return "Your move: ".to_owned();
            }
            (Manner::ColoursInWords, true) => ["RED", "GREEN"][side as usize].to_owned(),
            (Manner::NoughtsAndCrosses, true) => ["Crosses", "Noughts"][side as usize].to_owned(),
            _ => self.piece(side),
        };
        words.replace("{}", &name)
    }

    pub fn draw(&self, board: &Board) -> String {
        self.draw_for(board, Side::BOTH[board.pieces() % 2])
    }

    /// The board, with any hints for `mover`.
    pub fn draw_for(&self, board: &Board, mover: Side) -> String {
        if let Manner::Looks(seed) = self.manner {
            return Look::new(seed).unwrap().draw(board, self.origin);
        }
        let symbol = |row, column| match (board.get(Cell::at(row, column)), self.manner) {
            (
                None,
                Manner::TallColouredCells
                | Manner::RulesBelowPieces
                | Manner::NoFrame
                | Manner::TallWithNoFrame
                | Manner::WideAndOpen
                | Manner::UnevenBlankRows
                | Manner::UnevenColumns,
            ) => " ".to_owned(),
            (None, Manner::StarsWherePiecesLand) => {
                let is_next = board.landing(column) == Some(Cell::at(row, column));
                if is_next { "*" } else { " " }.to_owned()
            }
            (None, Manner::NumberedFromZero | Manner::DebuggingLines) => {
                (row * board.columns() + column).to_string()
            }
            (None, Manner::UnevenNumberedColumns) => (row * 3 + column + 1).to_string(),
            (None, Manner::WideHints) => {
                let is_legal = board.flips(Cell::at(row, column), mover) > 0;
                if is_legal { "・" } else { " " }.to_owned()
            }
            (None, Manner::KeysOnTheBoard) => {
                let mut moves = board.moves(mover);
                let place = moves.position(|it| it == Cell::at(row, column));
                place
                    .map_or(self.empty, |it| char::from(b'a' + it as u8))
                    .to_string()
            }
            (None, Manner::NumberedDiscs) => format!("{}{}", row + 1, column + 1),
            (None, Manner::Crossings) => {
                let place = |at: usize, count| usize::from(at > 0) + usize::from(at + 1 == count);
                let marks = [['┌', '┬', '┐'], ['├', '┼', '┤'], ['└', '┴', '┘']];
                marks[place(row, board.rows())][place(column, board.columns())].to_string()
            }
            (None, Manner::FullWidthBlanks) => "\u{3000}".to_owned(),
            (None, Manner::PiecesOfThreeSymbols) => {
                let is_legal = board.flips(Cell::at(row, column), mover) > 0;
                if is_legal { " * " } else { "   " }.to_owned()
            }
            (Some(side), Manner::PiecesOfThreeSymbols) => ["(_)", "|%|"][side as usize].to_owned(),
            (side, Manner::BackgroundBelowTheTopRow) => {
                format!(
                    "\x1b[{}m⬤\x1b[31m",
                    side.map_or(94, |it| [30, 97][it as usize])
                )
            }
            (None, Manner::ColouredBlocks) => " .".to_owned(),
            (Some(side), Manner::ColouredBlocks) => format!("\x1b[3{}m██\x1b[0m", 1 + side as u8),
            (None, Manner::SquareBlocks) => "  ".to_owned(),
            (Some(side), Manner::SquareBlocks) => ["██", "▒▒"][side as usize].to_owned(),
            (None, Manner::WidePieces) => "   ".to_owned(),
            (Some(side), Manner::WidePieces) => self.piece(side).repeat(3),
            (None, Manner::LetteredCells) => {
                char::from(b'A' + (row * board.columns() + column) as u8).to_string()
            }
            (None, Manner::BracketCells) => "[]".to_owned(),
            (Some(side), Manner::BracketCells) => self.piece(side) + " ",
            (None, Manner::SignedNumbers) => "0".to_owned(),
            (None, Manner::NarrowPieces) => " ".repeat(5),
            (None, Manner::NarrowCells) => String::new(),
            (None, Manner::WordCells) => "None".to_owned(),
            (None, Manner::EmptyStrings) => "''".to_owned(),
            (Some(side), _) => self.piece(side),
            (None, _) => self.empty.to_string(),
        };
        let (rows, columns) = (0..board.rows(), 0..board.columns());
        let row = |row| columns.clone().map(|column| symbol(row, column)).collect();
        let mut lines: Vec<Vec<String>> = rows.clone().map(row).collect();
        if self.manner == Manner::DebuggingLines {
            let rows = Vec::from_iter(lines.iter().map(|line| line.join("|"))).join("\n-+-+-\n");
            let (moves, mover) = (board.pieces(), self.piece(mover));
            let state = 162 * moves;
            return format!("\n{state}\ninit=1\nturn={mover}\ndepth={moves}\n{rows}\nscore=0\n");
        } else if self.manner == Manner::PiecesOfThreeSymbols {
            let row = |(at, line): (usize, &Vec<String>)| format!("\n  {at}{}", line.concat());
            return String::from_iter(lines.iter().enumerate().map(row)) + "\n";
        } else if self.manner == Manner::BackgroundBelowTheTopRow {
            let row = |line: &Vec<String>| format!("\n|  {}  |\x1b[104m", line.join("  |  "));
            return String::from_iter(lines.iter().map(row)) + "\n";
        } else if self.manner == Manner::Sideways {
            let line = |column| {
                String::from_iter(rows.clone().rev().map(|row| symbol(row, column))) + "\n"
            };
            return columns.map(line).collect();
        } else if self.manner == Manner::TallColouredCells {
            let walls = "|   ".repeat(board.columns());
            let tall = |line: &Vec<String>| format!("| {} |\n{walls}|\n", line.join(" | "));
            return lines.iter().map(tall).collect();
        } else if matches!(self.manner, Manner::WordCells | Manner::EmptyStrings) {
            let list = |line: &Vec<String>| format!("[{}]\n", line.join(", "));
            return lines.iter().map(list).collect();
        } else if self.manner == Manner::NarrowPieces {
            let line = |(row, it): (usize, &Vec<String>)| {
                format!("{} | {} |\n", row + self.origin, it.join(" | "))
            };
            return lines.iter().enumerate().map(line).collect();
        } else if self.manner == Manner::NumberedDiscs {
            let boxed = |cell: &String| format!("│ {cell:2}");
            let line = |line: &Vec<String>| String::from_iter(line.iter().map(boxed)) + "│\n";
            return lines.iter().map(line).collect();
        } else if self.manner == Manner::WideAndOpen {
            let line =
                |(row, it): (usize, &Vec<String>)| format!("{row}   {}   {row}\n", it.join(" | "));
            let rule = format!("   {}\n", "----".repeat(board.columns()));
            return Vec::from_iter(lines.iter().enumerate().map(line)).join(&rule);
        } else if self.manner == Manner::NarrowCells {
            let line = |line: &Vec<String>| format!(" {}  \n", line.join("  |  "));
            return Vec::from_iter(lines.iter().map(line)).join("------------\n");
        } else if self.manner == Manner::DashedCells {
            let line = |line: &Vec<String>| format!("| {} |\n", line.join(" | "));
            return String::from_iter(lines.iter().map(line))
                .replace(&format!(" {} ", self.empty), "---");
        } else if self.manner == Manner::SignedNumbers {
            return lines
                .iter()
                .map(|line| format!("  {}\n", line.join(["    ", " "][self.origin])))
                .collect();
        } else if matches!(self.manner, Manner::UnevenRows | Manner::UnevenBlankRows) {
            let [one, two, three] = [0, 1, 2].map(|row| lines[row].join("  |  "));
            let (rule, gap) = ("-----|-----|-----", "     |     |");
            return format!("  {one}\n{rule}\n{gap}\n  {two}\n{gap}\n{rule}\n{gap}\n  {three}\n");
        } else if self.manner == Manner::RulesBelowPieces {
            let rule = |it: &[String]| {
                if it.concat().trim().is_empty() {
                    ""
                } else {
                    "-----\n"
                }
            };
            let line = |it: &Vec<String>| format!("| {} |\n{}", it.join(" | "), rule(it));
            return lines.iter().map(line).collect();
        } else if self.manner == Manner::BracketCells {
            return lines
                .iter()
                .map(|it| format!(" {}\n", it.join("  ")))
                .collect();
        } else if matches!(self.manner, Manner::NoFrame | Manner::TallWithNoFrame) {
            return lines
                .iter()
                .map(|it| it.join(" ") + &"\n".repeat(1 + self.origin))
                .collect();
        } else if self.manner == Manner::UnevenColumns {
            let line = |it: &Vec<String>| format!("  {} | {}  | {} \n", it[0], it[1], it[2]);
            return Vec::from_iter(lines.iter().map(line)).join("____|____|____\n");
        } else if self.manner == Manner::UnevenNumberedColumns {
            let line =
                |it: &Vec<String>| format!("{}  | {}  |  {}\n-------------\n", it[0], it[1], it[2]);
            return lines.iter().map(line).collect();
        } else if self.manner == Manner::RuleAboveTheBoard {
            let rows = String::from_iter(lines.iter().map(|it| it.join(" ") + "\n"));
            return format!("--------\n{}", rows.replace(self.empty, "-"));
        } else if self.manner == Manner::FullWidthBlanks {
            return lines
                .iter()
                .map(|it| format!("■{}■\n", it.concat()))
                .collect();
        } else if self.manner == Manner::WideHints {
            let line = |it: &Vec<String>| format!("｜{}｜\n ------------\n", it.join("｜"));
            return lines.iter().map(line).collect();
        } else if matches!(self.manner, Manner::WidePieces | Manner::SquareBlocks) {
            let rule = "*".repeat(6 * board.columns() + 1) + "\n";
            let tall = |line: &Vec<String>| format!("* {} *\n", line.join(" * ")).repeat(2) + &rule;
            return rule.clone() + &String::from_iter(lines.iter().map(tall));
        } else if self.manner == Manner::WordBesideTopRows {
            let margins = "RO".chars().chain(std::iter::repeat(' '));
            let line =
                |(letter, it): (char, &Vec<String>)| format!("{letter} | {} |\n", it.join(" | "));
            return String::from_iter(margins.zip(&lines).map(line)) + "\n";
        } else if self.manner == Manner::Crossings {
            return lines.iter().map(|line| line.join("─") + "\n").collect();
        } else if self.manner == Manner::FarRows {
            let walls = format!("#{}\n", "   #".repeat(board.columns()));
            let rule = "#".repeat(4 * board.columns() + 1);
            let tall = |line: &Vec<String>| {
                format!("{walls}{walls}# {} #\n{walls}{rule}\n", line.join(" # "))
            };
            return lines.iter().map(tall).collect();
        }
        if self.has_labels && self.typing != Typing::Index {
            let label = |index: usize| (index + self.origin).to_string();
            for (row, line) in lines.iter_mut().enumerate() {
                line.insert(0, label(row));
            }
            let mut heading = vec![" ".to_owned()];
            heading.extend((0..board.columns()).map(label));
            lines.insert(0, heading);
        }
        let lines: Vec<String> = lines.iter().map(|line| line.join(self.separator)).collect();
        format!("\n{}\n", lines.join("\n"))
    }
}
