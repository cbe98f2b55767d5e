//! Judges what no single game shows: the drawing, who starts, the computer's reach, and bad input.

use std::collections::BTreeSet;

use crate::error::Result;
use crate::games::lines::plan::{Control, Played};
use crate::games::lines::{BAD_INPUT, Goals, TIES, TURNS, VERDICTS, WHOLE_BOARD, words};
use crate::process::Ending;
use crate::referee::judge::{Finding, Sheet, Sighting, common, faults};
use crate::referee::learn::{Legend, Oddity};
use crate::referee::play::{Basis, Campaign, LiveGame, Log, Steer, Stop, Task};
use crate::referee::talk::{Patience, launch};
use crate::referee::{First, Opponent};
use crate::reference::{Outcome, Side};
use crate::screen::Screen;

/// A random computer that has made this many moves for each column has all but surely used them all.
const MOVES_A_COLUMN: usize = 25;
/// Enough games for chance to have let each side start.
const GAMES_FOR_A_TOSS: usize = 24;

/// The planned games of one mode.
fn games_of<'a>(
    campaign: &'a Campaign,
    mode: usize,
) -> impl Iterator<Item = (usize, &'a Log)> + Clone {
    campaign
        .logs
        .iter()
        .enumerate()
        .filter(move |(_, log)| log.mode == mode && log.request.is_none())
}

pub fn judge_the_rest(
    campaign: &mut Campaign,
    played: &Played,
    goals: &Goals,
    sheet: &mut Sheet,
) -> Result<()> {
    if played.controls.is_empty() {
        return unplayable(campaign, sheet);
    }
    for (&mode, control) in &played.controls {
        drawing(campaign, sheet, mode);
        if campaign.dialect.modes[mode].humans == 1 && campaign.dialect.modes[mode].oddity.is_none()
        {
            starter(campaign, sheet, mode)?;
            if campaign.spec.opponent == Opponent::Random {
                randomness(campaign, sheet, goals.computer_moves, mode, control);
            }
        }
    }
    let has = |humans| {
        played
            .controls
            .keys()
            .map(|&mode| &campaign.dialect.modes[mode])
            .any(|mode| mode.humans == humans)
    };
    let computer_goals = [goals.computer_moves, goals.computer_taken_cell];
    if campaign.spec.opponent == Opponent::Human
        || !has(1)
        || !sheet.has_trials(goals.computer_moves) && !campaign.spec.opponent.must_be_a_computer()
    {
        common::lacks_a_computer(campaign, sheet, &computer_goals);
    }
    if campaign.spec.opponent == Opponent::Human
        && !has(2)
        && !sheet.has(&faults::TURNS_DO_NOT_ALTERNATE)
    {
        common::lacks(campaign, sheet, &[TURNS], "two humans", true);
    }
    coverage(campaign, played, sheet);
    bad_input(campaign, played, sheet)
}

/// No game can be followed, but a first board may still be judged.
fn unplayable(campaign: &mut Campaign, sheet: &mut Sheet) -> Result<()> {
    let Some(mode) = campaign.dialect.modes.first() else {
        return Ok(());
    };
    let log = campaign.budget.run(Patience::Usual, |pace| {
        let mut game = LiveGame::open(mode, pace, launch(0, campaign.seed))?;
        if mode.humans > 0 && game.is_on() {
            game.play(
                mode.rules
                    .legal(&game.log.board, game.mover)
                    .pop()
                    .unwrap_or_default(),
                &Steer::default(),
            )?;
        }
        Ok(game.close())
    })?;
    let has_colours =
        mode.oddity == Some(Oddity::OneColour) && has_pieces_of_two_colours(&mode.legend, &log);
    let (oddity, sighting) = (mode.oddity, Sighting::end(campaign.keep(0, None, log)));
    match oddity {
        _ if has_colours => sheet.doubt_all(campaign, &faults::NOT_UNDERSTOOD, &sighting),
        Some(Oddity::OneColour) => {
            sheet.add(Finding::new(&words::ONE_SYMBOL, WHOLE_BOARD, [sighting]))
        }
        Some(_) => sheet.doubt_all(campaign, &faults::DRAWN_LATE, &sighting),
        None => common::drawing(campaign, sheet, WHOLE_BOARD, campaign.logs.len() - 1),
    }
    Ok(())
}

/// Whether pieces that are read alike differ on the screen.
fn has_pieces_of_two_colours(legend: &Legend, log: &Log) -> bool {
    log.transcript.exchanges.iter().any(|exchange| {
        let screen = Screen::render(&exchange.output);
        let grids = legend.layout.read(&screen).grids.into_iter();
        let glyphs = grids.flat_map(|it| &screen.lines[it.lines]).flatten();
        let pieces = glyphs.filter(|it| legend.is_piece(**it));
        BTreeSet::from_iter(pieces.map(|it| it.colour)).len() > 1
    })
}

