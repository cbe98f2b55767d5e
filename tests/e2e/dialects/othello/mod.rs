//! Othello programs.

mod bugs;
mod dialects;

use super::program::Game;

const GAME: Game = Game {
    suite: "othello",
    template: include_str!("template.cpp"),
};
