//! Finds which method a crash or a hang belongs to, from what the games that broke down share.

use std::collections::BTreeSet;

use super::aim::wins_goal;
use super::blame::{FULL_BOARD, Inquiry};
use super::fault::{Fault, adjective};
use super::game::{Game, Stop};
use crate::process::Ending;
use crate::reference::connectn::{Direction, Side};
use crate::suite::ConnectNGoal as Goal;

impl Inquiry<'_> {
    pub fn breakdowns(&mut self) {
        let ending_of = |index: usize| match self.games[index].stop {
            Stop::Broke(ending) => Some((index, ending)),
            _ => None,
        };
        let mut broken: Vec<(usize, Ending)> =
            (0..self.games.len()).filter_map(ending_of).collect();
        let faults =
            |faults: &mut Vec<Option<Fault>>, games: &[(usize, Ending)], goal, when: &str, hint| {
                for &(index, ending) in games {
                    faults[index] = Some(Fault::new(
                        goal,
                        format!("The program {} {when}.", ending.describe()),
                        hint,
                    ));
                }
            };
        let top_cell = "Before placing a piece, check that the column's top cell is empty, and choose again if it is not.";
        let full: Vec<_> = broken
            .extract_if(.., |(index, _)| self.games[*index].was_full)
            .collect();
        faults(
            &mut self.blame.faults,
            &full,
            Goal::HumanFullColumn,
            "when the player chooses a full column",
            top_cell,
        );
        if broken.is_empty() {
            return;
        }
        let mut survived = BTreeSet::new();
        self.each_survived_move(|board, side, cell| survived.extend([(board.n(), side, cell)]));
        let games: Vec<&Game> = broken.iter().map(|&(index, _)| self.games[index]).collect();
        let is_deadly = |n, cell| {
            !Side::BOTH
                .iter()
                .any(|&side| survived.contains(&(n, side, cell)))
        };
        let lasts = games
            .iter()
            .filter_map(|game| Some((game.board.n(), game.moves.last()?.1)));
        self.blame.deadly = lasts.filter(|&(n, cell)| is_deadly(n, cell)).collect();
        let (goal, when, hint) = self.cause_of(&games);
        faults(&mut self.blame.faults, &broken, goal, &when, hint);
    }

    /// What the games that broke down have in common.
    fn cause_of(&self, games: &[&Game]) -> (Goal, String, &'static str) {
        let all = |holds: &dyn Fn(&Game) -> bool| games.iter().all(|game| holds(game));
        let direction_of = |game: &Game| {
            game.moves
                .last()
                .and_then(|&(side, cell)| game.board.lines_through(cell, side).next())
        };
        let bounds =
            "Before reading a cell, check that its row and its column are both on the board.";
        let may_have_drawn_full = |game: &Game| {
            let is_crowded = game.board.open_columns().len() < game.board.columns();
            game.last_turn.decoy.is_some()
                || (is_crowded && game.last_turn.reply.is_none() && game.outcome().is_none())
        };
        if all(&may_have_drawn_full) {
            let hint = "When the column is full, call rand() again for another one.";
            return (
                Goal::ComputerFullColumn,
                "when the computer draws a full column".into(),
                hint,
            );
        }
        if all(&|game| game.board.is_full()) {
            return (Goal::Ties, "when the board is full".into(), FULL_BOARD);
        }
        let is_alone = |&direction: &Direction| all(&|game| direction_of(game) == Some(direction));
        if let Some(direction) = Direction::ALL.into_iter().find(is_alone) {
            return (
                wins_goal(direction),
                format!("on a {} win", adjective(direction)),
                bounds,
            );
        }
        if all(&|game| game.outcome().is_some()) {
            return (
                Goal::Verdicts,
                "when the game should end".into(),
                "Check what the program does once a result is found.",
            );
        }
        // Checks run one after another until one finds a line. So where a piece brings the program
        // down, the lines of the checks before the faulty one still win.
        let is_safe = |direction: Direction| {
            let wins_there = |game: &&&Game| {
                direction_of(game) == Some(direction)
                    && game.moves.last().is_some_and(|&(_, cell)| {
                        self.blame.deadly.contains(&(game.board.n(), cell))
                    })
            };
            let mut there = self.games.iter().filter(wins_there).peekable();
            there
                .peek()
                .map(|_| ())
                .map(|()| there.all(|game| game.stop == Stop::Over))
        };
        let safety = Direction::ALL.map(is_safe);
        if let Some(faulty) = safety
            .iter()
            .position(|&is_safe| is_safe == Some(false))
            .filter(|_| safety.contains(&Some(true)))
        {
            let direction = Direction::ALL[faulty];
            return (
                wins_goal(direction),
                format!("while it checks for a {} win", adjective(direction)),
                bounds,
            );
        }
        let is_computers_turn = |game: &Game| {
            game.has_final_board
                && game
                    .moves
                    .last()
                    .is_some_and(|&(side, _)| side == Side::Human)
        };
        if all(&is_computers_turn) && self.blame.deadly.is_empty() {
            return (
                Goal::ComputerColumns,
                "on the computer's turn".into(),
                "Check that every value of rand() gives a column on the board.",
            );
        }
        (Goal::Turns, "in the middle of a game".into(), bounds)
    }
}
