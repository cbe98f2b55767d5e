//! What a game tells the rest of the grader: its keys, goals and faults, and its reference program.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::error::{Context, Error, Result};
use crate::referee::judge::{Fault, faults};
use crate::referee::{self, First, Opponent};
use crate::reference::lines::Players;
use crate::reference::random::Random;
use crate::reference::{Cell, Console, Stop};

#[derive(Debug)]
pub struct Kind {
    /// As `game:` and `grader play` spell it.
    pub name: &'static str,
    pub title: &'static str,
    /// The keys that it takes under `rules` and in a case's `game`, beside those of every game.
    pub keys: &'static [&'static str],
    /// What a map under `pieces` calls the two sides.
    pub sides: [&'static str; 2],
    /// Their pieces, unless a suite has others.
    pub pieces: [char; 2],
    /// What a planned case can ask for, each with its help text.
    pub goals: &'static [(&'static str, &'static str)],
    pub faults: &'static [&'static [&'static Fault]],
    pub configure: fn(&Choices) -> Result<Arc<dyn Variant>, Mistake>,
    /// Its subcommand of `grader play`.
    pub command: fn(clap::Command) -> clap::Command,
    pub play: fn(&clap::ArgMatches, Random) -> Result<()>,
}

impl Kind {
    /// Its own faults and those of every game, with each wording of a code.
    pub fn faults_in_all_wordings(&self) -> impl Iterator<Item = &'static Fault> {
        let own = self.faults.iter().copied().flatten();
        own.chain(faults::ALL).copied()
    }

    /// Its own faults and those of every game, one for each code.
    pub fn all_faults(&self) -> Vec<&'static Fault> {
        let mut all: Vec<&Fault> = Vec::new();
        for fault in self.faults_in_all_wordings() {
            all.extend(Some(fault).filter(|_| all.iter().all(|known| known.code != fault.code)));
        }
        all
    }
}

/// One course's version of a game.
pub trait Variant: referee::Game {
    /// The rules, as the items of a Markdown list.
    fn describe(&self) -> Vec<String>;

    /// What makes `grader play` follow these rules.
    fn reference_flags(&self) -> Vec<String>;

    /// What decides the reference's transcripts. Snapshots store a hash of it, so it may only grow.
    fn fingerprint(&self) -> Vec<serde_json::Value>;

    /// Whether a script may hold a free cell that is no legal move, although there is one.
    fn allows_idle_moves(&self) -> bool {
        false
    }

    /// Plays the reference with the first side starting, and gives the size and both sides' moves.
    fn record(
        &self,
        console: &mut Console,
        humans: usize,
        moves: &mut (usize, Vec<Cell>),
    ) -> Result<(), Stop>;
}

/// A suite's `rules`, as written.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Choices {
    pub n: Option<Vec<usize>>,
    pub ask_n: Option<bool>,
    pub extra_rows: Option<usize>,
    pub extra_columns: Option<usize>,
    pub rows: Option<Extent>,
    pub columns: Option<Extent>,
    pub size: Option<usize>,
    /// `Some(None)` allows any two.
    pub pieces: Option<Option<[char; 2]>>,
    pub opponent: Option<Opponent>,
    pub first: Option<First>,
    pub illegal_move: Option<IllegalMove>,
    pub start: Option<Start>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Fixed(usize),
    Any,
}

/// What becomes of a square that flips nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum IllegalMove {
    /// The turn is lost.
    Forfeit,
    /// The player chooses again.
    AskAgain,
    /// Either.
    Any,
}

/// Where the four pieces start.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Start {
    /// Black on the top left and the bottom right.
    Handout,
    /// Black on the top right and the bottom left.
    Standard,
    /// Either.
    Any,
}

/// Why `rules` make no game.
pub struct Mistake {
    pub key: &'static str,
    /// Which element of the key's list.
    pub index: Option<usize>,
    pub message: String,
    pub help: String,
}

impl Mistake {
    pub fn new(key: &'static str, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            key,
            index: None,
            message: message.into(),
            help: help.into(),
        }
    }
}

/// A game, as a suite's `rules` have it.
#[derive(Clone)]
pub struct Game {
    pub kind: &'static Kind,
    pub choices: Choices,
    pub variant: Arc<dyn Variant>,
}

impl Game {
    pub fn spec(&self) -> &referee::Spec {
        self.variant.spec()
    }

