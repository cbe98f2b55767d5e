//! Counts a submission's runs and exchanges, for a report's `stats`.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::Result;
use crate::process::{Heap, Launch, Launcher, Reply, Session};

#[derive(Default)]
pub struct Meter {
    runs: AtomicU64,
    exchanges: AtomicU64,
}

impl Meter {
    pub fn wrap<'a>(&'a self, launcher: Box<dyn Launcher + 'a>) -> Metered<'a> {
        Metered {
            meter: self,
            launcher,
        }
    }

    pub fn runs(&self) -> u64 {
        self.runs.load(Relaxed)
    }

    pub fn exchanges(&self) -> u64 {
        self.exchanges.load(Relaxed)
    }
}

pub struct Metered<'a> {
    meter: &'a Meter,
    launcher: Box<dyn Launcher + 'a>,
}

impl Launcher for Metered<'_> {
    fn start(&self, launch: &Launch) -> Result<(Box<dyn Session + '_>, Reply)> {
        let meter = self.meter;
        meter.runs.fetch_add(1, Relaxed);
        let (session, reply) = self.launcher.start(launch)?;
        Ok((Box::new(MeteredSession { meter, session }), reply))
    }
}

struct MeteredSession<'a> {
    meter: &'a Meter,
    session: Box<dyn Session + 'a>,
}

impl Session for MeteredSession<'_> {
    fn send(&mut self, line: &str, draws: &[u32]) -> Result<Reply> {
        self.meter.exchanges.fetch_add(1, Relaxed);
        self.session.send(line, draws)
    }

    fn close_input(&mut self) -> Result<Reply> {
        self.session.close_input()
    }

    fn heap(&self) -> Option<Heap> {
        self.session.heap()
    }

    fn read_file(&self, name: &str) -> Option<Vec<u8>> {
        self.session.read_file(name)
    }
}
