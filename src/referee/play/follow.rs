//! Parts the boards of one reply into turns. Each drawn board closes a turn; where one board follows
//! several moves, only a sequence of legal moves that gives it exactly is taken as seen.

use super::{Basis, Deed};
use crate::referee::Rules;
use crate::referee::learn::Sight;
use crate::reference::{Board, Cell, Side};

/// The most moves between two boards that are put in order.
pub const MAX_MERGED: usize = 7;

#[derive(Debug, Clone, Copy)]
pub struct Change {
    pub side: Side,
    pub is_human: bool,
    pub deed: Deed,
    pub after: Board,
    pub basis: Basis,
    pub sight: Option<usize>,
}

pub struct Follower<'a> {
    pub rules: &'a dyn Rules,
    pub humans: usize,
    pub board: Board,
    /// The side that the computer is expected to play next, and where it was sent.
    pub computer: Side,
    pub sent_to: Option<Cell>,
    pub changes: Vec<Change>,
}

impl Follower<'_> {
    /// `typed` is the human's cell, and the side that is thought to be asked.
    pub fn follow(mut self, sights: &[Sight], typed: Option<(Cell, Side)>) -> Vec<Change> {
        let sights = settled(&self.board, sights);
        let used = typed.map_or(0, |(cell, side)| self.human(&sights, cell, side));
        for (at, &(index, sight)) in sights.iter().enumerate().skip(used) {
            // A piece may be drawn before its flips, and those one at a time.
            let is_unfinished = || {
                let later = sights[at + 1..].iter().map(|(_, it)| it);
                let mut frames = later.take_while(|it| it.added_to(&sight.board).is_empty());
                frames.any(|it| self.explain(self.board, it).is_some())
                    && self.explain(self.board, &sight).is_none()
            };
            if !sight.shows(&self.board) && !is_unfinished() {
                self.computer(index, &sight);
            }
        }
        if let Some(&(index, sight)) = sights
            .last()
            .filter(|(_, sight)| self.humans == 1 && sight.is_partial())
        {
            self.hidden_reply(index, &sight);
        }
        self.changes
    }

    fn push(
        &mut self,
        side: Side,
        typed: Option<Cell>,
        after: Board,
        basis: Basis,
        sight: Option<usize>,
    ) {
        let mut added = self.board.free().filter(|&cell| after.get(cell).is_some());
        let placed = typed
            .filter(|&cell| added.clone().any(|other| other == cell))
            .or_else(|| added.next());
        let deed = placed.map_or(
            if after == self.board {
                Deed::Nothing
            } else {
                Deed::Meddled
            },
            Deed::Placed,
        );
        let side = placed.and_then(|cell| after.get(cell)).unwrap_or(side);
        drop(added);
        self.changes.push(Change {
            side,
            is_human: typed.is_some(),
            deed,
            after,
            basis,
            sight,
        });
        self.board = after;
        if typed.is_none() && self.humans == 0 {
            self.computer = side.other();
        }
    }

    /// Logs what became of the typed cell, and returns how many of `sights` that took.
    fn human(&mut self, sights: &[(usize, Sight)], cell: Cell, side: Side) -> usize {
        let (rules, before, typed) = (self.rules, self.board, Some(cell));
        let shown = sights
            .iter()
            .find_map(|(_, sight)| sight.board.get(cell))
            .filter(|_| before.get(cell).is_none());
        let side = shown.filter(|_| self.humans == 2).unwrap_or(side);
        let right = rules
            .allows(&before, cell, side)
            .then(|| rules.after(&before, cell, side));
        let Some(&(last_index, last)) = sights.last() else {
            self.push(side, typed, before, Basis::Observed, None);
            return 0;
        };
        let basis = if last.knows(cell) {
            Basis::Observed
        } else {
            Basis::Inferred
        };
        // A program may fill the last cell by itself, since there is no choice.
        if self.humans == 2
            && let Some(right) = right.filter(|it| rules.outcome(it, cell).is_none())
            && let [rest] = Vec::from_iter(right.free())[..]
            && rules.allows(&right, rest, side.other())
            && last.board == rules.after(&right, rest, side.other())
        {
            self.push(side, typed, right, basis, Some(last_index));
            self.push(side.other(), None, last.board, basis, Some(last_index));
            return sights.len();
        } else if self.humans == 2 {
            let after = right
                .filter(|right| last.shows(right))
                .unwrap_or(last.over(&before));
            self.push(
                side,
                typed,
                after,
                if after == before {
                    Basis::Observed
                } else {
                    basis
                },
                Some(last_index),
            );
            return sights.len();
        }
        if let Some(right) = right {
            if let Some(at) = sights.iter().position(|(_, sight)| sight.shows(&right)) {
                self.push(side, typed, right, basis, Some(sights[at].0));
                return at + 1;
            }
            let first_change = sights
                .iter()
                .position(|(_, sight)| !sight.shows(&before))
                .unwrap_or(0);
            if self.explain(right, &sights[first_change].1).is_some() {
                self.push(side, typed, right, basis, Some(sights[first_change].0));
                return first_change;
            }
        }
        let Some(at) = sights.iter().position(|(_, sight)| !sight.shows(&before)) else {
            self.push(side, typed, before, Basis::Observed, Some(last_index));
            return sights.len();
        };
        let (index, sight) = sights[at];
        let (after, added) = (sight.over(&before), sight.added_to(&before));
        let [own, others] = [side, side.other()].map(|side| {
            added
                .iter()
                .filter(|&&new| after.get(new) == Some(side))
                .count()
        });
        let has_overwritten = before.get(cell).is_some()
            && after.get(cell) != before.get(cell)
            && after.get(cell) == Some(side);
        let is_covered =
            |it: Cell| before.get(it) == Some(side) && after.get(it) == Some(side.other());
        let others = others + usize::from(!rules.flips() && before.cells().any(is_covered));
        if others > 0 && (own > 0 || has_overwritten || (added.contains(&cell) && others > 1)) {
            // One board for both moves, and a wrong one. Where nothing flips, each side's pieces still tell.
            let mut between = right.filter(|_| rules.flips()).unwrap_or(before);
            for changed in before
                .cells()
                .filter(|&other| !rules.flips() && after.get(other) == Some(side))
            {
                between.set(changed, Some(side));
            }
            let basis = if rules.flips() {
                Basis::Unknown
            } else {
                Basis::Observed
            };
            self.push(side, typed, between, basis, Some(index));
            self.push(side.other(), None, after, basis, Some(index));
            return at + 1;
        }
        // With no piece added, the change is the human's only if it favours the human.
        let is_humans = own > 0
            || (added.is_empty()
                && (has_overwritten || after.count(side) > before.count(side) || !rules.flips()));
        if !is_humans {
            self.push(
                side,
                typed,
                before,
                Basis::Observed,
                at.checked_sub(1).map(|at| sights[at].0),
            );
            return at;
        }
        self.push(side, typed, after, Basis::Observed, Some(index));
        at + 1
    }

    fn computer(&mut self, index: usize, sight: &Sight) {
        let Some(moves) = self.explain(self.board, sight) else {
            let is_clear = !self.rules.flips() || sight.added_to(&self.board).len() < 2;
            return self.push(
                self.computer,
                None,
                sight.over(&self.board),
                if is_clear {
                    Basis::Observed
                } else {
                    Basis::Unknown
                },
                Some(index),
            );
        };
        for (cell, side) in moves {
            let basis = if sight.knows(cell) {
                Basis::Observed
            } else {
                Basis::Inferred
            };
            self.push(
                side,
                None,
                self.rules.after(&self.board, cell, side),
                basis,
                Some(index),
            );
        }
    }

    /// The computer's answer to a human's move, if it fell where the board is not drawn.
    fn hidden_reply(&mut self, index: usize, sight: &Sight) {
        let is_due = matches!(self.changes[..], [Change { is_human: true, deed: Deed::Placed(last), .. }] if self.rules.outcome(&self.board, last).is_none());
        let after = |cell| self.rules.after(&self.board, cell, self.computer);
        let mut hidden = self.rules.legal(&self.board, self.computer);
        hidden.retain(|&cell| is_due && !sight.knows(cell) && sight.shows(&after(cell)));
        if let Some(cell) = self
            .sent_to
            .filter(|cell| hidden.contains(cell))
            .or(hidden.first().copied())
        {
            let basis = if hidden.len() == 1 || self.sent_to == Some(cell) {
                Basis::Inferred
            } else {
                Basis::Unknown
            };
            self.push(self.computer, None, after(cell), basis, Some(index));
        }
    }

    /// The computer's legal moves that lead from `board` to `sight`.
    fn explain(&self, board: Board, sight: &Sight) -> Option<Vec<(Cell, Side)>> {
        let added = sight.added_to(&board).len();
        let depth = added.max(usize::from(sight.is_partial()));
        // Several orders may give one board. One in which no side is skipped is the fair reading.
        let mut readings = [true, false].into_iter().filter(|_| added <= MAX_MERGED);
        readings.find_map(|is_fair| self.search(board, sight, self.computer, depth, is_fair))
    }

    fn search(
        &self,
        board: Board,
        sight: &Sight,
        next: Side,
        depth: usize,
        is_fair: bool,
    ) -> Option<Vec<(Cell, Side)>> {
        if sight.shows(&board) || depth == 0 {
            return sight.shows(&board).then(Vec::new);
        }
        let mut cells = sight.added_to(&board);
        cells.extend(
            board
                .free()
                .filter(|&cell| sight.is_partial() && !sight.knows(cell)),
        );
        let sides = [next, next.other()]
            .into_iter()
            .take(if self.humans == 0 { 2 } else { 1 });
        let moves = sides.flat_map(|side| cells.iter().map(move |&cell| (cell, side)));
        moves
            .filter(|&(cell, side)| self.rules.allows(&board, cell, side))
            .find_map(|(cell, side)| {
                let next = if self.humans == 0 { side.other() } else { side };
                let after = self.rules.after(&board, cell, side);
                let later = self.search(after, sight, next, depth - 1, is_fair)?;
                let is_again = later.first().is_some_and(|(_, mover)| *mover == side);
                if is_fair && is_again && self.rules.can_move(&after, side.other()) {
                    return None;
                }
                Some([vec![(cell, side)], later].concat())
            })
    }
}

