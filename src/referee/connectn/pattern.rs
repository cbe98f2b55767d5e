//! Says what the missed wins of one direction have in common.

use super::fault::{adjective, noun};
use super::game::Game;
use crate::reference::connectn::{Cell, Direction, Side};

/// A game whose last move made a line in one direction alone.
pub struct Win<'a> {
    pub game: &'a Game,
    pub side: Side,
    pub last: Cell,
    pub direction: Direction,
    pub is_missed: bool,
}

impl Win<'_> {
    /// How many of the line's pieces lie behind the last one, and ahead of it.
    fn reach(&self) -> (usize, usize) {
        self.game
            .board
            .neighbours(self.last, self.side, self.direction)
    }

    fn touches(&self, is_there: impl Fn(Cell) -> bool) -> bool {
        let (behind, ahead) = self.reach();
        let mut cells = (-(behind as isize)..=ahead as isize)
            .filter_map(|steps| self.game.board.along(self.last, self.direction, steps));
        cells.any(is_there)
    }
}

struct Trait {
    phrase: String,
    hint: &'static str,
    holds: Box<dyn Fn(&Win) -> bool>,
}

const BOUNDS: &str =
    "Check the bounds of the loop: the first and last row and column are part of the board too.";
const BOTH_WAYS: &str =
    "Count the mover's pieces on both sides of the new one, and add the new one itself.";
const GENERAL: &str = "Follow the check by hand on this board: where it starts, which way it steps, and where it stops.";

fn traits(direction: Direction, ns: &[usize]) -> Vec<Trait> {
    let new = |phrase: &str, hint, holds: fn(&Win) -> bool| Trait {
        phrase: phrase.into(),
        hint,
        holds: Box::new(holds),
    };
    let within = |flat: Direction| {
        if direction == flat {
            "in"
        } else {
            "that reach"
        }
    };
    let (row, column) = (within(Direction::Row), within(Direction::Column));
    let ends = if direction == Direction::Row {
        ["left", "right"]
    } else {
        ["lower", "upper"]
    };
    let mut traits = vec![
        new(&format!("{row} the top row"), BOUNDS, |win| {
            win.touches(|cell| cell.row + 1 == win.game.board.rows())
        }),
        new(&format!("{row} the bottom row"), BOUNDS, |win| {
            win.touches(|cell| cell.row == 0)
        }),
        new(&format!("{column} the last column"), BOUNDS, |win| {
            win.touches(|cell| cell.column + 1 == win.game.board.columns())
        }),
        new(&format!("{column} the first column"), BOUNDS, |win| {
            win.touches(|cell| cell.column == 0)
        }),
        new(
            "that are finished in the middle of the line",
            BOTH_WAYS,
            |win| win.reach().0 > 0 && win.reach().1 > 0,
        ),
        new(
            &format!("that are not finished at the line's {} end", ends[0]),
            BOTH_WAYS,
            |win| win.reach().0 > 0,
        ),
        new(
            &format!("that are not finished at the line's {} end", ends[1]),
            BOTH_WAYS,
            |win| win.reach().1 > 0,
        ),
    ];
    traits.extend(Side::BOTH.map(|side| Trait {
        phrase: format!("by the {}", noun(side)),
        hint: "Compare cells with the piece that was just played, not with one fixed letter.",
        holds: Box::new(move |win| win.side == side),
    }));
    traits.extend(ns.iter().map(|&n| Trait {
        phrase: format!("with N = {n}"),
        hint: "Use N and the board's own size in the check, not fixed numbers.",
        holds: Box::new(move |win| win.game.board.n() == n),
    }));
    traits
}

/// One sentence for all the missed ones among `wins`, and a hint.
pub fn describe(direction: Direction, wins: &[&Win], ns: &[usize]) -> (String, &'static str) {
    let kind = adjective(direction);
    let missed = wins.iter().filter(|win| win.is_missed).count();
    if missed == wins.len() {
        let hint =
            "Check that this method is called after every move, and that it can return true.";
        return (
            format!("No {kind} win is ever noticed ({missed} tried)."),
            hint,
        );
    }
    let traits = traits(direction, ns);
    let singles = traits.iter().map(|one| vec![one]);
    let pairs = traits
        .iter()
        .enumerate()
        .flat_map(|(index, one)| traits[index + 1..].iter().map(move |two| vec![one, two]));
    // The wins that fit a description, if they include every missed one.
    let fitting = |description: &[&Trait]| {
        let fits = |win: &Win| description.iter().any(|one| (one.holds)(win));
        let covers = wins.iter().all(|win| !win.is_missed || fits(win));
        covers.then(|| wins.iter().filter(|win| fits(win)).count())
    };
    let described = singles
        .chain(pairs)
        .filter_map(|description| Some((fitting(&description)?, description)));
    match described.min_by_key(|(tried, description)| tried * (3 + description.len())) {
        Some((tried, description)) if missed * 2 >= tried && tried < wins.len() => {
            let phrases: Vec<&str> = description.iter().map(|one| one.phrase.as_str()).collect();
            let subject = kind[..1].to_uppercase() + &kind[1..];
            (
                format!(
                    "{subject} wins {} are missed ({missed} of {tried} tried).",
                    phrases.join(" or ")
                ),
                description[0].hint,
            )
        }
        _ => (
            format!(
                "Some {kind} wins are missed ({missed} of {} tried).",
                wins.len()
            ),
            GENERAL,
        ),
    }
}
