//! Plays the games that the cases call for, in waves: each aims at what the last ones missed.

mod endgame;
pub mod passing;
mod player;
pub mod retries;
mod scripts;
mod target;
mod wipeout;

use std::collections::BTreeSet;

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

pub use player::{Purpose, futile_turns, rim, turns_at_most, was_forfeited};

use super::patterns::{self, Feature};
use super::{EVERY_FLIP, MODES, NO_FALSE_FLIPS, RESULTS, VARIED_COMPUTER};
use crate::error::Result;
use crate::referee::Opponent;
use crate::referee::judge::Sheet;
use crate::referee::learn::{IdleMove, Mode, Oddity};
use crate::referee::play::{Basis, Campaign, Job, LiveGame, Log, Stop};
use crate::referee::talk::launch;
use crate::reference::othello::Discs;
use crate::reference::{Board, Outcome, Side};
use passing::Passing;
use player::Player;

const HUNTING_WAVES: usize = 6;
const RESULT_WAVES: usize = 16;
const GAMES_A_WAVE: usize = 4;
/// Two computers tie about once in forty games, and nothing but the seed can bring that about.
const SELF_PLAY_A_WAVE: usize = 30;
const REPEATS: usize = 12;
const CROWDED_GAMES: usize = 4;

pub struct Played {
    /// The modes that are played: one for each number of humans, and with one human for each colour.
    pub modes: Vec<usize>,
    /// The logs of the games that are judged, scripts among them.
    pub games: Vec<usize>,
    /// For each mode that was found, the logs of its first moves.
    pub openings: Vec<Vec<usize>>,
    /// The number of turns after which the program stops with moves still open.
    pub turn_limit: Option<usize>,
    pub passing: Passing,
    has_sought_a_pass: bool,
    shuns_gaps: bool,
}

pub fn piece_counts(board: &Board) -> [usize; 2] {
    Side::BOTH.map(|side| board.count(side))
}

pub fn has_both_colours(board: &Board) -> bool {
    Side::BOTH.into_iter().all(|side| board.count(side) > 0)
}

/// Whether one colour has placed every piece, where the other had moves too.
pub fn has_one_colour(log: &Log) -> bool {
    let mut placed = log.turns.iter().filter(|turn| turn.placed().is_some());
    !has_both_colours(&log.start)
        || placed.next().is_some_and(|first| {
            placed.clone().next().is_some() && placed.all(|turn| turn.side == first.side)
        })
}

/// Whether a human's move has added more pieces than its own. A program that counts its moves may then
/// wait for more than the board has room for.
pub fn has_filled_gaps(log: &Log) -> bool {
    let mut turns = log.turns.iter().filter(|turn| turn.is_human());
    turns
        .any(|turn| turn.basis == Basis::Observed && turn.after.pieces() > turn.before.pieces() + 1)
}

impl Played {
    pub fn play(campaign: &mut Campaign, sheet: &mut Sheet) -> Result<Self> {
        let mut played = Self {
            modes: Vec::new(),
            games: Vec::new(),
            openings: Vec::new(),
            turn_limit: None,
            passing: Passing::Unknown,
            has_sought_a_pass: false,
            shuns_gaps: false,
        };
        played.open_every_mode(campaign)?;
        if campaign.dialect.impasse.is_some() {
            return Ok(played);
        }
        played.choose_modes(campaign);
        let size = campaign.spec.sizes[0].0;
        played.play_scripts(campaign, sheet)?;
        if campaign.has_goals() {
            played.survey(campaign)?;
        }
        if campaign.wants(EVERY_FLIP, size) || campaign.wants(NO_FALSE_FLIPS, size) {
            played.hunt(campaign)?;
        }
        if campaign.wants(RESULTS, size) {
            played.seek_results(campaign)?;
            played.wipe_out(campaign)?;
        }
        Ok(played)
    }

