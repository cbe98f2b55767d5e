//! `grader review`: marking in a browser, through a server on the loopback address.
//!
//! `desk` holds the class and saves marks, `queue` orders the questions, `page` draws them, and
//! `trial` runs a student's program. `gate` decides who gets in, and `files` what they may fetch.

mod desk;
mod files;
mod gate;
mod page;
mod queue;
mod trial;

use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::json;
use tiny_http::{Method, Request, Server};

use super::say;
use super::state::GradebookOptions;
use crate::error::{Context, Error, Exit, Result};
use crate::output;
use crate::process::{Host, SandboxPolicy};
use desk::Desk;
use files::Reply;
use gate::Gate;
use trial::Trials;

/// How soon an edit in a spreadsheet reaches the grades, while nobody uses the page.
const PATROL: Duration = Duration::from_millis(500);
const MOST_BODY_BYTES: u64 = 1 << 20;

pub struct Review {
    pub results: PathBuf,
    /// 0 for any that is free.
    pub port: u16,
    pub opens_browser: bool,
    pub marker: String,
    /// Without one, the sheet that the last run was given.
    pub gradebook: Option<GradebookOptions>,
}

/// Serves until the process is ended. Every mark is on disk before its reply, so any end will do.
pub fn review(review: Review) -> Result<Exit> {
    let listening = format!("listen on port {}", review.port);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, review.port)).or_usage(&listening)?;
    let gate = Gate::new(listener.local_addr().or_machine(&listening)?)?;
    let desk = Desk::open(&review)?;
    output::print(format!("{}\n", gate.address()))?;
    say("Each mark is saved at once. Ctrl-C stops the server.");
    desk.warnings
        .iter()
        .for_each(|warning| super::warn(warning));
    // First, or the host would adopt the browser as it does a student's stray processes.
    if review.opens_browser {
        open_browser(&gate.address());
    }
    let site = Site {
        root: review.results,
        gate,
        desk: Mutex::new(desk),
        host: Host::new(SandboxPolicy::Auto),
        trials: Trials::default(),
    };
    let server = Server::from_listener(listener, None).or_machine(&listening)?;
    thread::scope(|scope| {
        scope.spawn(|| {
            loop {
                thread::sleep(PATROL);
                drop(site.desk());
            }
        });
        loop {
            let site = &site;
            match server.recv() {
                Ok(request) => drop(scope.spawn(move || site.serve(request, scope))),
                Err(error) => say(&format!("error: a connection failed: {error}")),
            }
        }
    })
}

fn open_browser(address: &str) {
    let script = r#"command -v xdg-open && { xdg-open "$0" & }"#;
    let mut opener = Command::new("sh");
    opener.args(["-c", script, address]).process_group(0);
    opener
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    if !opener.status().is_ok_and(|status| status.success()) {
        say("There is no xdg-open here, so open the address yourself.");
    }
}

struct Site {
    root: PathBuf,
    gate: Gate,
    desk: Mutex<Desk>,
    /// Marking goes on where programs cannot run.
    host: Result<Host>,
    trials: Trials,
}

impl Site {
    /// Up to date with the files.
    fn desk(&self) -> MutexGuard<'_, Desk> {
        let mut desk = self.desk.lock().unwrap_or_else(PoisonError::into_inner);
        desk.catch_up();
        desk
    }

    fn serve<'a>(&'a self, mut request: Request, scope: &'a Scope<'a, '_>) {
        let reply = match self.gate.admit(&request) {
            None => Reply::refusal(403, "Open the address that `grader review` printed."),
            Some((path, query)) => self
                .route(&mut request, &path, &query, scope)
                .unwrap_or_else(|error| {
                    let status = if error.exit() == Exit::Fault {
                        500
                    } else {
                        409
                    };
                    Reply::refusal(status, &error.to_string())
                }),
        };
        // The browser may have gone on to another page.
        let _ = request.respond(reply.into_response());
    }

    fn route<'a>(
        &'a self,
        request: &mut Request,
        path: &str,
        query: &str,
        scope: &'a Scope<'a, '_>,
    ) -> Result<Reply> {
        Ok(match (request.method(), path) {
            (Method::Get, "") => Reply::page(page::marking(&self.desk(), query)?),
            (Method::Get, "marking.js") => Reply::script(page::SCRIPT),
            (Method::Get, _) => {
                drop(self.desk());
                files::fetch(&self.root, path)
            }
            (Method::Post, "mark") => Reply::json(&self.desk_for(request, Desk::mark)?),
            (Method::Post, "undo") => Reply::json(&self.desk_for(request, Desk::undo)?),
            (Method::Post, "start") => {
                let start: trial::Start = body(request)?;
                let (suite, source) = self.desk().program_of(&start.student)?;
                let host = self.host.as_ref().map_err(Error::clone)?;
                Reply::json(&json!(
                    self.trials.start(scope, host, suite, source, start.case)?
                ))
            }
            (Method::Post, "type") => Reply::json(&json!(self.trials.send(body(request)?)?)),
            _ => Reply::refusal(404, "There is no such page."),
        })
    }

    /// The body is read first, so that a slow sender holds nobody up.
    fn desk_for<T: DeserializeOwned, R>(
        &self,
        request: &mut Request,
        act: fn(&mut Desk, T) -> Result<R>,
    ) -> Result<R> {
        let asked = body(request)?;
        act(&mut self.desk(), asked)
    }
}

fn body<T: DeserializeOwned>(request: &mut Request) -> Result<T> {
    serde_json::from_reader(request.as_reader().take(MOST_BODY_BYTES)).or_usage("read the request")
}
