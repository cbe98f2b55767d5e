//! Builds the woven program, and makes the runs of a grade again on it.

use super::code::{Code, Site};
use super::switch::{self, Setting, Switched, Trace};
use super::{Context, suspicion, weave};
use crate::error::Result;
use crate::grade::{Location, Problem};
use crate::process::{Ending, Launcher};
use crate::referee::judge::{Departure, Passage};
use crate::run::{Exchange, Recorder, Transcript};
use crate::submission::{Build, Submission};
use crate::suite::Case;
use crate::transcript::{Judge, Retrial};

/// Builds that may fail on an edit that does not compile, before all edits are given up.
const MOST_FAILED_BUILDS: usize = 2;
/// A move may be typed as two lines.
const LAST_EXCHANGES: usize = 2;
/// The most that it says for an edit that it brings a wrong board nearer to the expected one.
const NEARER: f64 = 0.7;
/// For an edit that changes a wrong reply, but not in the way that is likeliest to be right.
const DOUBTFUL: f64 = 0.4;

/// The woven program in each of its forms.
pub struct Woven<'a> {
    /// The program and its harness, for the referee's games.
    players: Vec<Box<dyn Launcher + 'a>>,
    pub retrials: Vec<Retrial<'a>>,
    submission: Submission,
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

/// What an edit did to a run.
pub struct Attempt {
    /// From 0 to 1.
    pub rightness: f64,
    /// It changed what was wrong, if not for the better.
    pub is_moved: bool,
    /// It changed a good game just where that shares the fault, which says nothing of the edit.
    pub is_moot: bool,
    pub work: usize,
}

/// What a finding is about, and so what an edit must change.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Concern {
    /// Another board should have been drawn. A game's words then do not count until its end.
    Board,
    /// A place should have been asked for again, which only the move after it shows.
    Retry,
    /// Two checks both hold, and the wrong one is asked first.
    Order,
    /// The first board, with which every game starts.
    Opening,
    /// Who plays, in which colour. It shows from the first board on, and games that seem good may share it.
    Players,
    /// As `Players`, and the game should stop to ask where it ran on, or the other way round.
    Humans,
    /// The game should have stopped. Games that seem good may run on as wrongly.
    Overrun,
    /// No game has a result, or the pieces are miscounted, so the last words of any may change.
    Result,
    Leak,
    Output,
}

impl Concern {
    /// How many exchanges, at the end of a game, hold what went wrong.
    fn exchanges(self) -> usize {
        LAST_EXCHANGES * if self == Self::Retry { 3 } else { 1 }
    }
}

