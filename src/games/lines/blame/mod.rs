//! Looks at all the games together, to give each fault one cause and one goal.
//!
//! One game cannot show whether a win was missed because its direction's check is wrong or because
//! nothing is checked after the computer's move, nor which check a false win came from. Many can.

mod breakdowns;
mod causes;
mod early_ends;
mod endings;
mod false_wins;
mod missed_wins;
mod moves;
mod rest;
mod spoilt;
mod verdicts;

use std::cell::LazyCell;
use std::collections::BTreeSet;

pub use rest::judge_the_rest;

use super::plan::{Aim, Lessons, Played, slip};
use super::{Goals, TIES, TURNS, lines_of, words};
use crate::referee::judge::{Did, Endings, Finding, Heard, Sheet, Sighting, common};
use crate::referee::learn::{Mode, Sight};
use crate::referee::play::{Basis, Campaign, Deed, Log, Stop, Turn};
use crate::reference::lines::Direction;
use crate::reference::{Outcome, Side};
use crate::words::{has_word, signature};

/// What became of a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Story {
    /// The referee left it, or lost track of it.
    Open,
    /// This turn went wrong.
    Slip(usize),
    Broke,
    /// The program ended it, rightly or not.
    Ended,
    /// The computer moved after the human had won, and then the game ended.
    Late,
    /// It is decided, but the program goes on.
    PlayedOn,
}

#[derive(Clone, Copy)]
struct Game<'a> {
    index: usize,
    log: &'a Log,
    mode: &'a Mode<'a>,
    story: Story,
}

impl<'a> Game<'a> {
    fn is_planned(&self) -> bool {
        self.log.request.is_none()
    }

    /// The move that decided the game, or else the last that placed a piece.
    fn last_move(&self) -> Option<&'a Turn> {
        self.log
            .decided
            .map(|(turn, _)| &self.log.turns[turn])
            .or(self.log.turns.iter().rfind(|turn| turn.placed().is_some()))
    }

    /// The directions in which that move made a line.
    fn directions(&self) -> Vec<Direction> {
        let through = |turn: &Turn| {
            Some(
                lines_of(self.mode)
                    .through(&turn.after, turn.placed()?, turn.side)
                    .collect(),
            )
        };
        self.last_move().and_then(through).unwrap_or_default()
    }

    /// Whether the deciding move brought words that no open game has.
    fn has_remark(&self, endings: &Endings) -> bool {
        // A full board may change what is asked, as it does a list of free columns.
        let open = self.last_move().filter(|turn| !turn.after.is_full());
        let reply = open.map(|turn| &self.log.replies[turn.reply]);
        reply.is_some_and(|it| endings.unusual(&it.lines).iter().any(|line| has_word(line)))
    }

    fn has_full_column(&self, board: &crate::reference::Board) -> bool {
        self.mode.rules.falls() && lines_of(self.mode).moves(board).len() < board.columns()
    }

    /// Whether `side` has a move that wins on the last board.
    fn can_win(&self, side: Side) -> bool {
        let (rules, board) = (self.mode.rules, &self.log.board);
        let mut moves = rules.legal(board, side).into_iter();
        moves.any(|it| rules.outcome_of(board, it, side) == Some(Outcome::Win(side)))
    }

    fn is_nearly_full(&self) -> bool {
        self.log.board.free().count() < self.log.board.columns()
    }

    fn has_taken_cell_last(&self) -> bool {
        self.log
            .turns
            .iter()
            .rfind(|turn| turn.is_human())
            .is_some_and(Turn::was_taken)
    }

    fn has_had_taken_cell(&self) -> bool {
        self.log.turns.iter().any(Turn::was_taken)
    }

    /// Whether one of the last two things typed was a taken cell.
    fn has_just_retried(&self) -> bool {
        let typed = self.log.turns.iter().rev().filter(|turn| turn.is_human());
        typed.take(2).any(Turn::was_taken)
    }

    /// The moves that the program played on from.
    fn survived(&self) -> impl Iterator<Item = &'a Turn> {
        let end = match self.story {
            Story::Slip(turn) => turn,
            Story::Open => self.log.turns.len(),
            _ => self
                .log
                .decided
                .map_or(self.log.turns.len().saturating_sub(1), |(turn, _)| turn),
        };
        self.log.turns[..end]
            .iter()
            .filter(|turn| turn.placed().is_some())
    }

    fn should(&self) -> String {
        match self.log.outcome() {
            Some(Outcome::Win(side)) => format!("{} wins, and the game ends.", self.who(side)),
            Some(Outcome::Tie) => "It is a tie, and the game ends.".into(),
            // A computer's move that was never drawn may have won.
            None if self.story == Story::Broke => "Play goes on from this board.".into(),
            None => "Nobody has won, so the game goes on.".into(),
        }
    }

    fn who(&self, side: Side) -> String {
        let noun = common::noun(self.mode, side);
        if noun.len() > 4 {
            common::capitalised(&noun)
        } else {
            noun
        }
    }

    /// The end of the game, beside the board on which it should have ended.
    fn end(&self) -> Sighting {
        let decided = self.log.decided.map(|(turn, _)| self.log.turns[turn].after);
        if let (Some((turn, cell)), None, Story::Ended) =
            (self.log.unplayed_move(), decided, self.story)
        {
            let (who, place) = (self.who(turn.side), self.mode.legend.name(cell));
            return Sighting::end(self.index)
                .expecting(turn.before.with(cell, turn.side))
                .should(format!(
                    "{who} plays {place}, and only then is a result looked for."
                ));
        }
        let end = Sighting::end(self.index)
            .expecting(decided.unwrap_or(self.log.board))
            .should(self.should());
        match self.story {
            Story::Late => end.did(Did::EndedLate),
            _ => end,
        }
    }
}

