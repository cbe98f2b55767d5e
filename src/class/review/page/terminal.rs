//! A program's output, in its own colours.

use maud::{Markup, html};

use crate::screen::Screen;

const MOST_LINES: usize = 2000;
const BASIC: [&str; 16] = [
    "#000", "#e5534b", "#3fb950", "#d4b106", "#539bf5", "#c66be8", "#39c5cf", "#d0d4da", "#7d8590",
    "#ff8b84", "#6bdc7e", "#f5dc4f", "#86bdff", "#e2a0ff", "#72e4ec", "#fff",
];

pub fn terminal(output: &[u8]) -> Markup {
    let lines = Screen::render(output).lines;
    html! {
        @for (at, line) in lines[lines.len().saturating_sub(MOST_LINES)..].iter().enumerate() {
            @if at > 0 { "\n" }
            @for run in line.chunk_by(|one, other| one.colour == other.colour) {
                @let text: String = run.iter().map(|glyph| glyph.letter).collect();
                @if run[0].colour == 0 { (text) } @else { span style=(style(run[0].colour)) { (text) } }
            }
        }
    }
}

fn style(colour: u16) -> String {
    let [background, ink] = colour.to_be_bytes();
    let set = |property: &str, code: u8, first: u8| match code {
        0 => String::new(),
        _ if (first..first + 8).contains(&code) => {
            format!("{property}: {};", palette(code - first))
        }
        _ if (first + 60..first + 68).contains(&code) => {
            format!("{property}: {};", palette(code - first - 52))
        }
        _ => format!("{property}: {};", palette(code)),
    };
    set("color", ink, 30) + &set("background", background, 40)
}

/// One of a terminal's 256 colours.
fn palette(index: u8) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match index {
        ..16 => return BASIC[usize::from(index)].into(),
        16..232 => [36, 6, 1].map(|unit| level((index - 16) / unit % 6)),
        232.. => [8 + 10 * (index - 232); 3],
    };
    format!("rgb({red} {green} {blue})")
}
