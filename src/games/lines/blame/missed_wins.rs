//! Finds which check a missed win belongs to, and what the missed wins have in common.

use std::collections::BTreeSet;

use super::false_wins::is_blank;
use super::{Game, Inquiry, Story};
use crate::games::lines::words::{self, Likeness, adjective};
use crate::games::lines::{LAST_CELL_WINS, VERDICTS};
use crate::referee::judge::{Finding, Heard, common};
use crate::referee::play::Turn;
use crate::reference::lines::Direction;
use crate::reference::{Cell, Outcome, Side};

/// Up to this share of a direction's wins, the misses are a corner case even if nothing describes them.
const FEW: f64 = 0.2;

/// A game whose last move made a line in one direction alone.
#[derive(Clone, Copy)]
struct Win<'a> {
    game: Game<'a>,
    turn: &'a Turn,
    last: Cell,
    direction: Direction,
    is_missed: bool,
}

impl Win<'_> {
    /// How many of the line's pieces lie behind the last one, and ahead of it.
    fn reach(&self) -> (usize, usize) {
        self.direction
            .reach(&self.turn.after, self.last, self.turn.side)
    }

    fn touches(&self, is_there: impl Fn(Cell) -> bool) -> bool {
        let (behind, ahead) = self.reach();
        (-(behind as isize)..=ahead as isize)
            .filter_map(|times| {
                self.turn
                    .after
                    .along(self.last, self.direction.step(), times)
            })
            .any(is_there)
    }
}

/// Something that wins can have in common.
struct Trait {
    phrase: String,
    likeness: Likeness,
    holds: Box<dyn Fn(&Win) -> bool>,
}

