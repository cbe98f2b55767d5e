//! Judges whether the board is freed, however a game ends.

use super::game::{Game, Stop};
use super::goals::{Judge, Scope};
use crate::grade::{Problem, Skip};
use crate::process::Ending;
use crate::referee::tally::Tally;
use crate::reference::connectn::{Outcome, Side};
use crate::suite::RulingName;

impl Judge<'_> {
    /// One trial for each way that a game can end.
    pub fn freed_memory(&self, scope: &Scope, tally: &mut Tally) {
        let mut ended: Vec<&Game> = scope
            .games
            .iter()
            .map(|&index| self.game(index))
            .filter(|game| matches!(game.stop, Stop::Over | Stop::Late))
            .collect();
        ended.sort_by_key(|game| game.moves.len());
        let citing = |game: &Game, message: String, hint: &str| Problem {
            hint: Some(hint.to_owned()),
            transcript: Some(game.transcript.clone()),
            ..Problem::new(message)
        };
        if let Some((game, ending)) = ended.iter().find_map(|game| {
            Some((
                game,
                game.last_ending
                    .filter(|ending| matches!(ending, Ending::Crashed(_)))?,
            ))
        }) {
            let message = format!(
                "After the result, the program {} while it cleans up.",
                ending.describe()
            );
            return tally.fail(
                1,
                citing(
                    game,
                    message,
                    "Free each row once with delete[], and only then the array of rows.",
                ),
            );
        }
        let Some(first) = ended.first() else { return };
        let Some(heap) = first.heap else {
            let reason = "Memory can be watched only in a dynamically linked C++ program.";
            return tally.result.skipped = Some(Skip::NeedsSource(reason.into()));
        };
        if heap.arrays_made == 0 {
            let message =
                "Nothing is allocated with new[], so the destructor has no board to free.";
            return tally.rule_trial(
                RulingName::NoAllocation,
                citing(
                    first,
                    message.into(),
                    "Make the board a `char **`, with new[].",
                ),
            );
        }
        let left = |game: &Game| game.heap.map_or(0, |heap| heap.arrays_left);
        let exited: Vec<&Game> = ended
            .iter()
            .copied()
            .filter(|game| game.last_ending.is_some() || left(game) == 0)
            .collect();
        if exited.is_empty() {
            let message = "The grader found no way to make the program quit after a game, so it cannot see the board freed.";
            return tally.doubt(
                1,
                citing(
                    first,
                    message.into(),
                    "The program should quit once the game is over.",
                ),
            );
        }
        let ways = [
            (Outcome::Win(Side::Human), "the player wins"),
            (Outcome::Win(Side::Computer), "the computer wins"),
            (Outcome::Tie, "it is a tie"),
        ];
        let tried = ways
            .iter()
            .filter(|(outcome, _)| exited.iter().any(|game| game.outcome() == Some(*outcome)));
        let (leaky, clean): (Vec<_>, Vec<_>) = tried.partition(|(outcome, _)| {
            exited
                .iter()
                .any(|game| game.outcome() == Some(*outcome) && left(game) > 0)
        });
        tally.pass(clean.len());
        let Some((game, heap)) = exited
            .iter()
            .find_map(|game| Some((game, game.heap.filter(|heap| heap.arrays_left > 0)?)))
        else {
            return;
        };
        let when = if clean.is_empty() || leaky.is_empty() {
            "the game ends".to_owned()
        } else {
            leaky
                .iter()
                .map(|(_, way)| *way)
                .collect::<Vec<_>>()
                .join(" or ")
        };
        let (message, hint) = if heap.arrays_left == heap.arrays_made {
            (
                format!(
                    "When {when}, none of the {} arrays made with new[] is freed.",
                    heap.arrays_made
                ),
                "The destructor must run and delete[] the board. exit() skips it, and so does an object made with new and never deleted.",
            )
        } else {
            (
                format!(
                    "When {when}, {} of the {} arrays made with new[] are not freed.",
                    heap.arrays_left, heap.arrays_made
                ),
                "Each new[] needs its own delete[]: every row, and then the array of rows.",
            )
        };
        tally.fail(leaky.len().max(1), citing(game, message, hint));
    }
}
