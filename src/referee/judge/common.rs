//! Judgements that are the same in every game.

use super::{Fault, Finding, Heard, Sheet, Sighting, Unfit, faults};
use crate::referee::Opponent;
use crate::referee::learn::{Legend, Mode, Sight};
use crate::referee::play::{Campaign, Deed, Log, Stop, Turn};
use crate::reference::{Cell, Outcome, Side};
use crate::run::Exchange;
use crate::screen::{Glyph, Screen};
use crate::words;

/// This many breakdowns seldom share a circumstance by chance.
pub const NO_CHANCE: usize = 5;

fn size_in_words([rows, columns]: [usize; 2]) -> String {
    format!("{rows} rows and {columns} columns")
}

/// Whether the cells that are not seen drawn take no piece either. The drawing is then not at fault: they
/// are blank and refused, or were never set up.
pub fn has_dead_cells(campaign: &Campaign) -> bool {
    let mut tries: Vec<&Turn> = Vec::new();
    for log in &campaign.logs {
        let is_hidden = |cell| !campaign.mode(log).legend.draws(cell);
        let turns = log.turns.iter();
        tries.extend(turns.filter(|turn| turn.typed.is_some_and(is_hidden)));
    }
    tries.iter().any(|turn| !turn.is_lawful) && tries.iter().all(|turn| turn.deed == Deed::Nothing)
}

/// Whether a piece is drawn outside the rows that were taken for a board which is cut short.
fn has_piece_outside(legend: &Legend, log: &Log) -> bool {
    let is_piece = |letter| Side::BOTH.iter().any(|&it| legend.letter(it) == letter);
    let is_row = |line: &String| {
        line.contains(is_piece) && !words::has_word(line) && !log.replies[0].lines.contains(line)
    };
    let has_rows_left_out = legend.drawn_shape()[0] < legend.blank.rows();
    let is_wide = |line: &&String| line.trim().chars().count() >= 2 * legend.blank.columns() - 1;
    let mut lines = log
        .replies
        .iter()
        .flat_map(|reply| &reply.lines)
        .filter(is_wide);
    has_rows_left_out && lines.any(is_row)
}

/// Whether a piece is drawn beside the cells that were taken for a board which is cut short, narrow or low.
fn has_piece_beside(mode: &Mode, log: &Log) -> bool {
    let legend = &mode.legend;
    let usual = mode.rules.starts()[0];
    let is_narrow = legend.drawn_shape()[1] < legend.blank.columns().max(usual.columns());
    // A row may have been taken for the columns' labels.
    let is_low = legend.blank.rows() < usual.rows();
    let beside = |exchange: &Exchange| {
        let screen = Screen::render(&exchange.output);
        let grid = legend.layout.read(&screen).grids.pop()?;
        Some(Side::BOTH.map(|side| {
            let is_piece = |glyph: &&Glyph| legend.is_piece_of(side, **glyph);
            let on_its_lines = screen.lines[grid.lines.clone()].iter().flatten();
            let in_its_cells = legend.sight(&grid).board.count(side);
            (on_its_lines.filter(is_piece).count()).saturating_sub(in_its_cells)
        }))
    };
    let mut counts = log.transcript.exchanges.iter().filter_map(beside);
    let is_sign = |first: [usize; 2], later: [usize; 2]| {
        let has_gained = later[0] > first[0] || later[1] > first[1];
        is_narrow && has_gained || is_low && later[0] + later[1] != first[0] + first[1]
    };
    (is_narrow || is_low)
        && (counts.next()).is_some_and(|first| counts.any(|later| is_sign(first, later)))
}

/// Whether a move that seemed to change nothing drew a piece where no board was seen.
fn has_move_outside(legend: &Legend, log: &Log) -> bool {
    let is_piece = |letter| legend.pieces.iter().flatten().any(|it| it.letter == letter);
    let is_drawn_outside = |turn: &Turn| {
        let earlier = || log.replies[..turn.reply].iter().flat_map(|it| &it.lines);
        log.replies[turn.reply].lines.iter().any(|line| {
            let width = line.trim().chars().count();
            let is_row = width >= 2 * legend.blank.columns() - 1
                || width == 1 && legend.layout.is_frameless();
            is_row
                && !words::has_word(line)
                && line.contains(is_piece)
                && earlier().all(|it| it != line)
        })
    };
    let is_unplayed = |turn: &&Turn| {
        turn.is_human() && turn.deed == Deed::Nothing && (!turn.is_lawful || turn.was_taken())
    };
    log.turns.iter().filter(is_unplayed).any(is_drawn_outside)
}

