//! Runs an `input` or a `steps` case just as it is written.

use super::rig::{ERRORS, Setup};
use crate::error::Result;
use crate::process::{Ending, Launch, Launcher, Reply};
use crate::run::{Recorder, Transcript};
use crate::suite::{Case, CaseKind, InputCase, Inputs};

/// What a program did in one case.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Conduct {
    pub transcript: Transcript,
    /// Those of the case's `expect_files` that it left behind.
    pub files: Vec<(String, Vec<u8>)>,
    /// The lines of a generated input that it did not read. Only a recording keeps them.
    pub unread: Vec<String>,
}

impl From<Transcript> for Conduct {
    fn from(transcript: Transcript) -> Self {
        Self {
            transcript,
            ..Self::default()
        }
    }
}

impl Conduct {
    /// Stands for the reference's run, in a case that needs none.
    pub fn unrun(case: &Case, lines: Vec<String>) -> Self {
        Self::default().keeping(case, &lines)
    }

    /// A generated input is known only from its run, so that keeps all of its `lines`.
    pub fn keeping(mut self, case: &Case, lines: &[String]) -> Self {
        if case.input().is_some_and(|input| {
            matches!(input.inputs, Inputs::Drawn { .. } | Inputs::Printed { .. })
        }) {
            self.unread = lines[self.transcript.inputs().len()..].to_vec();
        }
        self
    }

    pub fn lines(&self) -> Vec<String> {
        [self.transcript.inputs(), self.unread.clone()].concat()
    }

    /// A sanitizer's report holds addresses, which differ from run to run.
    pub fn without_sanitizer_reports(mut self) -> Self {
        for output in self
            .transcript
            .exchanges
            .iter_mut()
            .map(|exchange| &mut exchange.output)
        {
            let marks: [&[u8]; 4] = [
                b"AddressSanitizer",
                b"=========================================",
                b": runtime error: ",
                b"UndefinedBehaviorSanitizer",
            ];
            let found = marks
                .iter()
                .filter_map(|mark| output.windows(mark.len()).position(|part| part == *mark))
                .min();
            if let Some(at) = found {
                output.truncate(
                    output[..at]
                        .iter()
                        .rposition(|&byte| byte == b'\n')
                        .map_or(0, |end| end + 1),
                );
            }
        }
        self
    }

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
    /// Standard error goes to a file.
    pub hides_errors: bool,
}

impl Script {
    pub fn new(case: &Case, seed: u64) -> Self {
        let input = match &case.kind {
            CaseKind::Input(input) => InputCase {
                lines: input.lines.clone(),
                args: input.args.clone(),
                files: input.files.clone(),
                eof: input.eof,
                expect_files: input.expect_files.clone(),
                ..InputCase::default()
            },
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
            hides_errors: Setup::of(case).hides_errors,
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
                performance.send(line)?;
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
            transcript: self
                .with_last_words()
                .unwrap_or_else(|| self.recorder.transcript.clone()),
            files: self.script.expect_files.iter().filter_map(read).collect(),
            unread: Vec::new(),
        }
    }

    /// Standard error that is ignored still shows an uncaught exception.
    fn with_last_words(&self) -> Option<Transcript> {
        let errors = (self.script.hides_errors && !self.is_waiting())
            .then(|| self.recorder.session.read_file(ERRORS))??;
        let mut transcript = self.recorder.transcript.clone();
        let breakdown = crate::run::breakdown(transcript.ending, &errors)?;
        let words = breakdown
            .exception
            .map(|exception| exception.trace + "\n")
            .unwrap_or_default();
        transcript
            .exchanges
            .last_mut()?
            .output
            .extend(words.bytes());
        transcript.ending = Some(breakdown.ending);
        Some(transcript)
    }

    pub fn send(&mut self, line: &str) -> Result<()> {
        self.pace.note(&self.recorder.send(line, &[])?);
        Ok(())
    }

    pub fn last_reply(&self) -> Vec<u8> {
        let last = self.recorder.transcript.exchanges.last();
        last.map(|exchange| exchange.output.clone())
            .unwrap_or_default()
    }

    /// Whether it printed nothing after the last input.
    pub fn is_silent(&self) -> bool {
        self.last_reply().trim_ascii().is_empty()
    }

    pub fn has_broken_down(&self) -> bool {
        !self.is_waiting() && self.run().transcript.breakdown().is_some()
    }

    /// Ends the input of a program that seems to read all of it before it answers.
    pub fn finish(&mut self) -> Result<()> {
        match self.is_waiting() && self.is_silent() {
            true => self.close_input(),
            false => Ok(()),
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
