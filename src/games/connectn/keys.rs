//! Connect N's `rules`, and the flags with which the reference follows them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::ConnectN;
use crate::error::Result;
use crate::games::kind::{self, Choices, Extent, Mistake, PlayerArgs, Variant};
use crate::games::lines::LineRules;
use crate::referee::{Opponent, Spec};
use crate::reference::connectn::{Game, Rules};
use crate::reference::lines::Players;
use crate::reference::{Board, Cell, Console, Stop, random};
use crate::words;

pub fn configure(choices: &Choices) -> Result<Arc<dyn Variant>, Mistake> {
    let usual = Rules::default();
    let (opponent, first, players) = choices.players(Opponent::Random)?;
    let mut n = choices.n.clone().unwrap_or(usual.n);
    if let Some(index) = n.iter().position(|&n| n < Rules::MIN_N) {
        let message = format!("a line of {} is too short for a game", n[index]);
        return Err(Mistake {
            index: Some(index),
            ..Mistake::new("n", message, format!("use {} or more", Rules::MIN_N))
        });
    }
    n.sort_unstable();
    n.dedup();
    let (Some(&longest), asks_n) = (n.last(), choices.ask_n.unwrap_or(true)) else {
        return Err(Mistake::new("n", "no N is allowed", "list at least one"));
    };
    if !asks_n && n.len() > 1 {
        return Err(Mistake::new(
            "ask_n",
            "a program that does not ask for N has only one",
            "add `n: 4`",
        ));
    }
    let fixed = |extent| {
        if let Some(Extent::Fixed(length)) = extent {
            Some(length)
        } else {
            None
        }
    };
    let pieces = choices.pieces.unwrap_or(Some(usual.pieces));
    let rules = Rules {
        n,
        asks_n,
        extra_rows: choices.extra_rows.unwrap_or(usual.extra_rows),
        extra_columns: choices.extra_columns.unwrap_or(usual.extra_columns),
        rows: fixed(choices.rows),
        columns: fixed(choices.columns),
        pieces: kind::reference_pieces(pieces, |piece| piece == '.')?,
        players,
    };
    let sides = [
        ("rows", "extra_rows", rules.rows, choices.extra_rows),
        (
            "columns",
            "extra_columns",
            rules.columns,
            choices.extra_columns,
        ),
    ];
    for ((side, extra_key, fixed, extra), length) in sides.into_iter().zip(rules.shape(longest)) {
        let (most, message) = (
            Board::MAX_SIDE,
            format!("for N = {longest} the board would have {length} {side}"),
        );
        if fixed.is_some() && !(longest..=most).contains(&length) {
            return Err(Mistake::new(
                side,
                message,
                format!("use {longest} to {most}, or `any`"),
            ));
        } else if length > most {
            return Err(Mistake::new(
                if extra.is_some() { extra_key } else { "n" },
                message,
                format!("the most is {most}: lower `n` or `{extra_key}`"),
            ));
        }
    }
    let sizes = rules
        .n
        .iter()
        .map(|&n| {
            (
                n,
                Arc::new(LineRules {
                    lines: Rules::lines(n),
                    start: rules.board(n),
                }) as _,
            )
        })
        .collect();
    let is_shape_free = [choices.rows, choices.columns].map(|extent| extent == Some(Extent::Any));
    let spec = Spec {
        sizes,
        asks_size: asks_n,
        is_shape_free,
        pieces,
        opponent,
        first,
        calls: Vec::new(),
    };
    Ok(Arc::new(ConnectN { spec, rules }))
}

impl ConnectN {
    /// The flags for the keys that snapshots of format 1 did not know of.
    fn later_flags(&self) -> Vec<String> {
        let rules = &self.rules;
        let shape = [
            rules.rows.map(|rows| format!("--rows={rows}")),
            rules.columns.map(|columns| format!("--columns={columns}")),
        ];
        shape
            .into_iter()
            .flatten()
            .chain((!rules.asks_n).then(|| "--fixed-n".into()))
            .chain(PlayerArgs::flags(rules.players))
            .collect()
    }
}

impl Variant for ConnectN {
    fn describe(&self) -> Vec<String> {
        let rules = &self.rules;
        let length = |at: usize, fixed: Option<usize>, extra| match fixed {
            _ if self.spec.is_shape_free[at] => "any number of".to_owned(),
            Some(length) => length.to_string(),
            None => format!("N+{extra}"),
        };
        let mut facts = vec![
            format!(
                "N {} {}.",
                if rules.asks_n { "may be" } else { "is" },
                words::list(&rules.n, "or")
            ),
            format!(
                "The board has {} rows and {} columns.",
                length(0, rules.rows, rules.extra_rows),
                length(1, rules.columns, rules.extra_columns)
            ),
        ];
        facts.extend(self.spec.pieces.map(|[one, two]| {
            format!(
                "The human is `{one}`, and the {} is `{two}`.",
                if rules.players.humans == Some(1) {
                    "computer"
                } else {
                    "opponent"
                }
            )
        }));
        facts
            .into_iter()
            .chain(kind::describe_players(&self.spec))
            .collect()
    }