    fn open_every_mode(&mut self, campaign: &mut Campaign) -> Result<()> {
        let is_thorough =
            campaign.wants(MODES, campaign.spec.sizes[0].0) && !campaign.budget.is_slow();
        for (index, mode) in campaign.dialect.modes.clone().iter().enumerate() {
            let mut logs = Vec::new();
            for coin in 0..1 + u32::from(is_thorough || mode.humans > 0) {
                let is_enough = |log: &Log| log.turns.len() > 3;
                let timed = campaign
                    .budget
                    .run_until(campaign.patience(), is_enough, |pace| {
                        let mut game = LiveGame::open(mode, pace, launch(coin, campaign.seed))?;
                        for _ in 0..mode.humans {
                            let square = game.log.board.moves(game.mover).next();
                            if let Some(square) = square.filter(|_| game.is_on()) {
                                game.play(square, &Default::default())?;
                            }
                        }
                        Ok(game.close())
                    })?;
                logs.push(campaign.keep(
                    index,
                    None,
                    timed.outcome.timed_out_if(timed.is_out_of_time),
                ));
            }
            self.openings.push(logs);
        }
        Ok(())
    }

    /// Whether a mode's games have two colours. One that has not is a constructor's fault, and shows no other.
    pub fn is_sound(&self, campaign: &Campaign, index: usize) -> bool {
        let (mode, mut logs) = (
            &campaign.dialect.modes[index],
            self.openings[index].iter().map(|&log| &campaign.logs[log]),
        );
        mode.is_playable()
            && logs.all(|log| {
                has_both_colours(&log.start)
                    && (mode.humans > 0
                        || !has_one_colour(log)
                        || log
                            .turns
                            .iter()
                            .any(|turn| !turn.is_lawful && turn.placed().is_some()))
            })
    }

    fn choose_modes(&mut self, campaign: &Campaign) {
        let modes = &campaign.dialect.modes;
        let any_sound = (0..modes.len()).any(|index| self.is_sound(campaign, index));
        let mut candidates: Vec<usize> = (0..modes.len())
            .filter(|&index| {
                modes[index].is_playable() && (!any_sound || self.is_sound(campaign, index))
            })
            .collect();
        candidates.sort_by_key(|&index| modes[index].oddity.is_some());
        // A game between two computers that think is the dearest, and shows nothing that the others do not.
        let skips_self_play =
            campaign.budget.is_slow() && candidates.iter().any(|&index| modes[index].humans == 1);
        let has_pair = candidates.iter().any(|&index| modes[index].humans == 2);
        for index in candidates {
            let kind = |mode: &Mode| (mode.humans, mode.human());
            let is_unwanted = match modes[index].humans {
                2 => false,
                humans => {
                    (humans == 0 && skips_self_play)
                        || (campaign.spec.opponent == Opponent::Human && has_pair)
                }
            };
            let is_misbuilt = modes[index].oddity == Some(Oddity::OneSided)
                && modes[index].call.is_some_and(|call| call.humans == 2)
                && has_pair;
            if !is_unwanted
                && !is_misbuilt
                && self
                    .modes
                    .iter()
                    .all(|&other| kind(&modes[other]) != kind(&modes[index]))
            {
                self.modes.push(index);
            }
        }
        let levels = campaign.other_levels(&self.modes).into_iter();
        let levels = Vec::from_iter(levels.filter(|&index| self.is_sound(campaign, index)));
        self.modes.extend(levels);
        self.modes
            .sort_by_key(|&index| std::cmp::Reverse(modes[index].humans));
    }

    pub fn with_humans(&self, campaign: &Campaign, humans: usize) -> Vec<usize> {
        self.modes
            .iter()
            .copied()
            .filter(|&mode| campaign.dialect.modes[mode].humans == humans)
            .collect()
    }

