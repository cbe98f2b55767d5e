//! Judges whether the board is initialised, and freed however a game ends.

use super::words;
use crate::error::Result;
use crate::process::{Ending, Launch};
use crate::referee::judge::{Did, Finding, Sheet, Sighting, Unfit, common, faults};
use crate::referee::play::{Campaign, LiveGame, Log, Stop};
use crate::referee::talk::{Entry, Patience, Topic, WAYS_OUT, launch};
use crate::reference::Outcome;

pub const FREED_MEMORY: &str = "freed_memory";
const JUNK_MEMORY: &str = "junk_memory";

/// A round with junk in new memory must look just like the same round with zeros there.
pub fn junk(campaign: &Campaign, sheet: &mut Sheet) -> Result<()> {
    let mut entries: Vec<(usize, Entry)> = Vec::new();
    for mode in campaign
        .dialect
        .modes
        .iter()
        .filter(|mode| campaign.wants(JUNK_MEMORY, mode.size))
    {
        let moves = mode
            .legend
            .typing
            .map(|typing| typing.lines(&mode.legend.blank, 0, 1))
            .unwrap_or_default();
        let end = mode.entry.answers.len();
        if entries.iter().all(|(size, _)| *size != mode.size) {
            entries.push((
                mode.size,
                mode.entry.with_answers(end..end, &moves, Topic::Offered),
            ));
        }
    }
    // A board that was never emptied may refuse every column as full.
    if let (Some(impasse), Some(program), true) = (
        &campaign.dialect.impasse,
        campaign.dialect.program,
        entries.is_empty(),
    ) {
        entries.push((
            campaign.spec.sizes[0].0,
            Entry::new(program, Vec::new()).with_answers(
                0..0,
                &impasse.run().inputs(),
                Topic::Guessed,
            ),
        ));
    }
    for (size, entry) in entries {
        let play = |junk_memory| {
            campaign.budget.run(Patience::Glance, |pace| {
                let (conversation, _) = entry.enter(
                    pace,
                    Launch {
                        junk_memory,
                        ..launch(0, campaign.seed)
                    },
                )?;
                let run = conversation.into_transcript();
                let screens: Vec<String> = run
                    .exchanges
                    .iter()
                    .map(|exchange| crate::screen::Screen::render(&exchange.output).text())
                    .collect();
                Ok((screens, run))
            })
        };
        let ((clean, clean_run), (junk, run)) = (play(false)?, play(true)?);
        let differs = clean
            .iter()
            .zip(&junk)
            .position(|(clean, junk)| clean != junk);
        // Without the preload library there is no junk, and two rounds differ by chance.
        let is_repeatable = || {
            Ok::<_, crate::error::Error>(
                clean_run.ending.is_none()
                    && play(false)?.0 == clean
                    && play(false)?.0 == clean
                    && play(true)?.0 == junk,
            )
        };
        match differs {
            Some(at) if is_repeatable()? => {
                let sighting = Sighting::talk(run.up_to(at), size)
                    .should(clean[at].clone())
                    .did(Did::Printed(junk[at].clone()));
                sheet.add(Finding::new(
                    &words::UNINITIALISED_BOARD,
                    JUNK_MEMORY,
                    [sighting],
                ));
            }
            _ if campaign.dialect.modes.is_empty() => {}
            _ => sheet.pass(JUNK_MEMORY, size, 1),
        }
    }
    if sheet.has(&words::UNINITIALISED_BOARD) && common::has_dead_cells(campaign) {
        sheet.doubt_all_but(JUNK_MEMORY);
    }
    Ok(())
}

