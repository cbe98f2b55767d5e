//! Runs a woven program with one edit switched on, and reads where it went.
//!
//! The program maps a file in its folder, which outlasts a crash. That holds 32-bit words: the mark
//! of the chosen site, the chosen edit, the most steps, the steps so far, the step after which the edit
//! applies, and then for each mark the step at which it was last reached. Past the most steps the program quits, so an endless loop
//! costs little, and the same on every machine.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::code::{Choice, Code};
use crate::error::Result;
use crate::process::{Ending, Heap, Launch, Launcher, Reply, Session};

const FILE: &str = ".grader-probes";
const HEADER: usize = 5;
/// It was reached; as a condition, it held; it did not hold.
pub const MARKS_OF_A_SITE: usize = 3;

pub fn words(code: &Code) -> usize {
    HEADER + MARKS_OF_A_SITE * code.sites.len()
}

pub fn most_steps(code: &Code) -> u32 {
    if is_python(code) {
        1_000_000
    } else {
        20_000_000
    }
}

fn is_python(code: &Code) -> bool {
    code.sites
        .iter()
        .any(|site| code.files[site.file].is_python)
}

#[derive(Clone, Copy)]
pub struct Setting {
    pub choice: Option<Choice>,
    /// Until then the program runs as it was written.
    pub from_step: u32,
    pub most_steps: u32,
}

impl Setting {
    /// With room for a longer game than any that was measured.
    pub fn for_any_game(self, code: &Code) -> Self {
        Self {
            most_steps: self.most_steps.saturating_mul(2).max(most_steps(code) / 10),
            ..self
        }
    }
}

#[derive(Default)]
pub struct Trace {
    pub steps: u32,
    /// How many of them came before the last input. Known only with no edit.
    pub earlier_steps: u32,
    /// How many had been taken at each reply. Known only with no edit.
    pub steps_by_reply: Vec<u32>,
    /// For each mark, the step at which it was last reached, or 0.
    pub stamps: Vec<u32>,
    /// How many replies took a step, and for each mark how many of them reached it. Known only with no edit.
    pub replies: u32,
    pub replies_with: Vec<u32>,
    /// It was stopped for taking too many steps.
    pub is_endless: bool,
    /// What it cost, in exchanges or their like. Unlike time, this is the same on every run.
    pub work: usize,
}

/// The file that sets the switch: its name, and its contents.
pub fn table(code: &Code, setting: Setting) -> (String, Vec<u8>) {
    let chosen = setting
        .choice
        .map(|it| [(it.site * MARKS_OF_A_SITE) as u32, it.edit as u32]);
    let [mark, edit] = chosen.unwrap_or([u32::MAX, 0]);
    let header: [u32; HEADER] = [mark, edit, setting.most_steps, 0, setting.from_step];
    let mut table = header.map(u32::to_ne_bytes).concat();
    table.resize(4 * words(code), 0);
    (FILE.to_owned(), table)
}

/// A launcher for one attempt.
pub struct Switched<'a> {
    program: &'a dyn Launcher,
    code: &'a Code,
    setting: Setting,
    /// Whether its table is read at each reply, and not only when it ends.
    pub is_traced: bool,
    trace: Mutex<Trace>,
}

impl<'a> Switched<'a> {
    pub fn new(program: &'a dyn Launcher, code: &'a Code, setting: Setting) -> Self {
        Self {
            program,
            code,
            setting,
            is_traced: setting.choice.is_none(),
            trace: Mutex::default(),
        }
    }

    fn trace(&self) -> MutexGuard<'_, Trace> {
        self.trace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn into_trace(self) -> Trace {
        let mut trace = std::mem::take(&mut *self.trace());
        let (start, steps_a_unit) = if is_python(self.code) {
            (32, 500)
        } else {
            (8, 20_000)
        };
        trace.work += start + trace.steps as usize / steps_a_unit;
        trace
    }
}

impl Launcher for Switched<'_> {
    fn start(&self, launch: &Launch) -> Result<(Box<dyn Session + '_>, Reply)> {
        let mut launch = launch.clone();
        launch.files.push(table(self.code, self.setting));
        let (session, reply) = self.program.start(&launch)?;
        let watched = Watched { session, of: self };
        let reply = watched.note(reply);
        Ok((Box::new(watched), reply))
    }
}

struct Watched<'a> {
    session: Box<dyn Session + 'a>,
    of: &'a Switched<'a>,
}

impl Watched<'_> {
    fn note(&self, mut reply: Reply) -> Reply {
        let mut trace = self.of.trace();
        trace.work += 1 + reply.output.len() / 2000;
        if self.of.is_traced || reply.ending.is_some() {
            let table = self.session.read_file(FILE).unwrap_or_default();
            let mut words: Vec<u32> = table
                .as_chunks()
                .0
                .iter()
                .map(|it| u32::from_ne_bytes(*it))
                .collect();
            // The program can write anything there.
            words.resize(self::words(self.of.code), 0);
            let stamps = words.split_off(HEADER);
            if words[3] != trace.steps {
                let earlier = std::mem::replace(&mut trace.steps, words[3]);
                (trace.earlier_steps, trace.replies) = (earlier, trace.replies + 1);
                trace.replies_with.resize(stamps.len(), 0);
                for (count, stamp) in trace.replies_with.iter_mut().zip(&stamps) {
                    *count += u32::from(*stamp > earlier);
                }
            }
            trace.steps_by_reply.push(words[3]);
            trace.stamps = stamps;
            trace.is_endless = trace.steps > self.of.setting.most_steps;
        }
        if trace.is_endless {
            reply.ending = Some(Ending::Spun);
        }
        reply
    }
}

impl Session for Watched<'_> {
    fn send(&mut self, line: &str, draws: &[u32]) -> Result<Reply> {
        let reply = self.session.send(line, draws)?;
        Ok(self.note(reply))
    }

    fn close_input(&mut self) -> Result<Reply> {
        let reply = self.session.close_input()?;
        Ok(self.note(reply))
    }

    fn heap(&self) -> Option<Heap> {
        self.session.heap()
    }

    fn read_file(&self, name: &str) -> Option<Vec<u8>> {
        self.session.read_file(name)
    }
}
