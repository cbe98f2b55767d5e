//! Who plays: the questions before a game.

use super::{Player, Rules};
use crate::reference::{Console, Side, Stop};

/// The answers that are known already.
#[derive(Debug, Clone, Default)]
pub struct Setup {
    pub humans: Option<usize>,
    pub names: Vec<String>,
    /// The first player's. The second has the other.
    pub colour: Option<Side>,
}

impl Setup {
    /// Asks for the answers that are missing.
    pub fn players(&self, console: &mut Console, rules: &Rules) -> Result<[Player; 2], Stop> {
        let humans = match self.humans {
            Some(humans) => humans,
            None => console.choice(
                "How many human players (0, 1 or 2)? ",
                "Invalid number: it must be 0, 1 or 2.",
                |humans| humans <= 2,
            )?,
        };
        let first = self.name(console, 0, humans)?;
        let colour = match (self.colour, &first) {
            (Some(colour), _) => colour,
            (None, Some(_)) => ask_colour(console, rules)?,
            (None, None) => Side::First,
        };
        let second = self.name(console, 1, humans)?;
        let seats = [(first, colour), (second, colour.other())];
        Ok(seats.map(|(human, colour)| Player { human, colour }))
    }

    fn name(
        &self,
        console: &mut Console,
        seat: usize,
        humans: usize,
    ) -> Result<Option<String>, Stop> {
        if seat >= humans {
            return Ok(None);
        }
        let name = match self.names.get(seat) {
            Some(name) => name.clone(),
            None => console.line(format_args!("Enter the name of player {}: ", seat + 1))?,
        };
        Ok(Some(name.replace(char::is_control, "\u{fffd}")))
    }
}

impl Rules {
    /// The colour with this letter or name.
    pub fn colour_called(&self, word: &str) -> Option<Side> {
        let named = [(Side::First, "black"), (Side::Second, "orange")];
        let letter = |colour| self.letter(colour).to_string();
        // A variant's two letters may differ in case alone.
        let exact = named.iter().find(|&&(colour, _)| word == letter(colour));
        let loose = named.iter().find(|&&(colour, name)| {
            word.eq_ignore_ascii_case(&letter(colour)) || word.eq_ignore_ascii_case(name)
        });
        exact.or(loose).map(|&(colour, _)| colour)
    }
}

fn ask_colour(console: &mut Console, rules: &Rules) -> Result<Side, Stop> {
    let letters = format!("{} or {}", rules.pieces[0], rules.pieces[1]);
    loop {
        let word = console.line(format_args!("Choose the colour of player 1 ({letters}): "))?;
        match rules.colour_called(&word) {
            Some(colour) => return Ok(colour),
            None => console.say(format_args!("Invalid colour: it must be {letters}.")),
        }
    }
}
