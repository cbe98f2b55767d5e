//! A case's `game:` -> a [`GameCase`] whose moves are legal.

use serde::de::{DeserializeOwned, IntoDeserializer};

use super::keys::GameKeys;
use super::rules::refuse;
use crate::reference::connectn::{self, Outcome, Side};
use crate::reference::othello::{self, Colour, Square};
use crate::suite::yaml::{At, Fault, Many, Text};
use crate::suite::{ConnectNGoal, Game, GameCase, Goal, Moves, OthelloGoal};

type Move = At<Many<Text>>;

pub fn game_case(keys: &At<GameKeys>, game: &Game) -> Result<GameCase, Fault> {
    if let (Some(_), Some(goal)) = (&keys.moves, &keys.goal) {
        let fault = goal.fault("a game has `moves` or a `goal`, not both");
        return Err(fault.help("remove one of them"));
    }
    if let Some(moves) = keys.moves.as_ref().filter(|moves| moves.is_empty()) {
        let help = "list some, or remove `moves` to let the reference choose them";
        return Err(moves.fault("there are no moves").help(help));
    }
    match game {
        Game::ConnectN(rules) => connectn_case(keys, rules),
        Game::Othello(rules) => othello_case(keys, rules),
    }
}

fn connectn_case(keys: &At<GameKeys>, rules: &connectn::Rules) -> Result<GameCase, Fault> {
    refuse(&keys.humans, "humans", "Othello")?;
    let mut case = GameCase::default();
    let allowed = format!("the rules allow {:?}", rules.n);
    for n in keys.n.iter().flat_map(|list| &list.0) {
        if !rules.n.contains(n) {
            return Err(n.fault(format!("N cannot be {}", n.value)).help(allowed));
        }
        if !case.n.contains(n) {
            case.n.push(n.value);
        }
    }
    if let Some(name) = &keys.goal {
        let goal = goal::<ConnectNGoal, OthelloGoal>(name, "Othello")?;
        case.goal = Some(Goal::ConnectN(goal));
    }
    if let Some(moves) = &keys.moves {
        if case.n.is_empty() && rules.n.len() == 1 {
            case.n.clone_from(&rules.n);
        }
        let [n] = case.n[..] else {
            let fault = keys.fault("a game with `moves` needs one value of `n`");
            return Err(fault.help(allowed));
        };
        let columns: Vec<_> = moves.iter().map(column).collect::<Result<_, _>>()?;
        play_columns(rules.board(n), &columns).map_err(|illegal| illegal.among(moves))?;
        case.moves = Some(Moves::Columns(columns));
    }
    Ok(case)
}

fn othello_case(keys: &GameKeys, rules: &othello::Rules) -> Result<GameCase, Fault> {
    refuse(&keys.n, "n", "Connect N")?;
    let mut case = GameCase::default();
    if let Some(humans) = &keys.humans {
        if humans.value > 2 {
            return Err(humans.fault("too many humans").help("use 0, 1 or 2"));
        }
        if humans.value < 2 && keys.moves.is_some() {
            let fault = humans.fault("a game with `moves` needs two humans");
            return Err(fault.help("remove `humans`, or remove `moves` and give a `seed`"));
        }
        case.humans = Some(humans.value);
    }
    if let Some(name) = &keys.goal {
        let goal = goal::<OthelloGoal, ConnectNGoal>(name, "Connect N")?;
        case.goal = Some(Goal::Othello(goal));
    }
    if let Some(moves) = &keys.moves {
        let squares: Vec<_> = moves.iter().map(square).collect::<Result<_, _>>()?;
        play_squares(rules.size, &squares).map_err(|illegal| illegal.among(moves))?;
        case.moves = Some(Moves::Squares(squares));
    }
    Ok(case)
}

