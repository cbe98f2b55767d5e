//! The words that a verdict may use for each side.

use super::reader::Reader;
use crate::referee::claim::Names;
use crate::referee::entry::NAMES;
use crate::reference::connectn::{Rules, Side};

pub fn names(rules: &Rules, reader: &Reader) -> Names<Side> {
    let mut names = Names::new(Side::BOTH);
    let computer = reader.computer.map_or(rules.computer, |piece| piece.letter);
    if !reader.human.letter.eq_ignore_ascii_case(&computer) {
        // A piece called "a", "i" or "1" is also an ordinary word.
        for (side, letter) in [
            (Side::Human, reader.human.letter),
            (Side::Computer, computer),
        ] {
            let is_sure = !letter.is_ascii_digit() && !"aAiIsStT".contains(letter);
            names.add(side, is_sure, &[&letter.to_string()]);
        }
    }
    names.add(Side::Human, true, &["you", "u", "human", NAMES[0]]);
    names.add(
        Side::Computer,
        true,
        &["computer", "cpu", "ai", "bot", "machine", "robot"],
    );
    names.add(
        Side::Human,
        false,
        &[
            "player", "user", "person", "your", "yours", "ya", "ye", "player1",
        ],
    );
    names.add(
        Side::Computer,
        false,
        &["i", "me", "mine", "comp", "pc", "opponent", "player2"],
    );
    // A verdict in another language still shows its side, if it names one.
    names.add(
        Side::Human,
        false,
        &["jugador", "jogador", "joueur", "spieler", "giocatore"],
    );
    names.add(
        Side::Computer,
        false,
        &[
            "ordenador",
            "computadora",
            "computador",
            "máquina",
            "ordinateur",
            "rechner",
        ],
    );
    names
}
