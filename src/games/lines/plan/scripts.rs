//! Plays the cases that are written out in YAML, as the reference would play them.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::{Control, Played, follow};
use crate::error::Result;
use crate::games::lines::lines_of;
use crate::process::{Launch, rand_stream};
use crate::referee::Spec;
use crate::referee::judge::Sheet;
use crate::referee::learn::Mode;
use crate::referee::play::{Campaign, Job, LiveGame, Request, Task, Turn, take_steps};
use crate::reference::lines::Lines;
use crate::reference::{Board, Cell, Side};

impl Played {
    /// The mode in which a script of this size is played: against the computer, if that can be steered.
    pub fn mode_for(
        &self,
        campaign: &Campaign,
        size: usize,
        humans: Option<usize>,
    ) -> Option<usize> {
        let modes = self
            .controls
            .iter()
            .map(|(&index, control)| (index, &campaign.dialect.modes[index], control));
        let fit = modes.filter(|(_, mode, _)| {
            mode.size == size && humans.is_none_or(|humans| humans == mode.humans)
        });
        fit.min_by_key(|(_, mode, control)| (**control == Control::None, mode.humans))
            .map(|(index, ..)| index)
    }

    pub fn play_scripts(&self, campaign: &mut Campaign, sheet: &mut Sheet) -> Result<()> {
        let mut jobs = Vec::new();
        for (index, request) in campaign.requests.iter().enumerate() {
            for &(size, _) in campaign
                .spec
                .sizes
                .iter()
                .filter(|(size, _)| request.covers(*size))
            {
                let Some(at) = self.mode_for(campaign, size, request.humans) else {
                    continue;
                };
                let mode = &campaign.dialect.modes[at];
                if let (Task::Steps(sends), false) = (&request.task, campaign.spec.asks_size) {
                    self.take_steps(campaign, sheet, index, at, None, sends)?;
                } else if let Some(moves) = moves(campaign.spec, mode, request)
                    .filter(|_| self.controls[&at] != Control::None)
                {
                    jobs.push(Job {
                        mode: at,
                        aim: moves,
                        seed: request.seed,
                        request: Some(index),
                    });
                }
            }
        }
        let logs = campaign.play(&jobs, |job, mode, pace| {
            let mut game = LiveGame::open(
                mode,
                pace,
                Launch {
                    seed: job.seed,
                    ..Launch::default()
                },
            )?;
            if game.log.board != mode.rules.starts()[0] {
                return Ok(None);
            }
            follow(&mut game, &self.controls[&job.mode], &job.aim)?;
            game.finish().map(Some)
        })?;
        for (job, log) in jobs
            .iter()
            .zip(logs)
            .filter_map(|(job, log)| Some((job, log?)))
        {
            let made = campaign.logs[log]
                .turns
                .iter()
                .filter_map(Turn::placed)
                .map(|cell| cell.column);
            sheet.strayed.extend(
                (!made
                    .take(job.aim.len())
                    .eq(job.aim.iter().map(|cell| cell.column)))
                .then_some(log),
            );
        }
        Ok(())
    }

    /// Takes a dialogue's moves, with the computer sent where the reference's would go. `changed` is the
    /// mode with the dialogue's own answers before the game.
    pub fn take_steps(
        &self,
        campaign: &mut Campaign,
        sheet: &mut Sheet,
        request: usize,
        index: usize,
        changed: Option<&Mode>,
        sends: &[String],
    ) -> Result<()> {
        let (mode, seed) = (
            changed.unwrap_or(&campaign.dialect.modes[index]),
            campaign.requests[request].seed,
        );
        let steering = |faced: &[Board]| {
            let mut draws = rand_stream(seed);
            let replies = faced
                .iter()
                .map(|board| (board, reference_reply(lines_of(mode), board, &mut draws)));
            replies
                .last()
                .and_then(|(board, reply)| Some(self.controls[&index].steer(board, reply?.column)))
                .unwrap_or_default()
        };
        let (steps, log) = take_steps(
            campaign,
            mode,
            &Launch {
                seed,
                ..Launch::default()
            },
            sends,
            &steering,
        )?;
        sheet.steps.entry(request).or_default().extend(steps);
        campaign.keep(index, Some(request), log);
        Ok(())
    }
}

fn reference_reply(
    lines: Lines,
    board: &Board,
    draws: &mut impl Iterator<Item = u32>,
) -> Option<Cell> {
    let free = lines.moves(board);
    let cell = |draw: u32| {
        if lines.falls {
            board.landing(draw as usize % board.columns())
        } else {
            Some(free[draw as usize % free.len()])
        }
    };
    (!free.is_empty()).then(|| draws.find_map(cell))?
}

/// Both sides' moves in a scripted, seeded or `input` case.
fn moves(spec: &Spec, mode: &Mode, request: &Request) -> Option<Vec<Cell>> {
    let (lines, mut rng) = (lines_of(mode), ChaCha8Rng::seed_from_u64(!request.seed));
    let as_the_reference = |human: &mut dyn FnMut(&Board) -> Option<Cell>| {
        let (mut board, mut draws, mut moves) = (
            mode.rules.starts()[0],
            rand_stream(request.seed),
            Vec::new(),
        );
        for side in Side::BOTH.into_iter().cycle() {
            let cell = if side == Side::First || mode.humans == 2 {
                human(&board)
            } else {
                reference_reply(lines, &board, &mut draws)
            };
            let Some(cell) = cell else { break };
            board.set(cell, Some(side));
            moves.push(cell);
            if lines.outcome_after(&board, cell).is_some() {
                break;
            }
        }
        moves
    };
    match &request.task {
        Task::Moves(moves) => Some(moves.clone()),
        Task::Seeded => Some(as_the_reference(&mut |board| {
            lines.moves(board).choose(&mut rng).copied()
        })),
        Task::Typed(typed) => {
            let mut numbers = typed
                .iter()
                .filter_map(|line| line.trim().parse::<usize>().ok());
            if spec.asks_size && numbers.find(|&n| spec.rules(n).is_some()) != Some(mode.size) {
                return None;
            }
            let cell = |board: &Board, at: usize| {
                if lines.falls {
                    board.landing(at)
                } else {
                    board
                        .cells()
                        .nth(at)
                        .filter(|&cell| board.get(cell).is_none())
                }
            };
            Some(as_the_reference(&mut |board| {
                numbers.find_map(|number| cell(board, number.checked_sub(1)?))
            }))
        }
        Task::Goal(_) | Task::Steps(_) => None,
    }
}