/// One trial for each way that a game can end.
pub fn freed(campaign: &mut Campaign, sheet: &mut Sheet) -> Result<()> {
    let is_ended = |log: &Log| {
        log.request.is_none()
            && log.stop == Stop::Over
            && campaign.wants(FREED_MEMORY, campaign.mode(log).size)
    };
    let mut ended: Vec<usize> = (0..campaign.logs.len())
        .filter(|&log| is_ended(&campaign.logs[log]))
        .collect();
    ended.sort_by_key(|&log| {
        (
            campaign.logs[log].outcome().is_none(),
            campaign.logs[log].outcome(),
            campaign.logs[log].turns.len(),
        )
    });
    ended.dedup_by_key(|log| campaign.logs[*log].outcome());
    let Some(&first) = ended
        .first()
        .filter(|_| !sheet.has_fault_under(FREED_MEMORY))
    else {
        return Ok(());
    };
    let Some(heap) = campaign.logs[first].heap else {
        let reason = "Memory can be watched only in a dynamically linked C++ program that is started by itself.".into();
        sheet
            .unfit_goals
            .insert(FREED_MEMORY, Unfit::NeedsSource(reason));
        return Ok(());
    };
    if heap.arrays_made == 0 {
        sheet.add(Finding::new(
            &words::NO_ALLOCATION,
            FREED_MEMORY,
            [Sighting::reply(first, 0)],
        ));
        return Ok(());
    }
    let left = |log: &Log| log.heap.map_or(0, |heap| heap.arrays_left);
    let (mut leaky, mut clean) = (Vec::new(), 0);
    for index in ended {
        let (log, size) = (
            quit_after(campaign, index)?,
            campaign.mode(&campaign.logs[index]).size,
        );
        match log.last_ending {
            Some(ending) if ending.is_crash() => {
                let sighting = Sighting::reply(
                    index,
                    log.replies.len().min(campaign.logs[index].replies.len()) - 1,
                );
                let finding = Finding::new(&faults::BREAKS_DOWN, FREED_MEMORY, [sighting])
                    .with([ending.describe(), "when it quits after a game".into()]);
                sheet.add(
                    finding.hinting(
                        "Free each row once with delete[], and only then the array of rows.",
                    ),
                );
            }
            _ if left(&log) == 0 => {
                clean += 1;
                sheet.pass(FREED_MEMORY, size, 1);
            }
            Some(Ending::Exited(_)) => leaky.push((index, log)),
            _ => sheet.add(Finding::new(
                &words::NEVER_QUITS,
                FREED_MEMORY,
                [Sighting::end(index)],
            )),
        }
    }
    let Some((example, heap)) = leaky
        .first()
        .and_then(|(index, log)| Some((*index, log.heap?)))
    else {
        return Ok(());
    };
    let way = |(index, log): &(usize, Log)| match log.outcome() {
        Some(Outcome::Win(side)) => format!(
            "{} wins",
            common::noun(campaign.mode(&campaign.logs[*index]), side)
        ),
        Some(Outcome::Tie) => "it is a tie".into(),
        None => "the game ends early".into(),
    };
    let when = if clean == 0 {
        "the game ends".into()
    } else {
        leaky.iter().map(way).collect::<Vec<_>>().join(" or ")
    };
    let (made, unfreed) = (heap.arrays_made.to_string(), heap.arrays_left.to_string());
    let (fault, facts) = match heap.arrays_left == heap.arrays_made {
        true => (
            if clean == 0 {
                &words::FREES_NOTHING
            } else {
                &words::SOMETIMES_FREES_NOTHING
            },
            vec![when, made],
        ),
        false => (&words::LEAKS, vec![when, unfreed, made]),
    };
    let whole_game = Sighting::reply(example, campaign.logs[example].replies.len() - 1);
    sheet.add(
        Finding::new(fault, FREED_MEMORY, [whole_game])
            .with(facts)
            .failing(leaky.len()),
    );
    Ok(())
}

/// The game of log `index`, played on through "play again?" and the like until the program quits.
fn quit_after(campaign: &Campaign, index: usize) -> Result<Log> {
    let (original, mut best) = (&campaign.logs[index], None);
    if original.transcript.ending.is_some() {
        return Ok(original.clone());
    }
    for attempt in 0..WAYS_OUT {
        let log = campaign.budget.run(Patience::Glance, |pace| {
            LiveGame::replay(campaign.mode(original), pace, original)?.take_leave(attempt)
        })?;
        match log.last_ending.filter(|_| log.stop == Stop::Over) {
            Some(Ending::Exited(_)) => return Ok(log),
            Some(ending) if ending.is_crash() => best = best.or(Some(log)),
            _ => {}
        }
    }
    Ok(best.unwrap_or(Log {
        last_ending: None,
        ..original.clone()
    }))
}