impl<'a> Inquiry<'a> {
    /// The `spoilt` games count neither as missed nor as noticed.
    pub(super) fn missed_wins(&mut self, spoilt: &[Game]) {
        let games = self
            .games
            .iter()
            .filter(|game| matches!(game.story, Story::Ended | Story::PlayedOn | Story::Late))
            .filter(|game| spoilt.iter().all(|it| it.index != game.index));
        let win = |game: &Game<'a>| {
            let (turn, direction) = (game.last_move()?, *game.directions().first()?);
            Some(Win {
                game: *game,
                turn,
                last: turn.placed()?,
                direction,
                is_missed: game.story != Story::Ended && !self.is_blamed[game.index],
            })
        };
        let (mut wins, several): (Vec<Win>, Vec<Win>) = games
            .filter_map(win)
            .partition(|win| win.game.directions().len() == 1);
        self.skipped_checks(&mut wins, &several);
        let mut directions: BTreeSet<Direction> = wins
            .iter()
            .filter(|win| win.is_missed)
            .map(|win| win.direction)
            .collect();
        // A line that its check misses anywhere is missed on the last cell too, and then looks like a tie.
        // So is one just before it, if the computer's last piece is not drawn.
        let may_be_full = |win: &Win| {
            let is_answered = win.game.mode.humans == 1 && win.turn.is_human();
            win.turn.after.free().count() <= usize::from(is_answered)
        };
        let (last_cells, others): (Vec<Win>, Vec<Win>) = wins
            .into_iter()
            .partition(|win| may_be_full(win) && !win.is_missed);
        wins = others;
        let is_unnoticed = |win: &&Win| {
            self.endings.hear(win.game.log, win.game.log.outcome())
                != Heard::Result(Outcome::Win(win.turn.side))
        };
        let hidden: Vec<Win> = last_cells
            .iter()
            .filter(is_unnoticed)
            .chain(
                (several.iter())
                    .filter(|it| it.is_missed || it.turn.after.is_full() && is_unnoticed(it)),
            )
            .copied()
            .collect();
        for win in hidden.iter().filter(|win| {
            win.game
                .directions()
                .iter()
                .any(|direction| directions.contains(direction))
        }) {
            self.is_blamed[win.game.index] = true;
        }
        // A good computer lets so few wins through that they cannot be tried in every direction.
        for side in Side::BOTH {
            let is_its = |win: &&Win| win.turn.side == side;
            let missed = Vec::from_iter(wins.iter().filter(|win| win.is_missed).filter(is_its));
            let lost = missed.iter().copied().chain(hidden.iter().filter(is_its));
            let games = Vec::from_iter(lost.map(|win| win.game));
            let all = wins
                .iter()
                .chain(&last_cells)
                .chain(&several)
                .filter(is_its);
            let own = BTreeSet::from_iter(missed.iter().map(|win| win.direction));
            let is_missed_by_both = |&it: &Direction| {
                let mut there = wins
                    .iter()
                    .filter(|win| !is_its(win) && win.direction == it)
                    .peekable();
                there.peek().is_some() && there.all(|win| win.is_missed)
            };
            let is_found_for_the_other = |it: &&Direction| {
                (wins.iter()).any(|win| !is_its(&win) && win.direction == **it && !win.is_missed)
            };
            if ((1..3).contains(&own.len())
                || own.iter().filter(is_found_for_the_other).count() > 1)
                && all.count() == games.len()
                && games
                    .iter()
                    .any(|it| it.directions() != [missed[0].direction])
                && wins.iter().any(|win| !is_its(&win) && !win.is_missed)
                && !own.iter().all(is_missed_by_both)
            {
                let sightings = missed.iter().map(|win| win.game.end());
                let facts = [common::noun(games[0].mode, side), games.len().to_string()];
                let finding = Finding::new(&words::NEVER_FINDS_ONE_SIDES_WINS, VERDICTS, sightings);
                self.blame(&games, finding.with(facts));
                wins.retain(|win| win.turn.side != side);
                directions
                    .retain(|&it| wins.iter().any(|win| win.is_missed && win.direction == it));
            }
        }
        let missed: Vec<&Win> = wins.iter().filter(|win| win.is_missed).collect();
        // A direction that both sides miss has a fault of its own.
        // The computer, which is `None`, may have either side.
        for side in [Some(Side::First), Some(Side::Second), None] {
            let is_its = |win: &&Win| side.map_or(!win.turn.is_human(), |it| win.turn.side == it);
            let is_its_alone = |direction: &Direction| {
                let mut there = missed.iter().filter(|win| win.direction == *direction);
                there.all(&is_its)
            };
            let own = Vec::from_iter(directions.iter().copied().filter(is_its_alone));
            if own.len() > 2 && !wins.iter().all(|win| is_its(&win)) {
                let lost = missed.iter().filter(|win| own.contains(&win.direction));
                let games = Vec::from_iter(lost.map(|win| win.game));
                let sightings = games.iter().map(Game::end);
                let finding = Finding::new(&words::MISSES_ONE_SIDES_WINS, VERDICTS, sightings);
                let noun = side.map_or("the computer".into(), |it| common::noun(games[0].mode, it));
                self.blame(&games, finding.with([noun]));
                directions.retain(|it| !own.contains(it));
            }
        }
        for direction in directions {
            let goal = self.goals.wins[direction as usize];
            let own: Vec<&Win> = wins
                .iter()
                .filter(|win| win.direction == direction)
                .collect();
            let games: Vec<Game> = own
                .iter()
                .filter(|win| win.is_missed)
                .map(|win| win.game)
                .collect();
            // Scripts are left out of the counts, so that a case of one's own does not change another's words.
            let has_planned = games.iter().any(Game::is_planned);
            let counted: Vec<&Win> = own
                .into_iter()
                .filter(|win| win.game.is_planned() || !has_planned)
                .collect();
            let is_goal_absent = wins
                .iter()
                .filter(|win| self.goals.wins[win.direction as usize] == goal)
                .all(|win| win.is_missed);
            let finding = describe(goal, &counted, &games, is_goal_absent);
            let finding = match are_hidden_by_blanks(&counted) {
                true => finding.hinting(words::A_BLANK_LINE_HIDES_THEM),
                false => finding,
            };
            self.blame(&games, finding);
        }
    }

    /// Where lines are missed only on a full board, or on no other, or only after the computer's move though two humans
    /// have them noticed, the checks are right and that move skips them.
    fn skipped_checks(&mut self, wins: &mut Vec<Win<'a>>, several: &[Win<'a>]) {
        let missed = Vec::from_iter(wins.iter().chain(several).filter(|win| win.is_missed));
        let is_noticed = |missed: &Win, is_such: &dyn Fn(&Win) -> bool| {
            (wins.iter()).any(|it| it.direction == missed.direction && !it.is_missed && is_such(it))
        };
        let is_on_the_last_cell = |win: &&Win| {
            win.turn.after.is_full() && is_noticed(win, &|it| !it.turn.after.is_full())
        };
        let is_the_computers =
            |win: &&Win| !win.turn.is_human() && is_noticed(win, &|it| it.game.mode.humans == 2);
        let is_told = |win: &Win| {
            let won = Outcome::Win(win.turn.side);
            self.endings.hear(win.game.log, Some(won)) == Heard::Result(won)
        };
        let (full, open): (Vec<&Win>, Vec<&Win>) =
            wins.iter().partition(|it| it.turn.after.is_full());
        let waits_until_full = open.iter().all(|win| win.is_missed)
            && open.iter().any(|win| win.direction != open[0].direction)
            && full.iter().any(|win| is_told(win));
        let (fault, goal) = if waits_until_full {
            for win in full.iter().filter(|win| is_told(win)) {
                let goal = self.goals.wins[win.direction as usize];
                self.sheet.pass(goal, win.game.mode.size, 1);
            }
            (&words::WIN_NOTICED_WHEN_FULL, VERDICTS)
        } else if missed.iter().all(is_on_the_last_cell) {
            (&words::LAST_CELL_WIN_UNANNOUNCED, LAST_CELL_WINS)
        } else if missed.iter().all(is_the_computers)
            && missed
                .iter()
                .any(|win| win.direction != missed[0].direction)
        {
            (&words::MISSES_THE_COMPUTERS_WINS, self.goals.computer_moves)
        } else {
            return;
        };
        let games = Vec::from_iter(missed.iter().map(|win| win.game));
        self.blame(
            &games,
            Finding::new(fault, goal, games.iter().map(Game::end)),
        );
        wins.retain(|win| !win.is_missed);
    }
}