struct Inquiry<'a> {
    campaign: &'a Campaign<'a>,
    played: &'a Played,
    goals: &'a Goals,
    games: Vec<Game<'a>>,
    endings: Endings<'a>,
    sheet: &'a mut Sheet,
    lessons: Lessons,
    /// Most wins that the game goes on from bring words of their own, in whatever language.
    remarks_on_wins: bool,
    /// For each game, whether a finding answers for it.
    is_blamed: Vec<bool>,
}

/// Fills `sheet` with what the games show.
pub fn assign(campaign: &Campaign, played: &Played, goals: &Goals, sheet: &mut Sheet) -> Lessons {
    let ended_well = |log: &Log| {
        (log.stop == Stop::Over || log.breakdown().is_some_and(|ending| ending.is_crash()))
            && slip(campaign.mode(log), log).is_none()
    };
    let endings = Endings::learn(campaign, |log| {
        // A win on the last cell is so often called a tie that it teaches nothing.
        let is_plain = |outcome: &Outcome| (*outcome == Outcome::Tie) == log.board.is_full();
        (log.outcome().filter(is_plain))
            .filter(|_| ended_well(log) && log.basis() != Basis::Unknown)
    });
    let late_modes = BTreeSet::from_iter(
        campaign
            .logs
            .iter()
            .filter(|it| draws_the_computer_late(it))
            .map(|it| it.mode),
    );
    let complaints = LazyCell::new(|| complaints(campaign));
    // A last move that is not drawn is taken to have been played, unless it met with a complaint.
    let may_be_refused = |log: &Log| {
        let last = log
            .turns
            .last()
            .filter(|it| it.is_human() && it.basis == Basis::Inferred);
        let lines = last.iter().flat_map(|it| &log.replies[it.reply].lines);
        lines
            .map(|it| signature(it))
            .any(|it| complaints.contains(&it))
    };
    let game = |(index, log): (usize, &'_ Log)| {
        let mode = campaign.mode(log);
        let has_gone_on = log.decided.is_some_and(|(turn, _)| {
            log.turns[turn + 1..]
                .iter()
                .any(|turn| turn.deed != Deed::Nothing)
        });
        let is_lost = log
            .turns
            .iter()
            .rev()
            .skip(1)
            .any(|turn| turn.basis == Basis::Unknown);
        let story = match (slip(mode, log), log.stop) {
            _ if is_lost
                || may_be_refused(log)
                || has_a_strange_piece(mode, log)
                || late_modes.contains(&log.mode) =>
            {
                Story::Open
            }
            // A tie that is called too soon keeps the last piece from being placed.
            (Some(turn), Stop::Over)
                if turn + 1 == log.turns.len()
                    && log.turns[turn].deed == Deed::Nothing
                    && (log.board.free().count() == 1
                        || endings.hear(log, None) == Heard::Result(Outcome::Tie)) =>
            {
                Story::Ended
            }
            (Some(turn), _) => Story::Slip(turn),
            (_, Stop::Left) => Story::Open,
            (_, Stop::PlayedOn) => Story::PlayedOn,
            // A crash or a hang after the result leaves the game itself whole.
            (_, Stop::Broke(ending))
                if !(ending.is_crash() || log.decided.is_some() && !has_gone_on)
                    || !endings.announce(log, log.last_words()) =>
            {
                if has_gone_on {
                    Story::PlayedOn
                } else {
                    Story::Broke
                }
            }
            _ if has_gone_on => Story::Late,
            _ => Story::Ended,
        };
        Game {
            index,
            log: &campaign.logs[index],
            mode: &campaign.dialect.modes[log.mode],
            story,
        }
    };
    let games: Vec<Game> = campaign.logs.iter().enumerate().map(game).collect();
    let played_on = || games.iter().filter(|it| it.story == Story::PlayedOn);
    let remarked = played_on().filter(|it| it.has_remark(&endings)).count();
    let mut inquiry = Inquiry {
        remarks_on_wins: remarked >= common::NO_CHANCE.max(played_on().count() / 2),
        campaign,
        played,
        goals,
        is_blamed: vec![false; games.len()],
        games,
        endings,
        sheet,
        lessons: Lessons::default(),
    };
    inquiry.slips();
    inquiry.late_wins();
    if !inquiry.never_ends() {
        let spoilt = inquiry.set_aside_spoilt_games();
        let stopped = inquiry.set_aside_chance_stops();
        inquiry.goes_on();
        inquiry.missed_wins(&[&spoilt[..], &stopped].concat());
        inquiry.ends_at_a_full_column();
        inquiry.ends_with_cells_left_out();
        inquiry.false_wins();
        inquiry.computer_gives_up();
        inquiry.verdicts();
        inquiry.spoilt_games(&spoilt);
        let has_had_taken_cell = |log: usize| inquiry.games[log].has_had_taken_cell();
        (inquiry.sheet).hint_where(TIES, words::ONLY_AFTER_NO_ROOM, has_had_taken_cell);
    }
    inquiry.breakdowns();
    inquiry.count_the_rest();
    inquiry.lessons
}

