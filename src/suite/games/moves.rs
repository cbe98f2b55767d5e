//! A case's `game:` -> a [`GameCase`] whose moves are legal.

use super::keys::GameKeys;
use super::rules::refuse_foreign;
use crate::games::{Game, KINDS, Kind};
use crate::referee::Rules;
use crate::reference::{Board, Cell, Outcome, Side};
use crate::suite::GameCase;
use crate::suite::yaml::{At, Fault, Many, Text, suggest};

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
    let mut case = GameCase::default();
    let sizes: Vec<usize> = game.spec().sizes.iter().map(|(size, _)| *size).collect();
    let allowed = format!("the rules allow {sizes:?}");
    if let Some(list) = &keys.n {
        refuse_foreign(game.kind, "n", list.place)?;
        for n in &list.0 {
            if !sizes.contains(n) {
                return Err(n.fault(format!("N cannot be {}", n.value)).help(allowed));
            }
            case.n.extend(Some(n.value).filter(|n| !case.n.contains(n)));
        }
    }
    if let Some(humans) = &keys.humans {
        refuse_foreign(game.kind, "humans", humans.place)?;
        if humans.value > 2 {
            return Err(humans.fault("too many humans").help("use 0, 1 or 2"));
        }
        if humans.value < 2 && keys.moves.is_some() {
            let fault = humans.fault("a game with `moves` needs two humans");
            return Err(fault.help("remove `humans`, or remove `moves` and give a `seed`"));
        }
        case.humans = Some(humans.value);
    }
    case.goal = keys
        .goal
        .as_ref()
        .map(|name| goal(name, game.kind))
        .transpose()?;
    if let Some(moves) = &keys.moves {
        if case.n.is_empty() && sizes.len() == 1 && game.kind.keys.contains(&"n") {
            case.n.clone_from(&sizes);
        }
        let ((&[size], _) | (&[], &[size])) = (&case.n[..], &sizes[..]) else {
            return Err(keys
                .fault("a game with `moves` needs one value of `n`")
                .help(allowed));
        };
        let cells: Vec<_> = moves
            .iter()
            .map(if game.falls() { column } else { square })
            .collect::<Result<_, _>>()?;
        play(game, size, &cells).map_err(|illegal| illegal.among(moves))?;
        case.moves = Some(cells);
    }
    Ok(case)
}

fn goal(name: &At<String>, kind: &Kind) -> Result<&'static str, Fault> {
    let goals = |kind: &Kind| kind.goals.iter().map(|(goal, _)| *goal).collect::<Vec<_>>();
    goals(kind)
        .into_iter()
        .find(|goal| *goal == name.value)
        .ok_or_else(|| {
            let message = match KINDS
                .iter()
                .find(|other| goals(other).contains(&name.as_str()))
            {
                Some(other) => format!("the goal `{}` belongs to {}", name.value, other.title),
                None => format!("unknown goal `{}`", name.value),
            };
            name.fault(message).help(suggest(name, &goals(kind)))
        })
}

fn column(written: &Move) -> Result<Cell, Fault> {
    let number = match written.0.as_slice() {
        [Text(text)] => text.trim().parse::<usize>().ok(),
        _ => None,
    };
    number
        .and_then(|n| Some(Cell::at(0, n.checked_sub(1)?)))
        .ok_or_else(|| {
            let help = "columns count from 1, in a list such as [1, 1, 2]";
            written.fault("this move is not a column").help(help)
        })
}

fn square(written: &Move) -> Result<Cell, Fault> {
    let letters = written.0.iter().flat_map(|part| part.0.chars());
    let digits: Vec<_> = letters
        .filter(|letter| !" ,".contains(*letter))
        .map(|letter| letter.to_digit(10).map(|digit| digit as usize))
        .collect();
    match digits[..] {
        [Some(row), Some(column)] => Ok(Cell { row, column }),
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
    fn among(self, moves: &[Move]) -> Fault {
        let message = format!("move {} is illegal: {}", self.index + 1, self.reason);
        moves[self.index].fault(message).help(self.help)
    }
}

/// How the game stands after the last move.
pub fn play(game: &Game, size: usize, moves: &[Cell]) -> Result<Option<Outcome>, Illegal> {
    let Some(rules) = game.spec().rules(size) else {
        return Ok(None);
    };
    let (mut board, mut outcome) = (rules.starts()[0], None);
    for (index, &cell) in moves.iter().enumerate() {
        let side = Side::BOTH[index % 2];
        let landed = match outcome {
            Some(_) => Err((
                format!("the game ended with move {index}"),
                "remove it, and the moves after it".into(),
            )),
            None if rules.falls() => landing(&board, cell.column),
            None => placing(
                &**rules,
                &board,
                cell,
                side,
                game.variant.allows_idle_moves(),
            ),
        };
        let cell = landed.map_err(|(reason, help)| Illegal {
            index,
            reason,
            help,
        })?;
        board = rules.after(&board, cell, side);
        outcome = rules.outcome(&board, cell);
    }
    Ok(outcome)
}

/// The error is a reason and a help.
fn landing(board: &Board, column: usize) -> Result<Cell, (String, String)> {
    let open: Vec<_> = (1..=board.columns())
        .filter(|column| board.landing(column - 1).is_some())
        .collect();
    let help = format!("the open columns are {open:?}");
    match column < board.columns() {
        true => board
            .landing(column)
            .ok_or((format!("column {} is full", column + 1), help)),
        false => Err((
            format!("the board has only {} columns", board.columns()),
            help,
        )),
    }
}

fn placing(
    rules: &dyn Rules,
    board: &Board,
    cell: Cell,
    side: Side,
    may_idle: bool,
) -> Result<Cell, (String, String)> {
    let name = |cell: &Cell| format!("{}{}", cell.row, cell.column);
    if !board.has(cell) {
        return Err((
            format!("{} is off the board", name(&cell)),
            format!("rows and columns go from 0 to {}", board.rows() - 1),
        ));
    }
    let legal = rules.legal(board, side);
    let fault = match board.get(cell) {
        Some(_) => "is taken",
        None if may_idle || legal.is_empty() || legal.contains(&cell) => return Ok(cell),
        None => "flips nothing",
    };
    let names = legal.iter().map(name).collect::<Vec<_>>().join(", ");
    let help = match (legal.is_empty(), rules.flips()) {
        (true, _) => "this side cannot flip anything: give a free square to forfeit".to_owned(),
        (false, true) => format!("these moves would flip pieces: {names}"),
        (false, false) => format!("these cells are free: {names}"),
    };
    Err((format!("{} {fault}", name(&cell)), help))
}
