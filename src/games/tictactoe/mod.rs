//! Tic-tac-toe. Its planner and its blame are those of every game of lines.

use std::sync::Arc;

use super::kind::{self, Choices, Kind, Mistake, PlayerArgs, Variant};
use super::lines::{self, Goals, LineRules};
use crate::error::Result;
use crate::referee::judge::Sheet;
use crate::referee::play::Campaign;
use crate::referee::{Game, Opponent, Spec};
use crate::reference::lines::Players;
use crate::reference::tictactoe::{self, LINES, SIZE};
use crate::reference::{Board, Cell, Console, Stop, random};

pub static KIND: Kind = Kind {
    name: "tictactoe",
    title: "Tic-tac-toe",
    keys: &["humans"],
    sides: ["first", "second"],
    pieces: ['X', 'O'],
    goals: &[
        ("turns", "Turns alternate, and nothing crashes."),
        ("verdicts", "The right side is named, and the game stops."),
        ("whole_board", "Every cell is drawn."),
        ("every_cell", "The human's piece lands on the chosen cell."),
        ("taken_cell", "A cell that is taken is not overwritten."),
        (
            "computer_cells",
            "The computer makes one legal move a turn.",
        ),
        ("every_row", "Every row wins, for both sides."),
        ("every_vertical", "Every column wins, for both sides."),
        ("every_diagonal", "Both diagonals win, for both sides."),
        ("row_near_misses", "Horizontal near misses do not win."),
        ("vertical_near_misses", "Vertical near misses do not win."),
        ("diagonal_near_misses", "Diagonal near misses do not win."),
        (
            "ties",
            "A full board with no line is a tie, and no other board is.",
        ),
        (
            "last_cell_wins",
            "A line made by the last free cell is a win.",
        ),
        (
            "bad_input",
            "Cells out of range, letters and end of input do not crash or hang the program.",
        ),
    ],
    faults: &[lines::FAULTS],
    configure,
    command: |command| {
        <Args as clap::Args>::augment_args(command).about("Tic-tac-toe, for 1 or 2 humans")
    },
    play,
};

const GOALS: Goals = Goals {
    human_moves: "every_cell",
    taken_cell: "taken_cell",
    computer_moves: "computer_cells",
    computer_taken_cell: "computer_cells",
    wins: [
        "every_row",
        "every_vertical",
        "every_diagonal",
        "every_diagonal",
    ],
    near_misses: [
        "row_near_misses",
        "vertical_near_misses",
        "diagonal_near_misses",
        "diagonal_near_misses",
    ],
    cleanup: None,
};

struct TicTacToe {
    spec: Spec,
    players: Players,
    pieces: [char; 2],
}

fn configure(choices: &Choices) -> Result<Arc<dyn Variant>, Mistake> {
    let (opponent, first, players) = choices.players(Opponent::Offered)?;
    let pieces = choices.pieces.unwrap_or(Some(['X', 'O']));
    let rules = LineRules {
        lines: LINES,
        start: Board::new(SIZE, SIZE),
    };
    let spec = Spec {
        sizes: vec![(SIZE, Arc::new(rules))],
        asks_size: false,
        is_shape_free: [false; 2],
        pieces,
        opponent,
        first,
        calls: Vec::new(),
    };
    Ok(Arc::new(TicTacToe {
        spec,
        players,
        pieces: kind::reference_pieces(pieces, |piece| piece.is_ascii_digit())?,
    }))
}

impl Game for TicTacToe {
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn examine(&self, campaign: &mut Campaign, sheet: &mut Sheet) -> Result<()> {
        lines::examine(campaign, sheet, &GOALS).map(drop)
    }
}

impl Variant for TicTacToe {
    fn describe(&self) -> Vec<String> {
        let pieces = self
            .spec
            .pieces
            .map(|[one, two]| format!("The pieces are `{one}` and `{two}`."));
        ["The board has 3 rows and 3 columns.".into()]
            .into_iter()
            .chain(pieces)
            .chain(kind::describe_players(&self.spec))
            .collect()
    }

    fn reference_flags(&self) -> Vec<String> {
        let pieces = [
            format!("--first-piece={}", self.pieces[0]),
            format!("--second-piece={}", self.pieces[1]),
        ];
        pieces
            .into_iter()
            .chain(PlayerArgs::flags(self.players))
            .collect()
    }

    fn fingerprint(&self) -> Vec<serde_json::Value> {
        vec![self.reference_flags().into()]
    }

    fn record(
        &self,
        console: &mut Console,
        humans: usize,
        (size, moves): &mut (usize, Vec<Cell>),
    ) -> Result<(), Stop> {
        *size = SIZE;
        tictactoe::play(
            Players {
                humans: Some(humans),
                is_start_random: false,
            },
            self.pieces,
            console,
            &mut random::rand,
            moves,
        )
    }
}

#[derive(Debug, clap::Args)]
struct Args {
    #[command(flatten)]
    players: PlayerArgs,
    /// The first player's piece
    #[arg(long, value_name = "LETTER", default_value_t = 'X')]
    first_piece: char,
    /// The second player's piece
    #[arg(long, value_name = "LETTER", default_value_t = 'O')]
    second_piece: char,
}

fn play(matches: &clap::ArgMatches, rand: random::Random) -> Result<()> {
    let args: Args = kind::parsed(matches)?;
    let pieces = [args.first_piece, args.second_piece];
    kind::check_pieces(pieces, '1')?;
    kind::on_terminal(|console| {
        tictactoe::play(
            args.players.players(),
            pieces,
            console,
            rand,
            &mut Vec::new(),
        )
    })
}