    /// Plays games. `label` sets their seeds apart from all others.
    pub fn run(
        &self,
        campaign: &mut Campaign,
        label: (&str, usize),
        games: Vec<(usize, Purpose)>,
    ) -> Result<Vec<usize>> {
        let job = |(index, (mode, purpose)): (usize, (usize, Purpose))| {
            let coin = if purpose == Purpose::Repeat {
                0
            } else {
                (index + index / 2 + label.1) as u32 % 2
            };
            Job {
                mode,
                aim: (purpose, coin),
                seed: campaign.seed_for(label.0, &[label.1, index]),
                request: None,
            }
        };
        let jobs: Vec<_> = games.into_iter().enumerate().map(job).collect();
        let logs = campaign.play(
            &jobs,
            |Job {
                 aim: (purpose, coin),
                 seed,
                 ..
             },
             mode,
             pace| {
                Player::new(purpose, *seed, self.turn_limit)
                    .shunning_gaps(self.shuns_gaps)
                    .play(
                        LiveGame::open(mode, pace, launch(*coin, *seed))?,
                        &self.passing,
                    )
                    .map(Some)
            },
        )?;
        Ok(logs.into_iter().flatten().collect())
    }

    fn add(
        &mut self,
        campaign: &mut Campaign,
        label: (&str, usize),
        games: Vec<(usize, Purpose)>,
    ) -> Result<bool> {
        let logs = self.run(campaign, label, games.clone())?;
        self.games.extend(&logs);
        let played = logs.iter().map(|&log| &campaign.logs[log]);
        let stuck = played.filter(|log| {
            passing::is_stuck(campaign, log) && !log.board.is_over()
                || passing::is_trapped(campaign, log)
        });
        if let Some(log) = stuck.min_by_key(|log| log.turns.len())
            && !self.has_sought_a_pass
            && !campaign.budget.is_slow()
        {
            (self.passing, self.has_sought_a_pass) = (passing::find(campaign, log)?, true);
            // These games may only have been waiting for a pass.
            if matches!(self.passing, Passing::ByTyping(_)) {
                (self.games).retain(|&log| campaign.logs[log].stop != Stop::PlayedOn);
                return self.add(campaign, label, games);
            }
        }
        Ok(!logs.is_empty())
    }

    fn planned<'a>(&'a self, campaign: &'a Campaign) -> impl Iterator<Item = &'a Log> + Clone {
        self.games
            .iter()
            .map(|&log| &campaign.logs[log])
            .filter(|log| log.request.is_none())
    }

    /// Whole games in every mode.
    fn survey(&mut self, campaign: &mut Campaign) -> Result<()> {
        let (solos, mut games) = (self.with_humans(campaign, 1), Vec::new());
        // These are short, and show whether the computer varies.
        let repeats = if campaign.budget.is_slow() {
            REPEATS / 2
        } else {
            REPEATS
        };
        if let Some(&mode) = solos
            .first()
            .filter(|_| campaign.wants(VARIED_COMPUTER, campaign.spec.sizes[0].0))
        {
            games.extend(vec![(mode, Purpose::Repeat); repeats]);
        }
        for &mode in &self.modes {
            let purposes = match campaign.dialect.modes[mode].humans {
                0 => vec![Purpose::Wander; if self.modes.len() == 1 { 40 } else { 6 }],
                1 => [
                    vec![[Purpose::Wander, Purpose::Starve]; (4 / solos.len()).max(1)].concat(),
                    vec![Purpose::Idle; 2],
                ]
                .concat(),
                _ => vec![
                    Purpose::Wander,
                    Purpose::Wander,
                    Purpose::Wander,
                    Purpose::Starve,
                    Purpose::Starve,
                    Purpose::Idle,
                ],
            };
            games.extend(purposes.into_iter().map(|purpose| (mode, purpose)));
        }
        let can_forfeit = |&&mode: &&usize| {
            let mode = &campaign.dialect.modes[mode];
            mode.humans > 0 && mode.idle_move == IdleMove::PassesTheTurn
        };
        if let Some(&mode) = self.modes.first().filter(can_forfeit) {
            games.extend(vec![(mode, Purpose::Crowd); CROWDED_GAMES]);
        }
        self.add(campaign, ("survey", 0), games)?;
        let is_cut_short = |log: &&Log| {
            campaign.mode(log).humans > 0 && log.stop == Stop::Over && !log.board.is_over()
        };
        let lengths: Vec<usize> = self
            .planned(campaign)
            .filter(is_cut_short)
            .map(|log| log.turns.len())
            .collect();
        self.turn_limit = lengths
            .iter()
            .copied()
            .max_by_key(|turns| lengths.iter().filter(|other| *other == turns).count());
        Ok(())
    }

