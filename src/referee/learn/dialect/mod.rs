//! Finds every mode that a program offers, through its own `main` and through the grader's.

mod answers;
mod legends;

use super::broken::BrokenGame;
use super::menus::{Arrival, Explorer, Impasse, Place};
use super::{Lab, Mode, Sight, calibrate};
use crate::error::Result;
use crate::process::{Ending, Launcher};
use crate::referee::talk::{Answer, Budget, Entry, Keys, NAMES, Said, Topic, launch, offers};
use crate::referee::{Call, First, Opponent, Rules, Spec};
use crate::reference::{Board, Side};
use crate::run::{Exchange, Transcript};
use crate::screen::Screen;
use crate::words::{self, Sense};

/// A program that shows this many boards before it asks anything is playing by itself.
const BOARDS_OF_A_GAME: usize = 12;

/// What the referee plays against.
#[derive(Clone, Copy)]
pub struct Contestant<'a> {
    pub program: Option<&'a dyn Launcher>,
    /// The student's classes under a `main` of ours.
    pub harness: Option<&'a dyn Launcher>,
    pub has_source: bool,
    /// The suite's answers to the first questions.
    pub setup: &'a [String],
}

/// A size or a call that led to no game, while others did.
pub struct Unplayed {
    pub size: usize,
    pub call: Option<Call>,
    pub run: Transcript,
    /// It drew no board, at the start or after a move.
    pub is_refused: bool,
}

pub struct Dialect<'a> {
    /// The program's own first.
    pub modes: Vec<Mode<'a>>,
    pub unplayed: Vec<Unplayed>,
    /// Set if no game can be played. A mode then holds no more than a first board.
    pub impasse: Option<Impasse>,
    /// Another game that is offered beside one between two humans, where no computer was found.
    pub broken: Option<BrokenGame>,
    pub program: Option<&'a dyn Launcher>,
    pub has_source: bool,
}

struct Learner<'a> {
    lab: Lab<'a>,
    modes: Vec<Mode<'a>>,
    unplayed: Vec<Unplayed>,
    /// Places where boards were drawn, but no move could be typed.
    unattended: Vec<(Entry<'a>, Option<Call>, Said)>,
}

impl<'a> Dialect<'a> {
    pub fn learn(
        spec: &'a Spec,
        contestant: Contestant<'a>,
        budget: &'a Budget<'a>,
        seed: u64,
    ) -> Result<Self> {
        let mut learner = Learner {
            lab: Lab {
                spec,
                budget,
                seed,
                is_last_resort: false,
            },
            modes: Vec::new(),
            unplayed: Vec::new(),
            unattended: Vec::new(),
        };
        let mut impasse = None;
        // These have no menus, so they teach the board cheaply.
        for (harness, &call) in contestant
            .harness
            .into_iter()
            .flat_map(|harness| spec.calls.iter().map(move |call| (harness, call)))
        {
            let letter = |side: Side| spec.pieces.unwrap_or(['B', 'O'])[side as usize].to_string();
            let players = NAMES
                .into_iter()
                .zip([call.side, call.side.other()])
                .take(call.humans);
            let args = players
                .flat_map(|(name, side)| [name.to_owned(), letter(side)])
                .collect();
            let stopped = learner.explore(&Entry::new(harness, args), Some(call))?;
            learner.unplayed.push(Unplayed {
                size: spec.sizes[0].0,
                call: Some(call),
                run: stopped.run().clone(),
                is_refused: false,
            });
            impasse.get_or_insert(stopped);
        }
        if let Some(program) = contestant.program {
            let root = Entry::new(program, Vec::new());
            let given = root.with_answers(0..0, contestant.setup, Topic::Offered);
            impasse = Some(match (learner.explore(&given, None)?, impasse) {
                // The grader's own main answers nothing, so no answer is the cause.
                (Impasse::MayBeMisled(ending, run), Some(Impasse::Ends(same, _)))
                    if ending == same =>
                {
                    Impasse::Ends(ending, run)
                }
                (own, _) => own,
            });
            if !contestant.setup.is_empty() && learner.modes.iter().all(|mode| mode.call.is_some())
            {
                learner.explore(&root, None)?;
            }
            if learner.modes.is_empty() && spec.calls.is_empty() && !spec.asks_size {
                learner.lab.is_last_resort = true;
                learner.explore(&given, None)?;
            }
        }
        let broken = learner.broken_game()?;
        let has_game = learner.add_unattended();
        let Learner {
            mut modes,
            mut unplayed,
            ..
        } = learner;
        // A guess that leads to an odd game is the grader's doing, if other answers lead to a sound one.
        if modes
            .iter()
            .any(|mode| mode.oddity.is_none() && mode.humans > 0)
        {
            modes.retain(|mode| {
                mode.oddity.is_none() || !(mode.entry.is_guessed() || mode.repeats_a_piece())
            });
        }
        // Beside a computer that plays, one that never does may come of a number that was no choice.
        let plays = |it: &Mode| it.humans == 1 && it.oddity.is_none() && !it.breaks_at_once;
        if spec.calls.is_empty() && !spec.asks_size && modes.iter().any(plays) {
            modes.retain(|mode| !mode.breaks_at_once);
        }
        modes.sort_by_key(|mode| (mode.call.is_some(), mode.entry.is_guessed()));
        unplayed.retain(|unplayed| {
            unplayed.call.is_none() || modes.iter().all(|mode| mode.call != unplayed.call)
        });
        Ok(Self {
            modes,
            unplayed,
            impasse: impasse.filter(|_| !has_game),
            broken,
            program: contestant.program,
            has_source: contestant.has_source,
        })
    }
}