/// Whether every missed win on a small board has an empty line beside it, and its line wins on other boards.
fn are_hidden_by_blanks(wins: &[&Win]) -> bool {
    let has_blank_line = |win: &Win| {
        let board = &win.turn.after;
        let mut lines = (Direction::ALL.iter()).flat_map(|it| it.lines(board, win.game.mode.size));
        lines.any(|line| is_blank(board, &line))
    };
    let is_noticed_elsewhere = |missed: &Win| {
        let is_alike =
            |it: &Win| it.turn.side == missed.turn.side && it.touches(|cell| cell == missed.last);
        wins.iter().any(|it| !it.is_missed && is_alike(it))
    };
    let missed = || wins.iter().filter(|win| win.is_missed);
    !wins[0].game.mode.rules.falls()
        && missed().count() > 1
        && missed().all(|win| has_blank_line(win))
        && missed().any(|win| is_noticed_elsewhere(win))
}

fn traits(example: &Win, sizes: BTreeSet<usize>) -> Vec<Trait> {
    let new = |phrase: String, likeness, holds: fn(&Win) -> bool| Trait {
        phrase,
        likeness,
        holds: Box::new(holds),
    };
    let [row, column] = [Direction::Row, Direction::Column].map(|flat| {
        if example.direction == flat {
            "in"
        } else {
            "that reach"
        }
    });
    // Up and down are as the program draws them.
    let [top, bottom, lower, upper] = if example.game.mode.legend.is_upside_down {
        ["bottom", "top", "upper", "lower"]
    } else {
        ["top", "bottom", "lower", "upper"]
    };
    let ends = if example.direction == Direction::Row {
        ["left", "right"]
    } else {
        [lower, upper]
    };
    let mut traits = vec![
        new(format!("{row} the {top} row"), Likeness::Edge, |win| {
            win.touches(|cell| cell.row == 0)
        }),
        new(format!("{row} the {bottom} row"), Likeness::Edge, |win| {
            win.touches(|cell| cell.row + 1 == win.turn.after.rows())
        }),
        new(format!("{column} the last column"), Likeness::Edge, |win| {
            win.touches(|cell| cell.column + 1 == win.turn.after.columns())
        }),
        new(
            format!("{column} the first column"),
            Likeness::Edge,
            |win| win.touches(|cell| cell.column == 0),
        ),
        new(
            "that have more pieces than a win needs".into(),
            Likeness::Length,
            |win| win.reach().0 + win.reach().1 >= win.game.mode.size,
        ),
        new(
            "that are finished in the middle of the line".into(),
            Likeness::Finish,
            |win| win.reach().0 > 0 && win.reach().1 > 0,
        ),
        new(
            format!("that are not finished at the line's {} end", ends[0]),
            Likeness::Finish,
            |win| win.reach().0 > 0,
        ),
        new(
            format!("that are not finished at the line's {} end", ends[1]),
            Likeness::Finish,
            |win| win.reach().1 > 0,
        ),
    ];
    traits.extend(Side::BOTH.map(|side| Trait {
        phrase: format!("by {}", common::noun(example.game.mode, side)),
        likeness: Likeness::Side,
        holds: Box::new(move |win| win.turn.side == side),
    }));
    traits.extend(sizes.into_iter().map(|n| Trait {
        phrase: format!("with N = {n}"),
        likeness: Likeness::Size,
        holds: Box::new(move |win| win.game.mode.size == n),
    }));
    traits
}

