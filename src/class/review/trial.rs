//! Lets a marker type into a student's program, which is built and contained as it was for grading.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::Scope;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::page::terminal;
use crate::error::{Error, Result};
use crate::process::{Host, Launch};
use crate::submission::{self, Build};
use crate::suite::{CaseKind, InputCase, Suite};

const MOST_AT_ONCE: usize = 4;
const MOST_IDLE: Duration = Duration::from_secs(15 * 60);
/// Older output scrolls away.
const MOST_BYTES: usize = 128 << 10;

#[derive(Deserialize)]
pub struct Start {
    pub student: String,
    /// The case whose arguments and files the program gets, if any.
    pub case: String,
}

#[derive(Deserialize)]
pub struct Typed {
    trial: u64,
    /// `None` ends the input, as Ctrl-D does.
    line: Option<String>,
}

#[derive(Serialize)]
pub struct Shown {
    trial: u64,
    /// Markup, in which the program's text is escaped.
    screen: String,
    ending: Option<String>,
}

/// A line for the program, and where to send the screen that follows it.
type Turn = (Option<String>, Sender<Result<Shown>>);

/// Each program runs on a thread of its own, until it ends, idles, or newer ones crowd it out.
#[derive(Default)]
pub struct Trials(Mutex<VecDeque<(u64, Sender<Turn>)>>);

impl Trials {
    pub fn start<'a>(
        &self,
        scope: &'a Scope<'a, '_>,
        host: &'a Host,
        suite: Suite,
        source: PathBuf,
        case: String,
    ) -> Result<Shown> {
        let ((keyboard, turns), (first, shown)) = (mpsc::channel(), mpsc::channel());
        let mut running = self.running();
        let number = running.back().map_or(1, |(last, _)| last + 1);
        running.push_back((number, keyboard));
        if running.len() > MOST_AT_ONCE {
            running.pop_front();
        }
        drop(running);
        scope.spawn(move || {
            let mut asker = first;
            let trial = Trial {
                host,
                suite: &suite,
                number,
                turns,
            };
            if let Err(error) = trial.run(&source, &case, &mut asker) {
                // Whoever asked may have gone.
                let _ = asker.send(Err(error));
            }
        });
        shown.recv().map_err(|_| over())?
    }

    pub fn send(&self, typed: Typed) -> Result<Shown> {
        let (asker, shown) = mpsc::channel();
        let running = self.running();
        let (_, keyboard) = running
            .iter()
            .find(|(number, _)| *number == typed.trial)
            .ok_or_else(over)?;
        keyboard.send((typed.line, asker)).map_err(|_| over())?;
        drop(running);
        shown.recv().map_err(|_| over())?
    }

    fn running(&self) -> MutexGuard<'_, VecDeque<(u64, Sender<Turn>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn over() -> Error {
    Error::Usage("The program is no longer running. Start it again.".into())
}

/// The cases that give a program arguments or files.
pub fn settings(suite: &Suite) -> impl Iterator<Item = (&str, &InputCase)> {
    suite.cases.iter().filter_map(|case| match &case.kind {
        CaseKind::Input(input) if !input.args.is_empty() || !input.files.is_empty() => {
            Some((&*case.name, input))
        }
        _ => None,
    })
}

struct Trial<'a> {
    host: &'a Host,
    suite: &'a Suite,
    /// Also its seed, so that each start is another game.
    number: u64,
    turns: Receiver<Turn>,
}

impl Trial<'_> {
    fn run(&self, source: &Path, case: &str, asker: &mut Sender<Result<Shown>>) -> Result<()> {
        let submission = submission::prepare(self.host, self.suite, source)?;
        let program = match &submission.build {
            Build::Ready { program, .. } => program.as_ref(),
            Build::Failed(problem) | Build::Unsure(problem) => {
                return Err(Error::Usage(problem.message.clone()));
            }
        };
        let program =
            program.ok_or_else(|| Error::Usage("The code has no `main` to run.".into()))?;
        let mut launch = Launch {
            seed: self.number,
            ..Launch::default()
        };
        if let Some((_, input)) = settings(self.suite).find(|(name, _)| *name == case) {
            (launch.args, launch.files) = (input.args.clone(), input.files.clone());
        }
        let launcher = self.host.launcher(program, &self.suite.limits)?;
        let (mut session, mut reply) = launcher.start(&launch)?;
        let mut output = Vec::new();
        loop {
            output.extend(&reply.output);
            if output.len() > MOST_BYTES {
                let cut = output.len() - MOST_BYTES;
                let rest_of_line = output[cut..].iter().position(|&byte| byte == b'\n');
                output.drain(..cut + rest_of_line.unwrap_or(0));
            }
            let _ = asker.send(Ok(Shown {
                trial: self.number,
                screen: terminal(&output).into_string(),
                ending: reply
                    .ending
                    .map(|ending| format!("The program {}.", ending.describe())),
            }));
            let turn = reply
                .ending
                .is_none()
                .then(|| self.turns.recv_timeout(MOST_IDLE));
            let Some(Ok((line, next))) = turn else {
                return Ok(());
            };
            *asker = next;
            reply = match line {
                Some(line) => {
                    output.extend(format!("{line}\r\n").bytes());
                    session.send(&line, &[])?
                }
                None => session.close_input()?,
            };
        }
    }
}