impl<'a> Learner<'a> {
    fn explore(&mut self, root: &Entry<'a>, call: Option<Call>) -> Result<Impasse> {
        Explorer::explore(self.lab, root, &mut |place| {
            Ok(match self.arrive(&place, call)? {
                Arrival::Game if self.has_enough(call) => Arrival::Done,
                arrival => arrival,
            })
        })
    }

    /// Whether the modes that the assignment needs have been found.
    fn has_enough(&self, call: Option<Call>) -> bool {
        let spec = self.lab.spec;
        let own = |humans| {
            self.modes.iter().filter(move |mode| {
                mode.call == call && mode.humans == humans && mode.oddity.is_none()
            })
        };
        let lets_human_start = |mode: &Mode| {
            mode.openings
                .iter()
                .any(|opening| opening.board.pieces() == mode.legend.starts(mode.rules)[0].pieces())
        };
        let has_computer = own(1).any(|mode| spec.first != First::Human || lets_human_start(mode));
        match (call, spec.opponent) {
            (Some(call), _) => call.humans == 0 || own(call.humans).next().is_some(),
            _ if !spec.calls.is_empty() && !self.lab.budget.is_slow() => false,
            (_, Opponent::Human) => own(2).next().is_some(),
            (_, Opponent::Random) => has_computer,
            // A menu may go on to a second computer.
            (_, Opponent::Offered) if own(1).count() < 2 && !self.lab.budget.is_slow() => false,
            _ => has_computer && own(2).next().is_some(),
        }
    }

    fn has_mode(&self, call: Option<Call>, entry: &Entry) -> bool {
        (self.modes.iter()).any(|it| it.call == call && it.entry.answers == entry.answers)
    }

    fn size_at(&self, entry: &Entry, at: usize) -> Option<(usize, &'a dyn Rules)> {
        let spec = self.lab.spec;
        let size = entry.answers[at]
            .text
            .parse()
            .ok()
            .filter(|_| spec.asks_size)?;
        Some((size, &**spec.rules(size)?))
    }

