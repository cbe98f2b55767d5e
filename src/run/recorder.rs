//! Keeps the transcript of a running program.

use super::{Exchange, Transcript};
use crate::error::Result;
use crate::process::{Ending, Launch, Launcher, Reply, Session};

/// A session that keeps its transcript.
pub struct Recorder<'a> {
    pub session: Box<dyn Session + 'a>,
    pub transcript: Transcript,
}

impl<'a> Recorder<'a> {
    pub fn start(program: &'a dyn Launcher, launch: Launch) -> Result<(Self, Reply)> {
        let (session, reply) = program.start(&launch)?;
        let transcript = Transcript {
            launch,
            ..Transcript::default()
        };
        let mut recorder = Self {
            session,
            transcript,
        };
        recorder.keep(None, &[], &reply);
        Ok((recorder, reply))
    }

    pub fn send(&mut self, line: &str, draws: &[u32]) -> Result<Reply> {
        let reply = self.session.send(line, draws)?;
        self.keep(Some(line), draws, &reply);
        Ok(reply)
    }

    pub fn close_input(&mut self) -> Result<Reply> {
        let reply = self.session.close_input()?;
        self.keep(None, &[], &reply);
        Ok(reply)
    }

    fn keep(&mut self, input: Option<&str>, draws: &[u32], reply: &Reply) {
        if self.transcript.ending.is_some() {
            return;
        }
        // A flood says all that it has to say at its start, and hundreds may be kept.
        const FLOOD_SAMPLE: usize = 4096;
        let kept = match reply.ending {
            Some(Ending::Flooded) => reply.output.len().min(FLOOD_SAMPLE),
            _ => reply.output.len(),
        };
        self.transcript.exchanges.push(Exchange {
            input: input.map(str::to_owned),
            draws: draws.to_vec(),
            output: reply.output[..kept].to_vec(),
        });
        self.transcript.ending = reply.ending;
    }
}
