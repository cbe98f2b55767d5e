//! A conversation with one run of a program. Pauses and confirmations are got past on the way.

use super::listing::Listing;
use super::{Keys, Pace, offers};
use crate::error::Result;
use crate::process::{Ending, Heap, Launch, Launcher, Reply};
use crate::run::{Exchange, Recorder, Transcript};
use crate::screen::{Glyph, Screen};
use crate::words;

/// A game between two computers may pause after every turn.
const MAX_PAUSES: usize = 300;
/// What is read of a flood. A whole game between two computers fits.
const MAX_READ: usize = 256 * 1024;
/// How many ways [`Conversation::take_leave`] knows.
pub const WAYS_OUT: usize = 8;
/// A row of a board has its symbols and perhaps a label. A line with more letters is a sentence.
const MOST_LETTERS_IN_A_ROW: usize = 7;

/// All that a program did in answer to one line.
#[derive(Debug, Clone, Default)]
pub struct Said {
    pub screen: Screen,
    /// `None` while it waits for input.
    pub ending: Option<Ending>,
}

impl Said {
    /// What a transcript holds of one reply.
    pub fn of(exchange: &Exchange) -> Self {
        let (screen, ending) = (Screen::render(&exchange.output), None);
        Self { screen, ending }
    }

    pub fn of_text(text: &str) -> Self {
        let (screen, ending) = (Screen::render(text.as_bytes()), None);
        Self { screen, ending }
    }

    /// The ending, if it is a crash, a hang or the like.
    pub fn breakdown(&self) -> Option<Ending> {
        self.ending.filter(|ending| ending.is_breakdown())
    }

    fn inked(&self) -> impl DoubleEndedIterator<Item = &Vec<Glyph>> {
        self.screen
            .lines
            .iter()
            .filter(|line| line.iter().any(|glyph| !glyph.is_blank()))
    }

    /// The lines that are not blank.
    pub fn lines(&self) -> impl DoubleEndedIterator<Item = String> {
        self.inked().map(|line| Screen::line_text(line))
    }

    /// The last thing that was said in words.
    pub fn prompt(&self) -> String {
        self.lines()
            .rfind(|line| words::has_word(line))
            .unwrap_or_default()
    }

    /// How many lines could be part of a board, before its layout is known.
    pub fn drawn_lines(&self) -> usize {
        self.inked()
            .filter(|line| Glyph::distinct_letters(line) <= MOST_LETTERS_IN_A_ROW)
            .count()
    }

    pub fn append(&mut self, next: Self) {
        self.screen.lines.extend(next.screen.lines);
        self.ending = next.ending;
    }
}

/// A prompt between two moves that was found by experiment: a pause, or a question such as "Undo?".
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Aside {
    pub signature: String,
    /// What gets past it. `None` for any key.
    pub answer: Option<String>,
}

impl Aside {
    /// A question may name the side that it is put to.
    fn is_asked(&self, signature: &str) -> bool {
        self.signature == signature
            || self.answer.is_some() && words::are_alike(&self.signature, signature)
    }

    pub fn pause(signature: String) -> Self {
        Self {
            signature,
            answer: None,
        }
    }
}

pub struct Conversation<'a> {
    recorder: Recorder<'a>,
    pace: &'a Pace,
    asides: &'a [Aside],
    /// The signature of a menu that comes before every move, and the answers that lead to the next two.
    pub(super) turn_menu: Option<(&'a str, [&'a str; 2])>,
    /// With these, a square is typed as its key. One that has none is not typed, and the question stands.
    pub(super) keys: Option<&'a Keys>,
    /// The last keys, and the question that came with them.
    listed: (Listing, Said),
    /// Calls to `rand()` so far. `None` if they cannot be seen.
    pub rand_calls: Option<u32>,
}

impl<'a> Conversation<'a> {
    pub fn open(
        program: &'a dyn Launcher,
        pace: &'a Pace,
        asides: &'a [Aside],
        launch: Launch,
    ) -> Result<(Self, Said)> {
        let (draws, cpu_seconds) = (launch.draws.clone(), Some(pace.cpu_seconds));
        let (mut recorder, reply) = Recorder::start(
            program,
            Launch {
                cpu_seconds,
                hurries_searches: true,
                ..launch
            },
        )?;
        // The pace is the referee's business, and must not follow the transcript around.
        recorder.transcript.launch.cpu_seconds = None;
        recorder.transcript.launch.hurries_searches = false;
        let mut conversation = Self {
            recorder,
            pace,
            asides,
            turn_menu: None,
            keys: None,
            listed: Default::default(),
            rand_calls: None,
        };
        let said = conversation.hear_out(reply, &draws)?;
        Ok((conversation, said))
    }

