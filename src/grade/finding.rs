//! Problems -> findings that are safe to show.

use super::{Finding, Frame, Location, Note, Pointer, Problem};
use crate::run::{Exchange, Transcript};
use crate::screen::{Screen, printable};
use crate::suite::Case;

/// Enough for a whole game between two computers, which is a single frame.
const FRAME_CHARS: usize = 48_000;
const TRANSCRIPT_CHARS: usize = 160_000;
const HIDDEN: &str = "A hidden case did not pass. Its input and output are not shown.";

pub fn full(case: &Case, problem: &Problem, replay: &dyn Fn(&str) -> String) -> Finding {
    if case.hidden && !problem.is_general {
        return brief(case, problem);
    }
    let text = |text: &Option<String>| text.as_deref().map(printable);
    let run = problem.transcript.as_ref();
    let inputs = run.map(Transcript::inputs).unwrap_or_default();
    Finding {
        hint: text(&problem.hint),
        inputs: inputs.iter().map(|line| printable(line)).collect(),
        expected: text(&problem.expected).unwrap_or_default(),
        actual: text(&problem.actual).unwrap_or_default(),
        replay: run
            .map(|_| printable(&replay(&case.name)))
            .unwrap_or_default(),
        location: problem.location.as_ref().map(location),
        transcript: run.map(frames).unwrap_or_default(),
        ..brief(case, problem)
    }
}

/// The sentence alone. Even that could give a hidden case away, so it is replaced.
pub fn brief(case: &Case, problem: &Problem) -> Finding {
    let is_secret = case.hidden && !problem.is_general;
    let fault = problem.fault.filter(|_| !is_secret);
    Finding {
        case: printable(&case.name),
        code: fault.map(|fault| fault.code.to_owned()),
        severity: fault.and_then(|fault| fault.severity),
        message: printable(if is_secret { HIDDEN } else { &problem.message }),
        pointer: Pointer {
            marker_only: is_secret && problem.pointer != Pointer::default(),
            ..problem.pointer.clone()
        },
        ..Finding::default()
    }
}

pub fn note(message: &str, place: Option<&Location>) -> Note {
    Note {
        message: printable(message),
        location: place.map(location),
    }
}

fn location(place: &Location) -> Location {
    Location {
        file: printable(&place.file),
        line: place.line,
    }
}

fn frames(transcript: &Transcript) -> Vec<Frame> {
    let room = (TRANSCRIPT_CHARS / transcript.exchanges.len().max(1)).min(FRAME_CHARS);
    let frame = |exchange: &Exchange| {
        let mut output = Screen::render(&exchange.output).text();
        if let Some((cut, _)) = output.char_indices().nth(room) {
            output.replace_range(cut.., "\n[the rest is cut]");
        }
        Frame {
            input: exchange.input.as_deref().map(printable),
            output,
        }
    };
    transcript.exchanges.iter().map(frame).collect()
}
