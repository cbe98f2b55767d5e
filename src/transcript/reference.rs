//! The program that students are compared with.

use crate::error::{Context, Result};
use crate::process::Program;
use crate::suite::Game;

/// This binary, playing `game`. The rules go in flags, since a contained program cannot read a suite.
pub fn reference_program(game: &Game) -> Result<Program> {
    let mut args = vec!["play".to_owned()];
    match game {
        Game::ConnectN(rules) => {
            let allowed: Vec<_> = rules.n.iter().map(usize::to_string).collect();
            args.extend([
                "connectn".to_owned(),
                format!("--allowed-n={}", allowed.join(",")),
                format!("--extra-rows={}", rules.extra_rows),
                format!("--extra-columns={}", rules.extra_columns),
                format!("--human-piece={}", rules.human),
                format!("--computer-piece={}", rules.computer),
            ]);
        }
        Game::Othello(rules) => args.extend([
            "othello".to_owned(),
            format!("--size={}", rules.size),
            format!("--black-piece={}", rules.black),
            format!("--orange-piece={}", rules.orange),
        ]),
    }
    Ok(Program {
        executable: std::env::current_exe().or_machine("find the grader's own executable")?,
        args: args.into_iter().map(Into::into).collect(),
        ..Program::default()
    })
}
