//! Waits for a save, for `grader run --watch`.
//!
//! It polls, since a folder shared into a container from Windows sends no notifications.

use std::fs::Metadata;
use std::io::{IsTerminal, stderr, stdout};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};
use walkdir::{DirEntry, WalkDir};

use crate::error::Result;
use crate::output;

const INTERVAL: Duration = Duration::from_millis(100);
/// In a huge folder, rest this many times as long as a look takes.
const REST: u32 = 5;

/// Each file, with what a save changes: its inode, its size and the time of its last change.
type State = Vec<(PathBuf, u64, u64, i64, i64)>;

pub struct Watch<'a> {
    roots: Vec<PathBuf>,
    report: Option<&'a Path>,
    graded: State,
}

impl<'a> Watch<'a> {
    /// Call it before grading, so that a save during grading is not missed.
    pub fn new(roots: Vec<PathBuf>, report: Option<&'a Path>) -> Self {
        let mut watch = Self {
            roots,
            report,
            graded: State::new(),
        };
        watch.graded = watch.look();
        watch
    }

    /// Returns when files have changed and then settled, or false when nobody reads the output.
    pub fn wait_for_change(&mut self) -> bool {
        if stderr().is_terminal() {
            anstream::eprintln!("\nWatching for changes. Press Ctrl-C to stop.");
        }
        let mut previous = self.graded.clone();
        loop {
            let started = Instant::now();
            let current = self.look();
            if current != self.graded && current == previous {
                self.graded = current;
                return true;
            }
            previous = current;
            if output_closes_within(INTERVAL.max(started.elapsed() * REST)) {
                return false;
            }
        }
    }

    fn look(&self) -> State {
        // A report written into the watched folder must not start the next run.
        let report = self.report.map(rustix::fs::stat);
        let streams = [rustix::fs::fstat(stdout()), rustix::fs::fstat(stderr())];
        let ours: Vec<_> = streams.into_iter().chain(report).flatten().collect();
        let is_ours = |file: &Metadata| {
            let mut ours = ours.iter();
            ours.any(|own| (own.st_dev, own.st_ino) == (file.dev(), file.ino()))
        };
        let entries = self.roots.iter().flat_map(|root| {
            let walk = WalkDir::new(root).sort_by_file_name().into_iter();
            walk.filter_entry(|entry| entry.depth() == 0 || !is_scratch(entry))
        });
        let stamp = |entry: DirEntry| {
            let path = entry.into_path();
            let file = path.metadata().ok()?;
            (file.is_file() && !is_ours(&file)).then(|| {
                (
                    path,
                    file.ino(),
                    file.size(),
                    file.ctime(),
                    file.ctime_nsec(),
                )
            })
        };
        entries.flatten().filter_map(stamp).collect()
    }
}

/// What editors and version control write on their own.
fn is_scratch(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    name.starts_with(['.', '#']) || name.ends_with('~')
}

fn output_closes_within(time: Duration) -> bool {
    let stdout = stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    poll(&mut watched, time.try_into().ok().as_ref()).is_ok_and(|events| events > 0)
}

pub fn clear_screen() -> Result<()> {
    if stdout().is_terminal() {
        output::print("\x1b[2J\x1b[H")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_users_own_saves_count() {
        let folder = tempfile::tempdir().unwrap();
        let save = |name| output::write(&folder.path().join(name), "text").unwrap();
        save("main.cpp");
        let report = folder.path().join("report.html");
        let watch = Watch::new(vec![folder.path().into()], Some(&report));
        for name in ["report.html", ".main.cpp.swp", "main.cpp~", "#main.cpp#"] {
            save(name);
        }
        assert_eq!(watch.look(), watch.graded);
        save("main.cpp");
        assert_ne!(watch.look(), watch.graded);
    }
}
