//! Types squares that are taken or off the board, and sees whether the next good one works as it does alone.

use super::player::rim;
use crate::error::Result;
use crate::referee::learn::{Mode, Typing};
use crate::referee::play::{Campaign, Deed, LiveGame, Log, Steer, Stop, Turn};
use crate::referee::talk::{Pace, launch};
use crate::reference::othello::Discs;
use crate::reference::{Cell, Side};
use crate::words;

const MOST_TOSSES: usize = 16;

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

pub struct Failure {
    pub bads: Vec<Bad>,
    pub log: Log,
    /// The bad square was seen to use up the turn.
    pub was_accepted: bool,
}

impl Failure {
    /// Whether the bad square cost the turn, and did no more.
    pub fn is_forfeit(&self) -> bool {
        let own = self.log.turns.iter().find(|turn| turn.is_human());
        self.was_accepted
            && self.log.breakdown().is_none()
            && own.is_some_and(|it| it.deed == Deed::Nothing)
    }
}

pub struct Retries<'a> {
    campaign: &'a Campaign<'a>,
    mode: &'a Mode<'a>,
    typing: Typing,
    coin: u32,
    /// Which of the first moves is the good square.
    good: usize,
    /// The game in which the good square alone is typed.
    pub plain: Log,
}

impl<'a> Retries<'a> {
    /// Finds a first move that works, and is not its own mirror image. A game that ends there anyway
    /// shows nothing of bad squares.
    pub fn prepare(campaign: &'a Campaign<'a>, mode: &'a Mode<'a>) -> Result<Option<Self>> {
        let coin = mode
            .openings
            .iter()
            .position(|opening| opening.mover.is_some())
            .unwrap_or(0) as u32;
        for good in 0..4 {
            let plain = campaign.budget.run(campaign.patience(), |pace| {
                let mut game = LiveGame::open(mode, pace, launch(coin, campaign.seed))?;
                if let Some(square) = nth_move(&game, good).filter(|_| game.is_on()) {
                    game.play(square, &Steer::default())?;
                }
                Ok(game.close())
            })?;
            let has_worked = |turn: &Turn| turn.is_human() && turn.placed() == turn.typed;
            if plain.stop != Stop::Over && plain.turns.iter().any(has_worked) {
                return Ok(Some(Self {
                    campaign,
                    mode,
                    typing: mode.legend.numbering(),
                    coin,
                    good,
                    plain,
                }));
            }
        }
        Ok(None)
    }

    /// Single bad squares, and then several in a row.
    pub fn series(&self) -> Result<Vec<Vec<Bad>>> {
        let size = self.mode.size as i32;
        let (own, other, off) = (
            Bad::Taken { is_own: true },
            Bad::Taken { is_own: false },
            Bad::Row(size),
        );
        let mut singles = vec![own, other, off, Bad::Column(size), Bad::Both(size)];
        // A program that reads one character for each index would take "-1" for two, as it would "81".
        if !self.offers(&self.typing.row_label(-1))
            && (self.typing.first == (1, 1)
                || (self.typing.has_two_lines()
                    && self.attempt(&[Bad::Row(size * 10 + 1)])?.is_none())
                || self.reads_whole_numbers()?)
        {
            singles.extend([Bad::Row(-1), Bad::Column(-1)]);
        }
        let several = [
            vec![own, off],
            vec![off, own],
            vec![own, other, own],
            vec![Bad::Column(size), off, Bad::Column(size)],
        ];
        Ok(singles
            .into_iter()
            .map(|bad| vec![bad])
            .chain(several)
            .collect())
    }

    /// Whether the prompt names `index`, which is then no square but a way out, as in "1-8, or 0 to quit".
    fn offers(&self, index: &str) -> bool {
        let turn = self.plain.turns.iter().find(|turn| turn.is_human());
        let prompt = turn.and_then(|turn| self.plain.lead(turn).last());
        let is_apart = |letter: char| !letter.is_alphanumeric() && letter != '-';
        prompt.is_some_and(|line| line.split(is_apart).any(|word| word == index))
    }

