//! Othello on a terminal, in the handout's forms.

use super::{Discs, Game};
use crate::reference::random::Random;
use crate::reference::{Cell, Console, Stop};

pub fn play(game: &mut Game, console: &mut Console, random: Random) -> Result<(), Stop> {
    draw(game, console);
    while !game.board.is_over() {
        let who = if game.mover().human.is_some() {
            "Player"
        } else {
            "computer"
        };
        let square = match game.awaits_human() {
            true => Some(ask_square(game, console)?),
            false => game.computer_move(random),
        };
        if !game.take_turn(square) {
            console.say(format_args!("{who} forfeits turn"));
        }
        draw(game, console);
    }
    console.say(game.result());
    Ok(())
}

fn ask_square(game: &Game, console: &mut Console) -> Result<Cell, Stop> {
    let mover = game.title(game.mover());
    let index = |number| {
        usize::try_from(number)
            .ok()
            .filter(|&index| index < game.rules.size)
    };
    loop {
        console.say(format_args!("{mover} choose your square: "));
        let Some((x, y)) = ask_coordinates(console)? else {
            console.say("Invalid coordinate: it must be a number. Try again.");
            continue;
        };
        let square = index(x).zip(index(y));
        match square.map(|(row, column)| Cell { row, column }) {
            Some(square) if game.board.get(square).is_some() => {
                console.say("That square is taken. Try again.")
            }
            Some(square)
                if game.rules.asks_again && game.board.flips(square, game.mover().colour) == 0 =>
            {
                console.say("That square flips nothing. Try again.")
            }
            Some(square) => return Ok(square),
            None => console.say("That square is off the board. Try again."),
        }
    }
}

fn ask_coordinates(console: &mut Console) -> Result<Option<(i64, i64)>, Stop> {
    let Some(x) = console.number("Enter the x coordinate: ")? else {
        return Ok(None);
    };
    Ok(console.number("Enter the y coordinate: ")?.map(|y| (x, y)))
}

fn draw(game: &Game, console: &mut Console) {
    let size = game.rules.size;
    let digit = |index: usize| char::from(b'0' + index as u8);
    let mut text = String::from("\n");
    text.extend((0..size).flat_map(|column| ['\t', digit(column)]));
    for square in game.board.cells() {
        if square.column == 0 {
            text.extend(['\n', digit(square.row)]);
        }
        let piece = game.board.get(square);
        text.extend(['\t', piece.map_or('_', |colour| game.rules.letter(colour))]);
    }
    console.say(text);
}
