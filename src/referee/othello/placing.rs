//! Judges what becomes of the squares that a human types.

use std::collections::BTreeSet;

use super::game::{Deed, Game, Stop};
use super::goals::{Judge, Moment, earliest};
use super::{dialect, flips};
use crate::grade::Problem;
use crate::referee::tally::Tally;
use crate::referee::text;
use crate::suite::RulingName;

impl<'a> Judge<'a> {
    fn human_moments(&self) -> impl Iterator<Item = Moment<'a>> + use<'a> {
        self.moments().filter(|moment| moment.turn.is_human)
    }

    /// What is wrong with a turn's placing, apart from forfeits.
    pub fn misplacement(&self, moment: Moment) -> Option<(&'static str, &'static str)> {
        let Moment { game, turn, .. } = moment;
        match turn.deed {
            Deed::Misplaced(_) | Deed::Meddled if turn.is_human && !turn.is_blurred => Some((
                "The piece is not placed on the square that was typed.",
                "Use x and y the same way round everywhere.",
            )),
            // A program that never forfeits also refuses the moves whose flips it misses.
            Deed::Refused(square)
                if turn.before.flips(square, turn.colour) > 0
                    && !game.dead.contains(&square)
                    && self.flips.vouches_for(&turn.before, square, turn.colour) =>
            {
                Some((
                    "A legal move is refused.",
                    "Check the range of indices that is accepted: the first and the last are on the board too.",
                ))
            }
            _ => None,
        }
    }

    /// If pieces often land elsewhere, the likelier fault is in how the grader reads or types squares.
    pub fn misunderstanding(&self) -> Option<Problem> {
        if let Some(moment) = self.unseen_reply() {
            let message = "The computer's move is not drawn before the human is asked, so the grader cannot follow a game.";
            return Some(self.showing(moment, &moment.turn.before, message, ""));
        }
        let placed = || {
            self.human_moments()
                .filter(|moment| matches!(moment.turn.deed, Deed::Placed(_) | Deed::Misplaced(_)))
        };
        let astray: Vec<Moment> = placed()
            .filter(|moment| matches!(moment.turn.deed, Deed::Misplaced(_)))
            .collect();
        let moment =
            earliest(astray.iter().copied()).filter(|_| astray.len() * 8 > placed().count())?;
        let message = "The pieces do not land where the grader expects, so it may have misread this program's board or coordinates.";
        Some(self.showing(moment, &moment.turn.before, message, ""))
    }

