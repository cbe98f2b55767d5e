//! Judges what the first boards show: the starting position, the drawing and the constructors.

use crate::games::kind::Start;
use crate::games::othello::plan::{Played, has_both_colours, has_one_colour};
use crate::games::othello::{MODES, Othello, STARTING_POSITION, WHOLE_BOARD, words};
use crate::process::Ending;
use crate::referee::judge::{Did, Finding, Names, Sheet, Sighting, common};
use crate::referee::learn::{Mode, Oddity};
use crate::referee::play::{Campaign, Log};
use crate::referee::talk::{NAMES, Topic};
use crate::referee::{Call, Opponent};
use crate::reference::Side;
use crate::screen::{Grid, Screen};

/// How the grader's `main` exits when the class has no constructor that it can call.
const NO_SUCH_CONSTRUCTOR: i32 = 97;

pub fn judge(game: &Othello, campaign: &Campaign, played: &Played, sheet: &mut Sheet) {
    let modes = &campaign.dialect.modes;
    let has_board = |&log: &usize| {
        campaign.logs[log]
            .replies
            .iter()
            .any(|reply| !reply.sights.is_empty())
    };
    let logs_of = |is_wanted: &dyn Fn(usize) -> bool| -> Vec<usize> {
        (0..modes.len())
            .filter(|&mode| is_wanted(mode))
            .flat_map(|mode| played.openings[mode].clone())
            .filter(has_board)
            .collect()
    };
    let sound = logs_of(&|mode| played.is_sound(campaign, mode));
    let logs = if sound.is_empty() {
        logs_of(&|_| true)
    } else {
        sound
    };
    let Some(&first) = logs.first() else { return };

    let starts = modes[0].rules.starts();
    // Where any pieces will do, nothing says which of them is black.
    let may_be_mirrored = game.start == Start::Any || campaign.spec.pieces.is_none();
    let is_right =
        |log: &Log| log.start == starts[0] || (may_be_mirrored && starts.contains(&log.start));
    let is_plausible = |&log: &usize| starts.contains(&campaign.logs[log].start);
    // A board that only some constructors get wrong is theirs to answer for.
    let wrong = logs.iter().copied().filter(|log| {
        !is_right(&campaign.logs[*log]) && (is_plausible(log) || !logs.iter().any(is_plausible))
    });
    match wrong.min_by_key(|&log| !campaign.logs[log].is_start_drawn) {
        Some(log) => {
            let fault = if is_plausible(&log) {
                &words::MIRRORED_START
            } else {
                &words::WRONG_START
            };
            sheet.add(Finding::new(
                fault,
                STARTING_POSITION,
                [first_board(campaign, log).expecting(starts[0])],
            ));
        }
        None if common::has_dead_cells(campaign) => sheet.add(Finding::new(
            &words::SQUARES_NOT_SET_UP,
            STARTING_POSITION,
            [first_board(campaign, first).expecting(campaign.logs[first].start)],
        )),
        None => sheet.pass(STARTING_POSITION, game.rules.size, 1),
    }
    drawing(campaign, sheet, first);
    if campaign.dialect.impasse.is_none() {
        constructors(campaign, played, sheet);
    }
}

fn first_board(campaign: &Campaign, log: usize) -> Sighting {
    Sighting::reply(
        log,
        campaign.logs[log]
            .replies
            .iter()
            .position(|reply| !reply.sights.is_empty())
            .unwrap_or(0),
    )
}

/// Three trials: the squares, the rows' indices and the columns'.
fn drawing(campaign: &Campaign, sheet: &mut Sheet, index: usize) {
    let (log, mode) = (&campaign.logs[index], campaign.mode(&campaign.logs[index]));
    common::drawing(campaign, sheet, WHOLE_BOARD, index);
    let drawn = log.transcript.exchanges.iter().find_map(|exchange| {
        let screen = Screen::render(&exchange.output);
        let grid = mode.legend.layout.read(&screen).grids.into_iter().next()?;
        Some((screen, grid, exchange.output.contains(&b'\t')))
    });
    let Some((screen, grid, has_tabs)) = drawn else {
        return;
    };
    let [rows, columns] = mode.legend.drawn_shape();
    let has_indices = [
        ("rows", has_row_indices(mode, &screen, &grid, rows)),
        ("columns", has_column_indices(&screen, &grid, columns)),
    ];
    let missing: Vec<&str> = has_indices
        .iter()
        .filter(|(_, has)| !has)
        .map(|(what, _)| *what)
        .collect();
    sheet.pass(WHOLE_BOARD, mode.size, 2 - missing.len());
    if !missing.is_empty() {
        let shown = Screen {
            lines: screen.lines[grid.lines.start.saturating_sub(2)..grid.lines.end].to_vec(),
        };
        let sighting = first_board(campaign, index)
            .expecting(mode.legend.sight(&grid).board)
            .did(Did::Printed(shown.text()));
        sheet.add(
            Finding::new(&words::MISSING_INDICES, WHOLE_BOARD, [sighting])
                .with([missing.join(" and ")])
                .failing(missing.len()),
        );
    }
    sheet.add(Finding::new(
        &words::OTHER_SEPARATOR,
        WHOLE_BOARD,
        (!has_tabs).then(|| first_board(campaign, index)),
    ));
}