    fn reads_whole_numbers(&self) -> Result<bool> {
        let log = self
            .campaign
            .budget
            .run(crate::referee::talk::Patience::Glance, |pace| {
                let mut game = self.open(pace)?;
                let square = nth_move(&game, self.good).unwrap_or_default();
                let mut lines = self.typing.lines_for(&game.log.board, square);
                lines[0].insert(0, '0');
                game.type_lines(&lines, Some(square), &Steer::default())?;
                Ok(game.close())
            })?;
        Ok(self.is_like_plain(&log))
    }

    /// The human's one move that changed the board must be the good square's, with the same effect. A program
    /// that cannot be seeded may have opened in another way, and is then held to the rules.
    fn is_like_plain(&self, log: &Log) -> bool {
        let Some((turn, plain)) = first_change(log).zip(first_change(&self.plain)) else {
            return false;
        };
        let is_alike = if (turn.before, turn.typed) == (plain.before, plain.typed) {
            turn.after == plain.after
        } else {
            turn.is_lawful
        };
        let is_sound = |log: &Log| log.turns.iter().filter(|turn| !turn.is_lawful).count();
        turn.is_human()
            && is_alike
            && turn.reply + 1 == log.replies.len()
            && (self.mode.humans == 2 || is_sound(log) <= is_sound(&self.plain) || !turn.is_lawful)
    }

    /// `None` if the program copes with `bads` in any of the right ways.
    pub fn attempt(&self, bads: &[Bad]) -> Result<Option<Failure>> {
        let mut first = None;
        let ways = [
            Retry::Both,
            Retry::AtOnce,
            Retry::StartsOver,
            Retry::Afterwards,
        ];
        for retry in ways.into_iter().take(if self.typing.has_two_lines() {
            ways.len()
        } else {
            1
        }) {
            let log = self.type_in(bads, retry, false)?;
            // A program that keeps the good half of each bad square gets the good square from two of them.
            let changed_to = |log: &Log| first_change(log).map(|it| it.after);
            let is_pieced_together = bads.len() > 1
                && !self.typing.has_two_lines()
                && changed_to(&log) == changed_to(&self.plain);
            if self.is_like_plain(&log) || is_pieced_together {
                return Ok(None);
            }
            first.get_or_insert(log);
        }
        let Some(log) = first else { return Ok(None) };
        let has_changed_early = log
            .turns
            .iter()
            .any(|turn| turn.reply > 0 && turn.after != turn.before && turn.reply < 2);
        // Between two humans a lost turn changes nothing, until the other side's move shows it.
        let passed = (self.mode.humans == 2 && !has_changed_early && log.breakdown().is_none())
            .then(|| self.type_in(bads, Retry::Both, true))
            .transpose()?;
        let passed = passed.filter(|log| {
            log.turns.last().is_some_and(|turn| {
                turn.placed() == turn.typed && turn.side != self.plain.turns[0].side
            })
        });
        Ok(Some(Failure {
            bads: bads.to_vec(),
            was_accepted: has_changed_early || passed.is_some(),
            log: passed.unwrap_or(log),
        }))
    }

    /// Plays on until one of the other side's squares would flip a run if it were free, and types it.
    /// Returns the game if that gave the square to the mover.
    pub fn trespass(&self) -> Result<Option<Log>> {
        self.campaign.budget.run(self.campaign.patience(), |pace| {
            let mut game = self.open(pace)?;
            while game.is_on() && game.log.turns.iter().all(|turn| turn.placed().is_some()) {
                let (board, mover) = (game.log.board, game.mover);
                let taken = board.cells().find(|&square| {
                    let mut freed = board;
                    freed.set(square, None);
                    board.get(square) == Some(mover.other()) && freed.flips(square, mover) > 0
                });
                let Some(square) =
                    taken.or(board.moves(mover).max_by_key(|&square| rim(&board, square)))
                else {
                    break;
                };
                game.play(square, &Steer::default())?;
                if taken.is_some() {
                    // The computer's answer may flip it back.
                    let mut last = game
                        .log
                        .replies
                        .last()
                        .into_iter()
                        .flat_map(|it| &it.sights);
                    let is_played = last.any(|(_, it)| it.board.get(square) == Some(mover));
                    return Ok(is_played.then(|| game.close()));
                }
            }
            Ok(None)
        })
    }

    fn open<'p>(&'p self, pace: &'p Pace) -> Result<LiveGame<'p>> {
        LiveGame::open(self.mode, pace, launch(self.coin, self.campaign.seed))
    }

