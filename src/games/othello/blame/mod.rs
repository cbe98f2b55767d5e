//! Judges every turn against the board that the program last showed, so that one bug costs one item.

mod bad_squares;
mod breakdowns;
mod computer;
mod course;
mod flips;
mod opening;
mod placing;
mod refusals;
mod results;
mod strength;

use super::patterns::Record;
use super::plan::{Played, has_filled_gaps, was_forfeited};
use super::{Othello, WHOLE_GAMES, words};
use crate::error::Result;
use crate::referee::judge::{Endings, Sheet, Sighting, common, faults};
use crate::referee::learn::{IdleMove, Mode, Oddity};
use crate::referee::play::{Basis, Campaign, Deed, Log, Stop, Turn};
use crate::reference::othello::Discs;
use crate::reference::{Board, Cell, Side};

const HARD_TO_OVERLOOK: usize = 3;

/// A turn, with the game that it belongs to.
#[derive(Clone, Copy)]
struct Moment<'a> {
    index: usize,
    log: &'a Log,
    mode: &'a Mode<'a>,
    at: usize,
    turn: &'a Turn,
}

impl Moment<'_> {
    fn is_planned(&self) -> bool {
        self.log.request.is_none()
    }

    /// Whether a turn was forfeited on `square` earlier in the game.
    fn is_spoilt(&self, square: Cell) -> bool {
        was_forfeited(self.log, self.at, square)
    }

    /// This turn, beside the board that it should have given.
    fn beside(&self, right: Board) -> Sighting {
        let (legend, turn) = (&self.mode.legend, self.turn);
        let who = if turn.is_human() {
            legend.letter(turn.side).to_string()
        } else {
            format!("the computer, {},", legend.letter(turn.side))
        };
        let caption = match turn.typed.or(turn.placed()) {
            Some(square) if right == turn.before && turn.before.get(square).is_none() => {
                format!(
                    "For {}, {} flips nothing, so the board stays as it is.",
                    legend.letter(turn.side),
                    legend.name(square)
                )
            }
            Some(square) => format!("After {who} plays {}.", legend.name(square)),
            None => format!("After the turn of {}.", who.trim_end_matches(',')),
        };
        // Where one board shows a whole round, so must the other.
        let later = self.log.turns[self.at + 1..]
            .iter()
            .take_while(|next| (next.reply, next.sight) == (turn.reply, turn.sight));
        let replies = later.filter_map(|next| Some((next.placed()?, next.side)));
        let (right, caption) =
            replies.fold((right, caption), |(board, caption), (square, side)| {
                (
                    board.after(square, side),
                    format!("{caption} Then the computer plays {}.", legend.name(square)),
                )
            });
        Sighting::turn(self.index, self.at)
            .expecting(right)
            .should(caption)
    }

    /// Whether it follows a square that changed nothing. That square may have been asked for again, so a
    /// refusal now may be the fault of the asking, and says nothing of the flips.
    fn is_retry(&self) -> bool {
        let earlier = self.log.turns[..self.at].iter().rev();
        let mut futile = earlier.take_while(|turn| turn.deed == Deed::Nothing);
        futile.any(Turn::is_human)
    }

    /// Whether a square that was refused just before has got a piece after all.
    fn plays_a_refused_square(&self) -> bool {
        let earlier = self.log.turns[..self.at].iter().rev();
        let futile = earlier.take_while(|turn| turn.deed == Deed::Nothing);
        let (before, after) = (&self.turn.before, &self.turn.after);
        let mut squares = futile
            .filter_map(|it| it.typed)
            .filter(|it| Some(*it) != self.turn.typed);
        squares.any(|it| before.get(it).is_none() && after.get(it).is_some())
    }

    /// For a square that is asked for again between two humans, whether the next piece is the other
    /// side's. It was that side's turn then, and nothing was refused to this one.
    fn was_others_turn(&self) -> Option<bool> {
        let is_asked_again = self.mode.humans == 2 && self.mode.idle_move == IdleMove::IsAskedAgain;
        if !is_asked_again || !Inquiry::is_refused(self) {
            return Some(false);
        }
        let next = self.log.turns[self.at..]
            .iter()
            .find(|it| it.placed().is_some());
        next.map(|it| it.side != self.turn.side)
    }

    fn beside_right_flips(&self, square: Cell) -> Sighting {
        self.beside(self.turn.before.after(square, self.turn.side))
    }
}