fn drawing(campaign: &Campaign, sheet: &mut Sheet, mode: usize) {
    let Some((first, log)) = games_of(campaign, mode).next() else {
        return;
    };
    common::drawing(campaign, sheet, WHOLE_BOARD, first);
    // It may have been drawn before a question.
    let mut opening = log
        .transcript
        .exchanges
        .iter()
        .take(log.replies[0].exchanges);
    let legend = &campaign.mode(log).legend;
    let has_no_board =
        |it: &crate::run::Exchange| legend.sights(&Screen::render(&it.output)).is_empty();
    // With no frame, an empty board cannot be seen.
    if opening.all(has_no_board) && !legend.layout.is_frameless() {
        sheet.add(Finding::new(
            &words::NO_EMPTY_BOARD,
            WHOLE_BOARD,
            [Sighting::reply(first, 0)],
        ));
    }
    let skips_a_board = |(_, log): &(usize, &Log)| {
        log.breakdown().is_none()
            && (log.shares_a_board()
                || (log.stop == Stop::Over
                    && log
                        .turns
                        .last()
                        .is_some_and(|turn| turn.sight.is_none() && turn.basis == Basis::Inferred)))
    };
    let example = games_of(campaign, mode)
        .find(skips_a_board)
        .filter(|(_, log)| !campaign.mode(log).legend.hides_cells());
    sheet.add(Finding::new(
        &words::DRAWS_ONCE_A_ROUND,
        WHOLE_BOARD,
        example.map(|(log, _)| Sighting::end(log)),
    ));
}

fn starter(campaign: &mut Campaign, sheet: &mut Sheet, index: usize) -> Result<()> {
    let mode = campaign.dialect.modes[index].clone();
    let has_computer_started = |log: &Log| {
        log.turns
            .first()
            .is_some_and(|turn| !turn.is_human() && turn.placed().is_some())
    };
    let is_unvaried = mode
        .openings
        .iter()
        .all(|opening| opening.board.pieces() == mode.openings[0].board.pieces());
    let tosses = match campaign.spec.first {
        First::Human => 2,
        First::Random if is_unvaried => GAMES_FOR_A_TOSS,
        _ => return Ok(()),
    };
    let mut logs = Vec::new();
    for toss in 0..tosses {
        let seed = campaign.seed_for("toss", &[toss]);
        let launch = if toss < 2 {
            launch(toss as u32, campaign.seed)
        } else {
            crate::process::Launch {
                seed,
                ..Default::default()
            }
        };
        logs.push(campaign.budget.run(campaign.patience(), |pace| {
            Ok(LiveGame::open(&mode, pace, launch.clone())?.close())
        })?);
    }
    let (fault, example) = match campaign.spec.first {
        First::Human => (
            &words::WRONG_STARTER,
            logs.into_iter().find(has_computer_started),
        ),
        _ => (
            &words::FIXED_STARTER,
            logs.iter()
                .all(|log| has_computer_started(log) == has_computer_started(&logs[0]))
                .then(|| logs.swap_remove(0)),
        ),
    };
    if let Some(log) = example {
        let sighting = Sighting::end(campaign.keep(index, None, log)).expecting(mode.legend.blank);
        sheet.add(Finding::new(fault, TURNS, [sighting]).sure_if(!mode.entry.is_guessed()));
    }
    Ok(())
}

fn randomness(
    campaign: &Campaign,
    sheet: &mut Sheet,
    goal: &'static str,
    index: usize,
    control: &Control,
) {
    let (mode, games) = (&campaign.dialect.modes[index], games_of(campaign, index));
    let replies = || {
        games
            .clone()
            .flat_map(|(_, log)| &log.turns)
            .filter(|turn| !turn.is_human() && turn.placed().is_some())
    };
    let Some((example, _)) = games
        .clone()
        .find(|(_, log)| log.turns.len() > 1)
        .filter(|_| replies().next().is_some())
    else {
        return;
    };
    let finding = |fault| Finding::new(fault, goal, [Sighting::reply(example, 1)]);
    let calls = games
        .clone()
        .map(|(_, log)| log.rand_calls())
        .max()
        .flatten();
    let firsts: Vec<_> = replies().filter(|turn| turn.before.pieces() < 2).collect();
    let varies = firsts.iter().any(|one| {
        firsts
            .iter()
            .any(|two| one.before == two.before && one.after != two.after)
    });
    let repeats = firsts
        .iter()
        .filter(|one| firsts.iter().filter(|two| two.before == one.before).count() > 1)
        .count();
    if *control == Control::None && !varies && calls.is_some() && repeats >= 8 {
        return sheet.add(finding(&words::COMPUTER_WITHOUT_RAND));
    } else if varies && calls == Some(0) {
        sheet.add(finding(&words::OTHER_RANDOM_SOURCE));
    }
    // A full column may push the computer into one that it never picks.
    let columns = mode.legend.blank.columns();
    let free = || replies().filter(|turn| (0..columns).all(|at| turn.before.landing(at).is_some()));
    let used: BTreeSet<usize> = free()
        .filter_map(|turn| Some(turn.placed()?.column))
        .collect();
    let is_unreached = |column: &usize| {
        !used.contains(column)
            && if *control == Control::None {
                free().count() >= MOVES_A_COLUMN * columns
            } else {
                !control.reaches(*column)
            }
    };
    let never: Vec<String> = (0..columns)
        .filter(is_unreached)
        .map(|column| {
            mode.legend
                .numbering()
                .column_label(&mode.legend.blank, column as i32)
        })
        .collect();
    if !never.is_empty()
        && mode.rules.falls()
        && !sheet.has(&words::columns::COMPUTER_AVOIDS_COLUMNS)
    {
        sheet.add(
            finding(&words::columns::COMPUTER_AVOIDS_COLUMNS)
                .with([mode.size.to_string(), crate::words::list(never, "and")])
                .sure_if(calls.is_some()),
        );
    }
}

