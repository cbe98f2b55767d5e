//! Checks the colour in the line that says whose turn it is.

use super::game::Deed;
use super::goals::{Judge, Moment, earliest, moments};
use crate::grade::Problem;
use crate::referee::text;
use crate::reference::othello::Colour;

impl Judge<'_> {
    /// A line that calls on one colour, when the other's piece is placed next.
    pub fn wrong_turn_line(&self) -> Option<Problem> {
        let cues = ["choose", "turn", "enter", "select", "pick", "move", "go"];
        let past = [
            "over", "ended", "was", "played", "plays", "placed", "chose", "made", "took",
            "forfeit", "forfeits", "flipped", "flip", "next", "after", "against", "vs",
        ];
        for seat in self
            .dialect
            .playable()
            .into_iter()
            .filter(|seat| seat.humans > 0)
        {
            let letters = Colour::BOTH.map(|colour| {
                self.dialect
                    .reader
                    .piece(colour)
                    .letter
                    .to_lowercase()
                    .to_string()
            });
            let called = |moment: &Moment| {
                let prompt = &moment.game.replies[moment.turn.reply.checked_sub(1)?];
                let mut lines = prompt.lines[prompt.before_last_board..]
                    .iter()
                    .map(|line| text::words(line))
                    .filter(|words| text::has_any(words, &cues) && !text::has_any(words, &past));
                let colours = |words: Vec<String>| match [(0, "black"), (1, "orange")]
                    .map(|(side, name)| text::has_any(&words, &[&letters[side], name]))
                {
                    [true, false] => Some(Colour::Black),
                    [false, true] => Some(Colour::Orange),
                    _ => None,
                };
                lines.by_ref().filter_map(colours).last()
            };
            let games = self
                .played()
                .filter(|played| std::ptr::eq(played.seat, seat))
                .take(4);
            let placed: Vec<Moment> = games
                .flat_map(|played| moments(&played.game))
                .filter(|moment| {
                    moment.turn.is_human && matches!(moment.turn.deed, Deed::Placed(_))
                })
                .collect();
            let wrong: Vec<Moment> = placed
                .iter()
                .copied()
                .filter(|moment| called(moment) == Some(moment.turn.colour.other()))
                .collect();
            if let Some(moment) =
                earliest(wrong.iter().copied()).filter(|_| wrong.len() * 3 > placed.len())
            {
                let (letter, prompt) = (
                    self.dialect.rules.letter(moment.turn.colour),
                    &moment.game.replies[moment.turn.reply - 1],
                );
                return Some(Problem {
                    hint: Some("Print the piece of the player whose turn it is.".into()),
                    expected: Some(format!("It is {letter}'s turn.")),
                    actual: Some(text::quoted(&prompt.lines[prompt.before_last_board..])),
                    transcript: Some(moment.game.transcript_to(moment.turn)),
                    ..Problem::new("The line that says whose turn it is shows the wrong colour.")
                });
            }
        }
        None
    }
}
