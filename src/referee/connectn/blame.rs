//! Looks at all the games together, to give each fault one cause and one goal.
//!
//! One game cannot show whether a win was missed because its direction's check is wrong or because
//! nothing is checked after the computer's move, nor which check a false win came from. Many can.

use std::collections::{BTreeMap, BTreeSet};

use super::aim::{near_misses_goal, wins_goal};
use super::campaign::Played;
use super::dialect::Dialect;
use super::fault::{Fault, Weight, adjective, noun};
use super::game::{Game, Stop};
use super::lure::Lure;
use super::pattern::{self, Win};
use super::planner::Limits;
use crate::referee::text;
use crate::referee::verdict::{self, Talk, Verdicts};
use crate::reference::connectn::{Board, Cell, Direction, Outcome, Side};
use crate::suite::ConnectNGoal as Goal;

type Heard = verdict::Heard<Side>;

#[derive(Default)]
pub struct Blame {
    /// One for each game.
    pub faults: Vec<Option<Fault>>,
    /// What the program often takes for a win.
    lures: Vec<(Direction, Lure)>,
    /// For each N, the cells on which a piece has always brought the program down.
    pub deadly: BTreeSet<(usize, Cell)>,
}

impl Blame {
    pub fn restrict(&self, n: usize, limits: &mut Limits) {
        limits.lures.extend(&self.lures);
        limits.cells.extend(
            self.deadly
                .iter()
                .filter(|(other, _)| *other == n)
                .map(|(_, cell)| cell),
        );
    }

    /// Nearly every game is cut short, so more games would show nothing new.
    pub fn is_dire(&self) -> bool {
        let cut_short = self
            .faults
            .iter()
            .flatten()
            .filter(|fault| !fault.spares_aim)
            .count();
        cut_short * 20 > self.faults.len() * 19
    }
}

pub fn assign(dialect: &Dialect, played: &[Played]) -> Blame {
    let games: Vec<&Game> = played.iter().map(|played| &played.game).collect();
    let Some(stage) = dialect.playable().next() else {
        return Blame::default();
    };
    let addresses = stage.prompts.iter().flat_map(|prompt| text::words(prompt));
    let talk = Talk {
        names: stage.names.clone(),
        asides: games
            .iter()
            .flat_map(|game| game.asides.iter().cloned())
            .collect(),
        chatter: &stage.chatter,
        addresses: addresses.map(|word| (word, Side::Human)).collect(),
        human: Some(Side::Human),
    };
    let truth = |game: &Game| game.outcome().map(Outcome::winner);
    let ended = games
        .iter()
        .filter(|game| matches!(game.stop, Stop::Over | Stop::Late));
    let verdicts = Verdicts::learn(
        talk,
        ended.filter_map(|game| Some((truth(game)?, &game.words[..]))),
    );
    let heard: Vec<Heard> = games
        .iter()
        .map(|game| verdicts.hear(&game.words, truth(game)))
        .collect();
    let mut inquiry = Inquiry {
        games,
        heard,
        ns: &dialect.rules.n,
        blame: Blame::default(),
    };
    inquiry.blame.faults = (0..played.len())
        .map(|index| inquiry.plain_fault(index))
        .collect();
    inquiry.missed_wins();
    inquiry.false_wins();
    inquiry.breakdowns();
    inquiry.blame
}

pub struct Inquiry<'a> {
    pub games: Vec<&'a Game>,
    heard: Vec<Heard>,
    ns: &'a [usize],
    pub blame: Blame,
}

const WIN_FIRST: &str =
    "After each move, check for a win first, and for a tie only if nobody has won.";
pub const FULL_BOARD: &str = "It is a tie when every column is full and nobody has won. Check for that after each side's move.";
const WHO_MOVED: &str =
    "The winner is the side that has just moved: name it before the turn changes.";

