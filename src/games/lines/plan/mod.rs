//! Plays the games that the cases call for, and plans again around the bugs that cut some short.

mod adaptive;
mod aim;
mod decoy;
mod isolate;
mod scripts;
mod search;
mod steering;

use std::collections::{BTreeMap, BTreeSet};

pub use aim::Aim;
pub use decoy::{Decoy, Wrap};
pub use isolate::Culprits;
pub use steering::Control;

use super::{Goals, lines_of};
use crate::error::Result;
use crate::referee::Opponent;
use crate::referee::learn::{Mode, Oddity};
use crate::referee::play::{Basis, Campaign, Deed, Job, LiveGame, Log, Steer, Task, Turn};
use crate::referee::talk::launch;
use crate::reference::lines::Direction;
use crate::reference::{Cell, Side};
use adaptive::{Adaptive, Wish};

pub const ROUNDS: usize = 8;
const PLANNED_ROUNDS: usize = 3;
/// The games of a later round are shared among the wishes that are left.
const WISHED_GAMES_A_ROUND: usize = 80;
const GAMES_A_WISH: usize = 20;
/// Whether a line of a small board is noticed often depends on the other cells.
const GAMES_A_SHORT_LINE: usize = 12;
/// How many last cells are tried, for a tie from a game that has begun.
const TIES_TRIED: usize = 3;

/// What the games so far show that later ones should keep clear of.
#[derive(Default)]
pub struct Lessons {
    /// What the program often takes for a win, and what it may.
    pub decoys: Vec<(Direction, Decoy)>,
    pub suspect: Option<Decoy>,
    /// The games whose false wins no decoy explains.
    pub unexplained: Vec<usize>,
    /// For each N, the cells on which a move has never worked.
    pub deadly: BTreeSet<(usize, Cell)>,
    /// Nearly every game is cut short, so more games would show nothing new.
    pub is_dire: bool,
}

/// The modes that are played, and what each of their games was for.
pub struct Played {
    pub controls: BTreeMap<usize, Control>,
    /// For each planned log, its aim and whether it got as far as the move that it was played for.
    pub aims: BTreeMap<usize, (Aim, bool)>,
    pub culprits: Vec<Culprits>,
    /// The modes that are played only to try one more computer.
    levels: Vec<usize>,
    /// Rounds in a row that met no new wish.
    fruitless_rounds: usize,
}

/// The first turn that is not what the rules say, unless the game was decided before it.
pub fn slip(mode: &Mode, log: &Log) -> Option<usize> {
    let is_excused = |turn: &Turn| match turn.deed {
        // Moving on from a full column to one with room overwrites nothing.
        Deed::Placed(cell) => {
            turn.was_taken()
                && mode.rules.falls()
                && mode.rules.allows(&turn.before, cell, turn.side)
                && turn.after == turn.before.with(cell, turn.side)
        }
        _ => {
            mode.oddity == Some(Oddity::OneSided) && !turn.is_human() && turn.deed == Deed::Nothing
        }
    };
    // Two pieces of the computer's on one board are a slip, whichever of them decided the game.
    let is_in_time = |&(at, turn): &(usize, &Turn)| {
        log.decided.is_none_or(|(last, _)| {
            let place = |it: &Turn| (it.reply, it.sight, it.side);
            at <= last || (!turn.is_human() && place(turn) == place(&log.turns[last]))
        })
    };
    let turns = log.turns.iter().enumerate().take_while(is_in_time);
    turns
        .map(|(_, turn)| turn)
        .position(|turn| !turn.is_lawful && turn.basis == Basis::Observed && !is_excused(turn))
}

fn is_open(game: &LiveGame) -> bool {
    game.is_on() && game.log.decided.is_none() && slip(game.mode, &game.log).is_none()
}

/// Plays a human's `cell`, and sends the computer to `reply` or else out of harm's way.
fn play(
    game: &mut LiveGame,
    control: &Control,
    cell: Cell,
    reply: Option<usize>,
    full_column: Option<usize>,
) -> Result<()> {
    let (board, mover) = (game.log.board, game.mover);
    let faced = board
        .landing(cell.column)
        .map_or(board, |landing| board.with(landing, mover));
    let reply = reply.or_else(|| control.harmless(game.mode, &faced, mover.other()));
    let mut steer = reply
        .map(|column| control.steer(&faced, column))
        .unwrap_or_default();
    if let Some(column) = full_column.filter(|_| matches!(control, Control::Columns(_))) {
        steer.draws.splice(
            0..0,
            control.steer(&faced, column).draws.into_iter().take(6),
        );
    }
    game.play(cell, &steer)
}

