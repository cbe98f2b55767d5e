//! Finds every mode that a program offers, through its own `main` and through ours.

use super::probe::probes;
use super::reader::{Reader, Unreadable};
use super::reconcile::reconcile;
use super::seat::{self, Seat};
use super::typing::Typing;
use crate::error::Result;
use crate::grade::{CaseResult, Evidence, Problem};
use crate::process::Ending;
use crate::referee::entry::{Entry, NAMES};
use crate::referee::setup::{Arrival, Explorer, Search};
use crate::referee::table::Said;
use crate::referee::{Brief, tally, text};
use crate::reference::othello::{Board, Colour, Rules};
use crate::run::Transcript;
use crate::suite::{Goal, OthelloGoal};

/// The most ways into a game that are tried, from one `main`.
const MAX_ENTRIES: usize = 10;
/// How many probes, and how many squares in each: first a few, then enough to fill the board.
const PROBES: [(u32, usize); 2] = [(3, 28), (6, 130)];

pub struct Dialect<'a> {
    pub rules: &'a Rules,
    pub reader: Reader,
    /// Every mode that was found, the program's own first.
    pub seats: Vec<Seat<'a>>,
    /// What each call of a constructor led to.
    pub calls: Vec<Call>,
    /// The board that games start from.
    pub start: Board,
    /// What may have kept a mode from being found.
    pub crash: Option<Problem>,
}

/// One constructor, called by our `main` with one colour.
pub struct Call {
    pub humans: usize,
    pub colour: Colour,
    /// The seats that it led to, or how it ended without a game.
    pub seats: Result<Vec<usize>, Option<Transcript>>,
}

/// A way into a game, before the board can be read.
struct Door<'a> {
    entry: Entry<'a>,
    typing: Option<Typing>,
    call: Option<usize>,
}