fn goal<Own, Other>(name: &At<String>, other_game: &str) -> Result<Own, Fault>
where
    Own: DeserializeOwned,
    Other: DeserializeOwned,
{
    let word = || IntoDeserializer::<Fault>::into_deserializer(name.as_str());
    Own::deserialize(word()).map_err(|fault| {
        let message = match Other::deserialize(word()) {
            Ok(_) => format!("the goal `{}` belongs to {other_game}", name.value),
            Err(_) => format!("unknown goal `{}`", name.value),
        };
        fault.saying(message).or_at(name.place)
    })
}

fn column(written: &Move) -> Result<usize, Fault> {
    let number = match written.0.as_slice() {
        [Text(text)] => text.trim().parse::<usize>().ok(),
        _ => None,
    };
    number.and_then(|n| n.checked_sub(1)).ok_or_else(|| {
        let help = "columns count from 1, in a list such as [1, 1, 2]";
        written.fault("this move is not a column").help(help)
    })
}

fn square(written: &Move) -> Result<Square, Fault> {
    let letters = written.0.iter().flat_map(|part| part.0.chars());
    let digits: Vec<_> = letters
        .filter(|letter| !" ,".contains(*letter))
        .map(|letter| letter.to_digit(10).map(|digit| digit as usize))
        .collect();
    match digits[..] {
        [Some(row), Some(column)] => Ok(Square { row, column }),
        _ => Err(written
            .fault("this move is not a square")
            .help("write the row and then the column, both from 0: 24, 07 or [2, 4]")),
    }
}

pub struct Illegal {
    index: usize,
    reason: String,
    help: String,
}

impl Illegal {
    fn new(index: usize, reason: impl Into<String>, help: impl Into<String>) -> Self {
        let (reason, help) = (reason.into(), help.into());
        Self {
            index,
            reason,
            help,
        }
    }

    fn after_the_end(index: usize) -> Self {
        let reason = format!("the game ended with move {index}");
        Self::new(index, reason, "remove it, and the moves after it")
    }

    fn among(self, moves: &[Move]) -> Fault {
        let message = format!("move {} is illegal: {}", self.index + 1, self.reason);
        moves[self.index].fault(message).help(self.help)
    }
}

/// How the game stands after the last move.
pub fn play_columns(
    mut board: connectn::Board,
    moves: &[usize],
) -> Result<Option<Outcome>, Illegal> {
    let mut outcome = None;
    for (index, &column) in moves.iter().enumerate() {
        if outcome.is_some() {
            return Err(Illegal::after_the_end(index));
        }
        let Some(cell) = board.drop_piece(column, Side::BOTH[index % 2]) else {
            let reason = match column < board.columns() {
                true => format!("column {} is full", column + 1),
                false => format!("the board has only {} columns", board.columns()),
            };
            let open: Vec<_> = board.open_columns().iter().map(|open| open + 1).collect();
            let help = format!("the open columns are {open:?}");
            return Err(Illegal::new(index, reason, help));
        };
        outcome = board.outcome_after(cell);
    }
    Ok(outcome)
}

fn play_squares(size: usize, moves: &[Square]) -> Result<(), Illegal> {
    let mut board = othello::Board::start(size);
    for (index, &square) in moves.iter().enumerate() {
        let (Square { row, column }, colour) = (square, Colour::BOTH[index % 2]);
        if board.is_over() {
            return Err(Illegal::after_the_end(index));
        }
        if row >= size || column >= size {
            let help = format!("rows and columns go from 0 to {}", size - 1);
            return Err(Illegal::new(
                index,
                format!("{row}{column} is off the board"),
                help,
            ));
        }
        if board.get(square).is_some() {
            let name = |square: Square| format!("{}{}", square.row, square.column);
            let legal: Vec<_> = board.moves(colour).map(name).collect();
            let help = match legal.is_empty() {
                true => "this side cannot flip anything: give a free square to forfeit".to_owned(),
                false => format!("these moves would flip pieces: {}", legal.join(", ")),
            };
            return Err(Illegal::new(index, format!("{row}{column} is taken"), help));
        }
        board = board.after(square, colour);
    }
    Ok(())
}
