//! Reads one reply: which of its boards belong to this game, and whether one could not be read.

use super::LiveGame;
use crate::process::Ending;
use crate::referee::learn::Sight;
use crate::referee::play::log::Reply;
use crate::referee::talk::Said;
use crate::reference::{Cell, Side};
use crate::screen::Page;

/// How many lines are kept from each end of a text that no board interrupts.
const LINES_AT_AN_END: usize = 40;

impl LiveGame<'_> {
    /// Whether the last reply, in which `sights` were seen, drew a board that is not among them.
    pub(super) fn has_unread_board(&self, sights: &[Sight], is_move_prompt: bool) -> bool {
        let (said, layout) = (&self.said, &self.mode.legend.layout);
        match is_move_prompt {
            true if sights.is_empty() => said.drawn_lines() >= self.log.board.rows(),
            true => {
                said.drawn_lines() + 1 >= (sights.len() + 1) * layout.rows()
                    && !self.has_stray_rows
                    && !(self.mode.humans == 2
                        && self.log.turns.last().is_some_and(|it| it.is_lawful))
                    && layout.has_torn_board(&said.screen)
            }
            // A game may end with a picture, but that seldom has a large board's rows.
            false => {
                self.mode.rules.flips()
                    && sights.is_empty()
                    && said.breakdown().is_none()
                    && layout.rows_on(&said.screen) > 2
            }
        }
    }

    /// Whether `next` only shows off the finished game of `last`: its line blinks, its pieces drop out,
    /// or they are sorted for counting. No move changes both colours, or frees a square.
    fn is_for_show(&self, last: &Sight, next: &Sight) -> bool {
        let (rules, last, next) = (self.mode.rules, &last.board, &next.board);
        if !rules.flips() {
            let mut added = self.log.board.free().filter(|&it| last.get(it).is_some());
            let is_landed =
                |it: Cell| !rules.falls() || last.ray(it, (1, 0)).all(|it| last.get(it).is_some());
            return next.pieces() < last.pieces()
                && added.any(|it| is_landed(it) && rules.outcome(last, it).is_some());
        }
        let loses = |side: Side| {
            let mut own = last.cells().filter(|&cell| last.get(cell) == Some(side));
            own.any(|cell| next.get(cell) != Some(side))
        };
        let has_left = next.free().any(|cell| last.get(cell).is_some());
        (Side::BOTH.into_iter()).all(|it| (has_left || loses(it)) && !rules.can_move(last, it))
    }

    /// Whether `sight` shows a winning line, or what the program takes for one, and no other piece.
    fn is_a_line_alone(&self, sight: &Sight) -> bool {
        let (board, before) = (&sight.board, &self.log.board);
        let is_alone = |side: Side| {
            board.count(side) >= self.mode.size
                && board.count(side.other()) == 0
                && before.count(side.other()) > 1
        };
        !self.mode.rules.flips() && !sight.is_partial() && Side::BOTH.into_iter().any(is_alone)
    }

    /// The reply, up to the first board of a new game, and whether one has begun.
    pub(super) fn read(&self, said: &Said) -> (Reply, bool) {
        let (legend, mut page) = (
            &self.mode.legend,
            self.mode.legend.layout.read(&said.screen),
        );
        // A run that is cut off may stop anywhere, even in a board's last row.
        let lines = &said.screen.lines;
        page.grids.pop_if(|grid| {
            let is_short = || lines[grid.lines.end - 1].len() < lines[grid.lines.start].len();
            grid.lines.end >= lines.len()
                && (said.ending == Some(Ending::Flooded)
                    || said.ending == Some(Ending::Spun) && is_short())
        });
        let (few, mut most) = (self.log.start.pieces() + 1, self.log.board.pieces());
        // A game that is shown before the first question, as an example, is not the one to be played.
        if self.log.replies.is_empty() && self.mode.humans > 0 {
            let counts = page.grids.iter().map(|it| legend.sight(it).board.pieces());
            let counts = Vec::from_iter(counts);
            let is_last_example = |pair: &[usize]| pair[1] <= few && pair[0] > pair[1];
            let examples = counts.windows(2).rposition(is_last_example);
            page.grids.drain(..examples.map_or(0, |at| at + 1));
        }
        drop_chatter(&mut page);
        let (mut sights, mut new_game) = (Vec::new(), None);
        let all = Vec::from_iter(page.grids.iter().map(|it| legend.sight(it)));
        for (at, (grid, &sight)) in page.grids.iter().zip(&all).enumerate() {
            let (pieces, visible) = (sight.board.pieces(), sight.over(&self.log.board).pieces());
            // An empty board is a new game's or, if the true one follows it, a key to the cells.
            if pieces <= few && visible + 2 <= most {
                new_game.get_or_insert(grid.lines.start);
            } else if visible + 2 <= most && all[at..].iter().any(|it| it.board.pieces() >= most) {
                // The pieces are all back on a later board, so this one only picks some out.
            } else if new_game.is_some() && pieces < most {
                break;
            } else {
                let lines = (page.text).partition_point(|(line, _)| *line < grid.lines.end);
                let is_for_show = (sights.last())
                    .is_some_and(|(_, last)| self.is_for_show(last, &sight))
                    || self.is_a_line_alone(&sight);
                (new_game, most) = (None, most.max(pieces));
                sights.extend((!is_for_show).then_some((lines, sight)));
            }
        }
        let lines = page
            .text
            .into_iter()
            .filter(|(line, _)| new_game.is_none_or(|start| *line < start));
        let reply = Reply {
            lines: lines.map(|(_, text)| text).collect(),
            sights,
            exchanges: self.conversation.exchanges(),
            rand_calls: self.conversation.rand_calls,
        };
        (reply, new_game.is_some())
    }
}

/// A search may print thousands of lines before its move, and every line that is kept is read many times.
fn drop_chatter(page: &mut Page) {
    let boards_above = |line: usize| page.grids.partition_point(|it| it.lines.end <= line);
    let mut kept = Vec::new();
    for text in (page.text).chunk_by_mut(|one, two| boards_above(one.0) == boards_above(two.0)) {
        let middle = LINES_AT_AN_END..text.len().saturating_sub(LINES_AT_AN_END);
        let ends = (text.iter_mut().enumerate()).filter(|(at, _)| !middle.contains(at));
        kept.extend(ends.map(|(_, line)| std::mem::take(line)));
    }
    page.text = kept;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_middle_of_a_long_text_is_dropped() {
        let kept = |count: usize| {
            let text = (0..count).map(|at| (at, format!("depth {at}"))).collect();
            let mut page = Page {
                text,
                ..Page::default()
            };
            drop_chatter(&mut page);
            Vec::from_iter(page.text.into_iter().map(|(at, _)| at))
        };
        assert_eq!(kept(80), Vec::from_iter(0..80));
        assert_eq!(kept(1000), Vec::from_iter((0..40).chain(960..1000)));
    }
}
