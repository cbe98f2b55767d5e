//! Colour and width.

use std::io::stdout;

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use crate::grade::Status;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const YELLOW: Style = AnsiColor::Yellow.on_default().bold();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

/// Longer lines are hard to read, however wide the window is.
const WIDEST: usize = 100;
const NARROWEST: usize = 30;

#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub colour: bool,
    /// `None` for a file or a pipe, where a sentence stays on one line for `grep`.
    pub columns: Option<usize>,
}

impl Look {
    pub const PLAIN: Self = Self {
        colour: false,
        columns: None,
    };

    /// What standard output is, and what `NO_COLOR` and `CLICOLOR_FORCE` ask for.
    pub fn of_stdout() -> Self {
        let size = rustix::termios::tcgetwinsize(stdout()).ok();
        let columns = size.map(|size| usize::from(size.ws_col));
        Self {
            colour: AutoStream::choice(&stdout()) != ColorChoice::Never,
            columns: columns.filter(|&columns| columns > 0),
        }
    }

    pub(super) fn width(self) -> usize {
        self.columns.unwrap_or(WIDEST).clamp(NARROWEST, WIDEST)
    }

    pub(super) fn paint(self, style: Style, text: &str) -> String {
        if self.colour && !text.is_empty() {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    }

    /// `text` after `lead`, with later lines indented to where it starts.
    pub(super) fn hanging(self, lead: &str, style: Style, text: &str) -> String {
        let indent = anstream::adapter::strip_str(lead).to_string().width();
        let room = match self.columns {
            Some(_) => self.width().saturating_sub(indent),
            None => usize::MAX,
        };
        let lines = text.lines().flat_map(|line| wrap(line, room));
        let lines: Vec<_> = lines.map(|line| self.paint(style, &line)).collect();
        format!("{lead}{}\n", lines.join(&format!("\n{:indent$}", "")))
    }
}

pub fn style_of(status: Status) -> Style {
    match status {
        Status::Pass => GREEN,
        Status::Fail => RED,
        Status::Review => YELLOW,
        Status::Skipped => DIM,
    }
}

fn wrap(line: &str, room: usize) -> Vec<String> {
    if line.width() <= room {
        return vec![line.to_owned()];
    }
    let mut lines: Vec<String> = Vec::new();
    for word in line.split(' ') {
        match lines.last_mut() {
            Some(last) if last.width() + 1 + word.width() <= room => *last += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