fn has_row_indices(mode: &Mode, screen: &Screen, grid: &Grid, count: usize) -> bool {
    let beside = mode.legend.layout.beside_rows(screen, grid);
    // An axis may be named on one of the rows, so any of a row's words can be its index. A wider grid holds them itself.
    let whole = |row: usize| {
        Screen::line_text(
            &screen.lines[grid.lines.start + row * (grid.lines.len() - 1) / (grid.rows - 1)],
        )
    };
    (0..3).any(|side| {
        let rows: Vec<Vec<u32>> = beside
            .iter()
            .enumerate()
            .map(|(row, sides)| indices(&sides.get(side).cloned().unwrap_or_else(|| whole(row))))
            .collect();
        let counts = |rows: &[Vec<u32>], first: u32, step: i32| {
            (0..).zip(rows).all(|(row, own)| {
                first
                    .checked_add_signed(step * row)
                    .is_some_and(|index| own.contains(&index))
            })
        };
        rows.windows(count).any(|rows| {
            rows[0]
                .iter()
                .any(|&first| counts(rows, first, 1) || counts(rows, first, -1))
        })
    })
}

fn has_column_indices(screen: &Screen, grid: &Grid, count: usize) -> bool {
    let nearby = screen
        .lines
        .iter()
        .take(grid.lines.end + 4)
        .skip(grid.lines.start.saturating_sub(5));
    nearby
        .map(|line| indices(&Screen::line_text(line)))
        .any(|indices| {
            let digits: Vec<u32> = indices
                .iter()
                .copied()
                .filter(|&index| index < u32::from(b'a'))
                .collect();
            [indices, digits].iter().any(|indices| {
                indices
                    .windows(count)
                    .any(|run| run.windows(2).all(|pair| pair[0] + 1 == pair[1]))
            })
        })
}

/// What may be an index: each number, and each letter by its code. A run such as "01234567" is many.
fn indices(line: &str) -> Vec<u32> {
    let letters: Vec<char> = line.to_lowercase().chars().collect();
    let of_run = |run: &[char]| match run.iter().collect::<String>().parse::<u32>() {
        Ok(number) if run.len() <= 2 => vec![number],
        _ => run
            .iter()
            .filter(|letter| letter.is_ascii_alphanumeric())
            .map(|&letter| letter.to_digit(10).unwrap_or(letter as u32))
            .collect(),
    };
    letters
        .chunk_by(|one, two| one.is_ascii_digit() && two.is_ascii_digit())
        .flat_map(of_run)
        .collect()
}

fn constructors(campaign: &Campaign, played: &Played, sheet: &mut Sheet) {
    let (modes, size) = (&campaign.dialect.modes, campaign.spec.sizes[0].0);
    let works = |is_called: bool, humans: Option<usize>| {
        let is_such = |&index: &usize| {
            modes[index].call.is_some() == is_called
                && humans.is_none_or(|humans| {
                    modes[index]
                        .call
                        .map_or(modes[index].humans, |call| call.humans)
                        == humans
                })
        };
        (0..modes.len())
            .filter(is_such)
            .any(|index| played.is_sound(campaign, index))
    };
    // Where `main` prepares the game itself, the grader's own starts nothing that works, and shows nothing.
    let is_fair = |call: Call| {
        works(true, None) && (works(true, Some(call.humans)) || !works(false, Some(call.humans)))
    };
    let mut seen = [false; 3];
    for (index, mode) in modes
        .iter()
        .enumerate()
        .filter(|(_, mode)| mode.call.is_none_or(is_fair))
    {
        seen[mode.call.map_or(mode.humans, |call| call.humans)] = true;
        match wrong_players(campaign, played, index) {
            Some(finding) if !sheet.has(finding.fault) => sheet.add(finding),
            Some(_) => {}
            None => sheet.pass(MODES, size, 1),
        }
    }
    let has_computer_broken = modes.iter().zip(&played.openings).any(|(mode, logs)| {
        mode.humans == 1
            && logs
                .iter()
                .any(|&log| campaign.logs[log].breakdown().is_some())
    });
    for (call, run) in
        campaign.dialect.unplayed.iter().filter_map(|unplayed| {
            Some((unplayed.call.filter(|&call| is_fair(call))?, &unplayed.run))
        })
    {
        let is_own_fault = run.exchanges.len() == 1 && (call.humans == 2 || !has_computer_broken);
        if let Some(ending) = run
            .ending
            .filter(|&ending| ending != Ending::Exited(NO_SUCH_CONSTRUCTOR) && is_own_fault)
        {
            seen[call.humans] = true;
            sheet.add(
                Finding::new(
                    &words::CONSTRUCTOR_BREAKS_DOWN,
                    MODES,
                    [Sighting::talk(run.clone(), size)],
                )
                .with([words::humans(call.humans), &ending.describe()]),
            );
        }
    }
    let needed = if campaign.spec.opponent == Opponent::Human {
        2..3
    } else {
        0..3
    };
    let unseen: Vec<&str> = needed
        .filter(|&humans| !seen[humans])
        .map(words::humans)
        .collect();
    if !unseen.is_empty() && !sheet.has_fault_under(MODES) {
        sheet.take_back(MODES);
        sheet.pass(
            MODES,
            size,
            if campaign.dialect.has_source {
                3 - unseen.len()
            } else {
                0
            },
        );
        common::lacks(
            campaign,
            sheet,
            &[MODES],
            &crate::words::list(unseen, "or"),
            true,
        );
    }
}

