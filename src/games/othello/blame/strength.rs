//! Measures a computer that is not greedy against greedy play, for the extra credit.

use crate::error::Result;
use crate::games::othello::plan::{Played, Purpose};
use crate::games::othello::{BEATS_GREEDY, words};
use crate::referee::judge::{Finding, Sheet, Unfit};
use crate::referee::play::{Campaign, Stop};
use crate::reference::Outcome;
use crate::reference::othello::Discs;

/// The share of games against greedy play that makes a computer clever.
const CLEVER: f64 = 0.55;
/// The shares at which extra credit starts and is complete.
const CREDIT: (f64, f64) = (0.5, 0.75);
const GAMES_A_WAVE: usize = 100;
const MAX_WAVES: usize = 8;

/// The computer's share of the points, from this many games.
#[derive(Debug, Clone, Copy)]
pub struct Strength {
    share: f64,
    games: usize,
}

impl Strength {
    pub fn is_clever(self) -> bool {
        self.share >= CLEVER
    }
}

/// Plays greedily against the computer, until more games are unlikely to change its marks.
pub fn measure(campaign: &mut Campaign, played: &Played) -> Result<Option<Strength>> {
    let (modes, kept) = (played.with_humans(campaign, 1), campaign.logs.len());
    let (mut points, mut games) = (0.0, 0);
    for wave in 0..MAX_WAVES {
        let before = games;
        played.run(
            campaign,
            ("strength", wave),
            modes
                .iter()
                .cycle()
                .take(GAMES_A_WAVE)
                .map(|&mode| (mode, Purpose::Greedy))
                .collect(),
        )?;
        for log in campaign
            .logs
            .drain(kept..)
            .filter(|log| log.stop != Stop::Left)
        {
            let human = log
                .turns
                .iter()
                .find(|turn| turn.is_human())
                .map(|turn| Outcome::Win(turn.side));
            games += 1;
            points += match log.board.result() {
                Outcome::Tie => 0.5,
                result => f64::from(Some(result) != human && log.breakdown().is_none()),
            };
        }
        let share = points / games.max(1) as f64;
        let margin = 2.5 * (share * (1.0 - share) / games.max(1) as f64).sqrt();
        if games == before
            || share + margin < CLEVER
            || share - margin > CREDIT.1
            || (share - margin > CLEVER && wave >= 3)
        {
            break;
        }
    }
    Ok((games >= GAMES_A_WAVE / 4).then(|| Strength {
        share: points / games as f64,
        games,
    }))
}

pub fn award(
    sheet: &mut Sheet,
    size: usize,
    strength: Option<Strength>,
    is_positional: bool,
    has_lapses: bool,
) {
    let percent = |share: f64| format!("{:.0}", share * 100.0);
    if let Some(Strength { share, games }) = strength {
        sheet.learnt.push(format!(
            "The computer is not greedy, and won {}% of {games} games against greedy play.",
            percent(share)
        ));
    }
    let reason =
        match strength {
            Some(Strength { share, games })
                if share >= CLEVER || (share > CREDIT.0 && is_positional) =>
            {
                let earned = (((share - CREDIT.0) / (CREDIT.1 - CREDIT.0)).min(1.0) * 100.0).round()
                    as usize;
                sheet.pass(BEATS_GREEDY, size, earned);
                if earned < 100 {
                    let finding = Finding::new(&words::SHORT_OF_FULL_CREDIT, BEATS_GREEDY, [])
                        .with([percent(share), games.to_string(), percent(CREDIT.1)]);
                    sheet.add_general(Finding {
                        is_sure: true,
                        ..finding.failing(100 - earned)
                    });
                }
                return;
            }
            Some(_) => "The computer does not beat greedy play.",
            None if has_lapses => "The computer could not be measured against greedy play.",
            None => "Not attempted: no computer that does better than greedy play was seen.",
        };
    sheet
        .unfit_goals
        .insert(BEATS_GREEDY, Unfit::Other(reason.into()));
}
