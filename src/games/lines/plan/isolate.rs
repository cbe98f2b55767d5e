//! Finds the pieces that a false win rests on, by giving each in turn to the other side.

use std::collections::BTreeSet;

use super::search::{Search, Sketch};
use super::{Control, Played, follow, steering};
use crate::error::Result;
use crate::referee::play::{Campaign, LiveGame, Stop, Turn};
use crate::referee::talk::launch;
use crate::reference::lines::Direction;
use crate::reference::{Board, Cell};

const MOST_GAMES: usize = 16;
/// Each piece costs a game, and a crowded board may hold several false lines.
const MOST_PIECES: usize = 9;

/// The pieces without which the false win in game `log` was not announced, the last move among them.
#[derive(Debug, Clone)]
pub struct Culprits {
    pub log: usize,
    pub cells: Vec<Cell>,
}

impl Culprits {
    /// The one direction along which most of them lie.
    pub fn direction(&self, board: &Board, n: usize) -> Option<Direction> {
        let links = |direction: Direction| {
            let is_linked = |cell: &&Cell| {
                let mut further = board.ray(**cell, direction.step());
                further.any(|it| self.cells.contains(&it))
            };
            self.cells.iter().filter(is_linked).count()
        };
        let best = Direction::ALL.into_iter().max_by_key(|&it| links(it))?;
        let others = Direction::ALL.into_iter().filter(|&it| it != best);
        let rival = others.map(links).max()?;
        // A diagonal's check that loses step walks on along a row or a column.
        let is_clear = rival < links(best) && (rival == 0 || !is_straight(best));
        (is_clear && links(best) >= 2 && self.cells.len() <= n + 1).then_some(best)
    }

    /// Whether they lie along a diagonal, but for a step in the `straight` direction.
    pub fn bends_into(&self, straight: Direction, board: &Board, n: usize) -> bool {
        let has_step = |&cell: &Cell| {
            (board.along(cell, straight.step(), 1)).is_some_and(|it| self.cells.contains(&it))
        };
        is_straight(straight)
            && self.direction(board, n).is_some_and(|it| !is_straight(it))
            && self.cells.iter().any(has_step)
    }
}

fn is_straight(direction: Direction) -> bool {
    matches!(direction, Direction::Row | Direction::Column)
}

impl Played {
    /// Tries a sample of the `false_wins` again, in games that are not kept.
    pub fn isolate(&mut self, campaign: &Campaign, false_wins: &[usize]) -> Result<()> {
        if campaign.budget.is_slow() {
            return Ok(());
        }
        for log in self.sample(campaign, false_wins) {
            let culprits = self.culprits_of(campaign, log)?;
            self.culprits.extend(culprits);
        }
        Ok(())
    }

    /// Short games that can be played again, with last moves all over the board.
    fn sample(&self, campaign: &Campaign, false_wins: &[usize]) -> Vec<usize> {
        let mut games = Vec::from_iter(false_wins.iter().filter_map(|&index| {
            let log = &campaign.logs[index];
            let (turn, control) = (log.turns.last()?, self.controls.get(&log.mode)?);
            let pieces = turn.after.count(turn.side);
            let is_fit = *control != Control::None && campaign.mode(log).rules.falls();
            (is_fit && pieces <= MOST_PIECES).then_some((pieces, turn.placed()?, index))
        }));
        games.sort_unstable();
        let mut seen = BTreeSet::new();
        games.sort_by_cached_key(|(_, last, _)| !seen.insert(*last));
        games.iter().take(MOST_GAMES).map(|it| it.2).collect()
    }

    fn culprits_of(&self, campaign: &Campaign, index: usize) -> Result<Option<Culprits>> {
        let log = &campaign.logs[index];
        let (mode, control) = (campaign.mode(log), &self.controls[&log.mode]);
        let Some((turn, last)) = log.turns.last().and_then(|it| Some((it, it.placed()?))) else {
            return Ok(None);
        };
        let (setting, side, board) = (control.setting(mode), turn.side, turn.before);
        let pieces = || setting.start.free().filter(|&it| board.get(it).is_some());
        let without = |piece: Cell| {
            let changed = board.with(piece, side.other());
            let sketch = Sketch {
                cells: pieces().map(|it| (it, changed.get(it))).collect(),
                last,
                side,
                wins: None,
                fills_board: false,
            };
            Some((piece, Search::new(&setting, &sketch, campaign.seed)?.run()?))
        };
        let own = pieces().filter(|&it| board.get(it) == Some(side));
        let plans = Vec::from_iter(own.filter_map(without));
        let launch = launch(steering::coin(mode), campaign.seed);
        let played = (campaign.budget).wave(&plans, campaign.patience(), |(_, moves), pace| {
            let mut game = LiveGame::open(mode, pace, launch.clone())?;
            let earlier = game.log.turns.len();
            follow(&mut game, control, moves)?;
            let log = game.finish()?;
            let made = log.turns.iter().skip(earlier).filter_map(Turn::placed);
            Ok(log.stop == Stop::Left && made.take(moves.len()).eq(moves.iter().copied()))
        })?;
        let needed = plans.iter().zip(played).filter(|(_, run)| run.outcome);
        let mut cells = Vec::from_iter(needed.map(|((piece, _), _)| *piece).chain([last]));
        cells.sort_by_key(|cell| (cell.column, board.rows() - cell.row));
        Ok(Some(Culprits { log: index, cells }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn direction(cells: &[(usize, usize)]) -> Option<Direction> {
        let cells = Vec::from_iter(cells.iter().map(|&(row, column)| Cell::at(row, column)));
        Culprits { log: 0, cells }.direction(&Board::new(6, 7), 4)
    }

    #[test]
    fn a_count_that_is_carried_over_shows_its_direction_and_a_bent_line_does_not() {
        let [row, column] = [Direction::Row, Direction::Column].map(Some);
        assert_eq!(direction(&[(4, 5), (4, 6), (5, 0), (5, 1)]), row);
        assert_eq!(direction(&[(0, 2), (1, 2), (2, 2)]), column);
        let carried = [(5, 4), (4, 5), (3, 6), (5, 0)];
        assert_eq!(direction(&carried), Some(Direction::RightDiagonal));
        assert_eq!(direction(&[(5, 1), (4, 2), (3, 2), (2, 2)]), None);
        assert_eq!(direction(&[(5, 1), (5, 2)]), None);
    }

    #[test]
    fn a_diagonal_that_ends_in_a_column_bends_into_that_alone() {
        let cells = [(5, 3), (4, 4), (3, 5), (2, 5)].map(|(row, column)| Cell::at(row, column));
        let culprits = Culprits {
            log: 0,
            cells: cells.to_vec(),
        };
        let bends = Direction::ALL.map(|it| culprits.bends_into(it, &Board::new(6, 7), 4));
        assert_eq!(bends, [false, true, false, false]);
    }
}