    fn arrive(&mut self, place: &Place<'_, 'a>, call: Option<Call>) -> Result<Arrival> {
        let (said, spec) = (place.said, self.lab.spec);
        let rows = spec.sizes[0].1.starts()[0].rows();
        let has_played_alone =
            said.drawn_lines() > BOARDS_OF_A_GAME * rows && spec.sizes[0].1.flips();
        if (has_played_alone || said.breakdown().is_some()) && is_guess_at_a_board(place, rows)
            || said.breakdown().is_some() && !has_played_alone && has_asked_to_quit(place)
        {
            return Ok(Arrival::NotYet);
        } else if said.drawn_lines() >= rows {
            self.unattended
                .push((place.entry.clone(), call, said.clone()));
        }
        if has_played_alone {
            return Ok(Arrival::Game);
        } else if said.ending.is_some() {
            return Ok(Arrival::NotYet);
        }
        if self.is_another_level(place)? {
            return Ok(Arrival::Game);
        }
        let entry = self.with_names(self.without_refused_answers(place)?, place)?;
        if self.has_mode(call, &entry) {
            return Ok(Arrival::Game);
        }
        let places: Vec<usize> = (0..entry.answers.len())
            .rev()
            .filter(|&at| self.size_at(&entry, at).is_some())
            .collect();
        let (size, rules) = &spec.sizes[spec.sizes.len() / 2];
        let size = places
            .first()
            .and_then(|&at| self.size_at(&entry, at))
            .unwrap_or((*size, &**rules));
        let picking = |keys| Entry {
            keys: Some(keys),
            ..entry.clone()
        };
        let mut mode = None;
        if let Some(keys) = keys_on(&said.screen, size.1) {
            mode = self.mode_at(&picking(keys), size, call, place.run, place.coin)?;
        }
        if mode.is_none() {
            mode = self.mode_at(&entry, size, call, place.run, place.coin)?;
        }
        for keys in [0, 1].map(Keys::ByPlace) {
            // Two places in a list, typed one after the other, can pass for a row and a column.
            let is_open = mode
                .as_ref()
                .is_none_or(|it| it.entry.keys.is_none() && it.legend.numbering().has_two_lines());
            if is_open && size.1.flips() && keys.on(&said.screen).squares().len() > 2 {
                let listed = self.mode_at(&picking(keys), size, call, place.run, place.coin)?;
                mode = listed.or(mode);
            }
        }
        let Some(mut mode) = mode else {
            return Ok(Arrival::NotYet);
        };
        mode = self.without_refused_move(mode, place.coin)?;
        // An answer that only got past a pause has been dropped.
        if self.has_mode(call, &mode.entry) {
            return Ok(Arrival::Game);
        }
        if let Some(lettered) = with_a_letter_for_a_digit(&mode) {
            let other = self.mode_at(&lettered, size, call, place.run, place.coin)?;
            mode = other
                .filter(|it| it.legend.pieces != mode.legend.pieces && it.oddity.is_none())
                .unwrap_or(mode);
        }
        if has_moved_already(&mode, &places, place.run)
            || mode.takes_an_answer_for_a_move(self.lab, place.coin)?
        {
            return Ok(Arrival::TooFar);
        }
        self.unattended
            .pop_if(|(other, by, _)| *by == call && other.answers == place.entry.answers);
        let is_known = |other: &Mode| {
            (other.call, other.humans, other.size, other.oddity)
                == (call, mode.humans, mode.size, mode.oddity)
                && other.openings[0].board == mode.openings[0].board
        };
        let is_new = !self.modes.iter().any(is_known);
        self.modes.push(mode.clone());
        if is_new && !places.is_empty() {
            self.add_other_sizes(&mode, &places, place.coin)?;
        }
        Ok(Arrival::Game)
    }

    /// With one computer to judge, another is left alone if either is slow.
    fn is_another_level(&self, place: &Place) -> Result<bool> {
        let (lab, mut modes) = (self.lab, self.modes.iter());
        let known = modes.find(|mode| mode.humans == 1 && mode.oddity.is_none());
        let Some(known) = known.filter(|_| lab.spec.calls.is_empty()) else {
            return Ok(false);
        };
        let (legend, board) = (&known.legend, known.openings[0].board);
        let mover = known.openings[0].mover.unwrap_or(Side::First);
        let first = known.rules.legal(&board, mover).pop().unwrap_or_default();
        lab.budget.run_once(|pace| {
            let entry = Entry {
                keys: known.entry.keys.clone(),
                ..place.entry.clone()
            };
            let mut conversation = entry.enter(pace, launch(place.coin, lab.seed))?.0;
            let said = conversation.say_all(&legend.numbering().lines_for(&board, first), &[])?;
            let has_reply = |sight: &Sight| sight.board.pieces() > board.pieces() + 1;
            Ok(said.ending == Some(Ending::Spun)
                || lab.budget.is_slow() && legend.sights(&said.screen).iter().any(has_reply))
        })
    }

