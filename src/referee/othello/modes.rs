//! Judges the three constructors, by the games that they start.

use super::dialect::Call;
use super::goals::Judge;
use super::seat::Seat;
use crate::grade::Problem;
use crate::process::Ending;
use crate::referee::entry::{NAMES, Topic};
use crate::referee::tally::Tally;
use crate::referee::text;
use crate::reference::othello::Colour;
use crate::run::Transcript;

/// How our `main` exits when the class has no constructor that it can call.
const NO_SUCH_CONSTRUCTOR: i32 = 97;

fn mode(humans: usize) -> &'static str {
    ["no humans", "one human", "two humans"][humans.min(2)]
}

fn about(seat: &Seat, message: String, hint: &str) -> Problem {
    let transcript = seat
        .openings
        .first()
        .map(|opening| opening.transcript.clone());
    Problem {
        hint: Some(hint.to_owned()),
        transcript,
        ..Problem::new(message)
    }
}

impl Judge<'_> {
    pub fn modes(&self, tally: &mut Tally) {
        let dialect = self.dialect;
        let mut problems: Vec<Problem> = Vec::new();
        let mut right = [false; 3];
        for seat in dialect.seats.iter().filter(|seat| !seat.is_harness) {
            let asked = seat.entry.answers_on(Topic::Colour).next();
            let asked = Colour::BOTH
                .into_iter()
                .find(|&colour| asked == Some(&dialect.rules.letter(colour).to_string()));
            match self.wrong_players(seat, asked) {
                Some(problem) => problems.push(problem),
                None => right[seat.humans] |= dialect.is_sound(seat),
            }
        }
        // Where `main` prepares the game itself, ours starts nothing that works, and shows nothing.
        let works = |call: &Call| {
            call.seats.as_ref().is_ok_and(|seats| {
                seats
                    .iter()
                    .any(|&seat| dialect.is_sound(&dialect.seats[seat]))
            })
        };
        let is_fair = |humans: usize| {
            !right[humans]
                || dialect
                    .calls
                    .iter()
                    .any(|call| call.humans == humans && works(call))
        };
        let is_harness_fair = dialect.calls.iter().any(works) && (0..3).all(is_fair);
        let mut passed = right.iter().filter(|&&is_right| is_right).count();
        for call in dialect.calls.iter().filter(|_| is_harness_fair) {
            match self.wrong_call(call) {
                Ok(Some(problem)) => problems.push(problem),
                Ok(None) => (passed, right[call.humans]) = (passed + 1, true),
                Err(()) => {}
            }
        }
        let unseen: Vec<&str> = (0..3).filter(|&humans| !right[humans]).map(mode).collect();
        if problems.is_empty() && !unseen.is_empty() {
            tally.pass(if self.brief.contestant.has_source {
                3 - unseen.len()
            } else {
                0
            });
            return self.lacks(&text::list(unseen).replace(" and ", " or "), tally);
        }
        tally.pass(passed);
        tally.result.failed += problems.len() as u32;
        tally.result.problems.extend(problems.into_iter().next());
    }

    /// What is wrong with the game that one constructor starts. An error if that cannot be told.
    fn wrong_call(&self, call: &Call) -> Result<Option<Problem>, ()> {
        let constructor = format!("The constructor for {}", mode(call.humans));
        let seats = match &call.seats {
            Ok(seats) => seats
                .iter()
                .map(|&seat| &self.dialect.seats[seat])
                .collect::<Vec<_>>(),
            Err(_) if self.dialect.computer_breakdown().is_some() => return Err(()),
            Err(Some(
                run @ Transcript {
                    ending: Some(ending),
                    ..
                },
            )) if *ending != Ending::Exited(NO_SUCH_CONSTRUCTOR) && run.exchanges.len() == 1 => {
                let message = format!(
                    "{constructor} gives a game that {} before it can be played.",
                    ending.describe()
                );
                let hint = Some("Each constructor must set up the board, both players and the number of humans.".to_owned());
                return Ok(Some(Problem {
                    hint,
                    transcript: Some(run.clone()),
                    ..Problem::new(message)
                }));
            }
            Err(_) => return Err(()),
        };
        // A constructor that asks its own questions is held to the answers, not to its arguments.
        let is_asked = |seat: &Seat, topic| seat.entry.answers_on(topic).next().is_some();
        let Some(seat) = seats.iter().find(|seat| seat.humans == call.humans) else {
            let message = format!(
                "{constructor} starts a game with {}.",
                mode(seats[0].humans)
            );
            return if is_asked(seats[0], Topic::Other)
                || seats[0]
                    .openings
                    .iter()
                    .all(|opening| opening.mover.is_none())
                    && seats[0].humans > 0
            {
                Err(())
            } else {
                Ok(Some(about(
                    seats[0],
                    message,
                    "Set the number of humans in each constructor.",
                )))
            };
        };
        if seat.humans > 0
            && seat.openings.iter().all(|opening| opening.mover.is_none())
            && seat
                .openings
                .iter()
                .any(|opening| opening.boards.first() == Some(&self.dialect.start))
        {
            return Err(());
        }
        let asked = Some(call.colour).filter(|_| !is_asked(seat, Topic::Colour));
        let starts_wrong = || {
            (!self.dialect.is_sound(seat)).then(|| {
                about(
                    seat,
                    format!("{constructor} does not set up the board as the others do."),
                    "Call makemat from every constructor.",
                )
            })
        };
        Ok(self.wrong_players(seat, asked).or_else(starts_wrong))
    }

    /// `asked` is the colour that the first player was given.
    fn wrong_players(&self, seat: &Seat, asked: Option<Colour>) -> Option<Problem> {
        let letter = |colour| self.dialect.rules.letter(colour);
        let when = asked
            .filter(|_| seat.humans > 0)
            .map_or(String::new(), |colour| {
                format!(" and the first player {}", letter(colour))
            });
        let problem = |what: &str, hint| {
            Some(about(
                seat,
                format!("With {}{when}, {what}.", mode(seat.humans)),
                hint,
            ))
        };
        let is_working = |other: &Seat| !other.has_one_colour();
        if seat.has_one_colour() && (seat.humans == 1 || self.dialect.seats.iter().any(is_working))
        {
            return problem(
                "both players have the same colour",
                "Give the second player the opposite of the first one's piece.",
            );
        }
        let openings: Vec<(&str, Colour)> = seat
            .openings
            .iter()
            .filter_map(|opening| Some((opening.addressee()?, opening.mover?)))
            .collect();
        if let [(one, first), (two, second)] = openings[..]
            && seat.humans == 2
            && one == two
            && first != second
        {
            return problem(
                "both players have the same name",
                "Give each player the name that was passed for it.",
            );
        }
        let first_player = seat.human().or(openings.first().map(|&(name, colour)| {
            if name == NAMES[0] {
                colour
            } else {
                colour.other()
            }
        }));
        match (asked, first_player) {
            (Some(asked), Some(got)) if asked != got && seat.humans > 0 => problem(
                &format!("that player gets {}", letter(got)),
                "Use the piece that was passed, not a fixed one.",
            ),
            _ => None,
        }
    }
}
