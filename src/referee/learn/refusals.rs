//! Experiments on what a program takes for a move, and what it refuses.

use super::{Lab, Legend, Mode, Sight};
use crate::error::Result;
use crate::referee::talk::{Patience, Said, launch};
use crate::reference::{Board, Cell, Side};
use crate::words;

impl Mode<'_> {
    /// Whether one of a pair's numbers alone places a piece of the mover's. That number is then a column, or a
    /// place in a list of moves, and the pair only seemed to name the cell.
    pub(super) fn is_half_a_move_enough(
        &self,
        lab: Lab,
        coin: u32,
        board: &Board,
        (cell, side): (Cell, Side),
    ) -> Result<bool> {
        let typed = self.legend.numbering().lines_for(board, cell).join(" ");
        let is_in_doubt = self.rules.flips() && self.entry.keys.is_none()
            || self.rules.falls() && self.legend.numbering().has_two_lines();
        let Some((one, two)) = typed.split_once(' ').filter(|_| is_in_doubt) else {
            return Ok(false);
        };
        let is_enough = |half: &str| {
            lab.budget.run(Patience::Glance, |pace| {
                let (mut conversation, said) = self.entry.enter(pace, launch(coin, lab.seed))?;
                let opening = self.legend.sights(&said.screen).pop();
                let opening = opening.map_or(*board, |sight| sight.over(board));
                let sights = self.legend.sights(&conversation.say(half, &[])?.screen);
                let is_new = |sight: &Sight, cell| sight.board.get(cell) == Some(side);
                Ok((sights.iter()).any(|sight| opening.free().any(|cell| is_new(sight, cell))))
            })
        };
        Ok(is_enough(one)? || is_enough(two)?)
    }

    /// Whether an answer on the way in was a move: its cell gets a piece, and another's does in its place.
    pub(super) fn takes_an_answer_for_a_move(&self, lab: Lab, coin: u32) -> Result<bool> {
        let (start, typing) = (self.legend.blank, self.legend.numbering());
        if self.rules.flips() {
            return Ok(false);
        }
        let cells = self.rules.legal(&start, Side::First);
        for (at, answer) in self.entry.answers.iter().enumerate() {
            let is_named = |cell: &&Cell| typing.lines_for(&start, **cell) == [&*answer.text];
            let Some(&named) = cells.iter().find(is_named) else {
                continue;
            };
            // The highest numbers are the least likely to be a menu's.
            let mut others = cells.iter().rev().filter(|&&cell| cell != named);
            let (Some(&played), Some(&instead)) = (others.next(), others.next()) else {
                continue;
            };
            let shows_only = |cell: Cell, absent: Cell| {
                let lines = typing.lines_for(&start, cell);
                let entry = self.entry.with_answers(at..at + 1, &lines, answer.topic);
                lab.budget.run(Patience::Glance, |pace| {
                    let mut conversation = entry.enter(pace, launch(coin, lab.seed))?.0;
                    let said = conversation.say_all(&typing.lines_for(&start, played), &[])?;
                    let board = self.legend.sights(&said.screen).pop().map(|it| it.board);
                    Ok(board.is_some_and(|it| it.get(cell).is_some() && it.get(absent).is_none()))
                })
            };
            if shows_only(named, instead)? && shows_only(instead, named)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether a first move on a cell that is never seen drawn changes nothing for the next move.
    pub(super) fn refuses_hidden_cells(&self, lab: Lab) -> Result<bool> {
        let opening = &self.openings[0];
        let mover = opening.mover.unwrap_or(Side::First);
        let (drawn, hidden): (Vec<Cell>, Vec<Cell>) = (self.rules.legal(&opening.board, mover))
            .into_iter()
            .partition(|&cell| self.legend.draws(cell));
        let (Some(&drawn), Some(&hidden)) = (drawn.last(), hidden.last()) else {
            return Ok(false);
        };
        let alone = self.attempt(lab, 0, &opening.board, &[drawn])?;
        let after = self.attempt(lab, 0, &opening.board, &[hidden, drawn])?;
        Ok(alone.placed.is_some() && alone.board == after.board)
    }

    /// Where any height will do, rows with no frame show only once a column is piled up to them.
    pub(super) fn taller_legend(&self, lab: Lab) -> Result<Option<Legend>> {
        let (legend, rows) = (&self.legend, self.legend.blank.rows() + 1);
        // A computer would not help to fill a column.
        let may_be_taller = lab.spec.is_shape_free[0]
            && self.humans == 2
            && legend.layout.is_frameless()
            && rows <= Board::MAX_SIDE;
        if !may_be_taller {
            return Ok(None);
        }
        let taller = Legend {
            layout: legend.layout.with_one_more_row(),
            blank: Board::new(rows, legend.blank.columns()),
            ..legend.clone()
        };
        let lines = taller.numbering().lines(&taller.blank, 0, 1);
        let said = lab.budget.run(Patience::Glance, |pace| {
            let mut conversation = self.entry.enter(pace, launch(0, lab.seed))?.0;
            (0..rows).try_fold(Said::default(), |_, _| conversation.say_all(&lines, &[]))
        })?;
        let is_piled = |it: &Sight| it.board.pieces() == rows && it.board.landing(1).is_none();
        let is_taller = taller.sights(&said.screen).last().is_some_and(is_piled);
        Ok(is_taller.then_some(taller))
    }

    /// A complaint about a taken cell that only waits: it swallows a move, and Enter alone gets past it.
    pub(super) fn pause_after_refusal(&self, lab: Lab) -> Result<Option<String>> {
        let (rules, legend) = (self.rules, &self.legend);
        let (Some(mover), opening) = (self.openings[0].mover, self.openings[0].board) else {
            return Ok(None);
        };
        // A computer would not help to fill a column.
        let first = rules.legal(&opening, mover).pop();
        let Some(first) = first.filter(|_| !rules.falls() || self.humans == 2) else {
            return Ok(None);
        };
        let times = 1 + if rules.falls() { opening.rows() } else { 1 };
        let asked = [mover, mover.other()][(self.humans == 2 && times % 2 == 0) as usize];
        // The complaint, and whether a move that follows it is played.
        let try_with = |keys: &[String]| {
            lab.budget.run(lab.patience(), |pace| {
                let mut conversation = self.entry.enter(pace, launch(0, lab.seed))?.0;
                let (mut board, mut said) = (opening, Said::default());
                for _ in 0..times {
                    let lines = legend.numbering().lines_for(&board, first);
                    said = conversation.say_all(&lines, &[])?;
                    let sight = legend.sights(&said.screen).pop();
                    board = sight.map_or(board, |sight| sight.over(&board));
                    if said.ending.is_some() {
                        return Ok(None);
                    }
                }
                let prompt = said.prompt();
                let is_question = prompt.trim_end().ends_with([':', '?', '>'])
                    || self.prompts.contains(&words::signature(&prompt));
                let Some(next) = rules.legal(&board, asked).pop().filter(|_| !is_question) else {
                    return Ok(None);
                };
                let lines = [keys, &legend.numbering().lines_for(&board, next)].concat();
                let sights = legend.sights(&conversation.say_all(&lines, &[])?.screen);
                let is_played = sights.iter().any(|sight| sight.board.get(next).is_some());
                Ok(Some((words::signature(&prompt), is_played)))
            })
        };
        Ok(match try_with(&[])? {
            Some((prompt, false)) if !prompt.is_empty() => try_with(&[String::new()])?
                .filter(|(_, is_played)| *is_played)
                .map(|_| prompt),
            _ => None,
        })
    }
}
