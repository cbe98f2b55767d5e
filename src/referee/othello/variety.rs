//! Judges whether the computer varies among equally good moves.

use std::collections::HashMap;

use super::computer::is_positional;
use super::game::Deed;
use super::goals::{Judge, earliest};
use crate::grade::Problem;
use crate::referee::tally::Tally;
use crate::reference::othello::{Board, Colour, Square};
use crate::suite::RulingName;

impl Judge<'_> {
    pub fn varied_computer(&self, tally: &mut Tally) {
        let mut first_seen: HashMap<(Board, Colour), Square> = HashMap::new();
        let (mut varies, mut repeats, mut ranks) = (false, Vec::new(), [true; 4]);
        for moment in self.computer_moments() {
            let (Deed::Placed(square), turn) = (moment.turn.deed, moment.turn) else {
                continue;
            };
            // A square that was forfeited may count as taken, which makes equal boards unequal.
            if moment.game.turns[..moment.number]
                .iter()
                .any(|turn| matches!(turn.deed, Deed::Forfeited(Some(_))))
            {
                continue;
            }
            let equals = turn.before.greedy_moves(turn.colour);
            match first_seen.insert((turn.before, turn.colour), square) {
                Some(earlier) if earlier != square => varies = true,
                Some(_) if equals.len() > 1 => repeats.push(moment),
                _ => {}
            }
            let by_column = |square: &&Square| (square.column, square.row);
            let extremes = [
                equals.first(),
                equals.last(),
                equals.iter().min_by_key(by_column),
                equals.iter().max_by_key(by_column),
            ];
            for (holds, extreme) in ranks.iter_mut().zip(extremes) {
                *holds &= extreme == Some(&square) || !equals.contains(&square);
            }
        }
        let calls: Option<u32> = self
            .games()
            .filter(|game| game.humans < 2)
            .map(|game| game.rand_calls)
            .sum();
        let draws_every_turn =
            calls.is_some_and(|calls| calls as usize * 3 > self.computer_moments().count());
        let is_positional = self.computer.is_ungreedy
            && self
                .lapses()
                .iter()
                .all(|(moment, _)| is_positional(moment.turn));
        let Some(example) = earliest(repeats.iter().copied()).or(self.computer_moments().next())
        else {
            return;
        };
        let problem = |message: &str, hint: &str| Problem {
            hint: Some(hint.to_owned()),
            transcript: Some(example.game.transcript_to(example.turn)),
            ..Problem::new(message)
        };
        let hint = "Collect every square that flips the most, and pick one of them with rand().";
        match calls {
            _ if self.computer.is_clever() => tally.pass(1),
            _ if is_positional && !varies => tally.rule_trial(RulingName::PositionalComputer, problem("The computer follows a strategy of its own, and does not vary among equal moves.", hint)),
            Some(_) if varies && !self.games().any(|game| game.humans < 2 && game.rand_calls > Some(1)) => {
                tally.rule_trial(RulingName::OtherRandomSource, problem("The computer varies among equal moves, but not with rand(), which the assignment asks for.", hint));
            }
            _ if varies => tally.pass(1),
            // With no greedy choice to vary among, a computer that does draw has only the one bug.
            Some(_) if draws_every_turn && !self.lapses().is_empty() => tally.pass(1),
            None if !ranks.contains(&true) => tally.pass(1),
            _ if repeats.len() < 6 && calls.is_some() => {}
            _ => tally.fail(1, problem("Among squares that flip equally many, the computer always takes the same one.", hint)),
        }
    }
}
