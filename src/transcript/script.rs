//! Runs an `input` or a `steps` case just as it is written.

use crate::error::Result;
use crate::process::{Ending, Launch, Launcher, Reply};
use crate::run::{Recorder, Transcript};
use crate::suite::{Case, CaseKind, InputCase};

/// What a program did in one case.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Conduct {
    pub transcript: Transcript,
    /// Those of the case's `expect_files` that it left behind.
    pub files: Vec<(String, Vec<u8>)>,
}

impl From<Transcript> for Conduct {
    fn from(transcript: Transcript) -> Self {
        let files = Vec::new();
        Self { transcript, files }
    }
}

impl Conduct {
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        let found = self.files.iter().find(|(known, _)| known == name);
        found.map(|(_, contents)| &contents[..])
    }
}

/// All that a case gives a program.
#[derive(Clone)]
pub struct Script {
    pub launch: Launch,
    pub lines: Vec<String>,
    pub eof: bool,
    pub expect_files: Vec<String>,
}

impl Script {
    pub fn new(case: &Case, seed: u64) -> Self {
        let input = match &case.kind {
            CaseKind::Input(input) => input.clone(),
            CaseKind::Steps(steps) => InputCase {
                lines: steps.iter().map(|step| step.send.clone()).collect(),
                ..InputCase::default()
            },
            CaseKind::Game(_) | CaseKind::Source(_) => InputCase::default(),
        };
        let launch = Launch {
            seed: case.seed.unwrap_or(seed),
            args: input.args,
            files: input.files,
            ..Launch::default()
        };
        Self {
            launch,
            lines: input.lines,
            eof: input.eof,
            expect_files: input.expect_files,
        }
    }

    /// Types the lines, for as long as the program reads them.
    pub fn perform<'a>(&'a self, program: &'a dyn Launcher) -> Result<Performance<'a>> {
        let (recorder, reply) = Recorder::start(program, self.launch.clone())?;
        let mut performance = Performance {
            script: self,
            recorder,
            pace: Pace::default(),
        };
        performance.pace.note(&reply);
        for line in &self.lines {
            if performance.is_waiting() {
                let reply = performance.recorder.send(line, &[])?;
                performance.pace.note(&reply);
            }
        }
        if self.eof && performance.is_waiting() {
            performance.close_input()?;
        }
        Ok(performance)
    }
}

/// How a run used its time.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pace {
    pub hung: bool,
    /// The most CPU time taken by a reply that did come.
    pub slowest: f64,
}

impl Pace {
    fn note(&mut self, reply: &Reply) {
        match reply.ending {
            Some(Ending::Spun | Ending::Stalled) => self.hung = true,
            _ => self.slowest = self.slowest.max(reply.cpu_seconds),
        }
    }
}

/// A program that has been given its script, and may still be waiting for more.
pub struct Performance<'a> {
    script: &'a Script,
    recorder: Recorder<'a>,
    pub pace: Pace,
}

impl Performance<'_> {
    pub fn is_waiting(&self) -> bool {
        self.recorder.transcript.ending.is_none()
    }

    pub fn run(&self) -> Conduct {
        let read = |name: &String| Some((name.clone(), self.recorder.session.read_file(name)?));
        Conduct {
            transcript: self.recorder.transcript.clone(),
            files: self.script.expect_files.iter().filter_map(read).collect(),
        }
    }

    pub fn close_input(&mut self) -> Result<()> {
        self.pace.note(&self.recorder.close_input()?);
        Ok(())
    }

    /// Presses Enter at a silent pause, with which beginners keep a console window open.
    /// The program counts as ended if that is all it was waiting for.
    pub fn pass_pause(&mut self) -> Result<()> {
        // `cin.ignore(); cin.get();` can take two.
        for _ in 0..2 {
            let reply = self.recorder.session.send("", &[])?;
            self.pace.note(&reply);
            match reply.ending {
                _ if !reply.output.trim_ascii().is_empty() => break,
                None => continue,
                Some(Ending::Exited(_)) => self.recorder.transcript.ending = reply.ending,
                Some(_) => {}
            }
            break;
        }
        Ok(())
    }
}