/// Plays both sides' `moves`, for as long as the game keeps to them. Returns whether the computer strayed.
fn follow(game: &mut LiveGame, control: &Control, moves: &[Cell]) -> Result<bool> {
    let (first, falls) = (game.log.turns.len(), game.mode.rules.falls());
    loop {
        let made: Vec<Cell> = game.log.turns[first.min(game.log.turns.len())..]
            .iter()
            .filter_map(Turn::placed)
            .collect();
        if made
            .iter()
            .zip(moves)
            .any(|(made, planned)| made.column != planned.column || (!falls && made != planned))
        {
            return Ok(slip(game.mode, &game.log).is_none());
        }
        match moves
            .get(made.len())
            .filter(|_| is_open(game) && game.log.turns.len() <= first + made.len())
        {
            Some(&cell) => play(
                game,
                control,
                cell,
                moves.get(made.len() + 1).map(|reply| reply.column),
                None,
            )?,
            None => return Ok(false),
        }
    }
}

impl Played {
    /// Chooses, for each size, a game against the computer and one between two humans, as the rules allow.
    pub fn prepare(campaign: &mut Campaign) -> Result<Self> {
        let mut played = Self {
            controls: BTreeMap::new(),
            aims: BTreeMap::new(),
            culprits: Vec::new(),
            levels: Vec::new(),
            fruitless_rounds: 0,
        };
        let spec = campaign.spec;
        let can_play = campaign.dialect.impasse.is_none();
        for &(size, _) in spec.sizes.iter().filter(|_| can_play) {
            let [solo, pair] = [1, 2].map(|humans| {
                let modes = campaign.dialect.modes.iter().enumerate();
                let fit = modes.filter(|(_, mode)| {
                    mode.size == size && mode.humans == humans && mode.is_playable()
                });
                fit.min_by_key(|(_, mode)| {
                    (
                        mode.oddity.is_some(),
                        mode.openings
                            .iter()
                            .all(|opening| opening.board.pieces() > 0),
                    )
                })
                .map(|(index, _)| index)
            });
            let mut is_steered = false;
            if let Some(index) = solo.filter(|_| spec.opponent != Opponent::Human || pair.is_none())
            {
                let control = steering::learn(campaign, index)?;
                is_steered = control != Control::None;
                played.controls.insert(index, control);
            }
            if let Some(index) = pair.filter(|_| !is_steered || !spec.opponent.must_be_a_computer())
            {
                played
                    .controls
                    .insert(index, steering::learn(campaign, index)?);
            }
        }
        played.levels = campaign.other_levels(&Vec::from_iter(played.controls.keys().copied()));
        (played.controls).extend(played.levels.iter().map(|&index| (index, Control::None)));
        Ok(played)
    }

    /// Each mode's aims. The goals take turns, so that a program with little time still meets them all.
    fn wanted(&self, campaign: &Campaign, goals: &Goals) -> Vec<(usize, Aim)> {
        let mut wanted: BTreeMap<(usize, Aim), usize> = BTreeMap::new();
        for (&index, control) in &self.controls {
            let (mode, modes) = (&campaign.dialect.modes[index], &campaign.dialect.modes);
            let is_alone = self.controls.iter().all(|(&other, control)| {
                modes[other].size != mode.size || *control == Control::None
            });
            for request in campaign
                .requests
                .iter()
                .filter(|request| request.covers(mode.size))
            {
                let Task::Goal(goal) = request.task else {
                    continue;
                };
                let setting = control.setting(mode);
                let aims = if *control == Control::None {
                    aim::wished(
                        goals,
                        goal,
                        &setting,
                        is_alone && !self.levels.contains(&index),
                    )
                } else {
                    aim::planned(goals, goal, &setting, campaign.spec.sizes.len() == 1)
                };
                // The first few come first. The rest are spread over the board.
                for (place, aim) in aims.into_iter().enumerate().filter(|(_, aim)| {
                    mode.humans == 1
                        || !matches!(
                            aim,
                            Aim::Taken {
                                is_by_computer: true,
                                ..
                            }
                        )
                }) {
                    let rank = if place < 2 {
                        place
                    } else {
                        2 + place * 37 % 101
                    };
                    wanted
                        .entry((index, aim))
                        .and_modify(|known| *known = rank.min(*known))
                        .or_insert(rank);
                }
            }
        }
        let mut ranked: Vec<_> = wanted.into_iter().collect();
        ranked.sort_by_key(|(_, rank)| *rank);
        ranked.into_iter().map(|(target, _)| target).collect()
    }

