//! Turns scripted, seeded and `input` cases into the games that the reference would play.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::aim::Aim;
use super::campaign::Target;
use crate::process::{self};
use crate::referee::Brief;
use crate::reference::connectn::{Board, Rules, Side};
use crate::suite::{Case, CaseKind, Moves};

/// The games of a scripted, seeded or `input` case: those that the reference would play.
pub fn scripts(brief: &Brief, rules: &Rules, case: &Case) -> Vec<Target> {
    let seed = case.seed.unwrap_or(brief.seed);
    match &case.kind {
        CaseKind::Game(game) => {
            let moves = |n: usize| match &game.moves {
                Some(Moves::Columns(moves)) => moves.clone(),
                _ => {
                    let mut rng = ChaCha8Rng::seed_from_u64(!seed);
                    as_the_reference(rules.board(n), seed, |board| {
                        board.open_columns().choose(&mut rng).copied()
                    })
                }
            };
            let ns = if game.n.is_empty() { &rules.n } else { &game.n };
            ns.iter().map(|&n| (n, Aim::Script(moves(n)))).collect()
        }
        CaseKind::Input(input) => {
            let mut numbers = input
                .lines
                .iter()
                .filter_map(|line| line.trim().parse::<usize>().ok());
            let Some(n) = numbers.find(|n| rules.n.contains(n)) else {
                return Vec::new();
            };
            let typed = |board: &Board| {
                numbers.find_map(|number| Some(board.landing(number.checked_sub(1)?)?.column))
            };
            vec![(
                n,
                Aim::Script(as_the_reference(rules.board(n), seed, typed)),
            )]
        }
        _ => Vec::new(),
    }
}

fn as_the_reference(
    mut board: Board,
    seed: u64,
    mut human: impl FnMut(&Board) -> Option<usize>,
) -> Vec<usize> {
    let (mut draws, mut moves) = (process::rand_stream(seed), Vec::new());
    for side in Side::BOTH.into_iter().cycle() {
        let column = match side {
            Side::Human => human(&board),
            Side::Computer => {
                draws.find_map(|draw| Some(board.landing(draw as usize % board.columns())?.column))
            }
        };
        let Some(cell) = column.and_then(|column| board.drop_piece(column, side)) else {
            break;
        };
        moves.push(cell.column);
        if board.outcome_after(cell).is_some() {
            break;
        }
    }
    moves
}
