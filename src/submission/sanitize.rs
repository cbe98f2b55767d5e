//! Plays games again under the sanitizers, and puts what they find in a beginner's words.

use std::collections::BTreeMap;

use super::build::{Built, Target};
use crate::error::Result;
use crate::grade::{Evidence, Location, Note, Problem};
use crate::process::{Host, Launcher, Limits};
use crate::run::Transcript;
use crate::suite::Suite;
use crate::workers::Workers;

const MAX_NOTES: usize = 8;
/// Instrumented code is a few times slower.
const SLOWDOWN: f64 = 3.0;
pub const NO_SANITIZERS: &str =
    "Memory errors were not looked for, as AddressSanitizer does not work on this machine.";

const OUTSIDE_ARRAY: &str = "This line reads or writes outside an array or a variable. Check each index against both ends before using it, and that whatever is written fits its variable.";
const TOO_LARGE: &str = "A calculation on this line gives a number too large for its type.";
/// A sanitizer's words, and ours. The first that matches counts.
const EXPLANATIONS: [(&str, &str); 20] = [
    (
        "memory-leak",
        "The memory that this line asks for is never given back. Every `new` needs a `delete`, and every `malloc` a `free`.",
    ),
    ("heap-buffer-overflow", OUTSIDE_ARRAY),
    ("buffer-overflow", OUTSIDE_ARRAY),
    ("buffer-underflow", OUTSIDE_ARRAY),
    ("out of bounds", OUTSIDE_ARRAY),
    ("insufficient space", OUTSIDE_ARRAY),
    (
        "use-after-free",
        "This line uses memory that was already deleted.",
    ),
    (
        "stack-use-after",
        "This line uses a local variable that no longer exists.",
    ),
    (
        "double-free",
        "This line deletes memory that was already deleted.",
    ),
    (
        "alloc-dealloc-mismatch",
        "This line frees memory in the wrong way: what `new[]` made needs `delete[]`, and what `new` made needs `delete`.",
    ),
    (
        "not malloc()-ed",
        "This line deletes something that `new` did not make.",
    ),
    ("stack-overflow", "A function calls itself without end."),
    ("null pointer", "This line uses a null pointer."),
    (
        "SEGV",
        "This line uses a bad pointer, or an index far outside its array.",
    ),
    (
        "division by zero",
        "This line divides by zero, with `/` or `%`.",
    ),
    ("signed integer overflow", TOO_LARGE),
    ("outside the range of representable", TOO_LARGE),
    (
        "not a valid value for type",
        "This line reads a variable that was never given a value.",
    ),
    (
        "variable length array bound",
        "This line makes an array whose size is zero or less.",
    ),
    (
        "shift",
        "This line shifts a number by too many bits, or shifts a negative one.",
    ),
];

/// Does `work`, and meanwhile makes the build that [`replay`] will want, if cores may be idle.
pub fn build_during<T>(host: &Host, built: &Built, work: impl FnOnce() -> T) -> T {
    // On a worker thread, other submissions keep the cores busy.
    if rayon::current_thread_index().is_some() || !built.has(Target::Program) {
        return work();
    }
    std::thread::scope(|scope| {
        // Its result is kept, and without the thread it is made when it is wanted.
        let build = || drop(built.instrumented(host, Target::Program));
        let _ = std::thread::Builder::new().spawn_scoped(scope, build);
        work()
    })
}