    /// Plays what is still wanted. Returns whether there was anything.
    pub fn play_round(
        &mut self,
        campaign: &mut Campaign,
        goals: &Goals,
        lessons: &Lessons,
        round: usize,
    ) -> Result<bool> {
        let arrived: BTreeSet<(usize, &Aim)> = self
            .aims
            .iter()
            .filter(|(_, (_, has_arrived))| *has_arrived)
            .map(|(&log, (aim, _))| (campaign.logs[log].mode, aim))
            .collect();
        let is_hampered = !lessons.decoys.is_empty() || !lessons.deadly.is_empty();
        let is_trial_of_suspect = round == 1 && lessons.suspect.is_some();
        let mut pending = self.wanted(campaign, goals);
        pending.retain(|(mode, aim)| match aim {
            Aim::Wish(wish) => {
                let lines = lines_of(&campaign.dialect.modes[*mode]);
                self.fruitless_rounds < 2
                    && (round < 2 || !lessons.is_dire)
                    && !campaign.logs.iter().any(|log| {
                        log.mode == *mode && log.request.is_none() && wish.is_met_by(lines, log)
                    })
            }
            Aim::NearMiss { .. } if is_trial_of_suspect => true,
            _ => {
                round == 0
                    || (round < PLANNED_ROUNDS && is_hampered && !arrived.contains(&(*mode, aim)))
            }
        });
        let wishes = pending
            .iter()
            .filter(|(_, aim)| matches!(aim, Aim::Wish(_)))
            .count();
        let is_small = !campaign.spec.sizes[0].1.falls();
        let tries = |aim: &Aim| match aim {
            Aim::Wish(_) if round > 0 => (WISHED_GAMES_A_ROUND / wishes).clamp(1, GAMES_A_WISH),
            Aim::Wish(Wish::Line(..)) if is_small => GAMES_A_SHORT_LINE,
            _ => 1,
        };
        let mut targets: Vec<(usize, usize)> = pending
            .iter()
            .enumerate()
            .flat_map(|(at, (_, aim))| (0..tries(aim)).map(move |attempt| (attempt, at)))
            .collect();
        targets.sort_unstable();

        let (modes, controls) = (&campaign.dialect.modes, &self.controls);
        let seeded: Vec<_> = targets
            .iter()
            .map(|&(attempt, at)| {
                (
                    &pending[at],
                    attempt,
                    seed_of(campaign, &pending[at], round, attempt),
                )
            })
            .collect();
        let plans =
            campaign
                .budget
                .workers
                .map(&seeded, |&(&(mode, ref aim), attempt, seed)| {
                    let mut setting = controls[&mode].setting(&modes[mode]);
                    setting.cells.extend(
                        lessons
                            .deadly
                            .iter()
                            .filter(|(n, _)| *n == setting.lines.n)
                            .map(|(_, cell)| cell),
                    );
                    setting.decoys = match (aim, lessons.suspect.filter(|_| is_trial_of_suspect)) {
                        // Each direction is tried with the suspect in it alone.
                        (Aim::NearMiss { direction, .. }, Some(suspect)) => Direction::ALL
                            .into_iter()
                            .filter(|other| other != direction)
                            .map(|other| (other, suspect))
                            .collect(),
                        _ => lessons.decoys.clone(),
                    };
                    let moves = if matches!(aim, Aim::Wish(_)) {
                        Some(Vec::new())
                    } else {
                        aim.plan(&setting, seed)
                    };
                    Ok(moves.map(|moves| Job {
                        mode,
                        aim: (aim, moves, (round + attempt) % 2 == 1),
                        seed,
                        request: None,
                    }))
                })?;
        let jobs: Vec<_> = plans.into_iter().flatten().collect();
        let seed = campaign.seed;
        let logs = campaign.play(&jobs, |job, mode, pace| {
            let (aim, moves, gives_way) = &job.aim;
            let Aim::Wish(wish) = aim else {
                let mut game = LiveGame::open(mode, pace, launch(steering::coin(mode), seed))?;
                if let (
                    false,
                    &&Aim::Taken {
                        cell,
                        is_by_computer,
                    },
                ) = (follow(&mut game, &controls[&job.mode], moves)?, aim)
                {
                    choose_taken_cell(&mut game, &controls[&job.mode], cell, is_by_computer)?;
                }
                return game.finish().map(Some);
            };
            let spares: Vec<&[Cell]> = pending
                .iter()
                .filter_map(|target| {
                    if let (other, Aim::Wish(Wish::Line(_, line))) = target {
                        (*other == job.mode).then_some(&line[..])
                    } else {
                        None
                    }
                })
                .collect();
            let mut player = Adaptive::new(lines_of(mode), wish, &spares, *gives_way, job.seed);
            let mut game =
                LiveGame::open(mode, pace, launch((job.seed >> 8) as u32 % 2, job.seed))?;
            while let Some(cell) = is_open(&game)
                .then(|| player.choose(&game.log, game.mover))
                .flatten()
            {
                game.play(cell, &Steer::default())?;
            }
            game.finish().map(Some)
        })?;

        let mut has_met_a_wish = false;
        for (job, index) in jobs
            .iter()
            .zip(logs)
            .filter_map(|(job, log)| Some((job, log?)))
        {
            let (log, (aim, moves, _)) = (&campaign.logs[index], &job.aim);
            let made = log
                .turns
                .iter()
                .skip_while(|turn| !turn.is_human())
                .filter_map(Turn::placed);
            let is_met = |(mode, aim): &(usize, Aim)| {
                *mode == job.mode
                    && matches!(aim, Aim::Wish(wish) if wish.is_met_by(lines_of(campaign.mode(log)), log))
            };
            has_met_a_wish |= wishes > 0 && pending.iter().any(is_met);
            self.aims.insert(
                index,
                (
                    (*aim).clone(),
                    made.take(moves.len()).eq(moves.iter().copied()),
                ),
            );
        }
        self.fruitless_rounds = if has_met_a_wish {
            0
        } else {
            self.fruitless_rounds + 1
        };
        Ok(!jobs.is_empty())
    }
}