impl<'a> Dialect<'a> {
    /// The dialect, or else the outcome of every case of a program that cannot be played.
    pub fn learn(brief: &Brief<'a>, rules: &'a Rules) -> Result<Result<Self, Evidence>> {
        let (mut doors, mut calls, mut first_search) = (Vec::new(), Vec::new(), None);
        if let Some(program) = brief.contestant.program {
            first_search = Some(explore(
                brief,
                rules,
                &Entry::new(program, Vec::new()),
                None,
                &mut doors,
            )?);
        }
        let modes = [
            (1, Colour::Black),
            (1, Colour::Orange),
            (2, Colour::Black),
            (2, Colour::Orange),
            (0, Colour::Black),
        ];
        for (harness, (humans, colour)) in brief
            .contestant
            .harness
            .into_iter()
            .flat_map(|harness| modes.map(|mode| (harness, mode)))
        {
            let players = NAMES.into_iter().zip([colour, colour.other()]).take(humans);
            let args = players
                .flat_map(|(name, colour)| [name.to_owned(), rules.letter(colour).to_string()]);
            let search = explore(
                brief,
                rules,
                &Entry::new(harness, args.collect()),
                Some(calls.len()),
                &mut doors,
            )?;
            calls.push(Call {
                humans,
                colour,
                seats: Err(search.last_run()),
            });
            first_search.get_or_insert(search);
        }
        if doors.is_empty() {
            return Ok(Err(first_search
                .unwrap_or_default()
                .without_a_game(brief.cases)));
        }
        let reader = match learn_reader(brief, rules, &doors)? {
            Ok(reader) => reader,
            Err((why, transcript)) => return Ok(Err(unreadable(brief, rules, why, transcript))),
        };
        for (seat, door) in doors.iter().enumerate() {
            if let Some(call) = door.call.map(|call| &mut calls[call]) {
                call.seats = Ok([call.seats.clone().unwrap_or_default(), vec![seat]].concat());
            }
        }
        let seats_from = |start: Board| -> Result<Vec<Seat<'a>>> {
            let learn = |door: &Door<'a>| {
                Seat::learn(
                    brief,
                    &reader,
                    &door.entry,
                    door.typing,
                    door.call.is_some(),
                    start,
                )
            };
            doors.iter().map(learn).collect()
        };
        let mut seats = seats_from(Board::start(rules.size))?;
        let start = starting_board(rules.size, first_board(&seats));
        if start != Board::start(rules.size) {
            seats = seats_from(start)?;
        }
        reconcile(&mut seats, &calls);
        Ok(Ok(Self {
            rules,
            reader,
            seats,
            calls,
            start,
            crash: first_search.and_then(|search| search.crash()),
        }))
    }

    /// Whether a seat starts as the program's own games do, with two colours.
    pub fn is_sound(&self, seat: &Seat) -> bool {
        let starts_alike = first_board(std::slice::from_ref(seat))
            .is_none_or(|board| board == self.start || follows(&self.start, &board, 2));
        let is_playable =
            seat.humans == 0 || seat.openings.iter().any(|opening| opening.mover.is_some());
        starts_alike && is_playable && !seat.has_one_colour()
    }

    /// The game between two computers, if it broke down and only two humans can play at all.
    pub fn computer_breakdown(&self) -> Option<(&Transcript, Ending)> {
        let call = self.calls.iter().find(|call| call.humans == 0)?;
        let run = call.seats.as_ref().err()?.as_ref()?;
        let ending = run.ending.filter(|ending| ending.is_breakdown())?;
        let has_only_humans = self
            .seats
            .iter()
            .all(|seat| seat.humans == 2 && seat.alternates);
        (has_only_humans && run.exchanges.len() == 1).then_some((run, ending))
    }

    /// The seats to play from: one for each number of humans, and with one human for each colour.
    pub fn playable(&self) -> Vec<&Seat<'a>> {
        let any_sound = self.seats.iter().any(|seat| self.is_sound(seat));
        let mut chosen: Vec<&Seat> = Vec::new();
        for seat in self
            .seats
            .iter()
            .filter(|seat| !any_sound || self.is_sound(seat))
        {
            if !chosen
                .iter()
                .any(|other| (other.humans, other.human()) == (seat.humans, seat.human()))
            {
                chosen.push(seat);
            }
        }
        chosen
    }

    pub fn with_humans(&self, humans: usize) -> Vec<&Seat<'a>> {
        self.playable()
            .into_iter()
            .filter(|seat| seat.humans == humans)
            .collect()
    }

    /// The seat with the most humans, if any has one.
    pub fn most_humans(&self) -> Option<&Seat<'a>> {
        [2, 1]
            .into_iter()
            .find_map(|humans| self.with_humans(humans).first().copied())
    }

    pub fn picture(&self, board: &Board, caption: &str) -> String {
        self.reader.picture(self.rules, board, caption)
    }

    pub fn describe(&self) -> Vec<String> {
        let (reader, mut facts) = (&self.reader, Vec::new());
        for seat in self.playable() {
            let mode = match (seat.humans, seat.human()) {
                (0, _) => "Two computers play".to_owned(),
                (_, Some(colour)) => format!("One human plays {}", self.rules.letter(colour)),
                (humans, None) => format!("{humans} humans play"),
            };
            facts.push(match (seat.is_harness, seat.entry.answers.is_empty()) {
                (true, _) => format!("{mode} when the grader's own main calls that constructor."),
                (false, true) => format!("{mode} as soon as the program starts."),
                (false, false) => format!("{mode} after the answers {}.", seat.entry.describe()),
            });
        }
        let [empty, black, orange] =
            [reader.layout.empty(), reader.black, reader.orange].map(text::symbol);
        facts.push(format!(
            "An empty square is {empty}, and the pieces are {black} and {orange}."
        ));
        if let Some(typing) = self.most_humans().and_then(|seat| seat.typing) {
            facts.push(format!(
                "The {} is typed first, so the square right of the top left corner is `{}`.",
                if reader.axes.x_is_column {
                    "column"
                } else {
                    "row"
                },
                typing
                    .lines(reader.pair(
                        if reader.axes.rows_count_upwards {
                            reader.size as i32 - 1
                        } else {
                            0
                        },
                        1
                    ))
                    .join("` then `"),
            ));
        }
        facts
    }
}

/// Whether `later` is `board` after at most `moves` legal moves.
pub fn follows(board: &Board, later: &Board, moves: usize) -> bool {
    let filled: Vec<_> = board
        .free_squares()
        .filter(|&square| later.get(square).is_some())
        .collect();
    let leads_there = |colour| {
        filled.iter().any(|&square| {
            board.flips(square, colour) > 0
                && follows(&board.after(square, colour), later, moves - 1)
        })
    };
    board == later || (moves > 0 && Colour::BOTH.into_iter().any(leads_there))
}

/// A program need not draw the board before the first move, so `first` may be a move or two in.
fn starting_board(size: usize, first: Option<Board>) -> Board {
    let right = Board::start(size);
    let Some(first) = first else { return right };
    let mut mirrored = right;
    for square in right.squares() {
        mirrored.set(square, right.get(square).map(Colour::other));
    }
    let leads_there = |start: &Board| follows(start, &first, 2);
    [right, mirrored]
        .into_iter()
        .find(leads_there)
        .unwrap_or(first)
}

