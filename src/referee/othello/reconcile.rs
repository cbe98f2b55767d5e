//! Corrects what one mode seemed to show, by what the program's other modes do.
//!
//! A computer that does not move makes its mode look like another with a different fault.

use super::dialect::Call;
use super::seat::Seat;

pub fn reconcile(seats: &mut [Seat], calls: &[Call]) {
    let has_two_humans = |seat: &&Seat| seat.humans == 2 && seat.alternates;
    let Some(two_humans) = seats.iter().find(has_two_humans) else {
        return;
    };
    let passes_the_turn = !two_humans.never_forfeits;
    let is_computer_idle = is_computer_idle(seats, calls);
    for (at, seat) in seats.iter_mut().enumerate() {
        if is_computer_idle && is_one_sided(seat) && !is_called_for(calls, 2, at) {
            (seat.humans, seat.alternates) = (1, true);
        }
        // The same function takes the human's move in every mode.
        seat.never_forfeits &= !(passes_the_turn && seat.humans == 1);
    }
}

fn is_one_sided(seat: &Seat) -> bool {
    seat.humans == 2 && !seat.alternates
}

fn is_called_for(calls: &[Call], humans: usize, seat: usize) -> bool {
    let leads_there = |call: &Call| call.seats.as_ref().is_ok_and(|seats| seats.contains(&seat));
    calls
        .iter()
        .any(|call| call.humans == humans && leads_there(call))
}

/// Whether the computer is known to have had turns, and has placed a piece in none.
fn is_computer_idle(seats: &[Seat], calls: &[Call]) -> bool {
    let has_placed = |seat: &Seat| {
        let mut boards = seat
            .openings
            .iter()
            .flat_map(|opening| opening.boards.windows(2));
        seat.humans == 1
            || boards.any(|pair| pair[1].free_squares().count() < pair[0].free_squares().count())
    };
    let had_turns = |(at, seat): (usize, &Seat)| seat.humans == 0 || is_called_for(calls, 1, at);
    !seats.iter().any(has_placed) && seats.iter().enumerate().any(had_turns)
}
