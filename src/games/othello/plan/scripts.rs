//! Plays the cases that are written out in YAML: scripted, seeded, `input` and `steps`.

use super::Played;
use super::passing::Passing;
use super::player::{Player, Purpose};
use crate::error::Result;
use crate::games::othello::words;
use crate::referee::judge::{Sheet, common};
use crate::referee::learn::{IdleMove, Mode};
use crate::referee::play::{Campaign, Deed, Job, LiveGame, Steer, Task, take_steps};
use crate::referee::talk::launch;
use crate::reference::othello::Discs;
use crate::reference::{Cell, Side};

impl Played {
    pub(super) fn play_scripts(
        &mut self,
        campaign: &mut Campaign,
        sheet: &mut Sheet,
    ) -> Result<()> {
        let mut jobs = Vec::new();
        for (index, request) in campaign.requests.iter().enumerate() {
            let humans = match &request.task {
                Task::Goal(_) => continue,
                Task::Moves(_) | Task::Seeded => Some(request.humans.unwrap_or(2)),
                Task::Typed(lines) => lines
                    .first()
                    .and_then(|line| line.trim().parse().ok())
                    .filter(|&humans| humans <= 2),
                Task::Steps(_) => None,
            };
            let fits = |&mode: &usize| {
                humans.map_or(campaign.dialect.modes[mode].humans > 0, |humans| {
                    campaign.dialect.modes[mode].humans == humans
                })
            };
            let Some(at) = self.modes.iter().copied().find(fits) else {
                let is_required = !campaign.spec.calls.is_empty();
                sheet.unfit_scripts.extend(
                    common::lack(campaign, words::humans(humans.unwrap_or(1)), is_required)
                        .map(|unfit| (index, unfit)),
                );
                continue;
            };
            let mode = &campaign.dialect.modes[at];
            let Task::Steps(sends) = &request.task else {
                jobs.push(Job {
                    mode: at,
                    aim: &request.task,
                    seed: request.seed,
                    request: Some(index),
                });
                continue;
            };
            let (steps, log) = take_steps(
                campaign,
                mode,
                &launch(black_starts(mode), request.seed),
                sends,
                &|_| Steer::default(),
            )?;
            sheet.steps.insert(index, steps);
            campaign.keep(at, Some(index), log);
        }
        let logs = campaign.play(&jobs, |job, mode, pace| {
            let mut game = LiveGame::open(mode, pace, launch(black_starts(mode), job.seed))?;
            match job.aim {
                Task::Moves(squares) => follow(&mut game, squares)?,
                Task::Typed(lines) => {
                    let numbers: Vec<usize> = lines
                        .iter()
                        .skip(1)
                        .flat_map(|line| line.split_whitespace())
                        .filter_map(|word| word.parse().ok())
                        .collect();
                    for square in numbers
                        .chunks_exact(2)
                        .map(|pair| Cell::at(pair[0], pair[1]))
                    {
                        if mode.humans > 0
                            && game.is_on()
                            && game.log.board.has(square)
                            && game.log.board.get(square).is_none()
                        {
                            game.play(square, &Steer::default())?;
                        }
                    }
                }
                _ => {
                    return Player::new(&Purpose::Seeded, job.seed, None)
                        .play(game, &Passing::Unknown)
                        .map(Some);
                }
            }
            game.finish().map(Some)
        })?;
        self.games.extend(logs.into_iter().flatten());
        Ok(())
    }
}

/// Scripts start with black, which one side of the coin usually gives.
fn black_starts(mode: &Mode) -> u32 {
    let start = mode.rules.starts()[0];
    let has_moved = |board: &crate::reference::Board| board.pieces() > start.pieces();
    mode.openings
        .iter()
        .position(|opening| (opening.mover == Some(Side::First)) != has_moved(&opening.board))
        .unwrap_or(0) as u32
}

/// Types the squares of a script between two humans, for as long as the game keeps to it.
fn follow(game: &mut LiveGame, squares: &[Cell]) -> Result<()> {
    // A game that orange starts, or that starts from the other diagonal, is the script's mirror image.
    let is_mirrored =
        (game.mover == Side::Second) == (game.log.board == game.mode.rules.starts()[0]);
    let (last, mut board) = (game.log.board.columns() - 1, game.log.board);
    for (&square, side) in squares
        .iter()
        .zip([game.mover, game.mover.other()].into_iter().cycle())
    {
        let square = if is_mirrored {
            Cell {
                column: last - square.column,
                ..square
            }
        } else {
            square
        };
        let has_gone_wrong = game
            .log
            .turns
            .last()
            .is_some_and(|turn| !turn.is_lawful && turn.deed != Deed::Nothing);
        if !game.is_on() || game.log.board != board || has_gone_wrong {
            break;
        }
        // A program that asks again has no way to forfeit, and passes by itself when it must.
        if game.mode.idle_move != IdleMove::IsAskedAgain || board.can_move(side) {
            game.play(square, &Steer::default())?;
        }
        board = board.after(square, side);
    }
    Ok(())
}
