//! `grader play`.

use clap::{ArgMatches, Command};

use crate::error::{Exit, Result};
use crate::games::{self, KINDS, Kind};
use crate::reference::random;

#[derive(Debug, clap::Args)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games")]
pub struct Args {
    #[command(subcommand)]
    game: Chosen,
    /// Seeds rand(), so that the same moves give the same game [default: the time]
    #[arg(long, value_name = "N", global = true)]
    seed: Option<u64>,
}

/// One of the registered games, with its own flags.
#[derive(Debug)]
struct Chosen(&'static Kind, ArgMatches);

impl clap::Subcommand for Chosen {
    fn augment_subcommands(command: Command) -> Command {
        command.subcommands(
            KINDS
                .iter()
                .map(|kind| (kind.command)(Command::new(kind.name))),
        )
    }

    fn augment_subcommands_for_update(command: Command) -> Command {
        Self::augment_subcommands(command)
    }

    fn has_subcommand(name: &str) -> bool {
        games::find(name).is_some()
    }
}

impl clap::FromArgMatches for Chosen {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let chosen = matches
            .subcommand()
            .and_then(|(name, flags)| Some(Self(games::find(name)?, flags.clone())));
        chosen.ok_or_else(|| clap::Error::new(clap::error::ErrorKind::MissingSubcommand))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|chosen| *self = chosen)
    }
}

pub fn run(
    Args {
        game: Chosen(kind, flags),
        seed,
    }: Args,
) -> Result<Exit> {
    random::seed(seed);
    let mut steered = crate::process::steered_rand();
    let rand = &mut || {
        steered
            .as_mut()
            .map_or_else(random::rand, |draw| draw() as usize)
    };
    (kind.play)(&flags, rand).map(|()| Exit::Passed)
}