struct Inquiry<'a> {
    game: &'a Othello,
    campaign: &'a Campaign<'a>,
    played: &'a Played,
    size: usize,
    moments: Vec<Moment<'a>>,
    /// Legal moves that were not found in the program's list. Nothing was typed, so they are no moments.
    unlisted: Vec<Moment<'a>>,
    /// Edges on which no human's piece is ever taken: a row or a column, by its index.
    closed_edges: Vec<(bool, usize)>,
    /// Legal moves are refused by some other code than that which flips.
    refuses_apart: bool,
    /// How the flipping itself has fared, apart from what only the computer's turns get wrong.
    flips: Record,
    has_wrong_rounds: bool,
    fills_gaps: bool,
    /// Where one side seemed to play alone, the other has moved by itself after all.
    has_woken: bool,
    /// A move that seemed refused has been seen to be played.
    plays_what_it_refuses: bool,
}

pub fn assign(
    game: &Othello,
    campaign: &mut Campaign,
    played: &Played,
    sheet: &mut Sheet,
) -> Result<()> {
    opening::judge(game, campaign, played, sheet);
    if played.modes.is_empty() {
        if let Some(&log) = played
            .openings
            .iter()
            .flatten()
            .next()
            .filter(|_| campaign.dialect.impasse.is_none())
        {
            let is_late = campaign
                .dialect
                .modes
                .iter()
                .any(|mode| mode.oddity == Some(Oddity::LateDrawing));
            sheet.doubt_all(
                campaign,
                if is_late {
                    &faults::DRAWN_LATE
                } else {
                    &faults::NOT_UNDERSTOOD
                },
                &common::as_typed(campaign, log),
            );
        }
        return Ok(());
    }
    if let Some(sighting) = common::misreading(campaign) {
        sheet.disown(campaign, &sighting);
        return Ok(());
    }
    bad_squares::judge(campaign, played, game.illegal_move, sheet)?;
    let may_be_clever = Inquiry::new(game, campaign, played).may_be_clever();
    let strength = if may_be_clever {
        strength::measure(campaign, played)?
    } else {
        None
    };
    let inquiry = Inquiry::new(game, campaign, played);
    let endings = Endings::learn(campaign, |log| {
        (log.stop == Stop::Over && inquiry.is_judgeable(log)).then(|| log.board.result())
    });
    inquiry.flipping(sheet);
    inquiry.placing(sheet);
    inquiry.computer(sheet, strength);
    inquiry.results(sheet, &endings);
    inquiry.course(sheet, &endings);
    // Pieces that do not land where they belong, and start or flip wrongly too, are read from the wrong places.
    let flips_astray = campaign.spec.pieces.is_none() && inquiry.has_flip_faults();
    if sheet.has(&words::PIECE_MISPLACED) && (sheet.has(&words::WRONG_START) || flips_astray) {
        sheet.disown(campaign, &common::as_typed(campaign, 0));
        return Ok(());
    }
    let (untried, wanted) = played.untried(campaign);
    if sheet.has_trials(WHOLE_GAMES) {
        sheet.learnt.push(format!(
            "The games tried {} of {wanted} planned patterns of flips.",
            wanted - untried.len()
        ));
    }
    Ok(())
}

impl<'a> Inquiry<'a> {
    fn new(game: &'a Othello, campaign: &'a Campaign<'a>, played: &'a Played) -> Self {
        let plays_what_it_refuses = refusals::played_anyway(campaign, played).next().is_some();
        let of_log = |&index: &usize| {
            let log = &campaign.logs[index];
            let legend = &campaign.mode(log).legend;
            let is_in_view = move |turn: &&Turn| {
                turn.is_human() || turn.before.moves(turn.side).all(|it| legend.draws(it))
            };
            // It is not known who plays which side after that.
            let last = log.turns.iter().position(is_played_for_the_human);
            let turns = log.turns[..last.map_or(log.turns.len(), |at| at + 1)].iter();
            let is_known = move |it: &&Turn| !(plays_what_it_refuses && is_undrawn_move(it));
            let turns = turns.take_while(is_in_view).take_while(is_known);
            turns.enumerate().map(move |(at, turn)| Moment {
                index,
                log,
                mode: campaign.mode(log),
                at,
                turn,
            })
        };
        let (unlisted, mut moments): (_, Vec<Moment>) = (played.games.iter().flat_map(of_log))
            .partition(|it| {
                it.mode.entry.keys.is_some() && it.turn.is_human() && Self::is_refused(it)
            });
        let skips_humans = moments.iter().any(|it| it.was_others_turn() == Some(true));
        moments.retain(|it| !it.was_others_turn().unwrap_or(skips_humans));
        let mut inquiry = Self {
            game,
            campaign,
            played,
            size: game.rules.size,
            moments,
            unlisted,
            closed_edges: Vec::new(),
            refuses_apart: false,
            flips: Record::default(),
            has_wrong_rounds: false,
            fills_gaps: (played.games.iter()).any(|&it| has_filled_gaps(&campaign.logs[it])),
            has_woken: false,
            plays_what_it_refuses,
        };
        let has_woken = inquiry.observed().any(|it| {
            it.mode.oddity == Some(Oddity::OneSided)
                && !it.turn.is_human()
                && it.turn.placed().is_some()
        });
        inquiry.has_woken = has_woken;
        inquiry.closed_edges = inquiry.find_closed_edges();
        inquiry.refuses_apart = inquiry.flips_what_it_refuses();
        inquiry.flips = inquiry.shared_record();
        inquiry.has_wrong_rounds = inquiry
            .moments
            .iter()
            .any(|moment| moment.turn.basis == Basis::Unknown && moment.turn.sight.is_some())
            && played.with_humans(campaign, 2).is_empty();
        inquiry
    }

