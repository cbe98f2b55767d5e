//! Entry points for the targets in `fuzz/`. Each takes any bytes, and panics on a fault.

pub use crate::class::fuzzing::{download, marks};
use crate::fuzz_support::{assert_inert, file};
pub use crate::process::fuzzing::executable;
use crate::screen::{Screen, Shape, discover};
pub use crate::submission::fuzzing::source;
pub use crate::transcript::fuzzing::snapshot;

/// The replies of one game, separated by `~`.
pub fn screen(bytes: &[u8]) {
    let replies = bytes.split(|&byte| byte == b'~').take(8);
    let screens: Vec<Screen> = replies.map(Screen::render).collect();
    let shape = Shape {
        rows: 4,
        columns: 5,
    };
    for screen in &screens {
        assert_inert(&screen.text());
    }
    for layout in discover(&screens, shape).flatten() {
        screens.iter().for_each(|screen| drop(layout.read(screen)));
    }
}

pub fn suite(bytes: &[u8]) {
    let path = file("suite.yaml", bytes);
    // Keeps the paths that an input names inside its own folder.
    let text = String::from_utf8_lossy(bytes);
    if text.contains(['/', '\\', '\0']) || text.contains("..") {
        return;
    }
    if let Err(error) = crate::suite::load(&path.parent().unwrap().to_string_lossy(), &[]) {
        assert_inert(&anstream::adapter::strip_str(&error.to_string()).to_string());
    }
}
