//! Types a dialogue's moves in the program's own numbering, and sees what becomes of each.

use super::{Campaign, Deed, LiveGame, Log, Steer, Stop};
use crate::error::Result;
use crate::process::{Ending, Launch};
use crate::referee::learn::{IdleMove, Mode};
use crate::referee::talk::Pace;
use crate::reference::{Board, Cell};
use crate::run::Transcript;

/// What one step led to.
#[derive(Debug, Clone)]
pub struct StepSeen {
    pub is_accepted: bool,
    /// The game is over, or the program has ended.
    pub has_ended: bool,
    pub breakdown: Option<Ending>,
    pub output: String,
    /// Up to this step.
    pub run: Transcript,
}

/// Sends the computer somewhere, given each board that it has faced, the present one last.
pub type Steering<'a> = &'a dyn Fn(&[Board]) -> Steer;

/// A step is a column from 1, or a row and a column from 0, which may be two steps. `None` stands for a
/// step that only holds half a move.
pub fn take_steps(
    campaign: &Campaign,
    mode: &Mode,
    launch: &Launch,
    sends: &[String],
    steering: Steering,
) -> Result<(Vec<Option<StepSeen>>, Log)> {
    let run = |pace: &Pace, count: usize, then_other_side: bool| {
        let mut game = LiveGame::open(mode, pace, launch.clone())?;
        let (mut seen, mut numbers, mut faced) = (Vec::new(), Vec::new(), Vec::new());
        for send in &sends[..count] {
            let parsed: Option<Vec<i32>> = send
                .split([' ', ','])
                .filter(|word| !word.is_empty())
                .map(|word| word.parse().ok())
                .collect();
            numbers.extend(parsed.iter().flatten());
            let place = match (mode.rules.falls(), &numbers[..]) {
                (true, &[column]) => Some((0, column - 1)),
                (false, &[row, column]) => Some((row, column)),
                (false, [_]) if parsed.is_some() => {
                    seen.push(None);
                    continue;
                }
                _ => None,
            };
            numbers.clear();
            seen.push(Some(take_step(
                &mut game, send, place, &mut faced, steering,
            )?));
        }
        let other = game.mover.other();
        let reply = mode
            .rules
            .legal(&game.log.board, other)
            .first()
            .copied()
            .filter(|_| then_other_side && game.is_on());
        if let Some(cell) = reply {
            game.play(cell, &Steer::default())?;
        }
        let has_passed = reply.is_some_and(|cell| game.log.board.get(cell) == Some(other));
        Ok((seen, has_passed, game.finish()?))
    };
    let (mut seen, _, log) = campaign
        .budget
        .run(campaign.patience(), |pace| run(pace, sends.len(), false))?;
    for (index, step) in seen.iter_mut().enumerate() {
        let Some((step, exchanges)) = step else {
            continue;
        };
        step.run = log.transcript.up_to(*exchanges - 1);
        step.has_ended |= log.stop == Stop::Over && *exchanges >= log.transcript.exchanges.len();
        // Between two humans a lost turn changes nothing, until the other side's move shows it.
        if !step.is_accepted && !step.has_ended && mode.humans == 2 {
            step.is_accepted = campaign
                .budget
                .run(campaign.patience(), |pace| run(pace, index + 1, true))?
                .1;
        }
    }
    Ok((
        seen.into_iter()
            .map(|step| step.map(|(step, _)| step))
            .collect(),
        log,
    ))
}

fn take_step(
    game: &mut LiveGame,
    send: &str,
    place: Option<(i32, i32)>,
    faced: &mut Vec<Board>,
    steering: Steering,
) -> Result<(StepSeen, usize)> {
    let (board, turns, mode) = (game.log.board, game.log.turns.len(), game.mode);
    let cell = place
        .and_then(|(row, column)| Some(Cell::at(row.try_into().ok()?, column.try_into().ok()?)));
    match (cell.filter(|&cell| board.has(cell)), place) {
        _ if !game.is_on() => {}
        (Some(cell), _) => {
            let target = if mode.rules.falls() {
                board.landing(cell.column)
            } else {
                Some(cell)
            };
            faced.extend(
                target
                    .filter(|&cell| mode.rules.allows(&board, cell, game.mover))
                    .map(|cell| mode.rules.after(&board, cell, game.mover)),
            );
            game.play(cell, &steering(faced))?;
        }
        // Just off the board stays just off the board, wherever the program's numbers start.
        (None, Some((row, column))) => game.type_lines(
            &mode.legend.numbering().lines(&board, row, column),
            None,
            &Steer::default(),
        )?,
        (None, None) => game.type_lines(&[send.to_owned()], None, &Steer::default())?,
    }
    let is_forfeit = |turn: &super::Turn| {
        turn.is_human()
            && mode.rules.flips()
            && !turn.was_taken()
            && mode.idle_move != IdleMove::IsAskedAgain
    };
    let step = StepSeen {
        is_accepted: game
            .log
            .turns
            .iter()
            .skip(turns)
            .any(|turn| turn.deed != Deed::Nothing || is_forfeit(turn)),
        has_ended: !game.is_on(),
        breakdown: game.log.breakdown(),
        output: game.said.screen.text(),
        run: Transcript::default(),
    };
    Ok((
        step,
        game.log.replies.last().map_or(1, |reply| reply.exchanges),
    ))
}