/// The signatures of lines that follow a taken cell in a game that goes on, and never a move that is drawn.
fn complaints(campaign: &Campaign) -> BTreeSet<String> {
    let lines_after = |is_such: &dyn Fn(&Log, &Turn) -> bool| {
        let mut lines = BTreeSet::new();
        for log in &campaign.logs {
            let turns = log.turns.iter().filter(|it| is_such(log, it));
            lines.extend(turns.flat_map(|it| &log.replies[it.reply].lines));
        }
        BTreeSet::from_iter(lines.into_iter().map(|it| signature(it)))
    };
    let refused = lines_after(&|log, turn| {
        let is_alone = log.turns.iter().filter(|it| it.reply == turn.reply).count() == 1;
        turn.was_taken() && is_alone && turn.reply + 1 < log.replies.len()
    });
    &refused - &lines_after(&|_, turn| turn.placed().is_some() && turn.sight.is_some())
}

/// Whether a symbol was drawn that may be the second side's piece: first moves never showed that piece,
/// or the symbol's cell was refused.
fn has_a_strange_piece(mode: &Mode, log: &Log) -> bool {
    let sights = || log.replies.iter().flat_map(|reply| &reply.sights);
    let is_strange = |sight: &Sight, cell| mode.legend.draws(cell) && !sight.knows(cell);
    let has_shown_one = |cell| sights().any(|(_, sight)| is_strange(sight, cell));
    match mode.legend.pieces[1] {
        None => log.board.cells().any(has_shown_one),
        Some(_) => (log.turns.iter().filter_map(Turn::unplayed)).any(has_shown_one),
    }
}

