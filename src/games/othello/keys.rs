//! Othello's `rules`, and the flags with which the reference follows them.

use std::io::{self, IsTerminal};
use std::sync::Arc;

use serde_json::{Value, json};

use super::Othello;
use crate::error::Result;
use crate::games::kind::{self, Choices, IllegalMove, Mistake, Start, Variant, require};
use crate::referee::{Call, First, Opponent, Spec};
use crate::reference::othello::{self, Discs, Game, Player, Rules};
use crate::reference::{Cell, Console, Side, Stop, random};

fn is_size(size: usize) -> bool {
    (Rules::MIN_SIZE..=Rules::MAX_SIZE).contains(&size) && size.is_multiple_of(2)
}

pub fn configure(choices: &Choices) -> Result<Arc<dyn Variant>, Mistake> {
    let usual = Rules::default();
    let size = choices.size.unwrap_or(usual.size);
    if !is_size(size) {
        let help = format!(
            "use an even number from {} to {}",
            Rules::MIN_SIZE,
            Rules::MAX_SIZE
        );
        return Err(Mistake::new(
            "size",
            format!("a board cannot have a size of {size}"),
            help,
        ));
    }
    let (opponent, first) = (
        choices.opponent.unwrap_or(Opponent::Greedy),
        choices.first.unwrap_or(First::Random),
    );
    let (illegal_move, start) = (
        choices.illegal_move.unwrap_or(IllegalMove::Forfeit),
        choices.start.unwrap_or(Start::Handout),
    );
    let pieces = choices.pieces.unwrap_or(Some(usual.pieces));
    let rules = Rules {
        size,
        pieces: kind::reference_pieces(pieces.or(Some(['B', 'W'])), |piece| piece == '_')?,
        has_standard_start: start != Start::Handout,
        asks_again: illegal_move != IllegalMove::Forfeit,
        is_start_random: first == First::Random,
    };
    // The grader's own main passes the assignment's letters to the assignment's constructors.
    let calls = [
        (2, Side::First),
        (2, Side::Second),
        (1, Side::First),
        (1, Side::Second),
        (0, Side::First),
    ];
    let calls = calls
        .into_iter()
        .filter(|&(humans, _)| pieces.is_some() && (humans == 2 || opponent != Opponent::Human));
    let spec = Spec {
        sizes: vec![(size, Arc::new(rules.clone()))],
        asks_size: false,
        is_shape_free: [false; 2],
        pieces,
        opponent,
        first,
        calls: calls.map(|(humans, side)| Call { humans, side }).collect(),
    };
    Ok(Arc::new(Othello {
        spec,
        rules,
        illegal_move,
        start,
    }))
}

impl Othello {
    /// The flags for the keys that snapshots of format 1 did not know of.
    fn later_flags(&self) -> Vec<String> {
        let flags = [
            (self.rules.has_standard_start, "--standard-start"),
            (self.rules.asks_again, "--ask-again"),
            (!self.rules.is_start_random, "--black-starts"),
            (self.spec.opponent == Opponent::Human, "--humans=2"),
            (self.spec.opponent == Opponent::Random, "--computer=random"),
        ];
        flags
            .into_iter()
            .filter(|(is_set, _)| *is_set)
            .map(|(_, flag)| flag.to_owned())
            .collect()
    }
}

impl Variant for Othello {
    fn describe(&self) -> Vec<String> {
        let start = match self.start {
            Start::Handout => {
                "Black starts on the top left and the bottom right of the four middle squares."
            }
            Start::Standard => {
                "Black starts on the top right and the bottom left of the four middle squares."
            }
            Start::Any => {
                "The four middle squares start with two pieces of each side, on either diagonal."
            }
        };
        let illegal_move = match self.illegal_move {
            IllegalMove::Forfeit => "A move that flips nothing forfeits the turn.",
            IllegalMove::AskAgain => "A move that flips nothing is asked for again.",
            IllegalMove::Any => {
                "A move that flips nothing may forfeit the turn or be asked for again."
            }
        };
        let pieces = self
            .spec
            .pieces
            .map(|[black, orange]| format!("The pieces are `{black}` and `{orange}`."));
        let size = format!("The board has {0} rows and {0} columns.", self.rules.size);
        [size]
            .into_iter()
            .chain(pieces)
            .chain([start.into(), illegal_move.into()])
            .chain(kind::describe_players(&self.spec))
            .collect()
    }

