//! Runs that went wrong and runs that went well, for finding the line at fault.

use super::{Sheet, Sighting};
use crate::referee::learn::Legend;
use crate::referee::play::{Campaign, Log, Stop};
use crate::reference::Board;
use crate::run::Transcript;
use crate::screen::Screen;
use crate::workers::spread;

const MISSTEPS: usize = 5;
const SOUND_GAMES: usize = 24;

/// A run up to its wrong move.
#[derive(Debug, Clone)]
pub struct Misstep {
    pub run: Transcript,
    /// The board that it should have drawn and did not.
    wanted: Option<(Legend, Board)>,
}

impl Misstep {
    /// Whether a board was expected, and the last move of `run` does not draw it either.
    pub fn lacks_its_board(&self, run: &Transcript) -> bool {
        self.wanted.as_ref().is_some_and(|(legend, board)| {
            let screens = run.exchanges.iter().rev().take(2);
            let mut sights = screens.flat_map(|it| legend.sights(&Screen::render(&it.output)));
            !sights.any(|sight| sight.shows(board))
        })
    }
}

/// A few of a finding's runs, the one that it shows first. A slow program is not run again.
pub fn missteps(campaign: &Campaign, sightings: &[&Sighting]) -> Vec<Misstep> {
    let mut sightings = sightings.to_vec();
    sightings.retain(|_| !campaign.budget.is_slow());
    sightings.sort_by_cached_key(|sighting| sighting.effort(campaign));
    let misstep = |sighting: &Sighting| {
        let exhibit = sighting.exhibit(campaign);
        let mut misstep = Misstep {
            wanted: exhibit.legend.cloned().zip(exhibit.expected),
            run: exhibit.run,
        };
        if !misstep.lacks_its_board(&misstep.run) {
            misstep.wanted = None;
        }
        misstep
    };
    let chosen = spread(sightings, MISSTEPS).into_iter().map(misstep);
    chosen.filter(|it| !it.run.exchanges.is_empty()).collect()
}

/// Planned games, each as far as nothing was found wrong in it.
pub fn sound_games(campaign: &Campaign, sheet: &Sheet) -> Vec<Transcript> {
    let mut faulty = vec![usize::MAX; campaign.logs.len()];
    let sightings = sheet.findings.iter().flat_map(|it| &it.sightings);
    for (log, reply) in sightings.filter_map(|sighting| sighting.moment(campaign)) {
        faulty[log] = faulty[log].min(reply);
    }
    let sound = |(log, faulty): (&'_ Log, usize)| {
        let unlawful = log.turns.iter().find(|turn| !turn.is_lawful);
        let ends_well = matches!((log.stop, log.decided), (Stop::Left, _) | (Stop::Over, Some(_)));
        let replies = log.replies.len().saturating_sub(usize::from(!ends_well));
        let replies = replies.min(faulty).min(unlawful.map_or(usize::MAX, |turn| turn.reply));
        (log.request.is_none() && replies > 1).then(|| log.replies[replies - 1].exchanges - 1)
    };
    let ends = campaign.logs.iter().zip(faulty).map(|it| Some((it.0, sound(it)?)));
    let chosen = spread(ends.flatten().collect(), SOUND_GAMES).into_iter();
    chosen.map(|(log, last)| log.transcript.up_to(last)).collect()
}