/// Whether a game ends with two boards that each add a piece of the computer's, the first together with
/// the human's. Each board before those has then lacked the computer's last move.
fn draws_the_computer_late(log: &Log) -> bool {
    let [.., own, earlier, last] = &log.turns[..] else {
        return false;
    };
    log.stop == Stop::Over
        && log
            .decided
            .is_some_and(|(turn, _)| turn + 1 == log.turns.len())
        && own.is_human()
        && [earlier, last]
            .iter()
            .all(|it| !it.is_human() && it.placed().is_some())
        && own.sight == earlier.sight
        && earlier.sight < last.sight
}

impl<'a> Inquiry<'a> {
    /// The games with one of `stories` that no finding answers for yet.
    fn unblamed(&self, stories: &[Story]) -> Vec<Game<'a>> {
        self.games
            .iter()
            .filter(|game| stories.contains(&game.story) && !self.is_blamed[game.index])
            .copied()
            .collect()
    }

    fn blame(&mut self, games: &[Game], finding: Finding) {
        games
            .iter()
            .for_each(|game| self.is_blamed[game.index] = true);
        self.sheet.add(finding);
    }

    /// The end of `game`, with its last words.
    fn quoting(&self, game: &Game) -> Sighting {
        game.end().did(self.endings.quote(game.log))
    }

    fn count_the_rest(&mut self) {
        let planned = || self.games.iter().filter(|game| game.is_planned());
        let is_cut_short = |game: &&Game| {
            matches!(game.story, Story::Slip(_) | Story::Broke)
                || (game.story == Story::Ended && game.log.decided.is_none())
        };
        self.lessons.is_dire = planned().filter(is_cut_short).count() * 20 > planned().count() * 19;
        for game in planned().filter(|game| !is_cut_short(game) && !game.log.turns.is_empty()) {
            let is_clean = !self.is_blamed[game.index];
            self.sheet.pass(
                TURNS,
                game.mode.size,
                usize::from(is_clean || game.story != Story::Late),
            );
            let directions = match self.played.aims.get(&game.index) {
                Some((Aim::NearMiss { direction, .. }, true)) => vec![*direction],
                Some((Aim::Wish(_), _)) => Direction::ALL.to_vec(),
                _ => Vec::new(),
            };
            for direction in directions {
                self.sheet.pass(
                    self.goals.near_misses[direction as usize],
                    game.mode.size,
                    1,
                );
            }
        }
        // "No false win" counts only once a true one has been seen.
        for (wins, near_misses) in self.goals.wins.iter().zip(self.goals.near_misses) {
            let is_proof = |game: &Game| {
                (matches!(game.story, Story::Ended | Story::Late) || game.log.ends_a_move_late)
                    && game
                        .directions()
                        .iter()
                        .any(|&direction| self.goals.wins[direction as usize] == *wins)
            };
            if !self.games.iter().any(is_proof) && self.campaign.wants_at_any_size(wins) {
                self.sheet.take_back(near_misses);
            }
        }
    }
}
