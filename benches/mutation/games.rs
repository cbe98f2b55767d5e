//! Evidence that owes nothing to the referee: seeded games on piped input, compared with the
//! original's.

use std::io::{Read, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};

use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use regex_lite::Regex;

const OUTPUT_LIMIT: u64 = 1 << 20;

/// Connect N games that fill the board without a line, as columns from 0. Random play almost
/// never gets near a tie or the top row.
const TIES: [(u8, &str); 3] = [
    (3, "012345012345103254103254012345"),
    (4, "012345601234560123456103254061234560123456"),
    (
        5,
        "01234567012345670123456701234567103254760123456701234567",
    ),
];

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Game {
    Connectn,
    Othello,
}

impl Game {
    pub fn suite(self) -> &'static str {
        match self {
            Self::Connectn => "connectn",
            Self::Othello => "othello",
        }
    }

    /// Matches the parts of the example's output that the rubric is about.
    fn graded_output(self) -> Regex {
        let pattern = match self {
            Self::Connectn => r"(\| . )+\|?\n?|You win|computer wins|a tie",
            Self::Othello => {
                r"\d?(\t.)+\n?|forfeits|\w* \(.\) choose|\w*\(.\) won|a tie|\d+ versus \d+"
            }
        };
        Regex::new(&format!(r"{pattern}|unfreed arrays: -?\d+")).unwrap()
    }
}

/// All that decides one game.
struct Script {
    seed: u64,
    typed: Vec<String>,
    /// The first values of `rand()`, a digit each.
    draws: String,
}

impl Script {
    fn new(game: Game, seed: u64) -> Self {
        let rng = &mut ChaCha8Rng::seed_from_u64(seed);
        let (typed, draws) = match game {
            Game::Connectn => connectn_script(rng),
            Game::Othello => (othello_input(rng), String::new()),
        };
        Self { seed, typed, draws }
    }

    fn play(&self, program: &Path) -> Played {
        let mut child = Command::new(program)
            .env("SEED", self.seed.to_string())
            .env("DRAWS", &self.draws)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        // The input fits in the pipe, and a program is free to end without reading it.
        let input = self.typed.join("\n") + "\n";
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        // Closing the pipe ends a flood, and the harness's CPU limit ends a silent loop.
        let mut output = Vec::new();
        let stdout = child.stdout.take().unwrap();
        stdout.take(OUTPUT_LIMIT).read_to_end(&mut output).unwrap();
        Played {
            output: String::from_utf8_lossy(&output).into_owned(),
            status: child.wait().unwrap(),
        }
    }
}

/// A few invalid values of N, then a tie game with its last moves, or all of them, shuffled.
fn connectn_script(rng: &mut ChaCha8Rng) -> (Vec<String>, String) {
    let &(n, tie) = TIES.choose(rng).unwrap();
    let mut moves: Vec<u8> = tie.bytes().map(|digit| digit - b'0').collect();
    let longest = *[6, moves.len()].choose(rng).unwrap();
    let kept = moves.len() - rng.random_range(0..=longest);
    moves[kept..].shuffle(rng);
    // A stray move or two, so that both sides also pick full columns.
    for _ in 0..rng.random_range(0..3) {
        let at = rng.random_range(0..moves.len());
        moves[at] = rng.random_range(0..n + 3);
    }

    let invalid = ["-1", "0", "1", "2", "6", "7"];
    let mut typed: Vec<_> = invalid.sample(rng, 2).map(|it| it.to_string()).collect();
    typed.push(n.to_string());
    typed.extend(moves.iter().step_by(2).map(|col| (col + 1).to_string()));
    typed.extend((0..100).map(|_| rng.random_range(1..=n + 3).to_string()));
    let draws = moves.iter().skip(1).step_by(2).map(u8::to_string).collect();
    (typed, draws)
}

/// Half the games have no human, since random squares seldom take a game to its end.
fn othello_input(rng: &mut ChaCha8Rng) -> Vec<String> {
    let colour = *["B", "O"].choose(rng).unwrap();
    let set_up = match rng.random_range(0..4) {
        0 => vec!["1", "Ann", colour],
        1 => vec!["2", "Ann", colour, "Bob"],
        _ => vec!["0"],
    };
    let coordinates = (0..200).map(|_| rng.random_range(-1..=8).to_string());
    let set_up = set_up.into_iter().map(str::to_owned);
    set_up.chain(coordinates).collect()
}

struct Played {
    output: String,
    status: ExitStatus,
}

/// The original's games.
pub struct Baseline {
    games: Vec<(Script, Played)>,
    graded_output: Regex,
}

impl Baseline {
    pub fn record(game: Game, original: &Path, games: usize) -> Self {
        let play = |seed| {
            let script = Script::new(game, seed);
            let played = script.play(original);
            assert!(played.status.success(), "the example fails game {seed}");
            (script, played)
        };
        Self {
            games: (1..=games as u64).into_par_iter().map(play).collect(),
            graded_output: game.graded_output(),
        }
    }

    /// Whether every game has the same boards, results, unfreed memory and ending.
    pub fn is_matched_by(&self, program: &Path) -> bool {
        self.games.iter().all(|(script, expected)| {
            let actual = script.play(program);
            actual.status.signal() == expected.status.signal()
                && (actual.output == expected.output
                    || self.graded(&actual).eq(self.graded(expected)))
        })
    }

    fn graded<'a>(&'a self, played: &'a Played) -> impl Iterator<Item = &'a str> {
        let matches = self.graded_output.find_iter(&played.output);
        matches.map(|found| found.as_str())
    }
}