/// Each sight after its index, without those that show a piece for a moment before it is taken back.
fn settled(before: &Board, sights: &[Sight]) -> Vec<(usize, Sight)> {
    let mut kept: Vec<(usize, Sight)> = Vec::new();
    for (index, sight) in sights.iter().enumerate().rev() {
        let is_taken_back = |(_, later): &(usize, Sight)| {
            sight
                .added_to(before)
                .iter()
                .any(|&cell| later.knows(cell) && later.board.get(cell).is_none())
        };
        if !kept.last().is_some_and(is_taken_back) {
            kept.push((index, *sight));
        }
    }
    kept.reverse();
    kept
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::othello;

    #[test]
    fn six_moves_of_a_computer_whose_opponent_must_pass_are_put_in_order() {
        let rules = othello::Rules::default();
        let (mut before, mut after) = (Board::new(8, 8), Board::new(8, 8));
        for row in [0, 2, 4] {
            for run in [[0, 1, 2], [7, 6, 5]] {
                let [edge, enclosed, played] = run.map(|column| Cell::at(row, column));
                before = before.with(edge, Side::Second).with(enclosed, Side::First);
                for cell in [edge, enclosed, played] {
                    after.set(cell, Some(Side::Second));
                }
            }
        }
        let follower = Follower {
            rules: &rules,
            humans: 1,
            board: before,
            computer: Side::Second,
            sent_to: None,
            changes: Vec::new(),
        };
        let changes = follower.follow(&[Sight::whole(after)], None);
        let bases = Vec::from_iter(changes.iter().map(|change| change.basis));
        assert_eq!(bases, [Basis::Observed; 6]);
    }
}