/// The emptiest first board of the program's own games, or failing those, of ours.
fn first_board(seats: &[Seat]) -> Option<Board> {
    let own = seats
        .iter()
        .filter(|seat| seat.is_harness == seats[0].is_harness);
    let firsts: Vec<Board> = own
        .flat_map(|seat| &seat.openings)
        .filter_map(|opening| opening.boards.first().copied())
        .collect();
    let times = |board: &Board| firsts.iter().filter(|other| *other == board).count();
    let usual_empty = |board: &&Board| {
        (
            board.free_squares().count() + 4 == board.size() * board.size(),
            times(board),
            board.free_squares().count(),
        )
    };
    firsts.iter().max_by_key(usual_empty).copied()
}

fn explore<'a>(
    brief: &Brief,
    rules: &Rules,
    root: &Entry<'a>,
    call: Option<usize>,
    doors: &mut Vec<Door<'a>>,
) -> Result<Search> {
    let (launch, known) = (seat::launch(0, brief.seed), doors.len());
    let mut arrive = |entry: &Entry<'a>, said: &Said| {
        // A game between two computers is over before any question is asked.
        let boards = text::drawing(&said.screen).len() / rules.size;
        let typing = if boards >= 20 || (said.ending.is_some() && boards >= 3) {
            None
        } else {
            let known = doors.iter().find_map(|door| door.typing);
            let typing = said
                .ending
                .is_none()
                .then(|| Typing::find(brief, entry, &launch, said, rules.size, known));
            let Some(typing) = typing.transpose()?.flatten() else {
                return Ok(Arrival::NotYet);
            };
            Some(typing)
        };
        doors.push(Door {
            entry: entry.clone(),
            typing,
            call,
        });
        Ok(if doors.len() - known < MAX_ENTRIES {
            Arrival::Game
        } else {
            Arrival::Done
        })
    };
    Explorer {
        arena: &brief.arena,
        launch: launch.clone(),
        expected: ["1", "2", "0"].map(String::from).to_vec(),
        pieces: Colour::BOTH
            .map(|colour| rules.letter(colour).to_string())
            .to_vec(),
        arrive: &mut arrive,
    }
    .explore(root)
}

/// Reads the board through the first door that shows it, a human's if there is one.
fn learn_reader(
    brief: &Brief,
    rules: &Rules,
    doors: &[Door],
) -> Result<Result<Reader, (Unreadable, Option<Transcript>)>> {
    let mut doors: Vec<&Door> = doors.iter().collect();
    doors.sort_by_key(|door| door.typing.is_none());
    let mut failure = None;
    for door in doors.into_iter().take(3) {
        for effort in PROBES {
            let probes = probes(brief, &door.entry, door.typing, rules.size, effort)?;
            match Reader::learn(rules, &probes) {
                Ok(reader) => return Ok(Ok(reader)),
                Err(why) if effort == PROBES[1] => drop(
                    failure.get_or_insert((
                        why,
                        probes
                            .into_iter()
                            .next()
                            .map(|probe| tally::cut(probe.transcript, 12)),
                    )),
                ),
                Err(_) => {}
            }
        }
    }
    Ok(Err(failure.unwrap_or((Unreadable::NoBoard, None))))
}

fn unreadable(
    brief: &Brief,
    rules: &Rules,
    why: Unreadable,
    transcript: Option<Transcript>,
) -> Evidence {
    let ending = transcript
        .as_ref()
        .and_then(|run| run.ending)
        .filter(|ending| ending.is_breakdown());
    let problem = |message: String| Problem {
        transcript: transcript.clone(),
        ..Problem::new(message)
    };
    match (why, ending) {
        (Unreadable::TooSmall(shape), _) if shape.rows + shape.columns + 2 >= 2 * rules.size => {
            let size = rules.size;
            let message = format!(
                "Only {} rows and {} columns are drawn, of the board's {size} and {size}.",
                shape.rows, shape.columns
            );
            tally::only_failure(
                brief.cases,
                Some(Goal::Othello(OthelloGoal::WholeBoard)),
                &problem(message),
            )
        }
        (_, Some(ending)) => {
            let message = format!(
                "The program {} before a game could be followed.",
                ending.describe()
            );
            Evidence::alike(brief.cases, CaseResult::fail, &problem(message))
        }
        _ => tally::only_failure(
            brief.cases,
            None,
            &problem("The grader could not find the squares of this program's board.".into()),
        ),
    }
}
