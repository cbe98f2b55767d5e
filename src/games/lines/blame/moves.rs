//! Judges where both sides' pieces land.

use std::collections::BTreeSet;

use super::{Game, Inquiry, Story};
use crate::games::lines::plan::{Aim, Control};
use crate::games::lines::{TURNS, words};
use crate::referee::judge::{Finding, Sighting, faults};
use crate::referee::learn::Oddity;
use crate::referee::play::{Deed, Turn};
use crate::reference::Cell;

impl Inquiry<'_> {
    pub(super) fn slips(&mut self) {
        let slipped = self.games.iter().filter_map(|game| {
            if let Story::Slip(at) = game.story {
                Some((*game, at))
            } else {
                None
            }
        });
        let slipped: Vec<(Game, usize)> = slipped.collect();
        let is_plain = |game: &Game, at: usize| !game.log.turns[..=at].iter().any(Turn::was_taken);
        // A taken cell is not to blame for a slip that also shows without one.
        let has_plain_slip = slipped
            .iter()
            .any(|(game, at)| game.log.turns[*at].is_human() && is_plain(game, *at));
        let has_computer_slip = slipped.iter().any(|(game, at)| {
            !game.log.turns[*at].is_human()
                && !self.may_have_drawn_full(game, &game.log.turns[*at].before)
        });
        let has_computer_meddled = slipped.iter().any(|(game, at)| {
            let turn = &game.log.turns[*at];
            !turn.is_human() && changes_a_piece(turn)
        });
        // On a small board, a taken cell is nothing to the computer, unless it has put the turns out of step.
        let computers = (slipped.iter()).filter(|(game, at)| !game.log.turns[*at].is_human());
        let is_out_of_step = computers.clone().count() > 1
            && (computers.clone()).all(|(game, at)| {
                !game.mode.rules.falls()
                    && !is_plain(game, *at)
                    && game.log.turns[*at].deed == Deed::Nothing
            });
        let plays_what_it_refuses =
            (slipped.iter()).any(|(game, at)| game.log.repeats_an_undrawn_move(*at));
        for (game, at) in &slipped {
            let turn = &game.log.turns[*at];
            // A faulty computer may have spoilt the human's move before it was drawn.
            let may_be_covered = game.log.turns.get(at + 1).is_some_and(|next| {
                turn.is_human()
                    && !next.is_human()
                    && next.deed != Deed::Nothing
                    && turn.sight.is_none_or(|it| next.sight == Some(it))
            });
            let was_never_due = !turn.is_human()
                && turn.deed == Deed::Nothing
                && (game.log.turns[..*at].last()).is_some_and(|it| it.sight.is_none());
            let is_whole_round = || {
                let mut alike = self.games.iter().filter(|it| it.log.mode == game.log.mode);
                turn.is_human() && alike.any(|it| it.log.shares_a_board())
            };
            if (has_computer_slip && may_be_covered)
                || (has_computer_meddled && is_whole_round())
                || (plays_what_it_refuses && (turn.seems_refused_unseen() || was_never_due))
            {
                self.is_blamed[game.index] = true;
                continue;
            }
            let finding = match turn.typed {
                Some(_) if !turn.was_taken() && (is_plain(game, *at) || has_plain_slip) => {
                    self.human_slip(game, *at)
                }
                Some(_) => self.slip_at_taken_cell(game, *at),
                None if is_out_of_step => Finding::new(
                    &words::ASTRAY_AFTER_TAKEN_CELL,
                    self.goals.taken_cell,
                    self.computer_slip(game, *at, false).sightings,
                )
                .with([words::places(false).taken, "the computer missed a turn"]),
                None => self.computer_slip(game, *at, !has_computer_slip),
            };
            self.blame(&[*game], finding);
        }
        let worked: BTreeSet<_> = self
            .games
            .iter()
            .flat_map(|game| game.survived().map(|turn| (game.mode.size, turn.placed())))
            .collect();
        let refused = slipped.iter().filter_map(|(game, at)| {
            Some((
                game.mode.size,
                game.log.turns[*at].typed.filter(|_| is_plain(game, *at))?,
            ))
        });
        self.lessons
            .deadly
            .extend(refused.filter(|&(size, cell)| !worked.contains(&(size, Some(cell)))));
        self.count_moves();
    }

    /// Whether the computer, facing `board`, was sent to a full column or may have picked one itself.
    pub(super) fn may_have_drawn_full(&self, game: &Game, board: &crate::reference::Board) -> bool {
        let is_sent = matches!(
            self.played.aims.get(&game.index),
            Some((
                Aim::Taken {
                    is_by_computer: true,
                    ..
                },
                true
            ))
        );
        let is_free = self.played.controls.get(&game.log.mode) == Some(&Control::None);
        game.has_full_column(board) && (is_sent || is_free)
    }

    fn human_slip(&self, game: &Game, at: usize) -> Finding {
        let (turn, places) = (&game.log.turns[at], words::places(game.mode.rules.falls()));
        let (cell, side) = (
            turn.typed.unwrap_or_default(),
            turn.due.unwrap_or(turn.side),
        );
        let sighting = Sighting::turn(game.index, at)
            .expecting(turn.before.with(cell, side))
            .should(format!(
                "{} plays {}.",
                game.who(side),
                game.mode.legend.name(cell)
            ));
        // Where any size will do, a line above the board can pass for one more row.
        let may_be_no_row = self.campaign.spec.is_shape_free[0]
            && cell.row == 0
            && turn.before.rows() > game.mode.rules.starts()[0].rows();
        match turn.deed {
            Deed::Nothing if may_be_no_row => {
                let sighting = sighting
                    .should("If the top row is part of the board, the last move goes there.");
                Finding::new(
                    &words::TOP_ROW_NOT_PLAYED,
                    self.goals.human_moves,
                    [sighting],
                )
                .sure_if(false)
            }
            Deed::Nothing => {
                Finding::new(&words::MOVE_NOT_PLAYED, self.goals.human_moves, [sighting])
                    .with([places.free])
            }
            _ if turn.is_out_of_turn()
                && (turn.after == turn.before.with(cell, turn.side)
                    || game.mode.humans == 2
                        && turn.placed() == Some(cell)
                        && turn.after.count(side) <= turn.before.count(side)) =>
            {
                let (fault, goal) = match game.log.repeats_an_undrawn_move(at) {
                    true => (&faults::MOVES_AGAIN_UNDRAWN, self.goals.human_moves),
                    false => (&faults::TURNS_DO_NOT_ALTERNATE, TURNS),
                };
                Finding::new(fault, goal, [sighting])
            }
            _ if turn.after.get(cell) == Some(side) => Finding::new(
                &words::MOVE_CHANGES_OTHER_CELLS,
                self.goals.human_moves,
                [sighting],
            ),
            _ => Finding::new(&words::PIECE_MISPLACED, self.goals.human_moves, [sighting])
                .with([places.chosen]),
        }
    }

    fn slip_at_taken_cell(&self, game: &Game, at: usize) -> Finding {
        let (turn, sighting) = (&game.log.turns[at], Sighting::turn(game.index, at));
        let moves_again = turn.is_out_of_turn()
            && (turn.typed).is_some_and(|cell| turn.after == turn.before.with(cell, turn.side));
        let (fault, sighting) = match turn.typed.filter(|_| !turn.was_taken()) {
            _ if moves_again => (
                &words::ASTRAY_AFTER_TAKEN_CELL,
                (sighting.expecting(turn.before)).should("The other side moves next."),
            ),
            Some(cell) => (
                &words::ASTRAY_AFTER_TAKEN_CELL,
                sighting
                    .expecting(turn.before.with(cell, turn.side))
                    .should(format!(
                        "The next try plays {}.",
                        game.mode.legend.name(cell)
                    )),
            ),
            None => (
                if turn.deed == Deed::Meddled {
                    &words::OVERWRITES
                } else {
                    &words::ASTRAY_AFTER_TAKEN_CELL
                },
                sighting
                    .expecting(turn.before)
                    .should("There is no room, so no piece changes."),
            ),
        };
        let outcome = match turn.deed {
            _ if moves_again => "one side placed two pieces running",
            Deed::Nothing => "the next try placed no piece, though it had room",
            Deed::Placed(cell)
                if turn.typed == Some(cell)
                    && turn.after.get(cell) == turn.due.or(Some(turn.side)) =>
            {
                "the next try was played, but other cells changed too"
            }
            _ => "the player's piece went astray",
        };
        Finding::new(fault, self.goals.taken_cell, [sighting])
            .with([words::places(game.mode.rules.falls()).taken, outcome])
    }

    fn computer_slip(&self, game: &Game, at: usize, may_blame_full_column: bool) -> Finding {
        let (turn, goals) = (&game.log.turns[at], self.goals);
        // A turn that passed undrawn is known only from the next input's board, which is no part of it.
        let is_with_it = |next: &Turn| next.is_human() && next.reply == turn.reply;
        let sighting = match game.log.turns.get(at + 1).is_some_and(is_with_it) {
            true => Sighting::reply(game.index, turn.reply - 1),
            false => Sighting::turn(game.index, at),
        };
        let is_second_piece = turn.is_out_of_turn() && at > 0 && !game.log.turns[at - 1].is_human();
        let should = match is_second_piece {
            true => "The computer has added its piece, so it is the player's turn.",
            false => "The computer adds one piece to this board.",
        };
        let sighting = [sighting.expecting(turn.before).should(should)];
        let moves_twice = is_second_piece || turn.after.pieces() > turn.before.pieces() + 1;
        match turn.deed {
            _ if may_blame_full_column && moves_twice => Finding::new(
                &words::columns::COMPUTER_MOVES_AGAIN,
                goals.computer_taken_cell,
                sighting,
            ),
            Deed::Nothing if may_blame_full_column => Finding::new(
                &words::columns::COMPUTER_LOSES_TURN,
                goals.computer_taken_cell,
                sighting,
            ),
            _ if may_blame_full_column => Finding::new(
                &words::columns::COMPUTER_SPOILS_FULL_COLUMN,
                goals.computer_taken_cell,
                sighting,
            ),
            Deed::Nothing => Finding::new(
                &words::COMPUTER_MISSES_TURNS,
                goals.computer_moves,
                sighting,
            ),
            _ if moves_twice => {
                Finding::new(&words::COMPUTER_MOVES_TWICE, goals.computer_moves, sighting)
            }
            // The cell is right, so it is the piece or the moment that is wrong.
            Deed::Placed(cell)
                if game.mode.rules.allows(&turn.before, cell, turn.side)
                    && turn.after == turn.before.with(cell, turn.side) =>
            {
                Finding::new(
                    &words::COMPUTER_PLACES_OTHERS_PIECE,
                    goals.computer_moves,
                    sighting,
                )
            }
            Deed::Placed(cell) if game.mode.rules.allows(&turn.before, cell, turn.side) => {
                Finding::new(
                    &words::COMPUTER_CHANGES_OTHER_CELLS,
                    goals.computer_moves,
                    sighting,
                )
            }
            _ if changes_a_piece(turn) => Finding::new(
                &words::COMPUTER_CHANGES_A_PIECE,
                goals.computer_moves,
                sighting,
            ),
            _ => Finding::new(&words::COMPUTER_MISPLACES, goals.computer_moves, sighting)
                .with([words::places(game.mode.rules.falls()).any]),
        }
    }

    /// One trial for each place that a side has played, and for each game with a taken cell.
    fn count_moves(&mut self) {
        let (mut places, goals) = (BTreeSet::new(), self.goals);
        for game in self.games.clone().iter().filter(|game| game.is_planned()) {
            let (turns, size) = (&game.log.turns, game.mode.size);
            let place = |cell: Cell| {
                if game.mode.rules.falls() {
                    Cell { row: 0, ..cell }
                } else {
                    cell
                }
            };
            places.extend(
                turns
                    .iter()
                    .filter(|turn| turn.is_lawful)
                    .filter_map(|turn| Some((turn.is_human(), size, place(turn.placed()?)))),
            );
            if game.mode.oddity == Some(Oddity::OneSided) {
                self.one_sided(game);
            }
            if matches!(game.story, Story::Slip(_) | Story::Broke) {
                continue;
            }
            let has_coped = turns.iter().any(|turn| {
                !turn.is_human()
                    && turn.placed().is_some()
                    && self.may_have_drawn_full(game, &turn.before)
            });
            self.sheet
                .pass(goals.computer_taken_cell, size, usize::from(has_coped));
            let Some(at) = turns.iter().position(Turn::was_taken) else {
                continue;
            };
            let Some(next) = turns[at..].iter().find(|turn| turn.placed().is_some()) else {
                continue;
            };
            let fault = if next.side == turns[at].side {
                &words::FULL_COLUMN_ASKS_AGAIN
            } else {
                &words::FULL_COLUMN_LOSES_TURN
            };
            self.sheet.pass(goals.taken_cell, size, 1);
            // Two lost turns look like none.
            if game.mode.humans == 2 && turns.get(at + 1).is_some_and(Turn::was_taken) {
                continue;
            }
            self.sheet.add(
                Finding::new(
                    fault,
                    goals.taken_cell,
                    [Sighting::reply(game.index, next.reply)],
                )
                .with([words::places(game.mode.rules.falls()).taken]),
            );
        }
        for (is_human, size, _) in places {
            self.sheet.pass(
                if is_human {
                    goals.human_moves
                } else {
                    goals.computer_moves
                },
                size,
                1,
            );
        }
    }

    /// One side places every piece: the computer is idle or, with no computer to expect, the turn never passes.
    fn one_sided(&mut self, game: &Game) {
        let has_pair = self
            .campaign
            .dialect
            .modes
            .iter()
            .any(|mode| mode.humans == 2)
            && !self.sheet.has(&faults::TURNS_DO_NOT_ALTERNATE);
        let second_move = game
            .log
            .turns
            .iter()
            .enumerate()
            .filter(|(_, turn)| turn.is_human() && turn.placed().is_some())
            .nth(1);
        let Some((at, turn)) = second_move else {
            return;
        };
        let sighting = [Sighting::turn(game.index, at)
            .expecting(turn.before)
            .should("The other side moves next.")];
        self.sheet.add(
            match self.campaign.spec.opponent.must_be_a_computer() || has_pair {
                true => Finding::new(
                    &words::COMPUTER_NEVER_MOVES,
                    self.goals.computer_moves,
                    sighting,
                ),
                false => Finding::new(&faults::TURNS_DO_NOT_ALTERNATE, TURNS, sighting),
            },
        );
    }
}

fn changes_a_piece(turn: &Turn) -> bool {
    let is_changed =
        |cell| (turn.before.get(cell)).is_some_and(|it| turn.after.get(cell) != Some(it));
    turn.before.cells().any(is_changed)
}