    /// Types a line. `rand()` returns `draws` first.
    pub fn say(&mut self, line: &str, draws: &[u32]) -> Result<Said> {
        let (listing, asked) = &self.listed;
        let is_square = listing.squares().len() > 0 && line.contains(' ');
        let line = match listing.key_of(line) {
            None if is_square => return Ok(asked.clone()),
            key => key.unwrap_or(line),
        };
        let reply = self.recorder.send(line, draws)?;
        let said = self.hear_out(reply, draws)?;
        self.read_keys(&said);
        Ok(said)
    }

    pub(super) fn read_keys(&mut self, said: &Said) {
        if let Some(keys) = self.keys {
            let asked = Said {
                ending: said.ending,
                ..Said::of_text(&said.prompt())
            };
            self.listed = (keys.on(&said.screen), asked);
        }
    }

    pub fn is_listed(&self, square: &str) -> bool {
        self.listed.0.key_of(square).is_some()
    }

    /// Types several lines, and returns all that was printed in answer.
    pub fn say_all(&mut self, lines: &[String], draws: &[u32]) -> Result<Said> {
        let mut all = Said::default();
        for line in lines {
            if all.ending.is_none() {
                all.append(self.say(line, draws)?);
            }
        }
        Ok(all)
    }

    pub fn close_input(&mut self) -> Result<Said> {
        let reply = self.recorder.close_input()?;
        Ok(self.hear(reply))
    }

    pub fn is_out_of_time(&self) -> bool {
        self.pace.is_spent()
    }

    pub fn heap(&self) -> Option<Heap> {
        self.recorder.session.heap()
    }

    /// Every reply so far, the last one first.
    pub fn replies(&self) -> impl Iterator<Item = Said> {
        self.recorder
            .transcript
            .exchanges
            .iter()
            .rev()
            .map(Said::of)
    }

    pub fn exchanges(&self) -> usize {
        self.recorder.transcript.exchanges.len()
    }

    pub fn into_transcript(self) -> Transcript {
        self.recorder.transcript
    }

    /// Answers "play again?" and the like until the program ends. Each `attempt` tries another way.
    pub fn take_leave(&mut self, last: &Said, attempt: usize) -> Result<Option<Ending>> {
        let mut said = last.clone();
        for _ in 0..3 {
            if said.ending.is_none() {
                let answers = offers::ways_out(&said.lines().collect::<Vec<_>>());
                said = self.say(&answers[attempt % answers.len()], &[])?;
            }
        }
        Ok(said.ending)
    }

    fn hear_out(&mut self, reply: Reply, draws: &[u32]) -> Result<Said> {
        let (mut said, mut key) = (self.hear(reply), "");
        let mut has_answered_menu = false;
        for _ in 0..MAX_PAUSES {
            let prompt = if said.ending.is_none() {
                said.prompt()
            } else {
                break;
            };
            let words = words::words(&prompt);
            let aside = (self.asides.iter()).find(|it| it.is_asked(&words::signature(&prompt)));
            let menu = self
                .turn_menu
                .filter(|(menu, _)| words::are_alike(menu, &words::signature(&prompt)));
            if let Some((menu, [answer, next])) = menu {
                self.turn_menu = Some((menu, [next, answer]));
                let reply = self.recorder.send(answer, draws)?;
                let next = self.hear(reply);
                // It comes again for the other side, if this one has no move.
                let is_last = next.inked().next().is_none()
                    || std::mem::replace(&mut has_answered_menu, true);
                said.append(next);
                if is_last {
                    break;
                }
                continue;
            }
            let answer = match aside {
                Some(aside) => aside.answer.as_deref().unwrap_or(key),
                _ if offers::is_pause(&words) => key,
                _ if offers::is_confirmation(&words) => "y",
                _ => break,
            };
            let reply = self.recorder.send(answer, draws)?;
            let next = self.hear(reply);
            let is_unmoved = next.inked().next().is_none() && next.ending.is_none();
            if is_unmoved && !key.is_empty() {
                break;
            }
            // `cin >> key` takes no notice of Enter alone.
            key = if is_unmoved { "1" } else { "" };
            said.append(next);
        }
        Ok(said)
    }

    fn hear(&mut self, mut reply: Reply) -> Said {
        if let Some(breakdown) = crate::run::breakdown(reply.ending, &reply.output) {
            reply.ending = Some(breakdown.kind());
            self.recorder.transcript.ending = reply.ending;
            // The runtime's report quotes the source, which may speak of a win.
            let report = breakdown.exception.map_or(0, |it| it.length);
            reply
                .output
                .truncate(reply.output.len().saturating_sub(report));
        }
        self.pace.note(&reply);
        if let Some(calls) = reply.rand_calls {
            self.rand_calls = Some(self.rand_calls.unwrap_or(0).saturating_add(calls));
        }
        Said {
            screen: Screen::render(&reply.output[..reply.output.len().min(MAX_READ)]),
            ending: reply.ending,
        }
    }
}
