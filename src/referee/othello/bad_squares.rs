//! Types squares that are taken or off the board, and sees that the next good one still works.

use super::dialect::Dialect;
use super::game::{Deed, Game, Stop};
use super::goals::Judge;
use super::run::Run;
use super::seat::Seat;
use crate::error::Result;
use crate::grade::Problem;
use crate::referee::tally::Tally;
use crate::reference::othello::Square;

/// What is wrong with a square. A bad index goes with the good square's other one.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Bad {
    Row(i32),
    Column(i32),
    Both(i32),
    /// Taken by the mover, or by the other side.
    Taken {
        is_own: bool,
    },
}

/// When a program complains, and what it asks for then. All are right.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Retry {
    /// It reads both numbers, and asks for both again.
    Both,
    /// It asks again as soon as it reads a bad one, for that one alone.
    AtOnce,
    /// It gives up on the square as soon as it reads a bad number, and starts over.
    StartsOver,
    /// It reads both, and then asks for the bad one alone.
    Afterwards,
}

struct Attempt {
    game: Game,
    good: Square,
    /// The good square was played by the same player, and nothing happened before it.
    is_right: bool,
    /// The board changed or the game stopped, before the good square was typed.
    was_accepted: bool,
}

impl Judge<'_> {
    pub fn bad_squares(&self, tally: &mut Tally) -> Result<()> {
        let Some(seat) = self.dialect.most_humans() else {
            return Ok(());
        };
        let size = self.dialect.rules.size as i32;
        let Some(good) = self.good_square(seat)? else {
            return Ok(());
        };
        let mut singles = vec![
            Bad::Row(size),
            Bad::Column(size),
            Bad::Both(size),
            Bad::Taken { is_own: true },
            Bad::Taken { is_own: false },
        ];
        // A program that reads one character for each index would take "-1" for two, as it would "81".
        if self.dialect.reader.axes.first == (1, 1)
            || self.reads_whole_numbers(seat, good)?
            || self
                .try_every_way(seat, &[Bad::Row(size * 10 + 1)], good)?
                .is_ok()
        {
            singles.extend([Bad::Row(-1), Bad::Column(-1)]);
        }
        let (taken, off) = (Bad::Taken { is_own: true }, Bad::Row(size));
        let series = [
            vec![taken, off],
            vec![off, taken],
            vec![taken, Bad::Taken { is_own: false }, taken],
            vec![Bad::Column(size), off, Bad::Column(size)],
        ];
        let mut failures: Vec<(Vec<Bad>, Attempt)> = Vec::new();
        for bads in singles.iter().map(|&bad| vec![bad]).chain(series) {
            match self.try_every_way(seat, &bads, good)? {
                Ok(attempt) => {
                    tally.pass(1);
                    tally
                        .result
                        .transcript
                        .get_or_insert(attempt.game.transcript);
                }
                Err(attempt) => failures.push((bads, attempt)),
            }
        }
        if let Some((bads, attempt)) = failures.first() {
            let fails_every_single =
                failures.iter().filter(|(bads, _)| bads.len() == 1).count() == singles.len();
            tally.fail(
                failures.len(),
                self.explain(bads, attempt, fails_every_single),
            );
        }
        Ok(())
    }

    /// A first move that is known to work, and is not its own mirror image.
    fn good_square(&self, seat: &Seat) -> Result<Option<usize>> {
        for index in 0..4 {
            if self.attempt(seat, &[], index, Retry::Both)?.is_right {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn reads_whole_numbers(&self, seat: &Seat, good: usize) -> Result<bool> {
        self.brief.arena.glance(|pace| {
            let mut run = Run::open(self.dialect, seat, pace, 0, self.brief.seed)?;
            let (Some(square), Some(typing)) = (nth_move(&run.game, good), seat.typing) else {
                return Ok(false);
            };
            let mut lines = typing.lines(self.dialect.reader.pair_of(square));
            lines[0].insert(0, '0');
            run.type_lines(&lines, Some(square), &[])?;
            Ok(run
                .game
                .turns
                .iter()
                .any(|turn| turn.is_human && turn.deed == Deed::Placed(square)))
        })
    }

    fn try_every_way(
        &self,
        seat: &Seat,
        bads: &[Bad],
        good: usize,
    ) -> Result<Result<Attempt, Attempt>> {
        let first = self.attempt(seat, bads, good, Retry::Both)?;
        if first.is_right {
            return Ok(Ok(first));
        }
        for retry in [Retry::AtOnce, Retry::StartsOver, Retry::Afterwards]
            .into_iter()
            .filter(|_| seat.typing.is_some_and(|typing| typing.joint.is_none()))
        {
            let attempt = self.attempt(seat, bads, good, retry)?;
            if attempt.is_right {
                return Ok(Ok(attempt));
            }
        }
        Ok(Err(first))
    }

    fn attempt(&self, seat: &Seat, bads: &[Bad], good: usize, retry: Retry) -> Result<Attempt> {
        self.brief.arena.play(|pace| {
            let mut run = Run::open(self.dialect, seat, pace, 0, self.brief.seed)?;
            let (mover, turns) = (run.game.mover, run.game.turns.len());
            let good = nth_move(&run.game, good).unwrap_or(Square { row: 0, column: 0 });
            let mut lines = script(self.dialect, seat, &run.game, bads, good, retry);
            let last = lines.split_off(lines.len().saturating_sub(1));
            run.type_lines(&lines, None, &[])?;
            let was_accepted = run.game.turns.len() > turns || run.game.stop != Stop::Left;
            if !was_accepted {
                run.type_lines(&last, Some(good), &[])?;
            }
            let is_right = !was_accepted
                && run.game.turns.get(turns).is_some_and(|turn| {
                    turn.is_human && turn.colour == mover && turn.deed == Deed::Placed(good)
                });
            Ok(Attempt {
                game: run.finish(),
                good,
                is_right,
                was_accepted,
            })
        })
    }

    fn explain(&self, bads: &[Bad], attempt: &Attempt, fails_every_single: bool) -> Problem {
        let game = &attempt.game;
        let is_misplaced = game
            .turns
            .iter()
            .any(|turn| matches!(turn.deed, Deed::Misplaced(_)));
        let first = self.dialect.reader.axes.first;
        let off = |index: i32| {
            format!("A square that is off the board (index {index}) is not asked for again.")
        };
        let (message, hint) = match (bads, game.stop) {
            (_, Stop::Broke(ending)) => (
                format!(
                    "The program {} when a square is taken or off the board.",
                    ending.describe()
                ),
                "Check that both indices are on the board before reading the square.",
            ),
            _ if is_misplaced
                || (fails_every_single && !attempt.was_accepted && game.humans == 1) =>
            {
                (
                    "After a bad square, the second try goes wrong.".into(),
                    "Read and use the second try exactly as the first: one loop can do both.",
                )
            }
            ([Bad::Row(index) | Bad::Both(index)], _) => (
                off(index + first.0),
                "Check both ends of the range, for x and for y.",
            ),
            ([Bad::Column(index)], _) => (
                off(index + first.1),
                "Check both ends of the range, for x and for y.",
            ),
            ([_], _) => (
                "A square that is taken is not asked for again.".into(),
                "Ask again unless the square is empty, whichever piece is on it.",
            ),
            _ => (
                "One bad square is asked for again, but a second one in a row is not.".into(),
                "Use one loop that repeats every check, until the square is on the board and empty.",
            ),
        };
        let human = game
            .turns
            .iter()
            .find(|turn| turn.is_human || turn.reply > 0);
        let before = human.map_or(game.board, |turn| turn.before);
        let mover = seat_mover(game);
        Problem {
            message,
            hint: Some(hint.to_owned()),
            expected: Some(match attempt.was_accepted {
                true => self
                    .dialect
                    .picture(&before, "It asks again, and nothing changes."),
                false => self.dialect.picture(
                    &before.after(attempt.good, mover),
                    &format!("It asks again, and then plays {}.", self.name(attempt.good)),
                ),
            }),
            actual: Some(
                self.dialect
                    .picture(&human.map_or(game.board, |turn| turn.after), ""),
            ),
            transcript: Some(game.transcript.clone()),
            ..Problem::default()
        }
    }
}

/// The colour of the first human to be asked.
fn seat_mover(game: &Game) -> crate::reference::othello::Colour {
    game.turns
        .iter()
        .find(|turn| turn.is_human)
        .map_or(game.mover, |turn| turn.colour)
}

fn nth_move(game: &Game, index: usize) -> Option<Square> {
    game.board
        .moves(game.mover)
        .filter(|square| square.row != square.column)
        .nth(index)
}

/// The lines that type `bads` and then `good`, for a program that retries in one way.
fn script(
    dialect: &Dialect,
    seat: &Seat,
    game: &Game,
    bads: &[Bad],
    good: Square,
    retry: Retry,
) -> Vec<String> {
    let Some(typing) = seat.typing else {
        return Vec::new();
    };
    let lines = |row, column| typing.lines(dialect.reader.pair(row, column));
    let (row, column) = (good.row as i32, good.column as i32);
    let good = lines(row, column);
    // The indices of a square that the program has taken and will not ask for again.
    let (mut script, mut held) = (Vec::new(), [false; 2]);
    for bad in bads {
        let mut typed = match *bad {
            Bad::Row(index) => lines(index, column),
            Bad::Column(index) => lines(row, index),
            Bad::Both(index) => lines(index, index),
            Bad::Taken { is_own } => {
                let square = game.board.squares().find(|&square| {
                    game.board
                        .get(square)
                        .is_some_and(|piece| (piece == game.mover) == is_own)
                });
                square.map_or(Vec::new(), |square| {
                    lines(square.row as i32, square.column as i32)
                })
            }
        };
        let is_taken = matches!(bad, Bad::Taken { .. });
        let is_off: Vec<bool> = typed
            .iter()
            .zip(&good)
            .map(|(typed, good)| !is_taken && typed != good)
            .collect();
        if matches!(retry, Retry::AtOnce | Retry::StartsOver) && is_off.first() == Some(&true) {
            typed.truncate(1);
        }
        // A program that holds half a square has no way to be given this one, so it is left out.
        if held != [false; 2]
            && (is_taken
                || is_off
                    .iter()
                    .zip(held)
                    .any(|(&is_off, is_held)| is_off && is_held))
        {
            continue;
        }
        script.extend(
            typed
                .into_iter()
                .zip(held)
                .filter(|(_, is_held)| !is_held)
                .map(|(line, _)| line),
        );
        held = match (retry, &is_off[..]) {
            (Retry::AtOnce | Retry::Afterwards, [false, true]) => [true, false],
            (Retry::Afterwards, [true, false]) => [false, true],
            _ => [false; 2],
        };
    }
    script.extend(
        good.into_iter()
            .zip(held)
            .filter(|(_, is_held)| !is_held)
            .map(|(line, _)| line),
    );
    script
}
