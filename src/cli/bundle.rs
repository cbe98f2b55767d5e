//! `grader bundle`.

use std::path::PathBuf;

use super::shared::SuiteArgs;
use crate::bundle::{self, Binary, Contents};
use crate::error::{Error, Exit, Result};
use crate::output;
use crate::process::{Host, SandboxPolicy};
use crate::report::words;

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    kind: Kind,
}

#[derive(Debug, clap::Subcommand)]
enum Kind {
    /// An autograder to upload, with the hidden cases and the reference
    Gradescope {
        #[command(flatten)]
        packing: Packing,
        /// Seeds the planned games and the program's rand()
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// An autograder for Classroom 50, with no solution and no hidden case
    Classroom50 {
        #[command(flatten)]
        packing: Packing,
        /// Seeds the planned games and the program's rand()
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// A kit in which students check their work, with no solution and no hidden case
    Student {
        #[command(flatten)]
        packing: Packing,
        /// Also pack this build, for another processor
        #[arg(long, value_name = "FILE")]
        second_binary: Option<PathBuf>,
    },
}

#[derive(Debug, clap::Args)]
struct Packing {
    #[command(flatten)]
    suite: SuiteArgs,
    /// The zip to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Pack this build of the grader [default: the one that is running]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Also install this Debian or Ubuntu package; may be repeated
    #[arg(long, value_name = "NAME", value_parser = package_name)]
    package: Vec<String>,
}

fn package_name(name: &str) -> Result<String, &'static str> {
    let plain = |letter: char| letter.is_ascii_lowercase() || letter.is_ascii_digit();
    let valid =
        name.starts_with(plain) && name.chars().all(|one| plain(one) || "+-.".contains(one));
    (valid.then(|| name.to_owned())).ok_or("a package's name has only a-z, 0-9, +, - and .")
}

pub fn run(args: Args) -> Result<Exit> {
    let (Kind::Gradescope { packing, .. }
    | Kind::Classroom50 { packing, .. }
    | Kind::Student { packing, .. }) = &args.kind;
    let suite = packing.suite.load()?;
    let inputs = suite
        .files
        .iter()
        .chain(&suite.reference)
        .chain(&packing.binary);
    output::check_not_among(&packing.out, &inputs.cloned().collect::<Vec<_>>())?;
    output::check_writable(&packing.out)?;
    let contents = Contents {
        host: &Host::new(SandboxPolicy::Auto)?,
        suite: &suite,
        binary: Binary::read(packing.binary.as_deref())?,
        packages: &packing.package,
    };
    let (zip, advice) = match args.kind {
        Kind::Gradescope { seed, .. } => (
            bundle::gradescope(contents, seed)?,
            "Upload it under Configure Autograder, and keep it from students.",
        ),
        Kind::Classroom50 { .. } if !packing.package.is_empty() => {
            return Err(Error::Usage(
                "Classroom 50 installs packages itself; list them under `apt` in the assignment's runtime".into(),
            ));
        }
        Kind::Classroom50 { seed, .. } => (
            bundle::classroom50(contents, seed)?,
            "Unzip it into CLASSROOM/autograders/ASSIGNMENT. It holds no solution and no hidden case.",
        ),
        Kind::Student {
            ref second_binary, ..
        } => {
            output::check_not_among(&packing.out, second_binary.as_slice())?;
            let second = second_binary
                .as_deref()
                .map(|path| Binary::read(Some(path)));
            (
                bundle::student(contents, second.transpose()?)?,
                "It holds no solution and no hidden case.",
            )
        }
    };
    output::write(&packing.out, zip)?;
    let name = words::one_line(&packing.out.to_string_lossy());
    anstream::eprintln!("Wrote {name}. {advice}");
    Ok(Exit::Passed)
}
