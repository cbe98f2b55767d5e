//! `grader init`.

use std::fs::{self, File};
use std::io::Write;
use std::path::{self, Path, PathBuf};

use crate::error::{Context, Error, Exit, Result};
use crate::screen::printable;
use crate::suite;
use crate::{output, shell};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The suite's folder, which is made if need be
    dir: PathBuf,
    /// Extend this built-in suite [default: a small assignment with its own reference]
    #[arg(long, value_name = "SUITE", value_parser = suite::built_in_names())]
    from: Option<String>,
}

pub fn run(args: Args) -> Result<Exit> {
    let folder = &args.dir;
    let files = suite::starter(&name_of(folder), args.from.as_deref())?;
    let names = files.iter().map(|(name, _)| name.as_path());
    for path in names
        .chain([Path::new("suite.yml")])
        .map(|name| folder.join(name))
    {
        if path.symlink_metadata().is_ok() {
            let message = format!("{} already exists, so nothing was written", path.display());
            return Err(Error::Usage(printable(&message)));
        }
    }
    fs::create_dir_all(folder).or_usage(format!("make the folder {}", folder.display()))?;
    let mut report = String::new();
    for (name, text) in &files {
        let path = folder.join(name);
        File::create_new(&path)
            .and_then(|mut file| file.write_all(text.as_bytes()))
            .or_usage(format!("write {}", path.display()))?;
        report += &format!("Wrote {}\n", path.display());
    }
    // Without the dot, a folder named after a built-in suite would mean that suite.
    let suite = match folder.components().next() {
        Some(path::Component::Normal(_)) => Path::new(".").join(folder),
        _ => folder.clone(),
    };
    let suite = shell::quote(&suite.to_string_lossy());
    report += &format!("\nEdit suite.yaml, and then run:\n  grader snapshot --suite {suite}\n");
    report += &format!("  grader check --suite {suite}\n");
    output::print(printable(&report))?;
    Ok(Exit::Passed)
}

fn name_of(folder: &Path) -> String {
    let whole = folder.canonicalize().unwrap_or(folder.to_owned());
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    match suite::is_name(&name) {
        true => name.into_owned(),
        false => "my-suite".to_owned(),
    }
}