    fn reference_flags(&self) -> Vec<String> {
        let Rules {
            size,
            pieces: [black, orange],
            ..
        } = self.rules;
        [
            vec![
                format!("--size={size}"),
                format!("--black-piece={black}"),
                format!("--orange-piece={orange}"),
            ],
            self.later_flags(),
        ]
        .concat()
    }

    fn fingerprint(&self) -> Vec<Value> {
        [json!(self.rules.size), json!(self.rules.pieces)]
            .into_iter()
            .chain(self.later_flags().into_iter().map(Value::from))
            .collect()
    }

    fn allows_idle_moves(&self) -> bool {
        !self.rules.asks_again
    }

    /// Where turns are forfeited, a side that had no move is given the first free square.
    fn record(
        &self,
        console: &mut Console,
        humans: usize,
        (size, moves): &mut (usize, Vec<Cell>),
    ) -> Result<(), Stop> {
        let names = [
            Some("black".to_owned()),
            (humans == 2).then(|| "orange".to_owned()),
        ];
        let players = Side::BOTH.map(|colour| Player {
            human: names[colour as usize].clone(),
            colour,
        });
        let mut game = Game::new(&self.rules, players, &mut || 0);
        let stop = othello::play(&mut game, console, &mut random::rand);
        let mut board = self.rules.start();
        for (turn, colour) in game.turns.iter().zip(Side::BOTH.into_iter().cycle()) {
            let first_free = board.free().next();
            moves.extend(turn.or(first_free));
            board = turn.map_or(board, |square| board.after(square, colour));
        }
        *size = self.rules.size;
        stop
    }
}

#[derive(Debug, clap::Args)]
struct Args {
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
    #[arg(long, value_name = "COUNT", default_value_t = Rules::default().size)]
    size: usize,
    /// Black's piece
    #[arg(long, value_name = "LETTER", default_value_t = Rules::default().pieces[0])]
    black_piece: char,
    /// Orange's piece
    #[arg(long, value_name = "LETTER", default_value_t = Rules::default().pieces[1])]
    orange_piece: char,
    /// Start black on the top right and the bottom left of the middle squares
    #[arg(long)]
    standard_start: bool,
    /// Ask again for a square that flips nothing, and do not forfeit the turn
    #[arg(long)]
    ask_again: bool,
    /// Let black start, and not chance
    #[arg(long)]
    black_starts: bool,
}

pub fn command(command: clap::Command) -> clap::Command {
    <Args as clap::Args>::augment_args(command).about("Othello, for 0, 1 or 2 humans")
}

pub fn play(matches: &clap::ArgMatches, rand: random::Random) -> Result<()> {
    let args: Args = kind::parsed(matches)?;
    require(
        is_size(args.size),
        &format!(
            "--size must be an even number from {} to {}",
            Rules::MIN_SIZE,
            Rules::MAX_SIZE
        ),
    )?;
    let pieces = [args.black_piece, args.orange_piece];
    kind::check_pieces(pieces, '_')?;
    let rules = Rules {
        size: args.size,
        pieces,
        has_standard_start: args.standard_start,
        asks_again: args.ask_again,
        is_start_random: !args.black_starts,
    };
    let humans = args.humans.map(usize::from);
    require(
        args.name.len() <= humans.unwrap_or(2),
        "--name is given more often than there are humans",
    )?;
    let colour = args.colour.as_ref().map(|word| rules.colour_called(word));
    require(
        colour != Some(None),
        &format!("--colour must be {} or {}", pieces[0], pieces[1]),
    )?;
    let setup = othello::Setup {
        humans: humans.or((args.name.len() == 2).then_some(2)),
        names: args.name.clone(),
        colour: colour.flatten(),
    };
    require(
        !args.tui || (io::stdin().is_terminal() && io::stdout().is_terminal()),
        "--tui needs a terminal for its input and its output",
    )?;
    kind::on_terminal(|console| {
        let mut game = Game::new(&rules, setup.players(console, &rules)?, rand);
        game.computer = args.computer;
        if !args.tui {
            return othello::play(&mut game, console, rand);
        }
        othello::tui::play(&mut game, rand)?;
        if game.board.is_over() {
            console.say(game.result());
        }
        Ok(())
    })
}