/// Whether a piece has left its cell, though every piece stands on the screen just where it stood.
fn only_seems_to_lose_a_piece(legend: &Legend, log: &Log) -> bool {
    let places = |reply: usize| {
        let exchange = log
            .transcript
            .exchanges
            .get(log.replies[reply].exchanges - 1)?;
        let screen = Screen::render(&exchange.output);
        let grid = legend.layout.read(&screen).grids.pop()?;
        let lines = screen.lines[grid.lines].iter().enumerate();
        let glyphs = lines.flat_map(|(y, line)| (0..).zip(line).map(move |(x, it)| (y, x, *it)));
        let pieces = glyphs.filter(|(.., it)| legend.is_piece(*it));
        Some(Vec::from_iter(pieces))
    };
    let loses_one =
        |turn: &&Turn| turn.reply > 0 && turn.after.free().any(|it| turn.before.get(it).is_some());
    log.turns.iter().find(loses_one).is_some_and(|turn| {
        let both = places(turn.reply - 1).zip(places(turn.reply));
        both.is_some_and(|(then, now)| !then.is_empty() && then.iter().all(|it| now.contains(it)))
            // The piece may have been placed and lost within this reply.
            && log.turns.iter().rfind(|it| it.reply < turn.reply).is_some_and(|it| {
                turn.after.free().any(|cell| it.after.get(cell).is_some())
            })
    })
}

/// Whether a game ends on the move that would win it, though that move is not drawn and no board has
/// a piece in its cell.
fn wins_with_an_undrawn_cell(campaign: &Campaign, log: &Log) -> bool {
    let rules = campaign.mode(log).rules;
    let Some((turn, cell)) = log.unplayed_move() else {
        return false;
    };
    let outcome = rules.outcome_of(&turn.before, cell, turn.side);
    let mut sights = campaign
        .logs
        .iter()
        .flat_map(|it| &it.replies)
        .flat_map(|it| &it.sights);
    log.stop == Stop::Over
        && outcome == Some(Outcome::Win(turn.side))
        && !rules.flips()
        && campaign.mode(log).legend.draws(cell)
        && sights.all(|(_, sight)| sight.board.get(cell).is_none())
}

/// Whether a move flips pieces from the last column, in which no board has a piece.
fn flips_from_an_undrawn_column(campaign: &Campaign, log: &Log) -> bool {
    let is_undrawn = |typed: Cell| {
        let replies = campaign.logs.iter().flat_map(|it| &it.replies);
        let mut sights = replies.flat_map(|it| &it.sights);
        let cells = || log.board.cells().filter(|it| it.column == typed.column);
        sights.all(|(_, it)| cells().all(|cell| it.knows(cell) && it.board.get(cell).is_none()))
    };
    let turns = log.turns.iter().filter(|it| it.deed == Deed::Meddled);
    let mut squares = turns.filter_map(|it| it.typed);
    campaign.mode(log).rules.flips()
        && squares.any(|it| it.column + 1 == log.board.columns() && is_undrawn(it))
}

/// Whether two cells of a small board are drawn alike on every board, as when one is printed twice.
fn draws_a_cell_twice(campaign: &Campaign, mode: &Mode) -> bool {
    let replies = campaign.logs.iter().flat_map(|it| &it.replies);
    let boards = Vec::from_iter(replies.flat_map(|it| &it.sights).map(|(_, it)| &it.board));
    let cells = || mode.legend.blank.cells();
    let are_twins = |one, two| {
        boards.iter().all(|it| it.get(one) == it.get(two))
            && (Side::BOTH.iter()).all(|&side| boards.iter().any(|it| it.get(one) == Some(side)))
    };
    !mode.rules.falls()
        && !mode.rules.flips()
        && cells().any(|one| cells().any(|two| one != two && are_twins(one, two)))
}