    /// A toss that cannot be seeded may call on the other human, who has other moves.
    fn open_like_plain<'p>(&'p self, pace: &'p Pace) -> Result<LiveGame<'p>> {
        let opening = |log: &Log| {
            let reply = &log.replies[0];
            let lines = reply.lines.iter().map(|line| words::template(line));
            (
                Vec::from_iter(lines),
                reply.sights.last().map(|(_, sight)| *sight),
            )
        };
        let plain = opening(&self.plain);
        for _ in 1..MOST_TOSSES {
            let game = self.open(pace)?;
            if self.mode.humans < 2 || opening(&game.log) == plain {
                return Ok(game);
            }
        }
        self.open(pace)
    }

    /// Types `bads`, and then the good square or one for the other side.
    fn type_in(&self, bads: &[Bad], retry: Retry, for_other_side: bool) -> Result<Log> {
        self.campaign.budget.run(self.campaign.patience(), |pace| {
            let mut game = self.open_like_plain(pace)?;
            let (board, good) = (
                game.log.board,
                nth_move(&game, self.good).unwrap_or_default(),
            );
            let (bad_lines, good_lines) = self.script(&game, bads, good, retry);
            // A piece that a bad square brings is then logged as the human's.
            game.type_lines(&bad_lines, Some(taken(&game, true)), &Steer::default())?;
            let other = board
                .moves(game.mover.other())
                .next()
                .filter(|_| for_other_side);
            if game.is_on() && game.log.board == board {
                game.type_lines(
                    &other.map_or(good_lines, |square| self.typing.lines_for(&board, square)),
                    Some(other.unwrap_or(good)),
                    &Steer::default(),
                )?;
            }
            Ok(game.close())
        })
    }

    /// The lines that type `bads`, and those that then type `good`, for a program that retries in one way.
    fn script(
        &self,
        game: &LiveGame,
        bads: &[Bad],
        good: Cell,
        retry: Retry,
    ) -> (Vec<String>, Vec<String>) {
        let lines = |row, column| self.typing.lines(&game.log.board, row, column);
        let (row, column) = (good.row as i32, good.column as i32);
        let good = lines(row, column);
        // The indices of a square that the program has taken and will not ask for again.
        let (mut script, mut held) = (Vec::new(), [false; 2]);
        let unheld = |lines: Vec<String>, held: [bool; 2]| {
            lines
                .into_iter()
                .zip(held)
                .filter(|(_, is_held)| !is_held)
                .map(|(line, _)| line)
        };
        for bad in bads {
            let mut typed = match *bad {
                Bad::Row(index) => lines(index, column),
                Bad::Column(index) => lines(row, index),
                Bad::Both(index) => lines(index, index),
                Bad::Taken { is_own } => {
                    self.typing.lines_for(&game.log.board, taken(game, is_own))
                }
            };
            let is_taken = matches!(bad, Bad::Taken { .. });
            let is_off: Vec<bool> = typed
                .iter()
                .zip(&good)
                .map(|(typed, good)| !is_taken && typed != good)
                .collect();
            if matches!(retry, Retry::AtOnce | Retry::StartsOver) && is_off[0] {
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
            script.extend(unheld(typed, held));
            held = match (retry, &is_off[..]) {
                (Retry::AtOnce | Retry::Afterwards, [false, true]) => [true, false],
                (Retry::Afterwards, [true, false]) => [false, true],
                _ => [false; 2],
            };
        }
        (script, unheld(good, held).collect())
    }
}

/// The first turn that changed the board, from the human's first input on.
fn first_change(log: &Log) -> Option<&Turn> {
    let mut turns = log.turns.iter().skip_while(|turn| !turn.is_human());
    turns.find(|it| it.after != it.before)
}

fn nth_move(game: &LiveGame, index: usize) -> Option<Cell> {
    game.log
        .board
        .moves(game.mover)
        .filter(|square| square.row != square.column)
        .nth(index)
}

fn taken(game: &LiveGame, is_own: bool) -> Cell {
    let (board, side): (_, Side) = (
        &game.log.board,
        if is_own {
            game.mover
        } else {
            game.mover.other()
        },
    );
    board
        .cells()
        .find(|&square| board.get(square) == Some(side))
        .unwrap_or_default()
}
