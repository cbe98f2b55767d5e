//! Judges what becomes of squares that are taken or off the board.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::games::kind::IllegalMove;
use crate::games::othello::plan::Played;
use crate::games::othello::plan::retries::{Bad, Failure, Retries};
use crate::games::othello::{BAD_SQUARES, FORFEITS, words};
use crate::referee::judge::{Finding, Sheet, Sighting};
use crate::referee::learn::Mode;
use crate::referee::play::{Campaign, LiveGame, Log, Steer, Stop};
use crate::referee::talk::{launch, list_typed};

pub fn judge(
    campaign: &mut Campaign,
    played: &Played,
    rule: IllegalMove,
    sheet: &mut Sheet,
) -> Result<()> {
    let size = campaign.spec.sizes[0].0;
    let Some(index) = played.modes.first().copied().filter(|&mode| {
        campaign.dialect.modes[mode].humans > 0 && campaign.wants(BAD_SQUARES, size)
    }) else {
        return Ok(());
    };
    let mode = campaign.dialect.modes[index].clone();
    if mode.entry.keys.is_some() {
        // No bad square can be typed. One that the list offers is picked in the games.
        sheet.pass(BAD_SQUARES, size, 1);
        return Ok(());
    }
    if let Some(square) = mode.fatal_idle {
        let log = campaign.budget.run(campaign.patience(), |pace| {
            let mut game = LiveGame::open(&mode, pace, launch(0, campaign.seed))?;
            game.play(square, &Steer::default())?;
            Ok(game.close())
        })?;
        if let Some(ending) = log.breakdown() {
            let sighting = Sighting::end(campaign.keep(index, None, log))
                .expecting(mode.openings[0].board)
                .should("The move flips nothing, so the board stays as it is.");
            let finding = Finding::new(&words::IDLE_MOVE_BREAKS_DOWN, FORFEITS, [sighting]);
            sheet.add(finding.with([ending.describe()]));
        }
    }
    // Where any illegal move may cost the turn, so may a bad square.
    let may_forfeit = rule == IllegalMove::Any;
    // Each of two humans may have code of its own.
    if let Some(second) = judge_side(campaign, index, &mode, may_forfeit, sheet)? {
        judge_side(campaign, index, &second, may_forfeit, sheet)?;
    }
    Ok(())
}

