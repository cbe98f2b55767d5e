//! Scores the flips, and says what the wrong ones have in common.

use std::collections::BTreeMap;

use super::computer::Lapse;
use super::{Inquiry, Moment};
use crate::games::othello::patterns::{self, Feature, Record};
use crate::games::othello::{EVERY_FLIP, NO_FALSE_FLIPS, words};
use crate::referee::judge::{Fault, Finding, Sheet};
use crate::referee::play::{Basis, MAX_MERGED};
use crate::reference::othello::{DIRECTIONS, Discs};
use crate::reference::{Cell, Step};

/// A further description must fit at least this share of its runs, so that chance adds none.
const LEAST_PRECISION: f64 = 0.7;
/// Fewer missed runs than this have something in common by chance.
const FEWEST_TO_DESCRIBE: usize = 3;
const RARE: f64 = 0.1;
/// How a sentence begins that speaks of only some of a direction's runs.
const SOME_RUNS: &str = "Some r";

/// Pieces that a turn should have flipped, in one direction.
#[derive(Clone, Copy)]
struct Enclosed<'a> {
    moment: Moment<'a>,
    square: Cell,
    direction: Step,
    length: usize,
    /// The closing piece.
    end: Cell,
    has_company: bool,
    is_missed: bool,
}

/// A fault, the facts before its counts, and the runs that it speaks of.
type Trait = (&'static Fault, Vec<String>, Box<dyn Fn(&Enclosed) -> bool>);

impl<'a> Inquiry<'a> {
    fn trials(&self) -> impl Iterator<Item = (Moment<'a>, Cell)> {
        self.moments
            .iter()
            .filter_map(|moment| Some((*moment, self.square_of(moment)?)))
    }

    /// The record of all turns, unless only the computer's go wrong where the humans' go right.
    pub(super) fn shared_record(&self) -> Record {
        let (mut humans, mut computers) = (Record::default(), Record::default());
        for (moment, square) in self.trials() {
            if moment.turn.is_human() {
                &mut humans
            } else {
                &mut computers
            }
            .add(moment.turn, square);
        }
        // A feature that fails every time for the computer would show for a human at once.
        let is_cleared = |(feature, computer): (&Feature, &patterns::Count)| {
            // What lies beyond the board's edge may differ from one turn to the next.
            !matches!(feature, Feature::OffEdge(_) | Feature::Wrap(_))
                && humans.0.get(feature).is_some_and(|human| {
                    human.right * computer.wrong >= 4 * (computer.right + computer.wrong)
                })
        };
        let is_computers_own = !humans.has_faults() && computers.0.iter().any(is_cleared);
        for (feature, count) in computers.0 {
            let total = humans.0.entry(feature).or_default();
            total.right += count.right;
            total.wrong += if is_computers_own { 0 } else { count.wrong };
        }
        humans
    }

    /// The turns that speak for the flipping: the humans', if those show its faults.
    fn witnesses(&self) -> Vec<(Moment<'a>, Cell)> {
        let has_human_faults = self.trials().any(|(moment, square)| {
            moment.turn.is_human() && moment.is_planned() && patterns::is_wrong(moment.turn, square)
        });
        self.trials()
            .filter(|(moment, _)| {
                self.flips.has_faults() && (moment.turn.is_human() || !has_human_faults)
            })
            .collect()
    }

    pub(super) fn has_ever_flipped(&self) -> bool {
        self.observed().any(|moment| {
            moment.turn.after.count(moment.turn.side.other())
                < moment.turn.before.count(moment.turn.side.other())
        })
    }

    /// One trial for each pattern that was tried.
    pub(super) fn flipping(&self, sheet: &mut Sheet) {
        let count = |is_flip: bool, is_right: bool| {
            self.flips
                .0
                .iter()
                .filter(|(feature, count)| {
                    feature.is_flip() == is_flip && (count.wrong == 0) == is_right
                })
                .count()
        };
        let witnesses = self.witnesses();
        let stray = false_flips(&witnesses);
        let findings = [
            self.missed_runs(&witnesses, stray.is_some()),
            Vec::from_iter(stray),
        ];
        for ((goal, is_flip), findings) in [(EVERY_FLIP, true), (NO_FALSE_FLIPS, false)]
            .into_iter()
            .zip(findings)
        {
            sheet.pass(
                goal,
                self.size,
                if self.has_ever_flipped() {
                    count(is_flip, true)
                } else {
                    0
                },
            );
            let share = count(is_flip, false).div_ceil(findings.len().max(1));
            findings
                .into_iter()
                .for_each(|finding| sheet.add(finding.failing(share)));
        }
        // A computer that is seen to play on taken squares spoils rounds in the same way.
        let meddles = || (self.lapses().iter()).any(|(_, lapse)| *lapse == Lapse::Occupied);
        if self.has_wrong_rounds && !self.flips.has_faults() && !meddles() {
            let rounds = self.moments.iter().filter(|moment| {
                moment.turn.basis == Basis::Unknown
                    && moment.turn.sight.is_some()
                    && moment.turn.is_human()
                    // For a longer series of the computer's moves, no order was looked for.
                    && (moment.log.turns.get(moment.at + 1))
                        .is_none_or(|it| it.after.pieces() <= it.before.pieces() + MAX_MERGED)
            });
            sheet.add(Finding::new(
                &words::WRONG_ROUND,
                EVERY_FLIP,
                rounds.map(|moment| moment.beside(moment.turn.after)),
            ));
        }
        let is_tried = |direction| {
            self.flips.0.keys().any(|feature| matches!(feature, Feature::Run { direction: tried, .. } if *tried == direction))
        };
        if !self.flips.0.is_empty()
            && !self.has_flip_faults()
            && !DIRECTIONS.into_iter().all(is_tried)
        {
            sheet.add_general(
                Finding::new(&words::TOO_FEW_FLIPS, EVERY_FLIP, []).failing(count(true, true)),
            );
        }
    }

    /// The fewest descriptions that cover the missed runs.
    fn missed_runs(&self, witnesses: &[(Moment<'a>, Cell)], has_false_flips: bool) -> Vec<Finding> {
        let runs: Vec<Enclosed> = witnesses
            .iter()
            .flat_map(|&(moment, square)| enclosed(moment, square))
            .collect();
        let (mut left, mut findings): (Vec<&Enclosed>, _) = (
            runs.iter().filter(|run| run.is_missed).collect(),
            Vec::new(),
        );
        let traits = self.traits(&runs);
        let is_plain = |fault: &Fault| [&words::RUNS_MISSED, &words::NEVER_FLIPS].contains(&fault);
        // Scripts are left out of the counts, so that a case of one's own does not change another's words.
        let has_planned = left.iter().any(|run| run.moment.is_planned());
        while !left.is_empty() && findings.len() < 3 {
            let rate = |(fault, facts, holds): &'_ Trait| {
                let own = || {
                    runs.iter()
                        .filter(|run| holds(run) && run.moment.is_planned() >= has_planned)
                };
                let (news, missed, tried) = (
                    left.iter().filter(|run| holds(run)).count(),
                    own().filter(|run| run.is_missed).count(),
                    own().count(),
                );
                let precision = missed as f64 / tried.max(1) as f64;
                let is_partial = missed < tried && facts.first().is_none_or(|it| it != SOME_RUNS);
                let how_often = match is_partial {
                    true if precision > 0.5 => "often ",
                    true => "sometimes ",
                    false => "",
                };
                let counts = vec![how_often.to_owned(), missed.to_string(), tried.to_string()];
                (
                    news as f64 * precision * precision.sqrt(),
                    news,
                    precision,
                    [facts.clone(), counts].concat(),
                    *fault,
                )
            };
            let best = traits
                .iter()
                .map(|one| (rate(one), &one.2))
                // What most such runs lack describes the missed ones only if it covers them all.
                .filter(|((_, news, precision, ..), _)| *precision >= 0.5 || *news == left.len())
                .filter(|((_, news, .., fault), _)| *news >= FEWEST_TO_DESCRIBE || is_plain(fault))
                .rev()
                .max_by(|one, two| one.0.0.total_cmp(&two.0.0));
            let Some(((_, news, precision, facts, fault), holds)) = best else {
                break;
            };
            // Stray flips can undo a right one now and then, and have their own finding. Beside them, a
            // rare refusal may have any cause.
            let is_side_effect = precision < 0.5
                && left.iter().all(|run| {
                    !false_kinds(&run.moment, run.square).is_empty()
                        || has_false_flips && precision < RARE && run.moment.turn.placed().is_none()
                });
            if is_side_effect
                || !findings.is_empty()
                    && (precision < LEAST_PRECISION || news < FEWEST_TO_DESCRIBE)
            {
                break;
            }
            let mut covered: Vec<&Enclosed> = left.extract_if(.., |run| holds(run)).collect();
            // A script may meet the same bug on a board that the description leaves out.
            covered.extend(
                left.iter()
                    .filter(|run| !run.moment.is_planned() && findings.is_empty()),
            );
            findings.push(
                Finding::new(
                    fault,
                    EVERY_FLIP,
                    covered
                        .iter()
                        .map(|run| run.moment.beside_right_flips(run.square)),
                )
                .with(facts)
                // What few of these runs share is not likely to be the cause.
                .hinting(
                    if precision < 0.5 {
                        &words::RUNS_MISSED
                    } else {
                        fault
                    }
                    .hint,
                ),
            );
        }
        findings
    }

    fn traits(&self, runs: &[Enclosed]) -> Vec<Trait> {
        let Some(legend) = runs.first().map(|run| &run.moment.mode.legend) else {
            return Vec::new();
        };
        if !self.has_ever_flipped() {
            return vec![(&words::NEVER_FLIPS, Vec::new(), Box::new(|_| true))];
        }
        let (last, typing) = (self.size - 1, legend.numbering());
        let heading = |(down, right): Step| {
            words::heading((if legend.is_upside_down { -down } else { down }, right))
        };
        let is_broken = |direction: &Step| {
            let own = || {
                runs.iter()
                    .filter(|run| run.direction == *direction && !run.has_company)
            };
            own().filter(|run| run.is_missed).count() * 2 > own().count()
        };
        let broken: Vec<Step> = DIRECTIONS.into_iter().filter(is_broken).collect();
        let mut traits: Vec<Trait> = vec![(
            &words::ONE_DIRECTION_ONLY,
            Vec::new(),
            Box::new(|run| run.has_company),
        )];
        for (is_row, index) in [(true, 0), (true, last), (false, 0), (false, last)] {
            let place = if is_row {
                format!("row {}", typing.row_label(index as i32))
            } else {
                format!(
                    "column {}",
                    typing.column_label(&legend.blank, index as i32)
                )
            };
            let is_on = move |cell: Cell| index == if is_row { cell.row } else { cell.column };
            traits.push((
                &words::EDGE_RUNS_MISSED,
                vec![format!("are closed by a piece in {place}")],
                Box::new(move |run| is_on(run.end)),
            ));
            for direction in DIRECTIONS {
                let [closed, started] = ["are closed by a piece", "start from a square"]
                    .map(|how| vec![format!("lie {} and {how} in {place}", heading(direction))]);
                traits.push((
                    &words::EDGE_RUNS_MISSED,
                    closed,
                    Box::new(move |run| run.direction == direction && is_on(run.end)),
                ));
                traits.push((
                    &words::EDGE_RUNS_MISSED,
                    started,
                    Box::new(move |run| run.direction == direction && is_on(run.square)),
                ));
            }
        }
        for length in 2..last {
            let fault = if length < 4 {
                &words::SHORT_RUNS_MISSED
            } else {
                &words::LONG_RUNS_MISSED
            };
            traits.push((
                fault,
                vec![length.to_string()],
                Box::new(move |run| run.length >= length),
            ));
        }
        if (1..DIRECTIONS.len()).contains(&broken.len()) {
            let names =
                crate::words::list(broken.iter().map(|&direction| heading(direction)), "or");
            traits.push((
                &words::DIRECTION_MISSED,
                vec!["R".into(), names],
                Box::new(move |run| broken.contains(&run.direction)),
            ));
        }
        for direction in DIRECTIONS {
            traits.push((
                &words::DIRECTION_MISSED,
                vec![SOME_RUNS.into(), heading(direction).into()],
                Box::new(move |run| run.direction == direction),
            ));
            traits.push((
                &words::DIRECTION_CUT_SHORT,
                vec![heading(direction).into()],
                Box::new(move |run| run.direction == direction && run.length > 1),
            ));
        }
        traits.push((&words::RUNS_MISSED, Vec::new(), Box::new(|_| true)));
        traits
    }
}

fn enclosed(moment: Moment, square: Cell) -> Vec<Enclosed> {
    let turn = moment.turn;
    let in_direction = |direction| {
        let length = turn.before.run(square, turn.side, direction);
        let end = turn
            .before
            .ray(square, direction)
            .nth(length)
            .filter(|_| length > 0)?;
        let is_missed = turn
            .before
            .ray(square, direction)
            .take(length)
            .any(|next| turn.after.get(next) != Some(turn.side));
        Some(Enclosed {
            moment,
            square,
            direction,
            length,
            end,
            has_company: false,
            is_missed,
        })
    };
    let runs: Vec<Enclosed> = DIRECTIONS.into_iter().filter_map(in_direction).collect();
    runs.iter()
        .map(|run| Enclosed {
            has_company: runs.len() > 1,
            ..*run
        })
        .collect()
}

fn false_kinds(moment: &Moment, square: Cell) -> Vec<&'static Fault> {
    let mut kinds = Vec::new();
    patterns::of_turn(moment.turn, square, |feature, is_right| {
        kinds.extend((!is_right && !feature.is_flip()).then(|| complaint(feature)))
    });
    kinds
}

/// The commonest kind of false flip, with the turns that show no other.
fn false_flips(witnesses: &[(Moment, Cell)]) -> Option<Finding> {
    let wrong: Vec<_> = witnesses
        .iter()
        .map(|witness| (witness, false_kinds(&witness.0, witness.1)))
        .filter(|(_, kinds)| !kinds.is_empty())
        .collect();
    let mut counts: BTreeMap<&str, (usize, &'static Fault)> = BTreeMap::new();
    for &fault in wrong.iter().flat_map(|(_, kinds)| kinds) {
        counts.entry(fault.code).or_insert((0, fault)).0 += 1;
    }
    // A run that needs no closing piece also flips where there is one beyond a gap.
    let (_, fault) = counts
        .get(words::OPEN_RUNS_FLIP.code)
        .filter(|(count, _)| count * 4 > wrong.len())
        .or(counts.values().max_by_key(|(count, _)| *count))
        .copied()?;
    let is_clear = |kinds: &[&Fault]| kinds.iter().all(|kind| kind.code == fault.code);
    let has_clear = wrong
        .iter()
        .any(|((moment, _), kinds)| moment.is_planned() && is_clear(kinds));
    let examples = wrong.iter().filter(|((moment, _), kinds)| {
        !moment.is_planned()
            || if has_clear {
                is_clear(kinds)
            } else {
                kinds.contains(&fault)
            }
    });
    Some(Finding::new(
        fault,
        NO_FALSE_FLIPS,
        examples.map(|((moment, square), _)| moment.beside_right_flips(*square)),
    ))
}

fn complaint(feature: Feature) -> &'static Fault {
    match feature {
        Feature::Gap(_) | Feature::Detached(_) => &words::RUNS_CROSS_GAPS,
        Feature::Open(_) => &words::OPEN_RUNS_FLIP,
        Feature::OffEdge(_) | Feature::Wrap(_) => &words::RUNS_LEAVE_THE_BOARD,
        Feature::Beyond(_) => &words::FLIPS_TOO_FAR,
        _ => &words::STRAY_FLIPS,
    }
}