    fn reference_flags(&self) -> Vec<String> {
        let rules = &self.rules;
        let flags = [
            format!(
                "--allowed-n={}",
                rules
                    .n
                    .iter()
                    .map(usize::to_string)
                    .collect::<Vec<_>>()
                    .join(",")
            ),
            format!("--extra-rows={}", rules.extra_rows),
            format!("--extra-columns={}", rules.extra_columns),
            format!("--human-piece={}", rules.pieces[0]),
            format!("--computer-piece={}", rules.pieces[1]),
        ];
        [flags.to_vec(), self.later_flags()].concat()
    }

    fn fingerprint(&self) -> Vec<Value> {
        let rules = &self.rules;
        [
            json!(rules.n),
            json!(rules.extra_rows),
            json!(rules.extra_columns),
            json!(rules.pieces),
        ]
        .into_iter()
        .chain(self.later_flags().into_iter().map(Value::from))
        .collect()
    }

    fn record(
        &self,
        console: &mut Console,
        humans: usize,
        (size, moves): &mut (usize, Vec<Cell>),
    ) -> Result<(), Stop> {
        let rules = Rules {
            players: Players {
                humans: Some(humans),
                is_start_random: false,
            },
            ..self.rules.clone()
        };
        let mut game = Game::new(&rules);
        let stop = game.play(console, &mut random::rand);
        (*size, *moves) = (
            game.n.unwrap_or_default(),
            game.moves
                .iter()
                .map(|&column| Cell::at(0, column))
                .collect(),
        );
        stop
    }
}

#[derive(Debug, clap::Args)]
struct Args {
    /// The line lengths that may be chosen
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_values_t = Rules::default().n)]
    allowed_n: Vec<usize>,
    /// Do not ask for N: take the smallest that is allowed
    #[arg(long)]
    fixed_n: bool,
    /// How many more rows than N the board has
    #[arg(long, value_name = "COUNT", default_value_t = Rules::default().extra_rows)]
    extra_rows: usize,
    /// How many more columns than N the board has
    #[arg(long, value_name = "COUNT", default_value_t = Rules::default().extra_columns)]
    extra_columns: usize,
    /// The board's rows, whatever N is
    #[arg(long, value_name = "COUNT")]
    rows: Option<usize>,
    /// The board's columns, whatever N is
    #[arg(long, value_name = "COUNT")]
    columns: Option<usize>,
    /// The human's piece
    #[arg(long, value_name = "LETTER", default_value_t = Rules::default().pieces[0])]
    human_piece: char,
    /// The computer's piece
    #[arg(long, value_name = "LETTER", default_value_t = Rules::default().pieces[1])]
    computer_piece: char,
    #[command(flatten)]
    players: PlayerArgs,
}

pub fn command(command: clap::Command) -> clap::Command {
    <Args as clap::Args>::augment_args(command)
        .about("Connect N, against the computer or a second human")
}

pub fn play(matches: &clap::ArgMatches, rand: random::Random) -> Result<()> {
    let Args {
        mut allowed_n,
        fixed_n,
        extra_rows,
        extra_columns,
        rows,
        columns,
        human_piece,
        computer_piece,
        players,
    } = kind::parsed(matches)?;
    allowed_n.sort_unstable();
    allowed_n.dedup();
    let rules = Rules {
        n: allowed_n,
        asks_n: !fixed_n,
        extra_rows,
        extra_columns,
        rows,
        columns,
        pieces: [human_piece, computer_piece],
        players: players.players(),
    };
    kind::require(
        rules.n.iter().all(|&n| n >= Rules::MIN_N),
        "--allowed-n must be 3 or more",
    )?;
    let sides = || rules.n.iter().flat_map(|&n| rules.shape(n));
    kind::require(
        sides().all(|side| side <= Board::MAX_SIDE),
        &format!(
            "a board may have at most {0} rows and {0} columns",
            Board::MAX_SIDE
        ),
    )?;
    kind::require(
        sides().all(|side| side > 0),
        "a board needs a row and a column",
    )?;
    kind::check_pieces(rules.pieces, '.')?;
    kind::on_terminal(|console| Game::new(&rules).play(console, rand))
}
