//! An instructor's program decides, by the convention of Kattis's output validators.

use std::collections::VecDeque;

use super::trial::{Outcome, Verdict};
use crate::error::Result;
use crate::grade::Problem;
use crate::process::{Ending, Host, Launch, Launcher, Session};
use crate::suite::{Case, CourseFile, Suite};
use crate::transcript::compare::{Standard, breakdown, excerpt, head};
use crate::transcript::expected::Example;
use crate::transcript::rig::{ERRORS, Rig, helper_fault};
use crate::transcript::script::{Conduct, Pace, Script};

const ACCEPTED: i32 = 42;
const REJECTED: i32 = 43;
const MESSAGE: &str = "feedback/teammessage.txt";
const MOST_TURNS: usize = 10_000;

pub struct Checkers<'a>(Vec<(&'a [CourseFile], bool, Rig<'a>)>);

pub struct Checker<'a> {
    files: &'a [CourseFile],
    pub is_interactive: bool,
    launcher: &'a dyn Launcher,
}

impl<'a> Checkers<'a> {
    pub fn build(host: &'a Host, suite: &Suite, cases: &[&'a Case]) -> Result<Self> {
        let mut built: Vec<(&[CourseFile], bool, Rig)> = Vec::new();
        for input in cases
            .iter()
            .filter_map(|case| case.input())
            .filter(|input| !input.checker.is_empty())
        {
            let (files, is_interactive) = (&input.checker[..], input.is_interactive);
            if !built
                .iter()
                .any(|known| (known.0, known.1) == (files, is_interactive))
            {
                let redirection = if is_interactive { "" } else { "<output" };
                built.push((
                    files,
                    is_interactive,
                    Rig::helper(host, suite, files, redirection)?,
                ));
            }
        }
        Ok(Self(built))
    }

    pub fn launchers(&self) -> Vec<Checker<'_>> {
        let built = self.0.iter();
        built
            .map(|(files, is_interactive, rig)| Checker {
                files,
                is_interactive: *is_interactive,
                launcher: &*rig.launcher,
            })
            .collect()
    }
}

impl Checker<'_> {
    pub fn serves(&self, case: &Case) -> bool {
        case.input().is_some_and(|input| {
            input.checker == self.files && input.is_interactive == self.is_interactive
        })
    }

    fn verdict(
        &self,
        case: &Case,
        script: &Script,
        session: &dyn Session,
        ending: Option<Ending>,
    ) -> Result<Verdict> {
        let how = match ending {
            Some(Ending::Exited(ACCEPTED)) => return Ok(Verdict::Pass),
            Some(Ending::Exited(REJECTED)) => {
                let message =
                    Standard::default().text(&session.read_file(MESSAGE).unwrap_or_default());
                let (first, rest) = message
                    .trim()
                    .split_once('\n')
                    .unwrap_or((message.trim(), ""));
                return Ok(Verdict::Fail(Problem {
                    hint: Some(head(rest.trim(), 2000)).filter(|rest| !rest.is_empty()),
                    ..Problem::new(match first.trim_end_matches('.') {
                        "" => "The checker does not accept the output.".to_owned(),
                        first => format!("The checker says: {}.", head(first, 300)),
                    })
                }));
            }
            Some(Ending::Exited(code)) => format!(
                "quit with exit code {code}, where a checker gives {ACCEPTED} or {REJECTED}"
            ),
            Some(ending) => ending.describe(),
            None => format!("gave no verdict in {MOST_TURNS} turns"),
        };
        let how = format!(
            "{how}, for the input \"{}\"",
            head(&script.lines.join("\", \""), 80)
        );
        Err(helper_fault(
            case,
            &self.files[0].name,
            &how,
            session.read_file(ERRORS),
        ))
    }
}

fn launch(script: &Script, answer: String, output: String) -> Launch {
    let input: String = script.lines.iter().flat_map(|line| [line, "\n"]).collect();
    let own = [
        ("input", input),
        ("answer", answer),
        ("output", output),
        ("feedback/.keep", String::new()),
    ];
    let mut files = script.launch.files.clone();
    files.extend(own.map(|(name, text)| (name.to_owned(), text.into_bytes())));
    Launch {
        seed: script.launch.seed,
        args: ["input", "answer", "feedback/"].map(String::from).into(),
        files,
        ..Launch::default()
    }
}

pub fn check(checker: &Checker, example: &Example, run: &Conduct) -> Result<Verdict> {
    let standard = Standard::new(example.case, crate::suite::Level::Text);
    let text = |run: &Conduct| {
        run.transcript
            .exchanges
            .iter()
            .map(|exchange| standard.text(&exchange.output))
            .collect()
    };
    let mut launch = launch(&example.script, text(&example.expected), text(run));
    launch.files.extend(run.files.iter().cloned());
    let (session, reply) = checker.launcher.start(&launch)?;
    Ok(
        match checker.verdict(example.case, &example.script, &*session, reply.ending)? {
            Verdict::Fail(problem) => Verdict::Fail(Problem {
                actual: Some(excerpt(run)),
                ..problem
            }),
            verdict => verdict,
        },
    )
}

/// Each line that the checker prints is typed, and each reply of the program is one line for the checker.
pub fn converse(
    checker: &Checker,
    program: &dyn Launcher,
    case: &Case,
    script: &Script,
) -> Result<(Outcome, Pace)> {
    let silent = Script {
        lines: Vec::new(),
        eof: false,
        ..script.clone()
    };
    let mut performance = silent.perform(program)?;
    let (mut session, mut reply) =
        checker
            .launcher
            .start(&launch(script, String::new(), String::new()))?;
    let mut unheard = VecDeque::from([performance.last_reply()]);
    for _ in 0..MOST_TURNS {
        for line in String::from_utf8_lossy(&reply.output).lines() {
            if performance.is_waiting() {
                performance.send(line)?;
                unheard.push_back(performance.last_reply());
            }
        }
        if reply.ending.is_some() || performance.has_broken_down() {
            break;
        }
        reply = match unheard.pop_front() {
            Some(said) => session.send(
                &Standard::default().text(&said).trim().replace('\n', " "),
                &[],
            )?,
            None => session.close_input()?,
        };
    }
    let run = performance.run();
    let verdict = match breakdown(&run.transcript) {
        Some(problem) => Verdict::Fail(problem),
        None => checker.verdict(case, script, &*session, reply.ending)?,
    };
    Ok((Outcome { run, verdict }, performance.pace))
}
