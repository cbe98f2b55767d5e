//! One run, move by move, and then what the grader made of it.

use super::look::{BOLD, CYAN, DIM, Look};
use super::{PLAIN, finding, rule};
use crate::grade::{Finding, Frame, Status};
use crate::report::{inert, words};
use crate::screen::printable;

pub struct Replay<'a> {
    pub case: &'a str,
    pub status: Status,
    pub frames: Vec<Frame>,
    /// How the program ended, if it did.
    pub ending: Option<String>,
    /// The problem that the run leads up to.
    pub finding: Option<Finding>,
    /// Sentences to end with.
    pub remarks: Vec<String>,
}

pub fn replay(replay: &Replay, look: Look) -> String {
    let mut blocks = Vec::new();
    let mut moves = 0;
    for (index, frame) in replay.frames.iter().enumerate() {
        let heading = match &frame.input {
            Some(input) => {
                moves += 1;
                let typed = look.paint(CYAN.bold(), &words::typed(input));
                format!("{} {typed}", look.paint(BOLD, &format!("Input {moves}:")))
            }
            None if index == 0 => look.paint(BOLD, "The program starts"),
            None => look.paint(BOLD, "The input ends"),
        };
        blocks.push(format!("{heading}\n{}", screen(&frame.output, look)));
    }
    blocks.extend(
        replay
            .ending
            .iter()
            .map(|ending| look.hanging("", BOLD, ending)),
    );
    let label = words::status(replay.status);
    blocks.push(rule(
        look,
        replay.status,
        label,
        &words::one_line(replay.case),
    ));
    blocks.extend(replay.finding.iter().map(|found| finding(found, look)));
    let remarks = replay.remarks.iter();
    blocks.extend(remarks.map(|remark| look.hanging("   ", PLAIN, &printable(remark))));
    inert(&blocks.join("\n"))
}

/// A bar down the side sets the program's words apart from the grader's.
fn screen(output: &str, look: Look) -> String {
    let bar = look.paint(DIM, "│");
    if output.trim().is_empty() {
        return format!("  {bar} {}\n", look.paint(DIM, "(nothing was printed)"));
    }
    let output = printable(output);
    let lines = output.lines().map(|line| format!("  {bar} {line}"));
    lines.map(|line| format!("{}\n", line.trim_end())).collect()
}