/// Plays the sample of games again, and the runs that show the referee's findings. Each line at fault gets
/// a note, and a finding says so if its last input reaches one.
pub fn replay(
    host: &Host,
    built: &Built,
    suite: &Suite,
    evidence: &mut Evidence,
    workers: &Workers,
) -> Result<()> {
    let is_quick = |it: &Transcript| it.breakdown().is_none_or(|it| it.ending.is_crash());
    // A note could give a hidden case's inputs away.
    let is_hidden = |name: &str| suite.cases.iter().any(|it| it.hidden && it.name == name);
    let results = (evidence.results.iter_mut()).filter(|it| !is_hidden(&it.case));
    let problems = results.flat_map(|it| &mut it.problems);
    // A slow program has no sample.
    let problems = problems.filter(|it| it.fault.is_some() && !evidence.samples.is_empty());
    let problems = Vec::from_iter(problems);
    let mut games = Vec::from_iter(evidence.samples.iter().cloned());
    let most = games.len() + MAX_NOTES;
    for run in problems.iter().filter_map(|it| it.transcript.as_ref()) {
        if games.len() < most && is_quick(run) && !games.contains(run) {
            games.push(run.clone());
        }
    }
    let Some(faults) = faults_in(host, built, suite, &games, workers)? else {
        evidence.notes.push(Note::new(NO_SANITIZERS));
        return Ok(());
    };
    let mut found: BTreeMap<&Location, &str> = BTreeMap::new();
    for problem in problems {
        let own = (games.iter()).position(|it| problem.transcript.as_ref() == Some(it));
        if let Some((place, explanation)) = own.and_then(|at| faults[at].suspect())
            && (found.len() < MAX_NOTES || found.contains_key(place))
        {
            found.insert(place, explanation);
            let caveat = match problem.transcript.as_ref().and_then(Transcript::breakdown) {
                Some(_) => "",
                None => {
                    " That may not be this fault's cause, but it can make the game go differently on your machine."
                }
            };
            let advice = format!(
                "On the last input, {}:{} goes wrong as its note says.{caveat}",
                place.file, place.line
            );
            let hint = problem.hint.take().into_iter().chain([advice]);
            problem.hint = Some(Vec::from_iter(hint).join(" "));
        }
    }
    for (location, explanation) in faults
        .iter()
        .flat_map(|it| it.before.iter().chain(&it.at_the_end))
    {
        if found.len() < MAX_NOTES {
            found.entry(location).or_insert(explanation);
        }
    }
    let note = |(location, message): (&Location, &str)| Note {
        message: message.to_owned(),
        location: Some(location.clone()),
    };
    evidence.notes.extend(found.into_iter().map(note));
    Ok(())
}

/// A line at fault, and what it does wrong.
type Fault = (Location, &'static str);

#[derive(Clone, Default)]
struct Faults {
    before: Vec<Fault>,
    /// Those that the last input brings out. Only these are likely to bear on a finding.
    at_the_end: Vec<Fault>,
}

impl Faults {
    /// A number that overflows is mostly a score or a hash, and changes no other variable.
    fn suspect(&self) -> Option<&Fault> {
        self.at_the_end.iter().rfind(|(_, it)| *it != TOO_LARGE)
    }
}

/// The faults of each game. `None` if the sanitizers do not work.
fn faults_in(
    host: &Host,
    built: &Built,
    suite: &Suite,
    games: &[Transcript],
    workers: &Workers,
) -> Result<Option<Vec<Faults>>> {
    let target_of = |game: &Transcript| {
        let is_harness = !built.has(Target::Program)
            || (built.has(Target::Harness) && !game.launch.args.is_empty());
        if is_harness {
            Target::Harness
        } else {
            Target::Program
        }
    };
    let limits = Limits {
        cpu_seconds: suite.limits.cpu_seconds * SLOWDOWN,
        ..suite.limits.clone()
    };
    let mut found = vec![Faults::default(); games.len()];
    for target in [Target::Program, Target::Harness]
        .into_iter()
        .filter(|target| built.has(*target))
    {
        let own = Vec::from_iter((0..games.len()).filter(|&at| target_of(&games[at]) == target));
        if own.is_empty() {
            continue;
        }
        let Some(mut program) = built.instrumented(host, target)? else {
            return Ok(None);
        };
        if target == Target::Program {
            program
                .args
                .extend(suite.recipe.args.iter().map(Into::into));
        }
        let launcher = host.launcher(&program, &limits)?;
        let outputs = workers.map(&own, |&at| play_again(&*launcher, &games[at]))?;
        for (&at, outputs) in own.iter().zip(outputs) {
            if outputs.iter().any(|it| cannot_start(it)) {
                return Ok(None);
            }
            let [before, at_the_end] =
                outputs.map(|it| faults(&it, |path, line| built.locate(path, line)));
            found[at] = Faults { before, at_the_end };
        }
    }
    Ok(Some(found))
}

/// The first fault that is reported in the output of an instrumented program.
pub fn problem(built: &Built, output: &str) -> Result<Option<Problem>, &'static str> {
    if cannot_start(output) {
        return Err(NO_SANITIZERS);
    }
    let found = faults(output, |path, line| built.locate(path, line));
    Ok(found
        .into_iter()
        .next()
        .map(|(place, explanation)| Problem {
            location: Some(place.clone()),
            ..Problem::new(format!("{}:{}: {explanation}", place.file, place.line))
        }))
}

