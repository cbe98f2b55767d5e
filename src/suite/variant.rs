//! Decides whether a case that was written for other rules still tests what it was meant to.

use super::games::play_columns;
use super::{CaseKind, Game, GameCase, Moves, Step};
use crate::reference::connectn::Rules;

/// The case under the `new` rules, or `None` if it does not fit them.
pub fn carry_over(kind: CaseKind, old: &Game, new: &Game) -> Option<CaseKind> {
    let fits = match (&kind, old, new) {
        _ if old == new => true,
        // The words may be the old rules' letters or numbers.
        (CaseKind::Steps(steps), ..) if steps.iter().any(|step| step.says.is_some()) => false,
        (CaseKind::Steps(steps), Game::ConnectN(old), Game::ConnectN(new)) => {
            same_dialogue(steps, old, new)
        }
        (CaseKind::Game(case), Game::ConnectN(old), Game::ConnectN(new)) => {
            return connectn_game(case.clone(), old, new).map(CaseKind::Game);
        }
        // On another board the start is elsewhere, so no square means what it did.
        (
            CaseKind::Steps(_) | CaseKind::Game(GameCase { moves: Some(_), .. }),
            Game::Othello(old),
            Game::Othello(new),
        ) => old.size == new.size,
        _ => true,
    };
    fits.then_some(kind)
}

fn connectn_game(mut case: GameCase, old: &Rules, new: &Rules) -> Option<GameCase> {
    let names_n = !case.n.is_empty();
    case.n.retain(|n| new.n.contains(n));
    if let Some(Moves::Columns(moves)) = &case.moves {
        let n = *case.n.first()?;
        let ending = |rules: &Rules| play_columns(rules.board(n), moves).ok();
        return (ending(old) == ending(new)).then_some(case);
    }
    (!names_n || !case.n.is_empty()).then_some(case)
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
