//! Runs that went wrong and runs that went well, for finding the line at fault.

use std::fmt;
use std::sync::Arc;

use super::{Sheet, Sighting};
use crate::referee::Rules;
use crate::referee::learn::{Legend, Sight};
use crate::referee::play::{Campaign, Log, Stop, Turn};
use crate::reference::Board;
use crate::run::{Exchange, Transcript};
use crate::screen::Screen;
use crate::words::numbers;
use crate::workers::spread;

const MISSTEPS: usize = 5;
const SOUND_GAMES: usize = 24;

/// A game up to its wrong move, or as far as it went well.
#[derive(Clone)]
pub struct Passage {
    pub run: Transcript,
    /// `None` for a run that is no game.
    reading: Option<(Legend, Arc<dyn Rules>)>,
    /// The computer's right turns, in which another move might have been as right.
    choices: Vec<Turn>,
    /// The boards of which the last move should have drawn one, and did not.
    wanted: Vec<Board>,
    /// The numbers that its last reply should have given, and did not.
    counts: Vec<usize>,
    /// Mending its fault may change earlier moves too.
    pub is_loose: bool,
    /// It ends with its game, at the right moment, whatever is wrong in what it says.
    pub is_rightly_over: bool,
}

/// How a reply compares with the one that a game had in its place.
#[derive(PartialEq, Eq)]
pub enum Departure {
    OnlyInWords,
    /// The computer has made a move that is as good.
    ByChoice,
    Wrong,
}

impl fmt::Debug for Passage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.run.fmt(formatter)
    }
}

impl Passage {
    /// `last` is the reply at which it ends.
    fn of(campaign: &Campaign, run: Transcript, game: Option<(&Log, usize)>) -> Self {
        let turns = |(log, last): (&Log, usize)| {
            Vec::from_iter(log.turns.iter().filter(|turn| turn.reply <= last).cloned())
        };
        let mut turns = game.map(turns).unwrap_or_default();
        let reading = game.and_then(|(log, _)| {
            let mode = campaign.mode(log);
            Some((mode.legend.clone(), campaign.spec.rules(mode.size)?.clone()))
        });
        let flips = reading.as_ref().is_some_and(|(_, rules)| rules.flips());
        let is_loose = (turns.iter())
            .filter(|turn| game.is_some_and(|(_, last)| turn.reply < last))
            .any(|turn| !turn.is_lawful || flips && !turn.is_human());
        turns.retain(|turn| turn.is_lawful && !turn.is_human());
        Self {
            run,
            reading,
            choices: turns,
            wanted: Vec::new(),
            counts: Vec::new(),
            is_loose,
            is_rightly_over: game.is_some_and(|(log, last)| {
                let decided = log.decided.map(|(turn, _)| log.turns[turn].reply);
                log.stop == Stop::Over && decided == Some(last) && last + 1 == log.replies.len()
            }),
        }
    }

    fn sights(&self, exchange: &Exchange) -> Vec<Sight> {
        let read = |(legend, _): &(Legend, _)| legend.sights(&Screen::render(&exchange.output));
        self.reading.as_ref().map(read).unwrap_or_default()
    }

    /// Whether `now` plays as its run does, until one of them stops to ask where the other plays on.
    pub fn asks_elsewhere(&self, now: &Transcript) -> bool {
        let replies = self.run.exchanges.iter().zip(&now.exchanges);
        let mut boards = replies.map(|(then, now)| (self.sights(then), self.sights(now)));
        let parting = boards.find(|(then, now)| then != now);
        parting.is_some_and(|(then, now)| then.starts_with(&now) || now.starts_with(&then))
    }

    /// The boards that the mover of `turn` could have made, with as many pieces as `board` gives it.
    fn as_good(&self, turn: &Turn, board: &Board) -> Vec<Board> {
        let Some((_, rules)) = &self.reading else {
            return Vec::new();
        };
        let moves = rules.legal(&turn.before, turn.side).into_iter();
        let boards = moves.map(|cell| rules.after(&turn.before, cell, turn.side));
        Vec::from_iter(boards.filter(|after| after.count(turn.side) >= board.count(turn.side)))
    }

    /// In how many counts, or else cells, the last move of `run` misses what was wanted, if that is known.
    pub fn misses(&self, run: &Transcript) -> Option<usize> {
        if self.counts.is_empty() {
            return self.wrong_cells(run);
        }
        let given = self.last_numbers(run)?;
        Some(self.counts.iter().filter(|it| !given.contains(it)).count())
    }

    /// The numbers that follow a run's last board.
    fn last_numbers(&self, run: &Transcript) -> Option<Vec<usize>> {
        let (legend, _) = self.reading.as_ref()?;
        let page = (legend.layout).read(&Screen::render(&run.exchanges.last()?.output));
        Some(page.text_below().flat_map(|text| numbers(text)).collect())
    }