    /// The planned features that no turn has tried.
    pub fn untried(&self, campaign: &Campaign) -> (Vec<Feature>, usize) {
        let mut tried = BTreeSet::new();
        for turn in self.planned(campaign).flat_map(|log| &log.turns) {
            if let Some(square) = turn.placed().or(turn.typed.filter(|_| turn.due.is_some())) {
                patterns::of_move(&turn.before, square, turn.side, |feature| {
                    tried.extend([feature])
                });
            }
        }
        let wanted = target::wanted(campaign.spec.sizes[0].0);
        (
            wanted
                .iter()
                .copied()
                .filter(|feature| !tried.contains(feature))
                .collect(),
            wanted.len(),
        )
    }

    fn hunt(&mut self, campaign: &mut Campaign) -> Result<()> {
        let modes = Some(self.with_humans(campaign, 2))
            .filter(|modes| !modes.is_empty())
            .unwrap_or(self.with_humans(campaign, 1));
        let mut rng = ChaCha8Rng::seed_from_u64(campaign.seed);
        for wave in 0..HUNTING_WAVES {
            let (mut untried, _) = self.untried(campaign);
            let mut game = |&mode| {
                untried.shuffle(&mut rng);
                (!untried.is_empty()).then(|| (mode, Purpose::Hunt(untried.clone())))
            };
            let games = modes
                .iter()
                .cycle()
                .take(2 * GAMES_A_WAVE)
                .filter_map(&mut game)
                .collect();
            if !self.add(campaign, ("hunt", wave), games)? {
                break;
            }
        }
        Ok(())
    }

    fn wipe_out(&mut self, campaign: &mut Campaign) -> Result<()> {
        let pair = self.with_humans(campaign, 2).into_iter().take(1);
        let games = pair.flat_map(|mode| Side::BOTH.map(|side| (mode, Purpose::Wipeout(side))));
        self.add(campaign, ("wipeout", 0), games.collect())?;
        Ok(())
    }

    /// Plays on until each side has won in each mode, and some game has been tied.
    fn seek_results(&mut self, campaign: &mut Campaign) -> Result<()> {
        for wave in 0..RESULT_WAVES {
            let ended = self.planned(campaign).filter(|log| log.stop == Stop::Over);
            let is_seen = |mode: Option<usize>, outcome| {
                ended.clone().any(|log| {
                    log.board.result() == outcome
                        && log.basis() != Basis::Unknown
                        && mode.is_none_or(|mode| mode == log.mode)
                })
            };
            // Where filled gaps have kept every game from its end, the next ones keep clear of gaps.
            let shuns_gaps = self.shuns_gaps
                || ended.clone().next().is_none() && self.planned(campaign).any(has_filled_gaps);
            let mut games = Vec::new();
            for (&mode, outcome) in self
                .modes
                .iter()
                .flat_map(|mode| Side::BOTH.map(|side| (mode, Outcome::Win(side))))
            {
                if !is_seen(Some(mode), outcome) && (wave < 2 || !is_seen(None, outcome)) {
                    games.extend(vec![(mode, Purpose::Result(outcome)); 2]);
                }
            }
            // A tie is steered where games end, which a program that traps its humans leaves to its computers.
            let tying = self
                .modes
                .iter()
                .copied()
                .find(|&mode| ended.clone().any(|log| log.mode == mode));
            if let Some(mode) = tying.filter(|_| !is_seen(None, Outcome::Tie)) {
                let count = if campaign.dialect.modes[mode].humans == 0 {
                    SELF_PLAY_A_WAVE
                } else {
                    GAMES_A_WAVE
                };
                games.extend(vec![(mode, Purpose::Result(Outcome::Tie)); count]);
            }
            let counts: BTreeSet<_> = ended.map(|log| piece_counts(&log.board)).collect();
            self.shuns_gaps = shuns_gaps;
            if (wave > 1 && counts.len() <= 2) || !self.add(campaign, ("results", wave), games)? {
                break;
            }
        }
        Ok(())
    }
}