impl Inquiry<'_> {
    /// What a game shows by itself.
    fn plain_fault(&self, index: usize) -> Option<Fault> {
        let (game, heard) = (self.games[index], self.heard[index]);
        let is_announced = game
            .outcome()
            .is_some_and(|outcome| heard == outcome.winner().into());
        match (&game.stop, game.outcome()) {
            (Stop::WrongMove { side, slip, .. }, _) => Some(Fault::of_move(game, *side, *slip)),
            (Stop::Left | Stop::Broke(_), _) => None,
            (Stop::PlayedOn, _) if is_announced => Some(
                Fault::new(
                    Goal::Verdicts,
                    "The result is announced, but the game goes on.",
                    "Leave the game's loop once a result is announced.",
                )
                .sparing_aim(),
            ),
            (Stop::PlayedOn, Some(Outcome::Tie)) => {
                Some(Fault::new(Goal::Ties, NO_TIE, FULL_BOARD))
            }
            (Stop::Late, _) if is_announced => Some(
                Fault::new(
                    Goal::Turns,
                    "The computer still moves after the player has won.",
                    "Check for a win after each move, not once a round.",
                )
                .sparing_aim(),
            ),
            (Stop::PlayedOn, _) => None,
            (_, Some(outcome)) => self.wrong_verdict(game, outcome, heard),
            (_, None) if game.was_full => Some(match heard {
                Heard::Winner(_) | Heard::Tie | Heard::Both | Heard::Either => Fault::new(
                    Goal::HumanFullColumn,
                    "Choosing a full column ends the game with a result that the board does not show.",
                    "When no piece was placed, there is no position to check for a win.",
                ),
                _ => Fault::new(
                    Goal::HumanFullColumn,
                    "Choosing a full column ends the game.",
                    "",
                )
                .weighing(Weight::Unsure),
            }),
            (_, None) => match heard {
                Heard::Tie => Some(Fault::new(
                    Goal::Ties,
                    "A tie is announced while the board still has room.",
                    FULL_BOARD,
                )),
                Heard::Nothing => Some(Fault::new(
                    Goal::Turns,
                    "The game stops before anyone has won, and names no result.",
                    "Check what ends the game's loop.",
                )),
                _ => None,
            },
        }
    }

    fn wrong_verdict(&self, game: &Game, outcome: Outcome, heard: Heard) -> Option<Fault> {
        let verdicts =
            |message: String| Some(Fault::new(Goal::Verdicts, message, WHO_MOVED).sparing_aim());
        match (outcome, heard) {
            _ if heard == outcome.winner().into() => None,
            (Outcome::Tie, Heard::Nothing) => Some(Fault::new(Goal::Ties, NO_TIE, FULL_BOARD)),
            (Outcome::Tie, Heard::Unclear) => Some(
                Fault::new(Goal::Ties, "The game ends on a full board, but the grader cannot tell whether the words announce a tie.", "").weighing(Weight::Unsure),
            ),
            // A check that sees false wins is blamed for this one too.
            (Outcome::Tie, _) => Some(Fault::new(Goal::Ties, TIE_CALLED_WIN, FULL_BOARD)),
            (_, Heard::Tie | Heard::Both) if game.board.is_full() => {
                Some(Fault::new(Goal::LastCellWins, "A win on the last free cell is announced as a tie.", WIN_FIRST))
            }
            (_, Heard::Tie | Heard::Both) => verdicts("A win is announced as a tie.".into()),
            (_, Heard::Winner(_)) => verdicts("The wrong side is named as the winner.".into()),
            (_, Heard::Either) => verdicts("The same words end the game whoever wins, so the winner is not named.".into()),
            (_, Heard::Nothing) => verdicts("The game stops after a win, but does not say who won.".into()),
            (_, Heard::Unclear) => verdicts("The game ends at the right moment, but the grader cannot tell which side the words name.".into())
                .map(|fault| fault.weighing(Weight::Unsure)),
        }
    }

    fn missed_wins(&mut self) {
        let went_on = |index: usize| {
            self.games[index].stop == Stop::PlayedOn && self.blame.faults[index].is_none()
        };
        // The computer's own win, one move after the player's was missed, ends a game late.
        let is_missed = |index: usize| {
            went_on(index)
                || (self.games[index].stop == Stop::Late
                    && self.heard[index] != Heard::Winner(Side::Human))
        };
        let mut wins: Vec<(usize, Win)> = Vec::new();
        let mut several = Vec::new();
        for (index, game) in self
            .games
            .iter()
            .enumerate()
            .filter(|(_, game)| matches!(game.stop, Stop::Over | Stop::PlayedOn | Stop::Late))
        {
            let Some(&(side, last)) = game.moves.last() else {
                continue;
            };
            match game.board.lines_through(last, side).collect::<Vec<_>>()[..] {
                [] => {}
                [direction] => wins.push((
                    index,
                    Win {
                        game,
                        side,
                        last,
                        direction,
                        is_missed: is_missed(index),
                    },
                )),
                [direction, ..] => several.extend(is_missed(index).then_some((index, direction))),
            }
        }
        let missed = || wins.iter().map(|(_, win)| win).filter(|win| win.is_missed);
        let directions: BTreeSet<Direction> = missed().map(|win| win.direction).collect();
        let sides: BTreeSet<Side> = missed().map(|win| win.side).collect();
        let lone_side = sides.first().filter(|&&side| {
            sides.len() == 1 && directions.len() > 2 && wins.iter().any(|(_, win)| win.side != side)
        });
        let mut faults = BTreeMap::new();
        for &direction in &directions {
            let own: Vec<&Win> = wins
                .iter()
                .map(|(_, win)| win)
                .filter(|win| {
                    win.direction == direction && (win.is_missed || !win.game.board.is_full())
                })
                .collect();
            let fault = match lone_side {
                Some(&side) => Fault::new(
                    Goal::Verdicts,
                    format!("Wins by the {} are missed, in every direction.", noun(side)),
                    "Check for a win after both sides' moves, with the position and the piece of the move just made.",
                ),
                None => {
                    let (message, hint) = pattern::describe(direction, &own, self.ns);
                    Fault::new(wins_goal(direction), message, hint)
                }
            };
            faults.insert(direction, fault);
        }
        // A line that its check misses anywhere is missed on the last cell too, and then looks like a tie.
        let is_tied = |index: usize, win: &Win| {
            win.game.board.is_full()
                && self.heard[index] != Heard::Both
                && self.blame.faults[index].is_some()
        };
        let blamed: Vec<(usize, Direction)> = (wins.iter())
            .filter(|(index, win)| {
                win.is_missed
                    || (is_tied(*index, win)
                        && self.blame.faults[*index].as_ref().is_some_and(|fault| {
                            !fault.spares_aim || self.heard[*index] == Heard::Nothing
                        }))
            })
            .map(|(index, win)| (*index, win.direction))
            .chain(several)
            .collect();
        for (index, direction) in blamed {
            if let Some(fault) = faults.get(&direction) {
                self.blame.faults[index] = Some(fault.clone());
            }
        }
    }

    fn false_wins(&mut self) {
        let is_false = |&index: &usize| {
            self.games[index].stop == Stop::Over
                && self.games[index].outcome().is_none()
                && self.blame.faults[index].is_none()
        };
        let mut left: Vec<usize> = (0..self.games.len()).filter(is_false).collect();
        if left.is_empty() {
            return;
        }
        let suspects: Vec<(Direction, Lure)> = Lure::ALL
            .into_iter()
            .flat_map(|lure| Direction::ALL.map(|direction| (direction, lure)))
            .collect();
        let mut ignored = vec![0; suspects.len()];
        self.each_survived_move(|board, side, cell| {
            for (count, &(direction, lure)) in ignored.iter_mut().zip(&suspects) {
                *count += usize::from(lure.is_at(board, cell, side, direction));
            }
        });
        let mut first: Option<Fault> = None;
        while !left.is_empty() {
            let shows = |index: usize, (direction, lure): (Direction, Lure)| {
                let game = self.games[index];
                game.moves
                    .last()
                    .is_some_and(|&(side, cell)| lure.is_at(&game.board, cell, side, direction))
            };
            // The share of the false wins that a suspect explains, and how often it leads to one.
            let rate = |(&suspect, &ignored): (&(Direction, Lure), &usize)| {
                let hits = left.iter().filter(|&&index| shows(index, suspect)).count();
                (
                    suspect,
                    hits as f64 / left.len() as f64,
                    hits as f64 / (hits + ignored).max(1) as f64,
                    hits,
                )
            };
            let merit = |&(_, coverage, precision, _): &(_, f64, f64, usize)| {
                coverage * coverage * precision
            };
            let best = suspects
                .iter()
                .zip(&ignored)
                .map(rate)
                .rev()
                .max_by(|one, two| merit(one).total_cmp(&merit(two)));
            let convincing = best.filter(|&(_, coverage, precision, hits)| match first {
                None => coverage >= 0.7 || (precision >= 0.5 && hits > 0),
                Some(_) => precision >= 0.5 && hits >= 3,
            });
            let Some(((direction, lure), _, precision, _)) = convincing else {
                break;
            };
            let message = format!(
                "A {} win is announced for {}.",
                adjective(direction),
                lure.describe()
            );
            let fault = Fault::new(near_misses_goal(direction), message, lure.hint());
            for index in left.extract_if(.., |&mut index| shows(index, (direction, lure))) {
                self.blame.faults[index] = Some(fault.clone());
            }
            self.blame
                .lures
                .extend((precision >= 0.2).then_some((direction, lure)));
            first.get_or_insert(fault);
        }
        let fault = first.unwrap_or_else(|| self.unexplained_false_win());
        // A false win can also come on the move that makes a tie, or just before the other side's true win.
        let having = |holds: &dyn Fn(&Fault) -> bool| -> Vec<usize> {
            (0..self.games.len())
                .filter(|&index| self.blame.faults[index].as_ref().is_some_and(holds))
                .collect()
        };
        left.extend(having(&|fault| fault.message == TIE_CALLED_WIN));
        let misnamed = having(&|fault| fault.goal == Goal::Verdicts && fault.spares_aim);
        if misnamed.len() * 10 < self.games.len() {
            left.extend(misnamed);
        }
        for index in left {
            self.blame.faults[index] = Some(fault.clone());
        }
    }

    /// A check that reads the wrong cells misses true lines as well as seeing false ones.
    fn unexplained_false_win(&self) -> Fault {
        let misses = |&direction: &Direction| {
            self.blame
                .faults
                .iter()
                .flatten()
                .any(|fault| fault.goal == wins_goal(direction))
        };
        let goal = match Direction::ALL
            .into_iter()
            .filter(misses)
            .collect::<Vec<_>>()[..]
        {
            [direction] => near_misses_goal(direction),
            _ => Goal::Verdicts,
        };
        Fault::new(
            goal,
            "A win is announced although no side has N in a line.",
            "Follow each check by hand on this board, to see which cells it compares.",
        )
    }

    /// Visits each move that the program played on from.
    pub fn each_survived_move(&self, mut visit: impl FnMut(&Board, Side, Cell)) {
        for game in &self.games {
            let mut board = game.board.clone();
            for (index, &(side, cell)) in game.moves.iter().enumerate().rev() {
                if index + 1 < game.moves.len() || game.stop == Stop::Left {
                    visit(&board, side, cell);
                }
                board.set(cell, None);
            }
        }
    }
}

const NO_TIE: &str = "The board is full and nobody has won, but no tie is announced.";
const TIE_CALLED_WIN: &str = "The board is full with no line, but a winner is announced.";
