//! Decides whether a case that was written for other rules still tests what it was meant to.

use super::moves::play;
use crate::games::Game;
use crate::reference::Board;
use crate::suite::{CaseKind, GameCase, Step};

/// Narrows the case to what the `new` rules allow, and says whether it fits them.
pub fn carry_over(kind: &mut CaseKind, old: Option<&Game>, new: Option<&Game>) -> bool {
    let (Some(old), Some(new)) = (old, new) else {
        return true;
    };
    match kind {
        _ if old == new => true,
        // The words may be the old rules' letters or numbers.
        CaseKind::Steps(steps) if steps.iter().any(|step| step.says.is_some()) => false,
        CaseKind::Steps(steps) => same_dialogue(steps, old, new),
        CaseKind::Game(case) => same_game(case, old, new),
        _ => true,
    }
}

fn start(game: &Game, size: Option<usize>) -> Option<Board> {
    let spec = game.spec();
    Some(spec.rules(size.unwrap_or(spec.sizes[0].0))?.starts()[0])
}

fn same_game(case: &mut GameCase, old: &Game, new: &Game) -> bool {
    let had_sizes = !case.n.is_empty();
    case.n.retain(|&n| new.spec().rules(n).is_some());
    let (size, Some(moves)) = (case.n.first().copied(), &case.moves) else {
        return !had_sizes || !case.n.is_empty();
    };
    let ending = |game: &Game| play(game, size.unwrap_or(game.spec().sizes[0].0), moves).ok();
    // From another start no square means what it did, while a column still does.
    had_sizes == size.is_some()
        && (new.falls() || start(old, size) == start(new, size))
        && ending(old) == ending(new)
}

/// Both rules refuse the same answers for N, and any moves after that are on the same board.
fn same_dialogue(steps: &[Step], old: &Game, new: &Game) -> bool {
    if !(old.spec().asks_size && new.spec().asks_size) {
        let manner = |game: &Game| {
            (
                game.spec().asks_size,
                start(game, None),
                game.variant.allows_idle_moves(),
            )
        };
        return manner(old) == manner(new);
    }
    for (index, step) in steps.iter().enumerate() {
        let Ok(n) = step.send.trim().parse() else {
            continue;
        };
        match (start(old, Some(n)), start(new, Some(n))) {
            (None, None) => {}
            (Some(old), Some(new)) => return index + 1 == steps.len() || old == new,
            _ => return false,
        }
    }
    true
}