    /// A round that comes out right only if the computer moved first, if there are several.
    fn unseen_reply(&self) -> Option<Moment<'a>> {
        let is_reversed = |moment: &Moment| {
            let next = moment
                .game
                .turns
                .get(moment.number + 1)
                .filter(|next| next.reply == moment.turn.reply);
            next.is_some_and(|next| {
                (next.is_blurred || flips::is_wrong(moment.turn))
                    && next.after != moment.turn.after
                    && dialect::follows(&moment.turn.before, &next.after, 2)
            })
        };
        self.human_moments()
            .filter(|moment| matches!(moment.turn.deed, Deed::Placed(_)))
            .filter(is_reversed)
            .nth(3)
            .filter(|_| self.games().any(draws_rounds))
    }

    /// One trial for each square that was played.
    pub fn placement(&self, tally: &mut Tally) {
        let square = |moment: Moment| match moment.turn.deed {
            Deed::Placed(square) | Deed::Misplaced(square) | Deed::Refused(square) => Some(square),
            _ => None,
        };
        let wrong: Vec<Moment> = self
            .human_moments()
            .filter(|&moment| self.misplacement(moment).is_some())
            .collect();
        let failed: BTreeSet<_> = wrong.iter().filter_map(|&moment| square(moment)).collect();
        let placed: BTreeSet<_> = self
            .human_moments()
            .filter(|moment| matches!(moment.turn.deed, Deed::Placed(_)))
            .filter_map(square)
            .collect();
        tally.pass(placed.difference(&failed).count());
        if let Some((moment, (message, hint))) =
            earliest(wrong).and_then(|moment| Some((moment, self.misplacement(moment)?)))
        {
            let right = square(moment).map_or(moment.turn.before, |square| {
                moment.turn.before.after(square, moment.turn.colour)
            });
            tally.fail(
                failed.len().max(1),
                self.showing(moment, &right, message, hint),
            );
        }
        if self.dialect.reader.axes.x_is_column {
            tally.rule(
                RulingName::XIsColumn,
                Problem::new("x is the column and y the row."),
            );
        }
    }

    /// Whether a piece that flips nothing was left on the board.
    pub fn left_piece(&self, moment: Moment) -> bool {
        let turn = moment.turn;
        let Deed::Placed(square) = turn.deed else {
            return false;
        };
        let mut cleared = turn.after;
        cleared.set(square, None);
        turn.before.flips(square, turn.colour) == 0
            && cleared == turn.before
            && self.flips.vouches_for(&turn.before, square, turn.colour)
    }

    /// Three trials: the square stays empty, the turn passes, and the program says so.
    pub fn forfeits(&self, tally: &mut Tally) {
        let is_idle = |moment: &Moment| match moment.turn.deed {
            Deed::Forfeited(Some(square)) | Deed::Refused(square) => {
                moment.turn.before.flips(square, moment.turn.colour) == 0
                    && !moment.game.dead.contains(&square)
            }
            _ => false,
        };
        let (refused, forfeited): (Vec<Moment>, Vec<Moment>) = self
            .human_moments()
            .filter(is_idle)
            .partition(|moment| matches!(moment.turn.deed, Deed::Refused(_)));
        let stayed: Vec<Moment> = self
            .human_moments()
            .filter(|&moment| self.left_piece(moment))
            .collect();
        let unchanged = |moment: Moment, message: &str, hint: &str| {
            self.showing(moment, &moment.turn.before, message, hint)
        };
        if let Some(moment) = earliest(stayed.iter().copied()) {
            let message = "A piece that flips nothing stays on the board, but the turn should be forfeited and the square left empty.";
            tally.fail(
                2,
                unchanged(
                    moment,
                    message,
                    "When the count of flips is zero, empty the square again.",
                ),
            );
            tally.pass(usize::from(stayed.iter().any(|&moment| {
                text::speaks_of_forfeit(
                    &self
                        .lines_of(moment)
                        .iter()
                        .map(|line| text::signature(line))
                        .collect::<Vec<_>>(),
                )
            })));
        } else if let Some(moment) = earliest(refused.iter().copied()).filter(|_| {
            self.dialect
                .playable()
                .iter()
                .any(|seat| seat.never_forfeits)
        }) {
            tally.pass(1);
            let message =
                "A move that flips nothing is asked for again, but it should forfeit the turn.";
            tally.fail(
                2,
                unchanged(
                    moment,
                    message,
                    "Ask again only for a square that is taken or off the board.",
                ),
            );
        } else if !forfeited.is_empty() {
            tally.pass(2);
            let silent = self.silent_forfeits(&forfeited);
            let message =
                "A move that flips nothing loses the turn, but the program does not say so.";
            tally.check(earliest(silent).map(|moment| {
                unchanged(moment, message, "Print that the player forfeits the turn.")
            }));
        }
        let is_dead = |moment: &Moment| matches!(moment.turn.deed, Deed::Refused(square) if moment.game.dead.contains(&square));
        if let Some(moment) = earliest(self.human_moments().filter(is_dead)) {
            tally.rule(
                RulingName::ForfeitedSquareRefused,
                unchanged(
                    moment,
                    "A square on which a turn was forfeited is refused later, as if it were taken.",
                    "",
                ),
            );
        }
    }

    fn lines_of(&self, moment: Moment<'a>) -> &'a [String] {
        &moment.game.replies[moment.turn.reply].lines
    }

    /// The forfeits that print nothing which an ordinary round does not, if that is most of them.
    fn silent_forfeits(&self, forfeited: &[Moment<'a>]) -> Vec<Moment<'a>> {
        let mut ordinary = BTreeSet::new();
        for game in self.games().filter(|game| game.humans > 0) {
            for turns in game.turns.chunk_by(|one, two| one.reply == two.reply) {
                let is_plain = turns.iter().all(|turn| {
                    matches!(turn.deed, Deed::Placed(_)) && turn.after.can_move(turn.colour.other())
                });
                if is_plain && !is_last(game, turns[0].reply) && !self.flips.has_faults() {
                    ordinary.extend(
                        game.replies[turns[0].reply]
                            .lines
                            .iter()
                            .map(|line| text::signature(line)),
                    );
                }
            }
        }
        let is_silent = |moment: &Moment<'a>| {
            let lines = self.lines_of(*moment);
            let signatures: Vec<String> = lines.iter().map(|line| text::signature(line)).collect();
            let counts_none = |line: &String| {
                line.to_lowercase().contains("flip") && text::words(line).contains(&"0".to_owned())
            };
            signatures
                .iter()
                .all(|signature| ordinary.contains(signature))
                && !text::speaks_of_forfeit(&signatures)
                && !lines.iter().any(counts_none)
        };
        let silent: Vec<Moment> = forfeited.iter().copied().filter(is_silent).collect();
        if silent.len() * 2 > forfeited.len() {
            silent
        } else {
            Vec::new()
        }
    }
}

fn draws_rounds(game: &Game) -> bool {
    game.turns.iter().any(|turn| turn.is_blurred)
}

fn is_last(game: &Game, reply: usize) -> bool {
    game.stop != Stop::Left && reply + 1 == game.replies.len()
}