    /// The size is the answer, among those at `places`, that changes the board.
    fn add_other_sizes(&mut self, base: &Mode<'a>, places: &[usize], coin: u32) -> Result<()> {
        let lab = self.lab;
        for (size, rules) in lab.spec.sizes.iter().filter(|(size, _)| *size != base.size) {
            let mut outcome = None;
            for &at in places {
                let entry =
                    base.entry
                        .with_answers(at..at + 1, &[size.to_string()], Topic::Offered);
                let (run, is_refused) = lab.budget.run(lab.patience(), |pace| {
                    let (mut conversation, said) = entry.enter(pace, launch(coin, lab.seed))?;
                    let (exchanges, column) = (
                        conversation.exchanges(),
                        base.legend.numbering().lines(&base.legend.blank, 0, 1),
                    );
                    let is_refused = said.ending.is_some()
                        || said
                            .drawn_lines()
                            .max(conversation.say_all(&column, &[])?.drawn_lines())
                            < 3;
                    Ok((
                        conversation.into_transcript().up_to(exchanges - 1),
                        is_refused,
                    ))
                })?;
                let mode = if is_refused {
                    None
                } else {
                    self.mode_at(&entry, (*size, &**rules), None, &run, coin)?
                };
                let has_changed = mode
                    .as_ref()
                    .is_some_and(|mode| mode.legend.blank != base.legend.blank);
                let found = mode.ok_or(Unplayed {
                    size: *size,
                    call: None,
                    run,
                    is_refused,
                });
                if has_changed || outcome.is_none() {
                    outcome = Some(found);
                }
                if has_changed {
                    break;
                }
            }
            match outcome {
                Some(Ok(mode)) => self.modes.push(mode),
                Some(Err(unplayed)) => self.unplayed.push(unplayed),
                None => {}
            }
        }
        Ok(())
    }

    fn broken_game(&self) -> Result<Option<BrokenGame>> {
        let is_alone = self.lab.spec.calls.is_empty() && self.modes.iter().all(|it| it.humans == 2);
        let Some(pair) = self.modes.first().filter(|_| is_alone) else {
            return Ok(None);
        };
        let places = self.unattended.iter();
        let mut twins = places.map(|(entry, _, said)| pair.broken_twin(self.lab, entry, said));
        twins.find_map(Result::transpose).transpose()
    }

    /// Makes modes of the places where the program played by itself or broke down. Returns whether any
    /// game can be played. If none can, one mode is left to show the first board.
    fn add_unattended(&mut self) -> bool {
        let (spec, mut has_game, mut first_board) = (self.lab.spec, !self.modes.is_empty(), None);
        for (entry, call, said) in std::mem::take(&mut self.unattended) {
            let size = (0..entry.answers.len())
                .rev()
                .find_map(|at| self.size_at(&entry, at))
                .unwrap_or((spec.sizes[0].0, &*spec.sizes[0].1));
            let known = self
                .modes
                .iter()
                .find(|mode| mode.size == size.0)
                .map(|mode| mode.legend.clone());
            if known.is_none() && first_board.is_some() && said.ending.is_none() {
                continue;
            }
            let Some(legend) =
                known.or_else(|| calibrate::from_picture(spec, size.1, &said.screen))
            else {
                continue;
            };
            let mut sights = legend.sights(&said.screen);
            sights.dedup();
            // Boards that begin in mid-game follow answers that were taken for moves.
            let is_game = sights.len() > 2
                && sights[0].board.pieces() <= size.1.starts()[0].pieces() + 2
                && size.1.flips()
                && (said.ending.is_some() || sights.len() > BOARDS_OF_A_GAME);
            // A letter, where a number is read, sends many programs round for ever.
            let may_be_misled = entry.is_guessed()
                || said.ending == Some(Ending::Flooded)
                    && entry
                        .answers
                        .last()
                        .is_some_and(|it| !words::is_number(&it.text));
            let is_broken_game = !sights.is_empty()
                && call.map_or(
                    said.breakdown().is_some() && !may_be_misled && size.1.flips(),
                    |call| call.humans == 0,
                );
            let is_known = call.is_some() && self.modes.iter().any(|mode| mode.call == call);
            let mode = Mode {
                breaks_at_once: !is_game && sights.len() == 1,
                ..Mode::unattended(entry, size, legend, call)
            };
            if (is_game || (is_broken_game && has_game)) && !is_known {
                has_game = true;
                self.modes.push(mode);
            } else if !sights.is_empty()
                && first_board
                    .as_ref()
                    .is_none_or(|first: &Mode| first.call.is_some() && call.is_none())
            {
                first_board = Some(mode);
            }
        }
        self.modes.extend(first_board.filter(|_| !has_game));
        has_game
    }
}

