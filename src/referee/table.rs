//! A conversation with one run of a program. Pauses and confirmations are got past on the way.

use super::arena::Pace;
use super::text;
use crate::error::Result;
use crate::process::{Ending, Heap, Launch, Launcher, Reply};
use crate::run::{Recorder, Transcript};
use crate::screen::Screen;

/// A game between two computers may pause after every turn.
const MAX_PAUSES: usize = 300;
/// What is read of a flood. A whole game between two computers fits.
const MAX_READ: usize = 128 * 1024;

/// All that a program did in answer to one line.
#[derive(Debug, Clone, Default)]
pub struct Said {
    pub screen: Screen,
    /// `None` while it waits for input.
    pub ending: Option<Ending>,
}

impl Said {
    pub fn is_silent(&self) -> bool {
        self.screen
            .lines
            .iter()
            .flatten()
            .all(|glyph| glyph.is_blank())
    }

    /// The ending, if it is a crash, a hang or the like.
    pub fn breakdown(&self) -> Option<Ending> {
        self.ending.filter(|ending| ending.is_breakdown())
    }
}

pub struct Table<'a> {
    recorder: Recorder<'a>,
    pace: &'a Pace,
    /// Calls to `rand()` so far. `None` if they cannot be seen.
    pub rand_calls: Option<u32>,
}

impl<'a> Table<'a> {
    pub fn open(program: &'a dyn Launcher, pace: &'a Pace, launch: Launch) -> Result<(Self, Said)> {
        let draws = launch.draws.clone();
        let cpu_seconds = pace.cpu_seconds;
        let (mut recorder, reply) = Recorder::start(
            program,
            Launch {
                cpu_seconds,
                ..launch
            },
        )?;
        // The limit is the referee's business, and must not follow the transcript around.
        recorder.transcript.launch.cpu_seconds = None;
        let mut table = Self {
            recorder,
            pace,
            rand_calls: None,
        };
        let said = table.hear_out(reply, &draws)?;
        Ok((table, said))
    }

    /// Types a line. `rand()` returns `draws` first.
    pub fn say(&mut self, line: &str, draws: &[u32]) -> Result<Said> {
        let reply = self.recorder.send(line, draws)?;
        self.hear_out(reply, draws)
    }

    /// Types several lines, and returns all that was printed in answer.
    pub fn say_all(&mut self, lines: &[String], draws: &[u32]) -> Result<Said> {
        let mut all = Said::default();
        for line in lines {
            if all.ending.is_none() {
                let said = self.say(line, draws)?;
                all.screen.lines.extend(said.screen.lines);
                all.ending = said.ending;
            }
        }
        Ok(all)
    }

    pub fn close_input(&mut self) -> Result<Said> {
        let reply = self.recorder.close_input()?;
        Ok(self.hear(reply))
    }

    pub fn heap(&self) -> Option<Heap> {
        self.recorder.session.heap()
    }

    pub fn transcript(&self) -> &Transcript {
        &self.recorder.transcript
    }

    pub fn into_transcript(self) -> Transcript {
        self.recorder.transcript
    }

    /// Answers "play again?" and the like until the program ends. Each `attempt` tries another way.
    pub fn take_leave(&mut self, last: &Said, attempt: usize) -> Result<Option<Ending>> {
        let mut said = last.clone();
        for _ in 0..3 {
            if said.ending.is_some() {
                break;
            }
            let answers = ways_out(&said.screen);
            said = self.say(&answers[attempt % answers.len()], &[])?;
        }
        Ok(said.ending)
    }

    fn hear_out(&mut self, reply: Reply, draws: &[u32]) -> Result<Said> {
        let mut said = self.hear(reply);
        let mut key = "";
        for _ in 0..MAX_PAUSES {
            let prompt = text::prompt(&said.screen);
            let answer = match () {
                _ if said.ending.is_some() => break,
                _ if text::is_pause(&prompt) => key,
                _ if text::is_confirmation(&prompt) => "y",
                _ => break,
            };
            let reply = self.recorder.send(answer, draws)?;
            let next = self.hear(reply);
            let is_unmoved = next.is_silent() && next.ending.is_none();
            if is_unmoved && !key.is_empty() {
                break;
            }
            // `cin >> key` takes no notice of Enter alone.
            key = if is_unmoved { "1" } else { "" };
            said.screen.lines.extend(next.screen.lines);
            said.ending = next.ending;
        }
        Ok(said)
    }

    fn hear(&mut self, reply: Reply) -> Said {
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

/// How many ways [`Table::take_leave`] knows.
pub const WAYS_OUT: usize = 8;

/// Answers that may end a program, the likeliest first.
fn ways_out(screen: &Screen) -> Vec<String> {
    let mut answers: Vec<String> = Vec::new();
    let sentences = text::sentences(screen);
    let choices = sentences
        .iter()
        .rev()
        .take(6)
        .flat_map(|line| line.split([',', ';']));
    for choice in choices.filter(|choice| {
        text::has_any(
            &text::words(choice),
            &["quit", "exit", "no", "stop", "leave"],
        )
    }) {
        let offered = [text::numbers_offered(choice), text::letters_offered(choice)].concat();
        let is_refusal = |answer: &&String| answer.starts_with(['n', 'N', 'q', 'Q']);
        answers.extend(offered.iter().find(is_refusal).or(offered.last()).cloned());
    }
    for usual in ["n", "N", "no", "0", "q", "2", "", "quit"] {
        if !answers.iter().any(|answer| answer == usual) {
            answers.push(usual.to_owned());
        }
    }
    answers
}
