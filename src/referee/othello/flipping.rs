//! Scores the flips, and says what the wrong ones have in common.

use std::collections::BTreeSet;

use super::campaign::Campaign;
use super::flips::{self, Feature, Record};
use super::goals::{Judge, Moment, earliest};
use crate::grade::Problem;
use crate::referee::tally::Tally;
use crate::referee::text;
use crate::reference::othello::{DIRECTIONS, Direction};

/// The record of all turns, unless only the computer's go wrong where the humans' go right.
pub fn shared_record(campaign: &Campaign) -> Record {
    let (humans, computers) = (&campaign.human_flips, &campaign.computer_flips);
    let wrong: Vec<&Feature> = computers
        .0
        .iter()
        .filter(|(_, count)| count.wrong > 0)
        .map(|(feature, _)| feature)
        .collect();
    // A feature that fails every time for the computer would show for a human at once.
    let is_cleared = |feature: &&&Feature| {
        humans.0.get(feature).is_some_and(|human| {
            let computer = computers.0[feature];
            human.right * computer.wrong >= 4 * (computer.right + computer.wrong)
        })
    };
    let is_computers_own = !humans.has_faults() && wrong.iter().any(|feature| is_cleared(&feature));
    let mut record = humans.clone();
    for (feature, count) in &computers.0 {
        let total = record.0.entry(*feature).or_default();
        total.right += count.right;
        total.wrong += if is_computers_own { 0 } else { count.wrong };
    }
    record
}

/// One run that a turn should have flipped.
#[derive(Clone, Copy)]
struct Run<'a> {
    moment: Moment<'a>,
    direction: Direction,
    length: usize,
    /// The row and column of its closing piece.
    end: (usize, usize),
    has_company: bool,
    is_missed: bool,
}