/// A game comes with its [`opening`].
enum Check<'a> {
    /// The case's own judge decides.
    Example(&'a Retrial<'a>, usize),
    /// A game that went well must stay as it was, or as good.
    Same(Replay, &'a Passage, Option<usize>),
    /// One that went wrong must stay so up to its last move, and then change.
    Changed(Replay, &'a Passage, Option<usize>),
}

#[derive(PartialEq)]
struct Replay {
    transcript: Transcript,
    leaks: bool,
}

impl<'a> Woven<'a> {
    /// `cases` are those that no referee plays. Sites that do not compile are taken out of `code`.
    pub fn build(
        context: &Context<'a>,
        submission: &Submission,
        code: &mut Code,
        cases: &[&'a Case],
    ) -> Result<Option<Self>> {
        for failed in 0..=MOST_FAILED_BUILDS {
            let place = match Self::attempt(context, submission, code, cases)? {
                Ok(woven) => return Ok(Some(woven)),
                Err(problem) => problem.location.filter(|_| failed + 1 < MOST_FAILED_BUILDS),
            };
            let Some(Location { file, line }) = place else {
                code.sites.iter_mut().for_each(|site| site.edits.clear());
                continue;
            };
            let is_there = |site: &Site| {
                let own = &code.files[site.file];
                let lines = own.text[site.range.clone()].lines().count() as u32;
                own.name == file && (site.line..site.line + lines.max(1)).contains(&line)
            };
            // A statement that does not fit one gap has been put in others too.
            let is_gap = |site: &Site| site.range.is_empty();
            let blames_gaps = code.sites.iter().any(|it| is_gap(it) && is_there(it));
            code.sites
                .retain(|it| !(is_there(it) || blames_gaps && is_gap(it)));
        }
        Ok(None)
    }

    fn attempt(
        context: &Context<'a>,
        submission: &Submission,
        code: &Code,
        cases: &[&'a Case],
    ) -> Result<Result<Self, Box<Problem>>> {
        let Judge { host, suite, .. } = context.judge;
        let woven = submission.with_texts(&weave::woven(code), host, suite)?;
        let retrials = match context.judge.retrials(cases, &woven)? {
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
            submission: woven,
        }))
    }

    /// The program with one edit switched on, for the referee.
    pub fn switched(&self, code: &Code, setting: Setting) -> Submission {
        self.submission.with_file(switch::table(code, setting))
    }

    /// `None` unless the woven program plays the game as the student's own did.
    pub fn game<'w>(
        &'w self,
        code: &Code,
        passage: &'w Passage,
        is_sound: bool,
    ) -> Result<Option<Run<'w>>> {
        let played = &passage.run;
        for program in &self.players {
            let switched = Switched::new(&**program, code, unedited(code));
            let replay = Replay::of(played, &switched, |then, now| then == now)?;
            let (now, last) = (&replay.transcript, played.exchanges.len() - 1);
            let breakdown = breakdown(now);
            let is_alike = match self::breakdown(played) {
                Some(_) => breakdown.is_some() && now.exchanges.len() == last + 1,
                None => breakdown.is_none() && now.exchanges == played.exchanges,
            };
            if is_alike {
                let mut trace = switched.into_trace();
                // A move that is typed as two lines starts with the first.
                if last > 1 && is_game(passage) && !draws(passage, &played.exchanges[last - 1]) {
                    trace.earlier_steps = trace.steps_by_reply[last - 2];
                }
                return Ok(Some(Run {
                    program: &**program,
                    check: match is_sound {
                        true => Check::Same(replay, passage, opening(passage)),
                        false => Check::Changed(replay, passage, opening(passage)),
                    },
                    trace,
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
        from_step: 0,
        most_steps: switch::most_steps(code),
    }
}

fn breakdown(run: &Transcript) -> Option<Ending> {
    run.breakdown().map(|it| it.kind())
}

fn is_game(passage: &Passage) -> bool {
    !draws(passage, &Exchange::default())
}

/// True of any reply in a run that is no game.
fn draws(passage: &Passage, exchange: &Exchange) -> bool {
    passage.departure(&Exchange::default(), exchange) != Departure::OnlyInWords
}

/// The exchange in which a game's first board is drawn.
fn opening(passage: &Passage) -> Option<usize> {
    let mut exchanges = passage.run.exchanges.iter();
    exchanges
        .position(|it| draws(passage, it))
        .filter(|_| is_game(passage))
}

impl<'a> Run<'a> {
    pub fn example(code: &Code, retrial: &'a Retrial<'a>, at: usize) -> Result<Self> {
        let switched = Switched::new(retrial.program(), code, unedited(code));
        let run = retrial.attempt(at, &switched)?.run;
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

    /// The step, or 0.
    pub fn last_reached(&self, site: usize) -> u32 {
        let stamp = self.trace.stamps.get(site * switch::MARKS_OF_A_SITE);
        stamp.copied().unwrap_or(0)
    }

    /// The step at which a condition last held, or 0.
    pub fn last_held(&self, site: usize) -> u32 {
        let stamp = self.trace.stamps.get(site * switch::MARKS_OF_A_SITE + 1);
        stamp.copied().unwrap_or(0)
    }

    pub fn reaches(&self, site: usize) -> bool {
        self.last_reached(site) > 0
    }

    /// Whether the board or the counts that its wrong move should have shown are known.
    pub fn knows_its_answer(&self) -> bool {
        matches!(self.check, Check::Changed(_, it, _) if it.misses(&it.run).is_some())
    }

    /// Whether it is a game that went well to its end.
    pub fn has_ended(&self) -> bool {
        matches!(self.check, Check::Same(_, it, _) if it.is_rightly_over)
    }

    /// Whether it is a game that ends when it should, and says the wrong thing.
    pub fn is_rightly_over(&self) -> bool {
        matches!(self.check, Check::Changed(_, it, _) if it.is_rightly_over)
    }

    /// Whether it went wrong before any move was typed.
    pub fn is_opening(&self) -> bool {
        let is_last =
            |it: &Passage, at| at + 1 == it.run.exchanges.len() && it.run.ending.is_none();
        matches!(self.check, Check::Changed(_, it, Some(at)) if is_last(it, at))
    }

    /// Whether an edit bears on a game's last move, for better or worse. A move is judged against the
    /// board before it, so another board earlier on says nothing, unless it is the first.
    pub fn is_changed_by(&self, code: &Code, setting: Setting, concern: Concern) -> Result<bool> {
        let (Check::Changed(before, _, opening) | Check::Same(before, _, opening)) = &self.check
        else {
            return Ok(self.attempt(code, setting, Concern::Output)?.is_moved);
        };
        let replay = |from_step| {
            let switched = Switched::new(
                self.program,
                code,
                Setting {
                    from_step,
                    ..setting
                },
            );
            Replay::of(&before.transcript, &switched, |then, now| then == now)
        };
        let now = replay(0)?;
        let [parted, all] = [&now, before].map(|it| it.transcript.exchanges.len());
        let is_midway =
            opening.is_some_and(|at| parted > at + 1) && parted + concern.exchanges() <= all;
        Ok(now != *before && (!is_midway || replay(self.trace.earlier_steps)? != *before))
    }

    pub fn attempt(&self, code: &Code, mut setting: Setting, concern: Concern) -> Result<Attempt> {
        // Earlier moves may have met the fault unseen, and a known board is proof enough.
        if let (Check::Changed(_, passage, _), Some(choice)) = (&self.check, setting.choice)
            && (passage.is_loose && concern != Concern::Retry || concern == Concern::Board)
            && self.last_reached(choice.site) > self.trace.earlier_steps
        {
            setting.from_step = self.trace.earlier_steps;
        }
        let mut switched = Switched::new(self.program, code, setting);
        let broke_at = suspicion::breakdown_site(code, self).filter(|_| !self.is_judged());
        switched.is_traced |= broke_at.is_some();
        let is_alike = |passage: &Passage, then: &Exchange, now: &Exchange| {
            then == now
                || concern == Concern::Board
                    && passage.departure(then, now) == Departure::OnlyInWords
        };
        let (mut is_moved, mut is_moot) = (false, false);
        let mut rightness = match &self.check {
            Check::Example(retrial, at) => {
                let retried = retrial.attempt(*at, &switched)?;
                is_moved = retried.fails_otherwise;
                f64::from(retried.has_passed)
            }
            Check::Same(before, passage, opening) => {
                let then = &before.transcript;
                let replay = Replay::of(then, &switched, |then, now| is_alike(passage, then, now))?;
                let (now, last) = (&replay.transcript, replay.transcript.exchanges.len() - 1);
                let (old, new) = (&then.exchanges[last], &now.exchanges[last]);
                let is_same = last + 1 == then.exchanges.len()
                    && now.ending == then.ending
                    && (old == new || now.ending.is_none() && is_alike(passage, old, new));
                let is_whole = || breakdown(now).is_none();
                let has_chosen =
                    || is_whole() && passage.departure(old, new) == Departure::ByChoice;
                let is_shared = match concern {
                    Concern::Opening | Concern::Humans => Some(last) == *opening,
                    Concern::Players => true,
                    Concern::Overrun => now.ending.is_some(),
                    Concern::Result => last + 1 == then.exchanges.len() && then.ending.is_some(),
                    Concern::Board
                    | Concern::Retry
                    | Concern::Order
                    | Concern::Leak
                    | Concern::Output => false,
                };
                is_moot = is_shared && !is_same && is_whole();
                f64::from((is_same || has_chosen()) && (before.leaks || !replay.leaks))
            }
            Check::Changed(before, ..) if concern == Concern::Leak => {
                let now = Replay::of(&before.transcript, &switched, |then, now| then == now)?;
                f64::from(now.transcript == before.transcript && before.leaks && !now.leaks)
            }
            Check::Changed(before, passage, opening) => {
                let (then, mut seen) = (&before.transcript, 0);
                let last = then.exchanges.len() - 1;
                let kept = (last + 1).saturating_sub(concern.exchanges());
                let kept = match (concern, *opening) {
                    (Concern::Players | Concern::Humans, Some(at)) => at,
                    (_, None) => kept,
                    (_, Some(at)) => kept.max(last.min(at + 1)),
                };
                let now = Replay::of(then, &switched, |then, now| {
                    seen += 1;
                    seen > kept || is_alike(passage, then, now)
                })?;
                match now != *before && now.transcript.exchanges.len() > kept {
                    true => self.betterment(passage, then, &now.transcript, concern),
                    false => 0.0,
                }
            }
        };
        let trace = switched.into_trace();
        // To keep away from the line that broke down is seldom to mend it.
        if broke_at.is_some_and(|site| trace.stamps[site * switch::MARKS_OF_A_SITE] == 0) {
            rightness *= DOUBTFUL;
        }
        Ok(Attempt {
            rightness,
            is_moved: is_moved || rightness > 0.0,
            is_moot,
            work: trace.work,
        })
    }

    /// From 0 to 1, for a game whose wrong move has changed.
    fn betterment(
        &self,
        passage: &Passage,
        then: &Transcript,
        now: &Transcript,
        concern: Concern,
    ) -> f64 {
        let ends_alike = now.ending == then.ending;
        let must_end = passage.is_rightly_over && concern != Concern::Humans;
        if breakdown(now).is_some() || must_end && !ends_alike {
            return 0.0;
        }
        let is_cut_short = is_game(passage) && then.ending.is_some() && !passage.is_rightly_over;
        match passage.misses(then).zip(passage.misses(now)) {
            None if concern == Concern::Humans => {
                f64::from(passage.asks_elsewhere(now) && !(ends_alike && now.ending.is_some()))
            }
            None if concern == Concern::Opening && !ends_alike => DOUBTFUL,
            None if (is_cut_short || concern == Concern::Overrun) && ends_alike => DOUBTFUL,
            None | Some((_, 0)) => 1.0,
            Some((then, now)) if now < then => NEARER * (1.0 - now as f64 / then as f64).sqrt(),
            Some(_) => 0.0,
        }
    }
}

impl Replay {
    /// Types what was typed in `run`, for as long as each reply `is_alike` the one in its place.
    fn of(
        run: &Transcript,
        program: &dyn Launcher,
        mut is_alike: impl FnMut(&Exchange, &Exchange) -> bool,
    ) -> Result<Self> {
        let mut launch = run.launch.clone();
        // The count of steps ends a loop, and does so alike on every machine.
        launch.cpu_seconds = None;
        let (mut recorder, _) = Recorder::start(program, launch)?;
        for (at, next) in run.exchanges.iter().skip(1).enumerate() {
            let now = &recorder.transcript;
            if now.ending.is_some() || !is_alike(&run.exchanges[at], &now.exchanges[at]) {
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
