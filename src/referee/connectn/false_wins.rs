//! Finds which check a false win belongs to, from what the boards that drew one have in common.

use super::aim::{near_misses_goal, wins_goal};
use super::blame::{Inquiry, TIE_CALLED_WIN};
use super::fault::{Fault, adjective};
use super::game::Stop;
use super::lure::Lure;
use crate::reference::connectn::Direction;
use crate::suite::ConnectNGoal as Goal;

impl Inquiry<'_> {
    pub fn false_wins(&mut self) {
        let is_false = |&index: &usize| {
            self.games[index].stop == Stop::Over
                && self.games[index].outcome().is_none()
                && self.blame.faults[index].is_none()
        };
        let mut left: Vec<usize> = (0..self.games.len()).filter(is_false).collect();
        if left.is_empty() {
            return;
        }
        let suspects: Vec<(Direction, Lure)> = Lure::ALL
            .into_iter()
            .flat_map(|lure| Direction::ALL.map(|direction| (direction, lure)))
            .collect();
        let mut ignored = vec![0; suspects.len()];
        self.each_survived_move(|board, side, cell| {
            for (count, &(direction, lure)) in ignored.iter_mut().zip(&suspects) {
                *count += usize::from(lure.is_at(board, cell, side, direction));
            }
        });
        let mut first: Option<Fault> = None;
        while !left.is_empty() {
            let shows = |index: usize, (direction, lure): (Direction, Lure)| {
                let game = self.games[index];
                game.moves
                    .last()
                    .is_some_and(|&(side, cell)| lure.is_at(&game.board, cell, side, direction))
            };
            // The share of the false wins that a suspect explains, and how often it leads to one.
            let rate = |(&suspect, &ignored): (&(Direction, Lure), &usize)| {
                let hits = left.iter().filter(|&&index| shows(index, suspect)).count();
                (
                    suspect,
                    hits as f64 / left.len() as f64,
                    hits as f64 / (hits + ignored).max(1) as f64,
                    hits,
                )
            };
            let merit = |&(_, coverage, precision, _): &(_, f64, f64, usize)| {
                coverage * coverage * precision
            };
            let best = suspects
                .iter()
                .zip(&ignored)
                .map(rate)
                .rev()
                .max_by(|one, two| merit(one).total_cmp(&merit(two)));
            let convincing = best.filter(|&(_, coverage, precision, hits)| match first {
                None => coverage >= 0.7 || (precision >= 0.5 && hits > 0),
                Some(_) => precision >= 0.5 && hits >= 3,
            });
            let Some(((direction, lure), _, precision, _)) = convincing else {
                break;
            };
            let message = format!(
                "A {} win is announced for {}.",
                adjective(direction),
                lure.describe()
            );
            let fault = Fault::new(near_misses_goal(direction), message, lure.hint());
            for index in left.extract_if(.., |&mut index| shows(index, (direction, lure))) {
                self.blame.faults[index] = Some(fault.clone());
            }
            self.blame
                .lures
                .extend((precision >= 0.2).then_some((direction, lure)));
            first.get_or_insert(fault);
        }
        let fault = first.unwrap_or_else(|| self.unexplained_false_win());
        // A false win can also come on the move that makes a tie, or just before the other side's true win.
        let having = |holds: &dyn Fn(&Fault) -> bool| -> Vec<usize> {
            (0..self.games.len())
                .filter(|&index| self.blame.faults[index].as_ref().is_some_and(holds))
                .collect()
        };
        left.extend(having(&|fault| fault.message == TIE_CALLED_WIN));
        let misnamed = having(&|fault| fault.goal == Goal::Verdicts && fault.spares_aim);
        if misnamed.len() * 10 < self.games.len() {
            left.extend(misnamed);
        }
        for index in left {
            self.blame.faults[index] = Some(fault.clone());
        }
    }

    /// A check that reads the wrong cells misses true lines as well as seeing false ones.
    fn unexplained_false_win(&self) -> Fault {
        let misses = |&direction: &Direction| {
            self.blame
                .faults
                .iter()
                .flatten()
                .any(|fault| fault.goal == wins_goal(direction))
        };
        let goal = match Direction::ALL
            .into_iter()
            .filter(misses)
            .collect::<Vec<_>>()[..]
        {
            [direction] => near_misses_goal(direction),
            _ => Goal::Verdicts,
        };
        Fault::new(
            goal,
            "A win is announced although no side has N in a line.",
            "Follow each check by hand on this board, to see which cells it compares.",
        )
    }
}