/// The way into `mode` with a letter in the place of a guessed digit that is drawn as a piece. Such a
/// piece is easily taken for a player's number, or a cell's.
fn with_a_letter_for_a_digit<'a>(mode: &Mode<'a>) -> Option<Entry<'a>> {
    let pieces = Side::BOTH.map(|side| mode.legend.letter(side).to_string());
    let is_drawn = |it: &Answer| {
        it.topic == Topic::Guessed && words::is_number(&it.text) && pieces.contains(&it.text)
    };
    let at = mode.entry.answers.iter().position(is_drawn)?;
    let letter = ["X", "O"]
        .map(String::from)
        .into_iter()
        .find(|it| !pieces.contains(it))?;
    let has_one_digit = !pieces.iter().all(|it| words::is_number(it));
    has_one_digit.then(|| mode.entry.with_answers(at..at + 1, &[letter], Topic::Piece))
}

/// Where `screen` gives the first moves numbers or letters, if it does.
fn keys_on(screen: &Screen, rules: &dyn Rules) -> Option<Keys> {
    if !rules.flips() {
        return None;
    }
    let is_shown = |keys: &Keys| keys.on(screen).squares().len() > 2;
    Some(Keys::InAList).filter(is_shown).or_else(|| {
        let layouts = calibrate::showing(screen, rules).into_iter().map(Box::new);
        layouts.map(Keys::OnTheBoard).find(is_shown)
    })
}

/// Whether the last answer was a guess, typed below a board. It may have been a move that upset the program.
fn is_guess_at_a_board(place: &Place, rows: usize) -> bool {
    let is_guess = (place.entry.answers.last()).is_some_and(|it| it.topic == Topic::Guessed);
    is_guess && last_question(place.run).is_some_and(|it| draws_a_board(it, rows))
}

/// Whether the last answer was offered as a way out. What follows it is no game, however it ends.
fn has_asked_to_quit(place: &Place) -> bool {
    let asked = last_question(place.run).map(Said::of).unwrap_or_default();
    let quits = |line: &String| Sense::Quit.is_in(&words::words(line));
    let offers = offers::offered_ways_out(&Vec::from_iter(asked.lines().filter(quits)));
    (place.entry.answers.last()).is_some_and(|it| offers.contains(&it.text))
}

/// The reply at which the last answer was typed.
fn last_question(run: &Transcript) -> Option<&Exchange> {
    run.exchanges.iter().rev().nth(1)
}

fn draws_a_board(exchange: &Exchange, rows: usize) -> bool {
    Said::of(exchange).drawn_lines() >= rows
}

/// Whether an answer of `run`, which was meant for a question, may have been taken for a move.
fn has_moved_already(mode: &Mode, size_places: &[usize], run: &Transcript) -> bool {
    let (answers, start) = (&mode.entry.answers, mode.legend.starts(mode.rules)[0]);
    let may_be_a_move = answers
        .last()
        .is_some_and(|last| last.text.split(' ').all(words::is_number))
        && size_places != [answers.len() - 1];
    let has_own_piece = |board: Board| {
        let added = board.pieces().saturating_sub(start.pieces());
        added > 1 || (added == 1 && mode.humans == 2)
    };
    // The last answer may have been refused, with no board. The opening screen may show an example.
    let mut screens = run.exchanges[1..].iter().rev();
    let drawn =
        screens.find_map(|exchange| mode.legend.sights(&Screen::render(&exchange.output)).pop());
    let boards = mode.openings.iter().map(|opening| opening.board);
    may_be_a_move
        && boards
            .chain(drawn.map(|sight| sight.board))
            .any(has_own_piece)
}