/// Gives the replies in which a sanitizer spoke: those before the game's last input, and the one after it.
fn play_again(launcher: &dyn Launcher, game: &Transcript) -> Result<[String; 2]> {
    let mut launch = game.launch.clone();
    launch.cpu_seconds = launch.cpu_seconds.map(|seconds| seconds * SLOWDOWN);
    let (mut session, mut reply) = launcher.start(&launch)?;
    let mut exchanges = game.exchanges.iter().skip(1);
    let mut reports = [String::new(), String::new()];
    loop {
        let text = String::from_utf8_lossy(&reply.output);
        if ["runtime error: ", "Sanitizer", "ASan", "libasan"]
            .iter()
            .any(|mark| text.contains(mark))
        {
            reports[usize::from(exchanges.len() == 0 && game.exchanges.len() > 1)]
                .extend([&text, "\n"]);
        }
        reply = match exchanges.next().filter(|_| reply.ending.is_none()) {
            None => return Ok(reports),
            Some(exchange) => match &exchange.input {
                Some(line) => session.send(line, &exchange.draws)?,
                None => session.close_input()?,
            },
        };
    }
}

fn cannot_start(output: &str) -> bool {
    let marks = [
        "ReserveShadowMemoryRange failed",
        "ASan cannot proceed",
        "ASan runtime does not come first",
        "error while loading shared",
    ];
    marks.iter().any(|mark| output.contains(mark))
}

fn faults(output: &str, locate: impl Fn(&str, u32) -> Option<Location>) -> Vec<Fault> {
    let mut found = Vec::new();
    // A fault that waits for the first of the student's lines in its stack trace.
    let mut open = None;
    for line in output.lines() {
        if let Some((before, fault)) = line.split_once(": runtime error: ") {
            open = explain(fault);
            if let Some(location) = place(before, &locate) {
                found.extend(open.take().map(|explanation| (location, explanation)));
            }
        } else if let Some((_, fault)) = line.split_once("ERROR: AddressSanitizer: ") {
            open = explain(fault);
        } else if line.trim_start().starts_with('#')
            && let Some(location) = place(line, &locate)
        {
            found.extend(open.take().map(|explanation| (location, explanation)));
        }
    }
    found
}

fn explain(fault: &str) -> Option<&'static str> {
    EXPLANATIONS
        .iter()
        .find(|(words, _)| fault.contains(words))
        .map(|(_, ours)| *ours)
}

/// Reads `path:line` or `path:line:column` at the end of `text`.
fn place(text: &str, locate: impl Fn(&str, u32) -> Option<Location>) -> Option<Location> {
    let mut parts = text.trim_end().rsplit(' ').next()?.rsplit(':');
    let last: u32 = parts.next()?.parse().ok()?;
    let before = parts.next()?;
    let (path, line) = match before.parse() {
        Ok(line) => (parts.next()?, line),
        Err(_) => (before, last),
    };
    if path.starts_with('/') {
        return locate(path, line);
    }
    // The program's own output may run straight into the file's name.
    path.char_indices()
        .find_map(|(at, _)| locate(&path[at..], line).filter(|_| path.len() - at < 100))
}
