//! Decides whether a case that was written for other rules still tests what it was meant to.

use super::moves::play_columns;
use crate::reference::connectn::Rules;
use crate::suite::{CaseKind, Game, GameCase, Moves, Step};

/// Narrows the case to what the `new` rules allow, and says whether it fits them.
pub fn carry_over(kind: &mut CaseKind, old: Option<&Game>, new: Option<&Game>) -> bool {
    let (Some(old), Some(new)) = (old, new) else {
        return true;
    };
    match (kind, old, new) {
        _ if old == new => true,
        // The words may be the old rules' letters or numbers.
        (CaseKind::Steps(steps), ..) if steps.iter().any(|step| step.says.is_some()) => false,
        (CaseKind::Steps(steps), Game::ConnectN(old), Game::ConnectN(new)) => {
            same_dialogue(steps, old, new)
        }
        (CaseKind::Game(case), Game::ConnectN(old), Game::ConnectN(new)) => {
            same_game(case, old, new)
        }
        // On another board the start is elsewhere, so no square means what it did.
        (
            CaseKind::Steps(_) | CaseKind::Game(GameCase { moves: Some(_), .. }),
            Game::Othello(old),
            Game::Othello(new),
        ) => old.size == new.size,
        _ => true,
    }
}

fn same_game(case: &mut GameCase, old: &Rules, new: &Rules) -> bool {
    if case.n.is_empty() {
        return true;
    }
    case.n.retain(|n| new.n.contains(n));
    match (case.n.first(), &case.moves) {
        (Some(&n), Some(Moves::Columns(moves))) => {
            let ending = |rules: &Rules| play_columns(rules.board(n), moves).ok();
            ending(old) == ending(new)
        }
        (n, _) => n.is_some(),
    }
}

/// Both rules refuse the same answers for N, and any moves after that are on the same board.
fn same_dialogue(steps: &[Step], old: &Rules, new: &Rules) -> bool {
    for (index, step) in steps.iter().enumerate() {
        let Ok(n) = step.send.trim().parse() else {
            continue;
        };
        match (old.n.contains(&n), new.n.contains(&n)) {
            (false, false) => {}
            (true, true) => return index + 1 == steps.len() || old.board(n) == new.board(n),
            _ => return false,
        }
    }
    true
}
