//! Holds what a finding says of a program against that program's own bytes, apart from any log.

use super::exhibit::{Did, Exhibit, OMITTED};
use crate::screen::Screen;
use crate::words;

/// A move may be typed as two lines, and pauses may follow it.
const REPLIES_OF_A_MOVE: usize = 3;

pub fn is_borne_out(exhibit: &Exhibit) -> bool {
    let screens: Vec<Screen> = exhibit
        .run
        .exchanges
        .iter()
        .map(|exchange| Screen::render(&exchange.output))
        .collect();
    let is_printed = |text: &str| {
        screens
            .iter()
            .rev()
            .any(|screen| screen.text().contains(text.trim()))
    };
    let has_board = exhibit.shown.is_none_or(|shown| {
        exhibit.legend.is_some_and(|legend| {
            screens
                .iter()
                .rev()
                .any(|screen| legend.sights(screen).contains(&shown))
        })
    });
    has_board
        && match &exhibit.did {
            Did::Unremarked | Did::Refused | Did::EndedLate => true,
            Did::Said(lines) => {
                !lines.is_empty() && lines.iter().all(|line| line == OMITTED || is_printed(line))
            }
            Did::Printed(text) => text.lines().all(is_printed),
            Did::Ended(ending) => exhibit.run.ending == Some(*ending),
            Did::AskedOn => exhibit.run.ending.is_none(),
            Did::SaidNothing => exhibit.legend.is_some_and(|legend| {
                for page in screens
                    .iter()
                    .rev()
                    .take(REPLIES_OF_A_MOVE)
                    .map(|screen| legend.layout.read(screen))
                {
                    if page.text_below().any(|text| words::has_word(text)) {
                        return false;
                    } else if !page.grids.is_empty() || page.text.is_empty() {
                        break;
                    }
                }
                true
            }),
        }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Ending;
    use crate::referee::learn::{Legend, Sight};
    use crate::reference::{Board, Cell, Side};
    use crate::run::{Exchange, Transcript};
    use crate::screen::Content::{Empty, Piece};
    use crate::screen::{Glyph, Shape, layouts_showing};

    const OUTPUT: &[u8] = b"X . .\n. O .\n. . .\nX is the winner\n";

    fn holds(shown: Board, did: Did) -> bool {
        let layouts = layouts_showing(
            &Screen::render(OUTPUT),
            Shape {
                rows: 3,
                columns: 3,
            },
            &[
                Piece(0),
                Empty,
                Empty,
                Empty,
                Piece(1),
                Empty,
                Empty,
                Empty,
                Empty,
            ],
        );
        let legend = Legend {
            layout: layouts[0].clone(),
            blank: Board::new(3, 3),
            corner: (0, 0),
            is_upside_down: false,
            is_sideways: false,
            pieces: ['X', 'O'].map(|letter| Some(Glyph::plain(letter))),
            empties: vec![Glyph::plain('.')],
            typing: None,
        };
        let run = Transcript {
            exchanges: vec![Exchange {
                output: OUTPUT.into(),
                ..Exchange::default()
            }],
            ending: Some(Ending::Exited(0)),
            ..Transcript::default()
        };
        is_borne_out(&Exhibit {
            legend: Some(&legend),
            run,
            expected: None,
            should: String::new(),
            shown: Some(Sight::whole(shown)),
            is_stale: false,
            did,
        })
    }

    #[test]
    fn only_what_the_program_printed_is_borne_out() {
        let drawn = Board::new(3, 3)
            .with(Cell::at(0, 0), Side::First)
            .with(Cell::at(1, 1), Side::Second);
        assert!(holds(drawn, Did::Said(vec!["X is the winner".into()])));
        assert!(holds(drawn, Did::Ended(Ending::Exited(0))));
        assert!(!holds(
            drawn.with(Cell::at(2, 2), Side::First),
            Did::Unremarked
        ));
        for did in [
            Did::Said(vec!["O wins".into()]),
            Did::SaidNothing,
            Did::AskedOn,
            Did::Ended(Ending::Spun),
        ] {
            assert!(!holds(drawn, did.clone()), "{did:?}");
        }
    }
}
