//! Finds which check a false win belongs to, from what the boards that drew one have in common.

use super::{Game, Inquiry, Story};
use crate::games::lines::plan::Decoy;
use crate::games::lines::{VERDICTS, lines_of, words};
use crate::referee::judge::{Finding, Heard};
use crate::referee::play::{Basis, Turn};
use crate::reference::Outcome;
use crate::reference::lines::Direction;

type Suspect = (Direction, Decoy);

fn shows(game: &Game, turn: &Turn, (direction, decoy): Suspect) -> bool {
    turn.placed()
        .is_some_and(|cell| decoy.is_at(game.mode.size, &turn.after, cell, turn.side, direction))
}

fn ends_with(game: &Game, suspect: Suspect) -> bool {
    game.last_move()
        .is_some_and(|turn| shows(game, turn, suspect))
}

impl Inquiry<'_> {
    pub(super) fn false_wins(&mut self) {
        let ended = self.unblamed(&[Story::Ended]);
        let claims_a_win = |game: &Game| {
            matches!(
                self.endings.hear(game.log, game.log.outcome()),
                Heard::Result(Outcome::Win(_)) | Heard::Unclear | Heard::SameForBoth
            )
        };
        let is_false = |game: &&Game| {
            game.log.decided.is_none()
                && !game.has_taken_cell_last()
                && game.log.basis() != Basis::Unknown
                && claims_a_win(game)
        };
        let mut left: Vec<Game> = ended.iter().filter(is_false).copied().collect();
        if left.is_empty() {
            return;
        }
        // A false win can also come on the move that makes a tie.
        let mut ties: Vec<Game> = ended
            .iter()
            .filter(|game| game.log.outcome() == Some(Outcome::Tie) && claims_a_win(game))
            .copied()
            .collect();
        let suspects = Decoy::ALL
            .into_iter()
            .flat_map(|decoy| Direction::ALL.map(|direction| (direction, decoy)));
        let ignored = |suspect| {
            self.games
                .iter()
                .map(|game| {
                    game.survived()
                        .filter(|turn| shows(game, turn, suspect))
                        .count()
                })
                .sum::<usize>()
        };
        let suspects: Vec<(Suspect, usize)> = suspects
            .map(|suspect| (suspect, ignored(suspect)))
            .collect();
        let (mut is_explained, mut convicted) = (false, Vec::new());
        while !left.is_empty() {
            // The share of the false wins that a suspect explains, and how often it leads to one.
            let rate = |&(suspect, ignored): &(Suspect, usize)| {
                let hits = left.iter().filter(|game| ends_with(game, suspect)).count();
                (
                    suspect,
                    hits as f64 / left.len() as f64,
                    hits as f64 / (hits + ignored).max(1) as f64,
                    hits,
                )
            };
            let merit = |&(_, coverage, precision, _): &(Suspect, f64, f64, usize)| {
                coverage * coverage * precision
            };
            let Some((suspect, coverage, precision, hits)) = suspects
                .iter()
                .map(rate)
                .rev()
                .max_by(|one, two| merit(one).total_cmp(&merit(two)))
            else {
                break;
            };
            let (direction, decoy) = suspect;
            self.lessons.suspect.get_or_insert(decoy);
            // Only a board that holds the suspect in this direction alone can bear the finding out.
            let is_alone = |game: &Game| {
                let others_win = game
                    .last_move()
                    .map(|turn| Heard::Result(Outcome::Win(turn.side.other())));
                others_win != Some(self.endings.hear(game.log, None))
                    && Direction::ALL
                        .into_iter()
                        .all(|other| ends_with(game, (other, decoy)) == (other == direction))
            };
            let is_convincing = if is_explained {
                precision >= 0.5 && hits >= 3
            } else {
                (coverage >= 0.7 && precision >= 0.15) || precision >= 0.5
            };
            if !is_convincing || !left.iter().any(is_alone) {
                break;
            }
            let games: Vec<Game> = left
                .extract_if(.., |game| ends_with(game, suspect))
                .collect();
            let fault = if matches!(decoy, Decoy::Wrapped(_)) {
                &words::FALSE_WIN_ROUND_THE_EDGE
            } else {
                &words::FALSE_WIN
            };
            let sightings = games
                .iter()
                .filter(|game| is_alone(game) || !game.is_planned())
                .map(|game| self.quoting(game))
                .collect::<Vec<_>>();
            let finding =
                Finding::new(fault, self.goals.near_misses[direction as usize], sightings);
            self.blame(
                &games,
                finding
                    .with([words::adjective(direction), decoy.words().0])
                    .hinting(decoy.words().1),
            );
            self.lessons
                .decoys
                .extend((precision >= 0.2).then_some(suspect));
            is_explained = true;
            convicted.push(suspect);
        }
        // If every false win is explained, a tie that shows none of their causes has a cause of its own.
        let is_like_them = |game: &Game| convicted.iter().any(|&it| ends_with(game, it));
        let ended_ties = ended
            .iter()
            .filter(|it| it.log.outcome() == Some(Outcome::Tie));
        if left.is_empty() && ended_ties.count() == ties.len() {
            ties.retain(is_like_them);
        }
        // What is left over is that same check's doing, on boards that look otherwise.
        for game in ties.iter().chain(&left) {
            self.is_blamed[game.index] = true;
        }
        if !is_explained {
            // A check that reads the wrong cells misses true lines as well as seeing false ones.
            let missing = (0..4).filter(|&at| self.sheet.has_fault_under(self.goals.wins[at]));
            // Of several, it is the one in whose direction the false winners are one piece short.
            let is_short = |game: &Game, at: usize| {
                let (lines, Some(turn)) = (lines_of(game.mode), game.last_move()) else {
                    return false;
                };
                let wins_at = |cell| {
                    lines
                        .through(&turn.after.with(cell, turn.side), cell, turn.side)
                        .any(|it| it as usize == at)
                };
                turn.after.cells().any(wins_at)
            };
            let missing = missing
                .rev()
                .max_by_key(|&at| left.iter().filter(|game| is_short(game, at)).count());
            let direction_of = |decoy: Decoy| {
                let is_shared =
                    |&direction: &_| left.iter().all(|it| ends_with(it, (direction, decoy)));
                let mut shared = Direction::ALL.into_iter().filter(is_shared);
                shared.next().filter(|_| shared.next().is_none())
            };
            let rare = Decoy::ALL
                .into_iter()
                .filter(|it| matches!(it, Decoy::Wrapped(_)));
            let only = (rare.chain([Decoy::OneShort, Decoy::Holed])).find_map(direction_of);
            let goal = missing
                .or(only.map(|direction| direction as usize))
                .map_or(VERDICTS, |at| self.goals.near_misses[at]);
            self.sheet.add(Finding::new(
                &words::UNEXPLAINED_FALSE_WIN,
                goal,
                left.iter()
                    .map(|game| self.quoting(game))
                    .collect::<Vec<_>>(),
            ));
        }
    }
}