/// Whether a board that is short of rows is drawn with them all. Some of a board's rows can pass for one.
fn has_more_rows(campaign: &Campaign, log: &Log) -> bool {
    let (mode, exchanges) = (campaign.mode(log), &log.transcript.exchanges);
    let right = mode.rules.starts()[0].rows();
    let first = log.replies.iter().find(|reply| !reply.sights.is_empty());
    let is_short = !campaign.spec.is_shape_free[0] && mode.legend.drawn_shape()[0] < right;
    first.filter(|_| is_short).is_some_and(|reply| {
        let output = exchanges
            .get(reply.exchanges - 1)
            .map_or(&[][..], |it| &it.output);
        mode.legend.layout.rows_on(&Screen::render(output)) >= right * reply.sights.len()
    })
}

/// A game as it was typed, with no board.
pub fn as_typed(campaign: &Campaign, log: usize) -> Sighting {
    let log = &campaign.logs[log];
    Sighting::talk(log.transcript.clone(), campaign.mode(log).size)
}

/// A game that shows the board, or the way to type moves, to have been learnt wrongly: a piece is drawn
/// outside the board, or typed moves do not land as they should.
pub fn misreading(campaign: &Campaign) -> Option<Sighting> {
    let shown = |log| as_typed(campaign, log);
    let is_outside = |log| {
        let legend = &campaign.mode(log).legend;
        let signs = [
            has_piece_outside,
            has_move_outside,
            only_seems_to_lose_a_piece,
        ];
        // Between two humans, no piece changes until a move is typed.
        let has_stranger = campaign.mode(log).humans == 2
            && (log.turns.iter()).any(|it| it.reply == 0 && it.deed == Deed::Meddled);
        has_stranger
            || has_more_rows(campaign, log)
            || wins_with_an_undrawn_cell(campaign, log)
            || flips_from_an_undrawn_column(campaign, log)
            || has_piece_beside(campaign.mode(log), log)
            || signs.iter().any(|shows| shows(legend, log))
    };
    if let Some(log) = campaign.logs.iter().position(is_outside) {
        return Some(shown(log));
    }
    if (campaign.logs.first()).is_some_and(|it| draws_a_cell_twice(campaign, campaign.mode(it))) {
        return Some(shown(0));
    }
    // Where any size will do, a strange size on which no move is ever right is not the board's.
    let is_never_right = |log: &Log| {
        let (mode, turns) = (campaign.mode(log), || log.turns.iter());
        campaign.spec.is_shape_free != [false; 2]
            && mode.legend.blank != mode.rules.starts()[0]
            && !turns().any(|turn| turn.is_lawful && turn.is_human() && turn.placed().is_some())
    };
    if !campaign.logs.is_empty() && campaign.logs.iter().all(is_never_right) {
        return Some(shown(0));
    }
    let (mut placed, mut astray) = (0, Vec::new());
    for (index, log) in campaign.logs.iter().enumerate() {
        let turns = log.turns.iter();
        for turn in turns.filter(|turn| turn.is_human() && turn.placed().is_some()) {
            let sight = turn.sight.map(|at| log.replies[turn.reply].sights[at].1);
            let is_empty =
                |(sight, cell): (Sight, _)| sight.knows(cell) && sight.board.get(cell).is_none();
            placed += 1;
            astray.extend(sight.zip(turn.typed).is_some_and(is_empty).then_some(index));
        }
    }
    (astray.len() * 2 > placed).then(|| shown(astray[0]))
}