/// A sentence, its hint, and the runs that it speaks of.
type Trait = (String, &'static str, Box<dyn Fn(&Run) -> bool>);

const STEPS: &str =
    "Check the row step and the column step for this direction, and the bounds of its loop.";
const BOUNDS: &str = "The first and the last row and column are on the board too: check < against <=, and > against >=.";

impl Judge<'_> {
    /// One trial for each pattern that was tried: those that should flip, or those that should not.
    pub fn flipping(&self, should_flip: bool, tally: &mut Tally) {
        let own = || {
            self.flips
                .0
                .iter()
                .filter(|(feature, _)| feature.is_flip() == should_flip)
        };
        tally.pass(own().filter(|(_, count)| count.wrong == 0).count());
        let failed = own().filter(|(_, count)| count.wrong > 0).count();
        let has_ever_flipped = self
            .flips
            .0
            .iter()
            .any(|(feature, count)| feature.is_flip() && count.right > 0);
        let problems = match () {
            _ if failed == 0 => Vec::new(),
            _ if should_flip => self.missed_runs(),
            _ => self.false_flips().into_iter().collect(),
        };
        tally.result.failed += failed as u32;
        tally.result.problems.extend(problems);
        if !has_ever_flipped && self.flips.has_faults() {
            tally.void_passes();
        }
        let is_tried = |direction| {
            self.flips.0.keys().any(|feature| matches!(feature, Feature::Run { direction: tried, .. } if *tried == direction))
        };
        if should_flip
            && !self.flips.0.is_empty()
            && !DIRECTIONS.into_iter().all(is_tried)
            && self
                .games()
                .all(|game| !matches!(game.stop, super::game::Stop::Broke(_)))
        {
            tally.doubt(
                8,
                Problem::new("The games were too short to try flips in every direction."),
            );
        }
    }

    fn runs(&self) -> Vec<Run<'_>> {
        let mut runs = Vec::new();
        for moment in self.moments() {
            let (turn, first) = (moment.turn, runs.len());
            let Some(square) = flips::square_of(turn) else {
                continue;
            };
            for direction in DIRECTIONS {
                let length = turn.before.run(square, turn.colour, direction);
                let ray = || turn.before.ray(square, direction);
                if let Some(end) = ray().nth(length).filter(|_| length > 0) {
                    let is_missed = ray()
                        .take(length)
                        .any(|next| turn.after.get(next) != Some(turn.colour));
                    runs.push(Run {
                        moment,
                        direction,
                        length,
                        end: (end.row, end.column),
                        has_company: false,
                        is_missed,
                    });
                }
            }
            let has_company = runs.len() > first + 1;
            runs[first..]
                .iter_mut()
                .for_each(|run| run.has_company = has_company);
        }
        runs
    }

    /// The fewest descriptions that cover the missed runs, each with its earliest example.
    fn missed_runs(&self) -> Vec<Problem> {
        let runs = self.runs();
        let (mut left, mut problems): (Vec<&Run>, _) = (
            runs.iter().filter(|run| run.is_missed).collect(),
            Vec::new(),
        );
        let traits = self.traits(&runs);
        while !left.is_empty() && problems.len() < 3 {
            let counts = |holds: &dyn Fn(&Run) -> bool| {
                (
                    left.iter().filter(|run| holds(run)).count(),
                    runs.iter()
                        .filter(|run| holds(run) && run.is_missed)
                        .count(),
                    runs.iter().filter(|run| holds(run)).count(),
                )
            };
            let rated = traits
                .iter()
                .map(|(phrase, hint, holds)| (counts(holds), phrase, *hint, holds));
            let merit = |&((news, missed, tried), ..): &((usize, usize, usize), _, _, _)| {
                news * news * missed * 100 / tried.max(1)
            };
            let Some(((_, missed, tried), phrase, hint, holds)) = rated.rev().max_by_key(merit)
            else {
                break;
            };
            let is_afterthought = !problems.is_empty() && missed * 2 < tried;
            let covered: Vec<&Run> = left.extract_if(.., |run| holds(run)).collect();
            let Some(moment) =
                earliest(covered.iter().map(|run| run.moment)).filter(|_| !is_afterthought)
            else {
                break;
            };
            problems.push(self.wrong_flips(
                moment,
                format!("{phrase} ({missed} of {tried} tried)."),
                hint,
            ));
        }
        problems
    }

    fn traits(&self, runs: &[Run]) -> Vec<Trait> {
        let (last, first) = (self.dialect.rules.size - 1, self.dialect.reader.axes.first);
        let is_broken = |direction: &Direction| {
            let own = || {
                runs.iter()
                    .filter(|run| run.direction == *direction && !run.has_company)
            };
            own().filter(|run| run.is_missed).count() * 2 > own().count()
        };
        let broken: Vec<Direction> = DIRECTIONS.into_iter().filter(is_broken).collect();
        let mut traits: Vec<Trait> = vec![(
            "When a move encloses runs in several directions, not all of them are flipped".into(),
            "Go on to the other directions after one has flipped, and start each from the new piece.",
            Box::new(|run| run.has_company),
        )];
        for (index, name) in [(0, first.0), (last, last as i32 + first.0)] {
            traits.push((
                format!("Runs that are closed by a piece in row {name} are not flipped"),
                BOUNDS,
                Box::new(move |run| run.end.0 == index),
            ));
        }
        for (index, name) in [(0, first.1), (last, last as i32 + first.1)] {
            traits.push((
                format!("Runs that are closed by a piece in column {name} are not flipped"),
                BOUNDS,
                Box::new(move |run| run.end.1 == index),
            ));
        }
        for length in 2..last {
            traits.push((
                format!("Runs of {length} or more pieces are not flipped in full"),
                "Walk on until the run ends, and flip every piece that was passed.",
                Box::new(move |run| run.length >= length),
            ));
        }
        if (1..DIRECTIONS.len()).contains(&broken.len()) {
            let names = text::list(broken.iter().map(|&direction| heading(direction)));
            traits.push((
                format!("Runs that lie {names} from the new piece are not flipped"),
                STEPS,
                Box::new(move |run| broken.contains(&run.direction)),
            ));
        }
        for direction in DIRECTIONS {
            traits.push((
                format!(
                    "Some runs that lie {} from the new piece are not flipped",
                    heading(direction)
                ),
                STEPS,
                Box::new(move |run| run.direction == direction),
            ));
        }
        traits.push((
            "Enclosed runs are not flipped".into(),
            "Follow the flipping by hand on this board.",
            Box::new(|_| true),
        ));
        traits
    }

    fn false_flips(&self) -> Option<Problem> {
        let wrong_kinds = |moment: &Moment| {
            let mut kinds = BTreeSet::new();
            flips::of_turn(moment.turn, |feature, is_right| {
                kinds.extend((!is_right && !feature.is_flip()).then(|| complaint(feature)))
            });
            kinds
        };
        let wrong: Vec<(Moment, BTreeSet<_>)> = self
            .moments()
            .map(|moment| (moment, wrong_kinds(&moment)))
            .filter(|(_, kinds)| !kinds.is_empty())
            .collect();
        let all: BTreeSet<_> = wrong.iter().flat_map(|(_, kinds)| kinds).collect();
        let showing = |kind| {
            wrong
                .iter()
                .filter(move |(_, kinds)| kinds.contains(kind))
                .map(|(moment, _)| *moment)
        };
        let kind = all.into_iter().max_by_key(|kind| showing(kind).count())?;
        Some(self.wrong_flips(earliest(showing(kind))?, kind.0.to_owned(), kind.1))
    }

    pub fn wrong_flips(&self, moment: Moment, message: String, hint: &str) -> Problem {
        let turn = moment.turn;
        let right = flips::square_of(turn)
            .map_or(turn.before, |square| turn.before.after(square, turn.colour));
        self.showing(moment, &right, message, hint)
    }
}

fn complaint(feature: Feature) -> (&'static str, &'static str) {
    match feature {
        Feature::Gap(_) | Feature::Detached(_) => (
            "Pieces are flipped across an empty square.",
            "A run ends, with nothing flipped, at the first empty square.",
        ),
        Feature::Open(_) => (
            "Pieces are flipped although none of the mover's closes their run.",
            "Flip only after the mover's own piece has been found at the end of the run.",
        ),
        Feature::OffEdge(_) | Feature::Wrap(_) => (
            "Pieces are flipped although their run leaves the board unclosed.",
            "Check that the row and the column are both on the board before reading a square.",
        ),
        Feature::Beyond(_) => (
            "Pieces are flipped beyond the mover's own piece that closes the run.",
            "Stop at the first of the mover's own pieces.",
        ),
        _ => (
            "A move changes squares that it does not enclose.",
            "Check that the loop that flips takes the same steps as the loop that counts.",
        ),
    }
}

fn heading(direction: Direction) -> &'static str {
    match direction {
        (-1, -1) => "up and left",
        (-1, 0) => "straight up",
        (-1, _) => "up and right",
        (0, -1) => "left",
        (0, _) => "right",
        (_, -1) => "down and left",
        (_, 0) => "straight down",
        _ => "down and right",
    }
}