    /// Pieces fall, so a move is a column.
    pub fn falls(&self) -> bool {
        self.spec().sizes[0].1.falls()
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.kind.name == other.kind.name
            && self.variant.reference_flags() == other.variant.reference_flags()
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{} {:?}", self.kind.name, self.choices)
    }
}

impl Choices {
    /// The players of a game that has no greedy computer, and the reference's.
    pub(super) fn players(&self, usual: Opponent) -> Result<(Opponent, First, Players), Mistake> {
        let (opponent, first) = (
            self.opponent.unwrap_or(usual),
            self.first.unwrap_or(First::Human),
        );
        let humans = match opponent {
            Opponent::Greedy => {
                return Err(Mistake::new(
                    "opponent",
                    "only Othello has a `greedy` computer",
                    "use random, any, human or offered",
                ));
            }
            Opponent::Random | Opponent::Any => Some(1),
            Opponent::Human => Some(2),
            Opponent::Offered => None,
        };
        Ok((
            opponent,
            first,
            Players {
                humans,
                is_start_random: first == First::Random,
            },
        ))
    }
}

/// The flags for who plays, of a game for one or two humans.
#[derive(Debug, clap::Args)]
pub(super) struct PlayerArgs {
    /// How many humans play: 1, 2, or 0 to be asked
    #[arg(long, value_name = "COUNT", default_value_t = 1, value_parser = clap::value_parser!(u8).range(0..=2))]
    humans: u8,
    /// Let chance decide who starts
    #[arg(long)]
    random_start: bool,
}

impl PlayerArgs {
    pub fn players(&self) -> Players {
        Players {
            humans: Some(self.humans.into()).filter(|&humans| humans > 0),
            is_start_random: self.random_start,
        }
    }

    /// The flags for `players`, where they are not the default.
    pub fn flags(players: Players) -> impl Iterator<Item = String> {
        let humans = (players.humans != Some(1))
            .then(|| format!("--humans={}", players.humans.unwrap_or(0)));
        humans
            .into_iter()
            .chain(players.is_start_random.then(|| "--random-start".into()))
    }
}

/// The sentences of a rubric that every game shares.
pub(super) fn describe_players(spec: &referee::Spec) -> [String; 2] {
    let opponent = match spec.opponent {
        Opponent::Random => "The computer picks a legal move with `rand()`.",
        Opponent::Greedy => "The computer takes a square that flips the most.",
        Opponent::Any => "The computer may make any legal move.",
        Opponent::Human => "Two humans play.",
        Opponent::Offered => "The opponent may be a second human, a computer or both.",
    };
    let first = match spec.first {
        First::Human => "A human starts.",
        First::Random => "Chance decides who starts.",
        First::Any => "Either side may start.",
    };
    [opponent.into(), first.into()]
}

pub(super) fn parsed<Args: clap::FromArgMatches>(matches: &clap::ArgMatches) -> Result<Args> {
    Args::from_arg_matches(matches).map_err(|error| Error::Usage(error.to_string()))
}

pub(super) fn on_terminal(game: impl FnOnce(&mut Console) -> Result<(), Stop>) -> Result<()> {
    // `Stdout` would split each screen at its last line break.
    let unbuffered = io::stdout().as_fd().try_clone_to_owned();
    let mut output = File::from(unbuffered.or_machine("use standard output")?);
    Console::run(&mut io::stdin().lock(), &mut output, game).or_machine("use the terminal")
}

pub(super) fn check_pieces(pieces: [char; 2], empty: char) -> Result<()> {
    let visible = |&piece: &char| !piece.is_whitespace() && !piece.is_control() && piece != empty;
    require(
        pieces[0] != pieces[1] && pieces.iter().all(visible),
        &format!("the pieces must be two different visible characters, other than `{empty}`"),
    )
}

/// The pieces that the reference draws: the suite's, unless one is what it draws for a free cell.
pub(super) fn reference_pieces(
    pieces: Option<[char; 2]>,
    is_free_cell: impl Fn(char) -> bool,
) -> Result<[char; 2], Mistake> {
    match pieces
        .into_iter()
        .flatten()
        .find(|&piece| is_free_cell(piece))
    {
        Some(piece) => Err(Mistake::new(
            "pieces",
            format!("`{piece}` cannot be a piece"),
            "the reference draws it for a free cell; use `pieces: any`",
        )),
        None => Ok(pieces.unwrap_or(['X', 'O'])),
    }
}

pub(super) fn require(condition: bool, complaint: &str) -> Result<()> {
    condition
        .then_some(())
        .ok_or_else(|| Error::Usage(complaint.into()))
}