/// Every cell is drawn, with the assignment's symbols. `log` is any game of the mode.
pub fn drawing(campaign: &Campaign, sheet: &mut Sheet, goal: &'static str, log: usize) {
    let mode = campaign.mode(&campaign.logs[log]);
    let (legend, first_board) = (
        &mode.legend,
        Sighting::reply(
            log,
            usize::from(campaign.logs[log].replies[0].sights.is_empty())
                .min(campaign.logs[log].replies.len() - 1),
        ),
    );
    if has_more_rows(campaign, &campaign.logs[log]) {
        return;
    } else if legend.hides_cells() && !has_dead_cells(campaign) {
        let whole = [legend.blank.rows(), legend.blank.columns()];
        let start = if campaign.spec.asks_size {
            format!("With N = {} o", mode.size)
        } else {
            "O".into()
        };
        let sighting = first_board.clone().expecting(campaign.logs[log].start);
        if !sheet.has(&faults::BOARD_CUT_SHORT) {
            sheet.add(
                Finding::new(&faults::BOARD_CUT_SHORT, goal, [sighting]).with([
                    start,
                    size_in_words(legend.drawn_shape()),
                    size_in_words(whole),
                ]),
            );
        }
    } else {
        sheet.pass(goal, mode.size, 1);
    }
    if let Some(letters) = campaign.spec.pieces {
        let is_drawn_as = |letters: [char; 2]| {
            legend.pieces.iter().zip(letters).all(|(piece, letter)| {
                piece.is_none_or(|piece| piece.letter.eq_ignore_ascii_case(&letter))
            })
        };
        // Only a human who always starts has a side that the assignment fixes.
        let may_swap = mode.humans != 1 || campaign.spec.first != crate::referee::First::Human;
        if !(is_drawn_as(letters) || may_swap && is_drawn_as([letters[1], letters[0]])) {
            sheet.add(
                Finding::new(&faults::OTHER_PIECE_SYMBOLS, goal, [first_board])
                    .with(letters)
                    .failing(1),
            );
        }
    }
}

/// What the report calls `side`: its part against a computer, or else its piece.
pub fn noun(mode: &Mode, side: Side) -> String {
    match mode.human() {
        Some(human) if !mode.rules.flips() => (if side == human {
            "the player"
        } else {
            "the computer"
        })
        .into(),
        _ => mode.legend.letter(side).to_string(),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// What is wrong with the last words of a game that `side` has won.
pub fn wrong_verdict(heard: Heard, side: Side) -> Option<&'static Fault> {
    match heard {
        Heard::Result(Outcome::Win(named)) => (named != side).then_some(&faults::WRONG_WINNER),
        Heard::Result(Outcome::Tie) => Some(&faults::WIN_CALLED_TIE),
        Heard::SameForBoth => Some(&faults::SAME_WORDS_FOR_BOTH),
        Heard::Nothing => Some(&faults::WINNER_NOT_NAMED),
        Heard::Unclear => Some(&faults::UNCLEAR_RESULT),
    }
}

/// For the computer's goals, where no computer was seen to play.
pub fn lacks_a_computer(campaign: &Campaign, sheet: &mut Sheet, goals: &[&'static str]) {
    let opponent = campaign.spec.opponent;
    let broken = campaign.dialect.broken.as_ref();
    let Some(game) = broken.filter(|_| opponent != Opponent::Human) else {
        let is_required = opponent.must_be_a_computer();
        return lacks(campaign, sheet, goals, "a computer player", is_required);
    };
    let when = format!(
        "on the first move of the game that follows {}",
        game.answers
    );
    for &goal in goals {
        let sighting = Sighting::talk(game.run.clone(), campaign.dialect.modes[0].size);
        let finding = Finding::new(&faults::ALWAYS_BREAKS_DOWN, goal, [sighting]);
        sheet.add(
            finding
                .with([&game.ending.describe(), &when])
                .sure_if(game.has_computer),
        );
    }
}

/// For goals that need a mode which was not found: skipped if the rules or an executable may lack it,
/// and otherwise left to a person.
pub fn lacks(
    campaign: &Campaign,
    sheet: &mut Sheet,
    goals: &[&'static str],
    mode: &str,
    is_required: bool,
) {
    for &goal in goals {
        match lack(campaign, mode, is_required) {
            Some(unfit) => drop(sheet.unfit_goals.insert(goal, unfit)),
            None => sheet.add_general(Finding::new(&faults::MODE_NOT_FOUND, goal, []).with([mode])),
        }
    }
}

pub fn lack(campaign: &Campaign, mode: &str, is_required: bool) -> Option<Unfit> {
    match is_required {
        false => Some(Unfit::Other(format!(
            "No game with {mode} was found, and the rules do not call for one."
        ))),
        true if !campaign.dialect.has_source && !campaign.spec.calls.is_empty() => Some(
            Unfit::NeedsSource(format!("This executable offers no game with {mode}.")),
        ),
        true => None,
    }
}
