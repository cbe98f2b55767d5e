//! Finds out what a player who has no move must type, in a program that keeps asking.

use super::futile_turns;
use crate::error::Result;
use crate::referee::learn::{IdleMove, Mode};
use crate::referee::play::{Campaign, LiveGame, Log, Steer, Stop, Turn};
use crate::referee::talk::{Patience, offers};
use crate::reference::othello::Discs;
use crate::reference::{Cell, Side};
use crate::words::{self, Sense};

const USUAL_WORDS: [&str; 9] = ["pass", "p", "P", "PASS", "skip", "s", "", "=", "-"];
const MOST_OFFERS: usize = 4;
/// Squares typed in a row without effect, which show that the turn has not passed in silence.
const FUTILE_TURNS: usize = 7;

#[derive(Debug, Clone, PartialEq)]
pub enum Passing {
    /// No player was stuck, or the experiment settled nothing.
    Unknown,
    ByTyping(Vec<String>),
    /// No square and no usual answer gets past, and the program speaks of no pass.
    Impossible,
}

/// Whether a game was left with a player who has no move, and is asked for one again and again.
pub fn is_stuck(campaign: &Campaign, log: &Log) -> bool {
    // A game that has ended too early may be back at its menu, which refuses squares too.
    let last_move = log.turns.iter().rfind(|turn| turn.placed().is_some());
    log.stop == Stop::Left
        && !last_move.is_some_and(|turn| log.has_new_menu(turn.reply))
        && campaign.mode(log).idle_move == IdleMove::IsAskedAgain
        && futile_turns(log).count() >= FUTILE_TURNS
        && futile_turns(log).all(|turn| turn.is_lawful || turn.due.is_none())
        && Side::BOTH.iter().any(|&side| !log.board.can_move(side))
}

/// Whether a player who has no move was asked for one, in a program that any illegal move ends.
pub fn is_trapped(campaign: &Campaign, log: &Log) -> bool {
    let is_asked_in_vain = |last: &Turn| {
        last.reply + 2 == log.replies.len()
            && log.board.can_move(last.side)
            && !log.board.can_move(last.side.other())
            && (campaign.mode(log).humans == 2 || !last.is_human())
    };
    campaign.mode(log).is_strict
        && log.stop == Stop::Left
        && log.last_ending.is_some_and(|it| !it.is_breakdown())
        && log.turns.last().is_some_and(is_asked_in_vain)
}

/// Plays a stuck game again for each answer, and sees whether the other side gets its turn.
pub fn find(campaign: &Campaign, stuck: &Log) -> Result<Passing> {
    let (mode, board) = (campaign.mode(stuck), stuck.board);
    let typing = mode.legend.numbering();
    // `None` if the game does not come out the same, or goes on with no answer at all.
    let gets_past = |lines: &[String], squares: &[Cell]| {
        campaign.budget.run(Patience::Glance, |pace| {
            let mut game = LiveGame::replay(mode, pace, stuck)?;
            if game.log.board != board || !game.is_on() {
                return Ok(None);
            }
            game.type_lines(lines, None, &Steer::default())?;
            // A word that is taken for half of a square puts the next ones out of step.
            if game.is_in_doubt()
                && game.log.board == board
                && !lines.is_empty()
                && typing.has_two_lines()
            {
                return Ok(Some(false));
            }
            for &square in squares {
                if game.is_on() && game.log.board == board {
                    game.play(square, &Steer::default())?;
                }
            }
            // A letter where a number is read sends many programs round, playing the last square.
            let has_broken = game.said.breakdown().is_some();
            // One that only quits is taken to have made its last move undrawn.
            let is_drawn = game.log.turns.last().is_some_and(|it| it.sight.is_some());
            // An answer that takes moves back changes the board too.
            let has_grown = board
                .cells()
                .all(|it| board.get(it).is_none() || game.log.board.get(it).is_some());
            let is_finished = game.log.board.is_over() && !mode.is_strict;
            let has_moved_on = game.log.board != board && has_grown && (is_drawn || is_finished);
            Ok(Some(has_moved_on && !has_broken))
        })
    };
    if gets_past(&[], &Vec::from_iter(board.free()))? != Some(false) {
        return Ok(Passing::Unknown);
    }
    let reply = Vec::from_iter(Side::BOTH.iter().find_map(|&it| board.moves(it).next()));
    // What is offered at the moment comes before the opening's instructions.
    let ends = stuck
        .replies
        .last()
        .into_iter()
        .chain(stuck.replies.first());
    let said: Vec<&String> = ends.flat_map(|reply| &reply.lines).collect();
    for lines in answers(mode, stuck, &said) {
        match gets_past(&lines, &reply)? {
            Some(true) => return Ok(Passing::ByTyping(lines)),
            Some(false) => {}
            None => return Ok(Passing::Unknown),
        }
    }
    let speaks_of_passing = |line: &&String| Sense::Forfeit.is_in(&words::words(line));
    Ok(match said.iter().any(speaks_of_passing) {
        true => Passing::Unknown,
        false => Passing::Impossible,
    })
}

/// Words, numbers and squares that are off the board, and a square that is taken.
fn answers(mode: &Mode, stuck: &Log, said: &[&String]) -> Vec<Vec<String>> {
    let (typing, board) = (mode.legend.numbering(), &stuck.board);
    let size = board.rows() as i32;
    let offered = said.iter().flat_map(|line| offers::letters(line));
    let words = offered
        .take(MOST_OFFERS)
        .chain(USUAL_WORDS.map(String::from));
    let mut answers: Vec<Vec<String>> = words.map(|word| vec![word]).collect();
    if typing.has_two_lines() {
        answers.extend(["pass", "PASS"].map(|word| vec![word.to_owned(); 2]));
    }
    let named = said.iter().flat_map(|line| words::numbers(line));
    let named = named.map(|number| number as i32).filter(|&it| it > size);
    for number in [0, -1, size, size + 1, 9, 99]
        .into_iter()
        .chain(named.take(MOST_OFFERS))
    {
        answers.extend([
            vec![number.to_string()],
            typing.form.lines((number, number)),
            vec![format!("{number}{number}")],
        ]);
    }
    let taken = board.cells().find(|&square| board.get(square).is_some());
    answers.extend(taken.map(|square| typing.lines_for(board, square)));
    answers
}