fn seed_of(campaign: &Campaign, (mode, aim): &(usize, Aim), round: usize, attempt: usize) -> u64 {
    let place = |cell: &Cell| cell.row * 16 + cell.column;
    let (purpose, numbers) = match aim {
        Aim::Win {
            direction,
            line,
            last,
            side,
        } => (
            "win",
            [*direction as usize, place(&line[0]), *last, *side as usize],
        ),
        Aim::NearMiss {
            direction,
            form,
            side,
        } => (
            "near miss",
            [
                *direction as usize,
                decoy::NearMiss::all(campaign.dialect.modes[*mode].size, *direction)
                    .position(|other| other == *form)
                    .unwrap_or(0),
                *side as usize,
                0,
            ],
        ),
        Aim::Tie { last } => ("tie", [place(last), 0, 0, 0]),
        Aim::LastCell { direction, last } => (
            "last cell",
            [*direction as usize, last.as_ref().map_or(0, place), 0, 0],
        ),
        Aim::Taken {
            cell,
            is_by_computer,
        } => ("taken", [place(cell), usize::from(*is_by_computer), 0, 0]),
        Aim::Wish(Wish::Line(direction, line)) => {
            ("line", [*direction as usize, place(&line[0]), 0, 0])
        }
        Aim::Wish(_) => ("wish", [0; 4]),
    };
    campaign.seed_for(
        purpose,
        &[
            &numbers[..],
            &[campaign.dialect.modes[*mode].size, round, attempt],
        ]
        .concat(),
    )
}

/// The taken `cell` is chosen twice running, and then an ordinary move shows that all is well. Two humans
/// play on to the end, since the tries may have been counted towards a tie.
fn choose_taken_cell(
    game: &mut LiveGame,
    control: &Control,
    cell: Cell,
    is_by_computer: bool,
) -> Result<()> {
    // Between two humans, only the piece after a single try shows whether that lost the turn.
    let is_central = cell.column == game.log.board.columns() / 2;
    let tries = 1 + usize::from(game.mode.humans < 2 || is_central);
    for turn in 0..=tries {
        let (board, lines) = (game.log.board, lines_of(game.mode));
        let view = adaptive::View {
            lines,
            board: &board,
            own: game.mover,
        };
        let quiet = lines.moves(&board).into_iter().min_by_key(|&other| {
            Side::BOTH
                .map(|side| view.run(other, side))
                .into_iter()
                .max()
        });
        match quiet.filter(|_| is_open(game) && board.get(cell).is_some()) {
            Some(quiet) if is_by_computer || turn == tries => play(
                game,
                control,
                quiet,
                None,
                (turn < tries).then_some(cell.column),
            )?,
            Some(_) => play(game, control, cell, None, None)?,
            None => break,
        }
    }
    if game.mode.humans == 2 && is_open(game) {
        let setting = search::Setting::new(lines_of(game.mode), game.log.board, game.mover);
        let mut lasts = setting.start.free().take(TIES_TRIED);
        // A small board may be called a tie one move early, unless that move would win.
        let mut directions = Direction::ALL.into_iter().filter(|_| !setting.lines.falls);
        let win = directions.find_map(|direction| {
            Aim::LastCell {
                direction,
                last: None,
            }
            .plan(&setting, 0)
        });
        let moves = win.or_else(|| lasts.find_map(|last| Aim::Tie { last }.plan(&setting, 0)));
        follow(game, control, &moves.unwrap_or_default())?;
    }
    Ok(())
}