/// Judges the side that is asked first in `mode`. If it copes, returns a mode in which the other side is.
fn judge_side<'a>(
    campaign: &mut Campaign,
    index: usize,
    mode: &Mode<'a>,
    may_forfeit: bool,
    sheet: &mut Sheet,
) -> Result<Option<Mode<'a>>> {
    let size = mode.size;
    let Some(retries) = Retries::prepare(campaign, mode)? else {
        return Ok(None);
    };
    let (mut failures, mut has_forfeited) = (Vec::new(), false);
    // Where an illegal move ends the game, there is no second try.
    sheet.pass(BAD_SQUARES, size, usize::from(mode.is_strict));
    for bads in if mode.is_strict {
        Vec::new()
    } else {
        retries.series()?
    } {
        match retries.attempt(&bads)? {
            // A program that comes down on any square that it refuses has one fault.
            Some(failure) if mode.fatal_idle.is_some() && failure.log.breakdown().is_some() => {}
            // A turn that is lost on the second try is a check made once. On the third, it is a limit.
            Some(failure) if may_forfeit && bads.len() != 2 && failure.is_forfeit() => {
                has_forfeited |= bads.len() == 1;
                sheet.pass(BAD_SQUARES, size, 1)
            }
            // After a forfeit, the second bad square is another turn's.
            Some(failure)
                if has_forfeited && bads.len() > 1 && failure.log.breakdown().is_none() => {}
            Some(failure) => failures.push(failure),
            None => sheet.pass(BAD_SQUARES, size, 1),
        }
    }
    let Some(plain) = retries
        .plain
        .turns
        .iter()
        .find(|turn| turn.is_human())
        .cloned()
    else {
        return Ok(None);
    };
    sheet
        .examples
        .entry(BAD_SQUARES)
        .or_insert_with(|| retries.plain.transcript.clone());
    let is_taken = |failure: &Failure| matches!(failure.bads[..], [Bad::Taken { .. }]);
    if !failures.iter().any(is_taken)
        && let Some(log) = retries.trespass()?
    {
        let at = log
            .turns
            .iter()
            .rposition(|turn| turn.is_human())
            .unwrap_or(0);
        let turn = log.turns[at].clone();
        let square = mode.legend.name(turn.typed.unwrap_or_default());
        let sighting = Sighting::turn(campaign.keep(index, None, log), at)
            .expecting(turn.before)
            .should(format!(
                "The square in {square} is taken, so nothing changes."
            ));
        sheet.add(Finding::new(
            &words::TAKEN_SQUARE_SOMETIMES_ACCEPTED,
            BAD_SQUARES,
            [sighting],
        ));
    }
    let trials = failures.len();
    // One finding for taken squares and one for those off the board, unless both go wrong in the same way.
    let (has_single, mut kinds) = (
        failures.iter().any(|failure| failure.bads.len() == 1),
        BTreeSet::new(),
    );
    let has_second_try = failures
        .iter()
        .any(|failure| is_taken(failure) && !failure.was_accepted);
    // Where taken squares are asked for again and again, the fault is with those off the board.
    let is_only_taken = |it: &Failure| it.bads.iter().all(|bad| matches!(bad, Bad::Taken { .. }));
    let asks_once = failures.iter().any(is_only_taken)
        || failures.iter().all(|it| it.log.breakdown().is_none());
    failures.retain(|failure| {
        let is_taken = matches!(failure.bads[0], Bad::Taken { .. });
        (failure.bads.len() == 1 || !has_single)
            && (is_taken || failure.was_accepted || !has_second_try)
            && kinds.insert(is_taken && has_single)
    });
    let share = trials.div_ceil(failures.len().max(1));
    for Failure {
        bads,
        log,
        was_accepted,
    } in failures
    {
        let (typing, ending) = (
            mode.legend.numbering(),
            log.breakdown().map(|ending| ending.describe()),
        );
        let (fault, fact) = match (&bads[..], &ending, was_accepted) {
            ([_, _, ..], ..) if !has_forfeited && asks_once => (&words::ASKS_AGAIN_ONCE, None),
            ([Bad::Taken { .. }] | [Bad::Taken { .. }, Bad::Taken { .. }, ..], Some(_), _) => {
                (&words::TAKEN_SQUARE_BREAKS_DOWN, ending)
            }
            ([Bad::Taken { .. }], _, false) if log.stop == Stop::Over => {
                (&words::TAKEN_SQUARE_ENDS_THE_GAME, None)
            }
            ([Bad::Taken { .. }], ..) => (
                if was_accepted {
                    &words::TAKEN_SQUARE_ACCEPTED
                } else {
                    &words::SECOND_TRY_GOES_WRONG
                },
                None,
            ),
            (_, Some(_), _) => (&words::OFF_BOARD_BREAKS_DOWN, ending),
            _ if log.stop == Stop::Over => (&words::OFF_BOARD_ENDS_THE_GAME, None),
            ([Bad::Column(column)], _, true) => (
                &words::OFF_BOARD_ACCEPTED,
                Some(typing.column_label(&mode.legend.blank, *column)),
            ),
            ([Bad::Row(row) | Bad::Both(row)], _, true) => {
                (&words::OFF_BOARD_ACCEPTED, Some(typing.row_label(*row)))
            }
            _ => (&words::OFF_BOARD_GOES_WRONG, None),
        };
        let (letter, square) = (
            mode.legend.letter(plain.side),
            mode.legend.name(plain.typed.unwrap_or_default()),
        );
        let typed = list_typed(&log.transcript.inputs()[log.replies[0].exchanges - 1..]);
        let facts = fact.into_iter().chain([typed]);
        let sighting = match was_accepted {
            true => first_change(campaign, index, log)
                .expecting(plain.before)
                .should(format!("It asks {letter} again, and nothing changes.")),
            false => Sighting::end(campaign.keep(index, None, log))
                .expecting(plain.after)
                .should(format!("It asks again, and then {letter} plays {square}.")),
        };
        sheet.add(
            Finding::new(fault, BAD_SQUARES, [sighting])
                .with(facts)
                .failing(share),
        );
    }
    let has_coped = !sheet.has_fault_under(BAD_SQUARES);
    Ok(plain
        .typed
        .and_then(|square| mode.after_first_move(square, plain.after))
        .filter(|_| has_coped))
}

/// The human's turn that changed the board, since a computer's answer may undo it. Failing that, the end.
fn first_change(campaign: &mut Campaign, mode: usize, log: Log) -> Sighting {
    let changed = (log.turns.iter()).position(|it| it.is_human() && it.after != it.before);
    let changed = changed.filter(|_| log.breakdown().is_none());
    let log = campaign.keep(mode, None, log);
    changed.map_or(Sighting::end(log), |turn| Sighting::turn(log, turn))
}
