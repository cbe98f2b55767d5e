//! `grader play`.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::os::fd::AsFd;

use crate::error::{Context, Error, Exit, Result};
use crate::reference::{Console, Stop, connectn, othello, random};

#[derive(Debug, clap::Args)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games")]
pub struct Args {
    #[command(subcommand)]
    game: Game,
    /// Seeds rand(), so that the same moves give the same game [default: the time]
    #[arg(long, value_name = "N", global = true)]
    seed: Option<u64>,
}

#[derive(Debug, clap::Subcommand)]
enum Game {
    /// Connect N, against the computer
    Connectn(ConnectNArgs),
    /// Othello, for 0, 1 or 2 humans
    Othello(OthelloArgs),
}

#[derive(Debug, clap::Args)]
struct ConnectNArgs {
    /// The line lengths that may be chosen
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_values_t = connectn::Rules::default().n)]
    allowed_n: Vec<usize>,
    /// How many more rows than N the board has
    #[arg(long, value_name = "COUNT", default_value_t = connectn::Rules::default().extra_rows)]
    extra_rows: usize,
    /// How many more columns than N the board has
    #[arg(long, value_name = "COUNT", default_value_t = connectn::Rules::default().extra_columns)]
    extra_columns: usize,
    /// The human's piece
    #[arg(long, value_name = "LETTER", default_value_t = connectn::Rules::default().human)]
    human_piece: char,
    /// The computer's piece
    #[arg(long, value_name = "LETTER", default_value_t = connectn::Rules::default().computer)]
    computer_piece: char,
}

#[derive(Debug, clap::Args)]
struct OthelloArgs {
    /// How many humans play: 0, 1 or 2 [default: ask]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u8).range(0..=2))]
    humans: Option<u8>,
    /// A human's name; give it twice for two [default: ask]
    #[arg(long)]
    name: Vec<String>,
    /// The first player's piece; the second gets the other [default: ask]
    #[arg(long, alias = "color", value_name = "LETTER")]
    colour: Option<String>,
    /// How the computer chooses its moves
    #[arg(long, value_enum, value_name = "STRATEGY", default_value_t)]
    computer: othello::Computer,
    /// Play on a full-screen board, with the arrow keys
    #[arg(long)]
    tui: bool,
    /// Squares along an edge of the board
    #[arg(long, value_name = "COUNT", default_value_t = othello::Rules::default().size)]
    size: usize,
    /// Black's piece
    #[arg(long, value_name = "LETTER", default_value_t = othello::Rules::default().black)]
    black_piece: char,
    /// Orange's piece
    #[arg(long, value_name = "LETTER", default_value_t = othello::Rules::default().orange)]
    orange_piece: char,
}

pub fn run(args: Args) -> Result<Exit> {
    random::seed(args.seed);
    let mut steered = crate::process::steered_rand();
    let rand = &mut || {
        steered
            .as_mut()
            .map_or_else(random::rand, |draw| draw() as usize)
    };
    match args.game {
        Game::Connectn(args) => {
            let rules = args.rules()?;
            let mut game = connectn::Game::new(&rules);
            on_terminal(|console| game.play(console, rand))?;
        }
        Game::Othello(args) => args.play(rand)?,
    }
    Ok(Exit::Passed)
}

fn on_terminal(game: impl FnOnce(&mut Console) -> Result<(), Stop>) -> Result<()> {
    // `Stdout` would split each screen at its last line break.
    let unbuffered = io::stdout().as_fd().try_clone_to_owned();
    let mut output = File::from(unbuffered.or_machine("use standard output")?);
    Console::run(&mut io::stdin().lock(), &mut output, game).or_machine("use the terminal")
}

impl ConnectNArgs {
    fn rules(mut self) -> Result<connectn::Rules> {
        const MAX_SIDE: usize = connectn::Rules::MAX_SIDE;
        self.allowed_n.sort_unstable();
        self.allowed_n.dedup();
        let extra = self.extra_rows.max(self.extra_columns);
        require(
            self.allowed_n.iter().all(|&n| n >= 3),
            "--allowed-n must be 3 or more",
        )?;
        require(
            self.allowed_n
                .iter()
                .all(|n| n.saturating_add(extra) <= MAX_SIDE),
            &format!("a board may have at most {MAX_SIDE} rows and {MAX_SIDE} columns"),
        )?;
        check_pieces([self.human_piece, self.computer_piece], '.')?;
        Ok(connectn::Rules {
            n: self.allowed_n,
            extra_rows: self.extra_rows,
            extra_columns: self.extra_columns,
            human: self.human_piece,
            computer: self.computer_piece,
        })
    }
}

impl OthelloArgs {
    fn play(&self, rand: random::Random) -> Result<()> {
        let rules = self.rules()?;
        let setup = self.setup(&rules)?;
        let has_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        require(
            has_terminal || !self.tui,
            "--tui needs a terminal for its input and its output",
        )?;
        on_terminal(|console| {
            let players = setup.players(console, &rules)?;
            let mut game = othello::Game::new(&rules, players, rand);
            game.computer = self.computer;
            if !self.tui {
                return othello::play(&mut game, console, rand);
            }
            othello::tui::play(&mut game, rand)?;
            if game.board.is_over() {
                console.say(game.result());
            }
            Ok(())
        })
    }

    fn rules(&self) -> Result<othello::Rules> {
        const MAX_SIZE: usize = othello::Rules::MAX_SIZE;
        require(
            (4..=MAX_SIZE).contains(&self.size) && self.size.is_multiple_of(2),
            &format!("--size must be an even number from 4 to {MAX_SIZE}"),
        )?;
        check_pieces([self.black_piece, self.orange_piece], '_')?;
        Ok(othello::Rules {
            size: self.size,
            black: self.black_piece,
            orange: self.orange_piece,
        })
    }

    fn setup(&self, rules: &othello::Rules) -> Result<othello::Setup> {
        let humans = self.humans.map(usize::from);
        require(
            self.name.len() <= humans.unwrap_or(2),
            "--name is given more often than there are humans",
        )?;
        let colour = self.colour.as_ref().map(|word| rules.colour_called(word));
        require(
            colour != Some(None),
            &format!("--colour must be {} or {}", rules.black, rules.orange),
        )?;
        Ok(othello::Setup {
            humans: humans.or((self.name.len() == 2).then_some(2)),
            names: self.name.clone(),
            colour: colour.flatten(),
        })
    }
}

fn check_pieces(pieces: [char; 2], empty: char) -> Result<()> {
    let visible = |&piece: &char| !piece.is_whitespace() && !piece.is_control() && piece != empty;
    require(
        pieces[0] != pieces[1] && pieces.iter().all(visible),
        &format!("the pieces must be two different visible characters, other than `{empty}`"),
    )
}

fn require(condition: bool, complaint: &str) -> Result<()> {
    if condition {
        Ok(())
    } else {
        Err(Error::Usage(complaint.into()))
    }
}
