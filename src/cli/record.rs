//! `grader record`.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use super::shared::MachineArgs;
use crate::error::{Context, Error, Exit, Result};
use crate::games::Game;
use crate::output;
use crate::process::{Ending, Launch, Reply};
use crate::referee::Opponent;
use crate::reference::{Console, random};
use crate::report::words::one_line;
use crate::run::Recorder;
use crate::suite::{self, CaseKind, Suite};
use crate::transcript::{CaseFile, NewCase, Reference};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A built-in suite (such as connectn), or the path of a suite's folder
    #[arg(long)]
    suite: String,
    /// The new case's name [default: recorded-1, or the next free number]
    #[arg(long)]
    name: Option<String>,
    /// The item whose points it earns [default: that of the suite's first whole game, or first case]
    #[arg(long)]
    item: Option<String>,
    /// Add the case to this YAML file, not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Seeds the reference's rand() [default: the time for a game, and otherwise 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// With 2, you play both sides [default: 1]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u8).range(1..=2))]
    humans: Option<u8>,
    #[command(flatten)]
    machine: MachineArgs,
    /// Arguments for the reference of an assignment that is not one of the games
    #[arg(last = true)]
    args: Vec<String>,
}

/// The reference shows its screens on standard error, which leaves standard output to the case.
pub fn run(args: Args) -> Result<Exit> {
    let suite = suite::load(&args.suite, &[])?;
    args.check_fit(&suite)?;
    let file = args.output.as_deref().map(CaseFile::open).transpose()?;
    let mut case = NewCase::new(&args.name(&suite, file.as_ref())?, args.item(&suite)?);
    random::seed(args.seed);
    match &suite.game {
        Some(game) => play(
            game,
            args.humans.map_or(
                1 + usize::from(game.spec().opponent == Opponent::Human),
                usize::from,
            ),
            &mut case,
        )?,
        None => args.relay(&suite, &mut case)?,
    }
    let Some(path) = &args.output else {
        return output::print(case.alone()).map(|()| Exit::Passed);
    };
    // The file is read again, since it may have been edited during the game.
    if let Err(error) = CaseFile::open(path).and_then(|file| file.append(&case)) {
        output::print(case.alone())?;
        return Err(error);
    }
    let path = one_line(&path.to_string_lossy());
    anstream::eprintln!("Added the case {} to {path}", case.name);
    Ok(Exit::Passed)
}

impl Args {
    fn check_fit(&self, suite: &Suite) -> Result<()> {
        if self.humans.is_some() && suite.game.is_none() {
            return Err(Error::Usage("--humans is only for the games".into()));
        }
        if suite.game.is_some() && !self.args.is_empty() {
            return Err(Error::Usage("the games take no arguments after --".into()));
        }
        Ok(())
    }

    fn name(&self, suite: &Suite, file: Option<&CaseFile>) -> Result<String> {
        let is_taken = |name: &String| {
            suite.cases.iter().any(|case| case.name == *name)
                || file.is_some_and(|file| file.has(name))
        };
        match &self.name {
            None => {
                let mut names = (1..).map(|number| format!("recorded-{number}"));
                Ok(names.find(|name| !is_taken(name)).unwrap_or_default())
            }
            Some(name) if is_taken(name) => Err(Error::Usage(format!(
                "there is a case `{}` already; give another --name",
                one_line(name)
            ))),
            Some(name) if !NewCase::is_good_name(name) => Err(Error::Usage(
                "--name must be up to 60 letters, digits, spaces, - and _, and begin and end with a letter or a digit".into(),
            )),
            Some(name) => Ok(name.clone()),
        }
    }

    fn item<'a>(&'a self, suite: &'a Suite) -> Result<&'a str> {
        let ids: Vec<&str> = suite.rubric.iter().map(|item| item.id.as_str()).collect();
        let whole_games = suite.cases.iter().filter(|case| {
            matches!(&case.kind, CaseKind::Game(game) if game.moves.is_none() && game.goal.is_none())
        });
        let usual = whole_games
            .chain(&suite.cases)
            .find_map(|case| case.item.as_deref());
        match self.item.as_deref().or(usual) {
            Some(id) if ids.contains(&id) => Ok(id),
            _ => Err(Error::Usage(one_line(&format!(
                "--item must be one of {}",
                ids.join(", ")
            )))),
        }
    }

    /// Passes lines to the contained reference, so that it runs just as it will for the snapshot.
    fn relay(&self, suite: &Suite, case: &mut NewCase) -> Result<()> {
        let host = self.machine.host()?;
        let reference = Reference::open(&host, suite)?;
        let program = reference.launcher()?;
        let launch = Launch {
            seed: self.seed.unwrap_or_default(),
            args: self.args.clone(),
            ..Launch::default()
        };
        let (mut recorder, mut reply) = Recorder::start(&*program, launch)?;
        let mut lines = io::stdin().lock().lines();
        while show(&reply).is_none() {
            let Some(line) = lines.next() else {
                return keep_end_of_input(recorder, case);
            };
            let line = line.or_usage("read the input")?;
            reply = recorder.send(line.trim_start_matches('\u{feff}'), &[])?;
        }
        match reply.ending {
            Some(ending) if ending.is_breakdown() => Err(Error::Usage(format!(
                "the reference {}, so nothing was recorded",
                ending.describe()
            ))),
            _ => {
                case.set_input(&recorder.transcript);
                Ok(())
            }
        }
    }
}

/// Ctrl-D is part of the case if the reference finishes on it. Otherwise it only ends the recording.
fn keep_end_of_input(mut recorder: Recorder, case: &mut NewCase) -> Result<()> {
    let before = recorder.transcript.clone();
    let reply = recorder.close_input()?;
    if reply.ending == Some(Ending::Exited(0)) {
        show(&reply);
        case.set_input(&recorder.transcript);
    } else {
        anstream::eprintln!();
        case.set_input(&before);
    }
    Ok(())
}

fn show(reply: &Reply) -> Option<Ending> {
    // Someone who pipes the input in may not care to see the screens.
    let _ = io::stderr().write_all(&reply.output);
    reply.ending
}

fn play(game: &Game, humans: usize, case: &mut NewCase) -> Result<()> {
    let mut played = (0, Vec::new());
    let record = |console: &mut Console| game.variant.record(console, humans, &mut played);
    Console::run(&mut io::stdin().lock(), &mut io::stderr(), record)
        .or_machine("use the terminal")?;
    match played {
        (_, moves) if moves.is_empty() => {
            return Err(Error::Usage(
                "no move was made, so nothing was recorded".into(),
            ));
        }
        (n, moves) if game.falls() => case.set_columns(n, &moves),
        (_, moves) => case.set_squares(&moves),
    }
    Ok(())
}
