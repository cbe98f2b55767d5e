//! Builds the woven program, and makes the runs of a grade again on it.

use super::code::Code;
use super::switch::{self, Setting, Switched, Trace};
use super::{Context, weave};
use crate::error::Result;
use crate::grade::{Location, Problem};
use crate::process::{Ending, Launcher};
use crate::referee::judge::Misstep;
use crate::run::{Recorder, Transcript};
use crate::submission::{Build, Submission};
use crate::suite::Case;
use crate::transcript::Retrial;

/// Builds that may fail on an edit that does not compile, before all edits are given up.
const MOST_FAILED_BUILDS: usize = 2;
/// A move may be typed as two lines.
const LAST_EXCHANGES: usize = 2;
/// How much it says for an edit that it changes a wrong board, but not into the expected one.
const ANOTHER_BOARD: f64 = 0.4;

/// The woven program in each of its forms.
pub struct Woven<'a> {
    /// The program and its harness, for the referee's games.
    players: Vec<Box<dyn Launcher + 'a>>,
    pub retrials: Vec<Retrial<'a>>,
    _submission: Submission,
}

/// A run that can be made again with an edit.
pub struct Run<'a> {
    program: &'a dyn Launcher,
    check: Check<'a>,
    /// Where it goes with no edit.
    pub trace: Trace,
    /// How it breaks down with no edit, if it does.
    pub breakdown: Option<Ending>,
}

enum Check<'a> {
    /// The case's own judge decides.
    Example(&'a Retrial<'a>, usize),
    /// A game that went well must stay as it was.
    Same(Replay),
    /// One that went wrong must stay so up to its last move, and then change.
    Changed(Replay, &'a Misstep),
}

#[derive(PartialEq)]
struct Replay {
    transcript: Transcript,
    leaks: bool,
}

impl<'a> Woven<'a> {
    /// `cases` are those that no referee plays. Sites that do not compile are taken out of `code`.
    pub fn build(context: &Context<'a>, submission: &Submission, code: &mut Code, cases: &[&'a Case]) -> Result<Option<Self>> {
        for failed in 0..=MOST_FAILED_BUILDS {
            let place = match Self::attempt(context, submission, code, cases)? {
                Ok(woven) => return Ok(Some(woven)),
                Err(problem) => {
 dbgh!("BUILDFAIL {} {:?}", problem.message, problem.actual); //DBG
 problem.location.filter(|_| failed + 1 < MOST_FAILED_BUILDS) }
            };
            let Some(Location { file, line }) = place else {
                code.sites.iter_mut().for_each(|site| site.edits.clear());
                continue;
            };
            code.sites.retain(|site| {
                let own = &code.files[site.file];
                let lines = own.text[site.range.clone()].lines().count() as u32;
                own.name != file || !(site.line..site.line + lines.max(1)).contains(&line)
            });
        }
        Ok(None)
    }

    fn attempt(context: &Context<'a>, submission: &Submission, code: &Code, cases: &[&'a Case]) -> Result<Result<Self, Box<Problem>>> {
        let Context { host, suite, .. } = *context;
        let woven = submission.with_texts(&weave::woven(code), host, suite)?;
        let retrials = match context.judge().retrials(cases, &woven)? {
            Ok(retrials) => retrials,
            Err(problem) => return Ok(Err(problem)),
        };
        let players = match (&woven.build, &suite.game) {
            (_, None) => Vec::new(),
            (Build::Ready { program, harness }, _) => (program.iter().chain(harness))
                .map(|program| host.launcher(program, &suite.limits))
                .collect::<Result<_>>()?,
            (Build::Failed(problem) | Build::Unsure(problem), _) => {
                return Ok(Err(problem.clone().into()));
            }
        };
        Ok(Ok(Self {
            players,
            retrials,
            _submission: woven,
        }))
    }

    /// `None` unless the woven program plays the game as the student's own did.
    pub fn game<'w>(&'w self, code: &Code, played: &Transcript, misstep: Option<&'w Misstep>) -> Result<Option<Run<'w>>> {
        for program in &self.players {
            let switched = Switched::new(&**program, code, unedited(code));
            let replay = Replay::of(played, &switched, played.exchanges.len() - 1)?;
            let (now, last) = (&replay.transcript, played.exchanges.len() - 1);
            let breakdown = breakdown(now);
            let is_alike = match self::breakdown(played) {
                Some(_) => breakdown.is_some() && now.exchanges.len() == last + 1,
                None => breakdown.is_none() && now.exchanges == played.exchanges,
            };
            if is_alike {
                return Ok(Some(Run {
                    program: &**program,
                    check: match misstep {
                        Some(misstep) => Check::Changed(replay, misstep),
                        None => Check::Same(replay),
                    },
                    trace: switched.into_trace(),
                    breakdown,
                }));
            }
        }
        Ok(None)
    }
}