/// What is wrong with who plays in one mode.
fn wrong_players(campaign: &Campaign, played: &Played, index: usize) -> Option<Finding> {
    let (modes, mode) = (&campaign.dialect.modes, &campaign.dialect.modes[index]);
    let logs = || {
        played.openings[index]
            .iter()
            .map(|&log| (log, &campaign.logs[log]))
    };
    let (example, log) = logs().next()?;
    let finding = |fault| {
        Finding::new(fault, MODES, [Sighting::end(example)]).sure_if(
            !mode.entry.is_guessed()
                || mode.call.is_none() && mode.humans > 0 && mode.entry.answers.len() == 1,
        )
    };
    // A constructor that asks its own questions is held to the answers, not to its arguments.
    let answered = mode.entry.answers_on(Topic::Piece).next().map(|answer| {
        Side::BOTH
            .into_iter()
            .find(|&side| answer.eq_ignore_ascii_case(&mode.legend.letter(side).to_string()))
    });
    let asked = answered
        .unwrap_or(
            mode.call
                .filter(|_| {
                    mode.entry
                        .answers
                        .iter()
                        .all(|answer| answer.topic == Topic::Name)
                })
                .map(|call| call.side),
        )
        .filter(|_| mode.humans > 0);
    let humans = mode.call.map_or(mode.humans, |call| call.humans);
    let setting = format!(
        "{}{}",
        words::humans(humans),
        asked.map_or(String::new(), |side| format!(
            " and the first player {}",
            mode.legend.letter(side)
        ))
    );
    let others = |is_such: &dyn Fn(usize) -> bool| {
        (0..modes.len()).any(|other| other != index && is_such(other))
    };
    if humans != mode.humans && mode.oddity.is_none() && mode.entry.answers.is_empty() {
        return Some(
            finding(&words::WRONG_NUMBER_OF_HUMANS)
                .with([words::humans(humans), words::humans(mode.humans)]),
        );
    }
    // If no mode lets both colours move, the turn never passes, which is no constructor's doing.
    let has_two_movers = |other: usize| {
        modes[other].oddity.is_none()
            && played.openings[other].iter().any(|&log| {
                let movers = campaign.logs[log]
                    .turns
                    .iter()
                    .filter(|it| it.placed().is_some());
                movers
                    .clone()
                    .zip(movers.skip(1))
                    .any(|(one, next)| one.side != next.side)
            })
    };
    let shares_a_colour = match mode.oddity {
        Some(Oddity::OneColour) => true,
        Some(Oddity::OneSided) => humans == 2 && others(&has_two_movers),
        _ => {
            !played.is_sound(campaign, index)
                && mode.is_playable()
                && log.start.pieces() == 4
                && logs().all(|(_, log)| has_one_colour(log))
                && others(&has_two_movers)
        }
    };
    if shares_a_colour {
        return Some(finding(&words::PLAYERS_SHARE_A_COLOUR).with([setting]));
    }
    let starts = mode.rules.starts();
    if mode.call.is_some()
        && !starts.contains(&log.start)
        && (!has_both_colours(&log.start) || log.is_start_drawn)
        && others(&|other| {
            played.openings[other]
                .iter()
                .any(|&log| starts.contains(&campaign.logs[log].start))
        })
    {
        let sighting = first_board(campaign, example).expecting(starts[0]);
        return Some(
            Finding::new(&words::CONSTRUCTOR_STARTS_WRONG, MODES, [sighting])
                .with([words::humans(humans)]),
        );
    }
    let called = |turn| crate::words::words(&log.lead(turn).join(" "));
    let is_only = |turn, name: &str| {
        NAMES
            .iter()
            .all(|other| called(turn).contains(&other.to_lowercase()) == (*other == name))
    };
    if mode.humans == 2
        && mode.call.is_some()
        && log.turns.len() == 2
        && log.turns[0].side != log.turns[1].side
        && NAMES
            .iter()
            .any(|name| log.turns.iter().all(|turn| is_only(turn, name)))
    {
        return Some(finding(&words::PLAYERS_SHARE_A_NAME).with([setting]));
    }
    let first_player = mode
        .human()
        .or_else(|| Names::of(mode, log).surely(&NAMES[0].to_lowercase()));
    let got = first_player.filter(|&got| asked == Some(got.other()) && mode.oddity.is_none())?;
    Some(finding(&words::WRONG_COLOUR_GIVEN).with([setting, mode.legend.letter(got).to_string()]))
}