    /// The games that can be followed to their end. A computer cannot, on squares that are not drawn.
    fn logs(&self) -> impl Iterator<Item = (usize, &'a Log)> + Clone + use<'a> {
        let (campaign, is_in_doubt) = (self.campaign, self.plays_what_it_refuses);
        self.played
            .games
            .iter()
            .map(move |&index| (index, &campaign.logs[index]))
            .filter(move |(_, log)| {
                campaign.mode(log).humans == 2 || !campaign.mode(log).legend.hides_cells()
            })
            .filter(move |(_, log)| !(is_in_doubt && log.turns.iter().any(is_undrawn_move)))
    }

    fn observed(&self) -> impl Iterator<Item = &Moment<'a>> + Clone {
        self.moments
            .iter()
            .filter(|moment| moment.turn.basis == Basis::Observed)
    }

    /// The square whose flips a turn shows, if it shows any.
    fn square_of(&self, moment: &Moment) -> Option<Cell> {
        let turn = moment.turn;
        match (turn.deed, turn.typed) {
            _ if turn.basis != Basis::Observed || moment.plays_a_refused_square() => None,
            (Deed::Placed(square), typed) => {
                Some(square).filter(|_| typed.is_none_or(|typed| typed == square))
            }
            (Deed::Nothing, Some(square)) => Some(square).filter(|_| {
                turn.due.is_some()
                    && !turn.was_taken()
                    && !moment.is_spoilt(square)
                    && !moment.is_retry()
                    && !self.is_closed(square)
                    && (turn.is_lawful || !self.refuses_apart)
            }),
            _ => None,
        }
    }

    fn is_closed(&self, square: Cell) -> bool {
        self.closed_edges.contains(&(true, square.row))
            || self.closed_edges.contains(&(false, square.column))
    }

    fn has_flip_faults(&self) -> bool {
        self.has_wrong_rounds || self.flips.has_faults()
    }

    /// Whether the program can be expected to see that `side` has this move at `moment`.
    fn sees(&self, log: &Log, at: usize, board: &Board, square: Cell, side: Side) -> bool {
        !self.has_wrong_rounds
            && !was_forfeited(log, at, square)
            && !self.is_closed(square)
            && self.flips.vouches_for(board, square, side)
    }

    /// Whether the program can be expected to find some move for `side`. One that flips wrongly may
    /// overlook more than its flips show, but hardly several.
    fn finds_a_move(&self, log: &Log, at: usize, board: &Board, side: Side) -> bool {
        match self.has_flip_faults() {
            true => self.likely_moves(log, at, board, side) >= HARD_TO_OVERLOOK,
            false => board
                .moves(side)
                .any(|it| self.sees(log, at, board, it, side)),
        }
    }

    fn likely_moves(&self, log: &Log, at: usize, board: &Board, side: Side) -> usize {
        let is_likely = |&square: &Cell| {
            !self.has_wrong_rounds
                && !was_forfeited(log, at, square)
                && !self.is_closed(square)
                && self.flips.mostly_flips(board, square, side)
        };
        board.moves(side).filter(is_likely).count()
    }

    /// Whether the last board is known: drawn, or following from what was typed.
    fn is_judgeable(&self, log: &Log) -> bool {
        match known_end(log) {
            Basis::Observed => true,
            Basis::Inferred => !self.has_flip_faults(),
            Basis::Unknown => false,
        }
    }
}

/// Whether a human's legal move drew no board, played or not.
fn is_undrawn_move(turn: &Turn) -> bool {
    turn.is_human() && turn.sight.is_none() && turn.placed().or(turn.unplayed()).is_some()
}

/// Whether a square that is no legal move brought a legal one of the same colour elsewhere.
fn is_played_for_the_human(turn: &Turn) -> bool {
    let is_legal = |it| turn.before.get(it).is_none() && turn.before.flips(it, turn.side) > 0;
    (turn.typed.zip(turn.placed()))
        .is_some_and(|(typed, placed)| !is_legal(typed) && is_legal(placed))
}

/// How well the last board is known. Even a pass may have changed it, if none was drawn afterwards.
fn known_end(log: &Log) -> Basis {
    match log.replies.last().is_some_and(|it| it.sights.is_empty()) {
        true => log.basis().max(Basis::Inferred),
        false => log.basis(),
    }
}