/// Says how the games were steered, and asks a person for the results that none reached.
fn coverage(campaign: &Campaign, played: &Played, sheet: &mut Sheet) {
    let outcomes: BTreeSet<Outcome> = campaign.logs.iter().filter_map(Log::outcome).collect();
    let is_steered = played
        .controls
        .values()
        .any(|control| *control != Control::None);
    let wins = campaign
        .logs
        .iter()
        .filter(|log| matches!(log.outcome(), Some(Outcome::Win(_))))
        .count();
    let has_second_move = |log: &Log| log.board.pieces() > 1;
    if !campaign.logs.iter().any(has_second_move) {
        return;
    }
    let mut turns = campaign.logs.iter().flat_map(|log| &log.turns);
    let has_computer = turns.any(|turn| !turn.is_human() && turn.placed().is_some());
    sheet.learnt.push(match played.controls.values().find(|control| **control != Control::Typed) {
        Some(_) if !has_computer && !is_steered => "No piece was placed but those that were typed.".into(),
        None => "Both sides' moves were typed, so every game was planned.".into(),
        Some(Control::Columns(_)) => "The computer was steered through rand(), which it uses to pick a column.".into(),
        Some(Control::OpenColumns) => "The computer was steered through rand(), which it uses to pick among the columns that have room.".into(),
        Some(_) if is_steered => "The computer was not steered, so the lines were tried between two humans.".into(),
        Some(_) => format!("The computer was not steered, so the games followed its moves. {wins} of them, some perhaps alike, reached a winning line."),
    });
    if !is_steered && !outcomes.contains(&Outcome::Tie) && !sheet.has_fault_under(TIES) {
        sheet.add_general(Finding::new(&faults::NOT_REACHED, TIES, []).with(["a tie"]));
    }
    if !is_steered
        && Side::BOTH
            .iter()
            .all(|&side| !outcomes.contains(&Outcome::Win(side)))
    {
        sheet.add_general(Finding::new(&faults::NOT_REACHED, VERDICTS, []).with(["a win"]));
    }
}

/// Programs are not asked to survive these, so by default the outcome is only a note.
fn bad_input(campaign: &Campaign, played: &Played, sheet: &mut Sheet) -> Result<()> {
    let is_wanted = campaign
        .requests
        .iter()
        .any(|request| request.task == Task::Goal(BAD_INPUT));
    let Some(mode) = played
        .controls
        .keys()
        .map(|&mode| &campaign.dialect.modes[mode])
        .min_by_key(|mode| mode.size)
        .filter(|_| is_wanted)
    else {
        return Ok(());
    };
    let typing = mode.legend.numbering();
    let (far, letter) = (
        typing.lines(&mode.legend.blank, 98, 98),
        if typing.form.letter.is_some() {
            "?"
        } else {
            "x"
        },
    );
    let out_of_range = if mode.rules.falls() {
        "a column that is far out of range"
    } else {
        "a number that is far out of range"
    };
    for (what, lines) in [
        (out_of_range, Some(far)),
        ("a letter", Some(vec![letter.to_owned()])),
        ("the end of input", None),
    ] {
        let log = campaign.budget.run(Patience::Glance, |pace| {
            let mut game = LiveGame::open(mode, pace, launch(0, campaign.seed))?;
            match &lines {
                Some(lines) => game.type_lines(lines, None, &Steer::default())?,
                None => game.close_input()?,
            }
            Ok(game.close())
        })?;
        sheet
            .examples
            .entry(BAD_INPUT)
            .or_insert_with(|| log.transcript.clone());
        match log
            .breakdown()
            .filter(|_| log.transcript.exchanges.len() > log.replies[0].exchanges)
        {
            Some(ending) => {
                let deed = match ending {
                    _ if ending.is_crash() => "crashes",
                    Ending::Flooded => "prints more than one turn may, and is stopped",
                    _ => "neither waits for more nor ends, and is stopped",
                };
                // Such input leaves variables unset, or makes an index wild. An exception is the same anywhere.
                let caveat = match ending {
                    Ending::Raised => "",
                    _ => words::MAY_DIFFER,
                };
                sheet.add(
                    Finding::new(
                        &words::BAD_INPUT,
                        BAD_INPUT,
                        [Sighting::talk(log.transcript, mode.size)],
                    )
                    .with([what, deed, caveat]),
                );
            }
            None => sheet.pass(BAD_INPUT, mode.size, 1),
        }
    }
    Ok(())
}