/// One finding for all the missed ones among one direction's `wins`.
fn describe(goal: &'static str, wins: &[&Win], games: &[Game], is_goal_absent: bool) -> Finding {
    let missed: Vec<&Win> = wins.iter().copied().filter(|win| win.is_missed).collect();
    let (kind, count) = (adjective(missed[0].direction, games[0].mode), missed.len());
    let finding = |fault| Finding::new(fault, goal, games.iter().map(Game::end));
    if is_goal_absent && count > 2 {
        return finding(&words::NEVER_FINDS_A_WIN).with([kind, &count.to_string()]);
    }
    let traits = traits(
        missed[0],
        wins.iter().map(|win| win.game.mode.size).collect(),
    );
    let pairs = traits
        .iter()
        .enumerate()
        .flat_map(|(index, one)| traits[index + 1..].iter().map(move |two| vec![one, two]));
    // How many wins fit a description that includes every missed one.
    let fitting = |description: &[&Trait]| {
        let fits = |win: &&&Win| description.iter().any(|one| (one.holds)(win));
        // Each half of an either-or must be mostly missed by itself.
        let holds_alone = |one: &&Trait| {
            let own = wins.iter().filter(|win| {
                (one.holds)(win) && description.iter().filter(|any| (any.holds)(win)).count() == 1
            });
            own.clone().filter(|win| win.is_missed).count() * 2 >= own.count()
        };
        (missed.iter().all(|win| fits(&win)) && description.iter().all(holds_alone))
            .then(|| wins.iter().filter(fits).count())
    };
    let described = traits
        .iter()
        .map(|one| vec![one])
        .chain(pairs)
        .filter_map(|description| Some((fitting(&description)?, description)));
    let is_few = (count as f64) <= FEW * wins.len() as f64
        || missed
            .iter()
            .all(|win| missed[0].touches(|cell| cell == win.last))
            && count < wins.len();
    let fault = |is_minor| {
        if is_minor {
            &words::MISSES_SOME_WINS
        } else {
            &words::MISSES_MANY_WINS
        }
    };
    // Where a line is finished has little to do with it, unless most such wins are missed.
    let is_telling = |(tried, description): &(usize, Vec<&Trait>)| {
        count * 4 >= tried * 3 || description.iter().all(|it| it.likeness != Likeness::Finish)
    };
    match described
        .filter(is_telling)
        .min_by_key(|(tried, description)| tried * (3 + description.len()))
    {
        // One miss has everything in common with itself.
        Some((tried, description)) if count > 1 && count * 2 >= tried && tried < wins.len() => {
            let phrases: Vec<&str> = description.iter().map(|one| one.phrase.as_str()).collect();
            let subject = format!(
                "{} wins {} are {}missed",
                common::capitalised(kind),
                phrases.join(" or "),
                if count < tried { "often " } else { "" }
            );
            let is_edge = description.iter().all(|one| one.likeness == Likeness::Edge);
            finding(fault(
                is_edge || (is_few && description[0].likeness != Likeness::Finish),
            ))
            .with([subject, count.to_string(), tried.to_string()])
            .hinting(description[0].likeness.hint())
        }
        _ => {
            let subject = if count == wins.len() {
                format!("{} wins are missed", common::capitalised(kind))
            } else {
                format!("Some {kind} wins are missed")
            };
            let facts = [subject, count.to_string(), wins.len().to_string()];
            let finding = finding(fault(is_few)).with(facts);
            // The few that end their game may do so through another direction's check.
            match (wins.len() - count) as f64 <= FEW * wins.len() as f64 {
                true => finding.hinting(words::NEVER_FINDS_A_WIN.hint),
                false => finding,
            }
        }
    }
}