    fn wrong_cells(&self, run: &Transcript) -> Option<usize> {
        let (area, (legend, _)) = (self.wanted.first()?.area(), self.reading.as_ref()?);
        let last = run.exchanges.iter().rev().take(2);
        let misses = last.flat_map(|it| self.sights(it)).flat_map(|sight| {
            let is_strange = |cell: &_| legend.draws(*cell) && !sight.knows(*cell);
            // One strange symbol may mark the last move. More are pieces that an edit has spoilt.
            let spoilt = sight.board.cells().filter(is_strange).skip(1).count();
            self.wanted.iter().map(move |board| {
                let drawn = sight.over(board);
                let differs = |cell: &_| drawn.get(*cell) != board.get(*cell);
                board.cells().filter(differs).count() + spoilt
            })
        });
        Some(misses.min().unwrap_or(area))
    }

    pub fn departure(&self, then: &Exchange, now: &Exchange) -> Departure {
        let (then, now) = (self.sights(then), self.sights(now));
        let is_choice = |(then, now): (&Sight, &Sight)| {
            let turn = self.choices.iter().find(|turn| then.shows(&turn.after));
            turn.is_some_and(|turn| {
                self.as_good(turn, &turn.after)
                    .iter()
                    .any(|it| now.shows(it))
            })
        };
        match then.iter().zip(&now).find(|(then, now)| then != now) {
            None if then.len() == now.len() && self.reading.is_some() => Departure::OnlyInWords,
            Some(first) if is_choice(first) => Departure::ByChoice,
            _ => Departure::Wrong,
        }
    }
}

/// A few of a finding's runs, the one that it shows first. A slow program is not run again.
pub fn missteps(campaign: &Campaign, sightings: &[&Sighting]) -> Vec<Passage> {
    let mut sightings = sightings.to_vec();
    sightings.retain(|_| !campaign.budget.is_slow());
    sightings.sort_by_cached_key(|sighting| sighting.effort(campaign));
    let misstep = |sighting: &Sighting| {
        let exhibit = sighting.exhibit(campaign);
        let game = sighting.moment(campaign);
        let game = game.map(|(log, reply)| (&campaign.logs[log], reply));
        let mut passage = Passage::of(campaign, exhibit.run, game);
        passage.wanted.extend(exhibit.expected);
        if let Some(turn) = sighting.turn_in(campaign).filter(|turn| !turn.is_human()) {
            let others = passage.as_good(turn, &exhibit.expected.unwrap_or(turn.before));
            passage.wanted.extend(others);
        }
        if passage.wrong_cells(&passage.run) == Some(0) {
            passage.wanted.clear();
        }
        // Counts that are swapped, or given above the board, cannot be seen to come right.
        let is_miscount = |given: Vec<usize>| {
            given.len() > 1 && sighting.counts.iter().any(|it| !given.contains(it))
        };
        if !sighting.counts.is_empty()
            && passage.last_numbers(&passage.run).is_some_and(is_miscount)
        {
            passage.counts.clone_from(&sighting.counts);
        }
        passage
    };
    let chosen = spread(sightings, MISSTEPS).into_iter().map(misstep);
    chosen.filter(|it| !it.run.exchanges.is_empty()).collect()
}

/// Planned games, each as far as nothing was found wrong in it.
pub fn sound_games(campaign: &Campaign, sheet: &Sheet) -> Vec<Passage> {
    let mut faulty = vec![usize::MAX; campaign.logs.len()];
    let sightings = sheet.findings.iter().flat_map(|it| &it.sightings);
    for (log, reply) in sightings.filter_map(|sighting| sighting.moment(campaign)) {
        faulty[log] = faulty[log].min(reply);
    }
    let sound = |(log, faulty): (&'_ Log, usize)| {
        let unlawful = log.turns.iter().find(|turn| !turn.is_lawful);
        let ends_well = matches!(
            (log.stop, log.decided),
            (Stop::Left, _) | (Stop::Over, Some(_))
        );
        let replies = log.replies.len().saturating_sub(usize::from(!ends_well));
        let replies = replies
            .min(faulty)
            .min(unlawful.map_or(usize::MAX, |turn| turn.reply));
        (log.request.is_none() && replies > 1).then(|| replies - 1)
    };
    let ends = campaign
        .logs
        .iter()
        .zip(faulty)
        .map(|it| Some((it.0, sound(it)?)));
    // Every way in which a game can end is needed, however rare.
    let mut ends: Vec<(&Log, usize)> = ends.flatten().collect();
    let mut outcomes = Vec::new();
    let mut chosen = Vec::from_iter(ends.extract_if(.., |(log, last)| {
        let is_new = *last + 1 == log.replies.len() && !outcomes.contains(&log.outcome());
        outcomes.extend(is_new.then(|| log.outcome()));
        is_new
    }));
    chosen.extend(spread(ends, SOUND_GAMES - chosen.len()));
    let passage = |(log, last): (&Log, usize)| {
        let run = log.transcript.up_to(log.replies[last].exchanges - 1);
        Passage::of(campaign, run, Some((log, last)))
    };
    chosen.into_iter().map(passage).collect()
}
