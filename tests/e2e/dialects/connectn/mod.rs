//! Connect N programs.

mod bugs;
mod dialects;

use super::program::Game;

const GAME: Game = Game {
    suite: "connectn",
    template: include_str!("template.cpp"),
};