fn unedited(code: &Code) -> Setting {
    Setting {
        choice: None,
        most_steps: switch::most_steps(code),
    }
}

pub fn breakdown(run: &Transcript) -> Option<Ending> {
    let ending = run.breakdown()?.ending;
    Some(if ending.is_breakdown() { ending } else { Ending::Raised })
}

impl<'a> Run<'a> {
    pub fn example(code: &Code, retrial: &'a Retrial<'a>, at: usize) -> Result<Self> {
        let switched = Switched::new(retrial.program(), code, unedited(code));
        let run = retrial.attempt(at, &switched)?.1;
        Ok(Self {
            program: retrial.program(),
            check: Check::Example(retrial, at),
            trace: switched.into_trace(),
            breakdown: breakdown(&run),
        })
    }

    /// Whether the case's own judge has the last word on it. Of a game, only a change is seen.
    pub fn is_judged(&self) -> bool {
        matches!(self.check, Check::Example(..))
    }

    pub fn reaches(&self, site: usize) -> bool {
        let stamp = self.trace.stamps.get(site * switch::MARKS_OF_A_SITE);
        stamp.is_some_and(|stamp| *stamp > 0)
    }

    /// How right the run is with an edit, from 0 to 1, and the work that it took to see.
    pub fn attempt(&self, code: &Code, setting: Setting) -> Result<(f64, usize)> {
        let switched = Switched::new(self.program, code, setting);
        let rightness = match &self.check {
            Check::Example(retrial, at) => f64::from(retrial.attempt(*at, &switched)?.0),
            Check::Same(before) => {
                let exchanges = before.transcript.exchanges.len();
                let now = Replay::of(&before.transcript, &switched, exchanges)?;
                f64::from(now.transcript == before.transcript && (before.leaks || !now.leaks))
            }
            Check::Changed(before, misstep) => {
                let kept = before.transcript.exchanges.len().saturating_sub(LAST_EXCHANGES);
                let now = Replay::of(&before.transcript, &switched, kept)?;
                let is_late = now.transcript.exchanges.len() > kept;
                if now == *before || !is_late || breakdown(&now.transcript).is_some() {
                    0.0
                } else if misstep.lacks_its_board(&now.transcript) {
                    ANOTHER_BOARD
                } else {
                    1.0
                }
            }
        };
        Ok((rightness, switched.into_trace().work))
    }
}

impl Replay {
    /// Types what was typed in `run`, but gives up if one of the first `kept` replies differs.
    fn of(run: &Transcript, program: &dyn Launcher, kept: usize) -> Result<Self> {
        let mut launch = run.launch.clone();
        // The count of steps ends a loop, and does so alike on every machine.
        launch.cpu_seconds = None;
        let (mut recorder, _) = Recorder::start(program, launch)?;
        for (at, next) in run.exchanges.iter().skip(1).enumerate() {
            let now = &recorder.transcript;
            if now.ending.is_some() || at < kept && now.exchanges[at] != run.exchanges[at] {
                break;
            }
            match &next.input {
                Some(line) => recorder.send(line, &next.draws)?,
                None => recorder.close_input()?,
            };
        }
        let heap = recorder.transcript.ending.and(recorder.session.heap());
        Ok(Self {
            leaks: heap.is_some_and(|heap| heap.arrays_left > 0),
            transcript: recorder.transcript,
        })
    }
}
