//! Finds which part the crashes and hangs belong to, from what those games share.

use super::Inquiry;
use super::computer::Lapse;
use crate::games::othello::patterns::{self, Feature};
use crate::games::othello::{GREEDY_COMPUTER, NO_FALSE_FLIPS, RESULTS, WHOLE_GAMES, words};
use crate::referee::judge::common::NO_CHANCE;
use crate::referee::judge::{Endings, Finding, Sheet, Sighting, faults};
use crate::referee::learn::Mode;
use crate::referee::play::{Log, Stop};
use crate::reference::Outcome;
use crate::reference::othello::Discs;

impl Inquiry<'_> {
    pub(super) fn breakdowns(&self, sheet: &mut Sheet, endings: &Endings) {
        let is_absent =
            sheet.has(&faults::ALWAYS_BREAKS_DOWN) || sheet.has(&words::COMPUTER_NEVER_MOVES);
        let forfeits = (self.lapses().iter()).any(|(_, lapse)| *lapse <= Lapse::Forfeits);
        // A program with no passes lacks them for its computer too.
        let cannot_pass = sheet.has(&words::CANNOT_PASS);
        let is_broken = |log: &Log| {
            let last = log.turns.iter().rfind(|turn| turn.is_human());
            let may_be_refused = last.is_some_and(|it| it.placed().is_none() || it.due.is_none());
            let mode = self.campaign.mode(log);
            let has_its_finding = may_be_refused && mode.fatal_idle.is_some()
                || is_absent && mode.humans < 2
                || cannot_pass
                    && mode.humans == 1
                    && last.is_some_and(|it| !log.board.can_move(it.side.other()))
                || forfeits && waits_for_the_computer(mode, log);
            log.breakdown().is_some() && !has_its_finding && !self.is_endless(log)
        };
        let broken: Vec<(usize, &Log)> = self.logs().filter(|(_, log)| is_broken(log)).collect();
        let endings_seen = || broken.iter().filter_map(|(_, log)| log.breakdown());
        let Some(usual) = endings_seen()
            .max_by_key(|ending| endings_seen().filter(|other| other == ending).count())
        else {
            return;
        };
        let all = |holds: &dyn Fn(&Log) -> bool| broken.iter().all(|(_, log)| holds(log));
        // A computer that draws only once a round may have broken down after a move that was never shown.
        let is_computers_turn = |log: &Log| {
            self.campaign.mode(log).humans == 0
                || (self.campaign.mode(log).humans == 1
                    && log.turns.last().is_none_or(|turn| turn.is_human()))
        };
        let is_blocked = |log: &Log| {
            log.turns
                .last()
                .is_some_and(|turn| !self.has_move(log, turn.side.other()))
        };
        let has_drawn_humans_move = |log: &Log| {
            let last = log.turns.last();
            last.is_some_and(|turn| turn.is_human() && turn.sight.is_some())
        };
        // Where the human must pass, the computer's turn follows its own.
        let moves_again = |log: &Log| {
            let last = log.turns.last().filter(|it| !it.is_human());
            last.is_some_and(|it| !log.board.can_move(it.side.other()) && !log.board.is_over())
        };
        let answers = broken.iter().filter(|(_, log)| has_drawn_humans_move(log));
        // Once a move is drawn, only a search for the answer is likely to go on for ever.
        let least = if usual.is_crash() { NO_CHANCE } else { 1 };
        let is_mostly_on_answers = answers.count() >= least.max(broken.len() / 2)
            && all(&|log| {
                self.campaign.mode(log).humans == 1
                    && (has_drawn_humans_move(log) || moves_again(log))
            });
        let is_unfinished_move = |log: &Log| {
            let last = log.turns.last();
            self.campaign.mode(log).humans == 2
                && last.is_some_and(|turn| turn.placed().is_some() && turn.sight.is_none())
        };
        let do_humans_finish = self
            .logs()
            .any(|(_, log)| self.campaign.mode(log).humans == 2 && log.stop == Stop::Over);
        let has_ever_finished = self.logs().any(|(_, log)| log.stop == Stop::Over);
        let are_over = all(&|log| log.board.is_over());
        let (fault, goal, when, hint) = match () {
            _ if all(&|log| self.has_result(log, endings)) => (
                &faults::BREAKS_DOWN_RARELY,
                WHOLE_GAMES,
                "after it gives the result",
                "Check what is freed or used once the game is over.",
            ),
            _ if all(&|log| is_computers_turn(log) && is_blocked(log))
                && !self.has_flip_faults()
                && (do_humans_finish || !are_over) =>
            {
                (
                    &faults::BREAKS_DOWN,
                    GREEDY_COMPUTER,
                    "when the computer has no move",
                    "With no square that flips a piece, the computer must forfeit before it picks among them.",
                )
            }
            _ if all(&|log| log.board.is_over() || self.is_long(log)) && !has_ever_finished => (
                &faults::ALWAYS_BREAKS_DOWN,
                WHOLE_GAMES,
                match are_over {
                    true => "when the game should end",
                    false => "near the end of a game",
                },
                "Check what the program does when it finds no move for a side, and once the last move is made.",
            ),
            // Other games get their results, so the fault lies with this one.
            _ if all(&|log| log.board.is_full() && log.board.result() == Outcome::Tie) => (
                &faults::BREAKS_DOWN_RARELY,
                RESULTS,
                "at the end of a tie",
                "Follow by hand what runs when the two counts are equal.",
            ),
            _ if broken.len() >= NO_CHANCE && all(&ends_beside_a_run_to_the_edge) => (
                &faults::BREAKS_DOWN,
                NO_FALSE_FLIPS,
                "on a move next to a run that reaches the edge",
                faults::BREAKS_DOWN.hint,
            ),
            // With two humans, all that runs before a move's board is drawn is that move's own code.
            _ if self.has_flip_faults()
                && has_ever_finished
                && usual.is_crash()
                && all(&is_unfinished_move) =>
            {
                (
                    &faults::BREAKS_DOWN,
                    NO_FALSE_FLIPS,
                    "on a legal move",
                    faults::BREAKS_DOWN.hint,
                )
            }
            _ if is_mostly_on_answers
                || all(&is_computers_turn) && (do_humans_finish || all(&is_blocked)) =>
            {
                (
                    &faults::BREAKS_DOWN,
                    GREEDY_COMPUTER,
                    "on the computer's turn",
                    faults::BREAKS_DOWN.hint,
                )
            }
            _ => (
                if has_ever_finished {
                    &faults::BREAKS_DOWN
                } else {
                    &faults::ALWAYS_BREAKS_DOWN
                },
                WHOLE_GAMES,
                match are_over {
                    true => "when the game should end",
                    false => "in the middle of a game",
                },
                faults::BREAKS_DOWN.hint,
            ),
        };
        let sightings = broken
            .iter()
            .filter(|(_, log)| log.breakdown() == Some(usual))
            .map(|(index, log)| {
                Sighting::end(*index).should(match log.board.is_over() {
                    true => "The game ends, with its result.",
                    false => "The game goes on.",
                })
            });
        sheet.add(
            Finding::new(fault, goal, sightings)
                .with([&usual.describe(), when])
                .hinting(hint),
        );
    }
}

/// Whether a game goes round for ever on a board where only the computer has a move.
fn waits_for_the_computer(mode: &Mode, log: &Log) -> bool {
    let human = log
        .turns
        .iter()
        .rfind(|it| it.is_human() && mode.humans == 1);
    log.breakdown().is_some_and(|it| !it.is_crash())
        && !log.board.is_over()
        && human.is_some_and(|it| !log.board.can_move(it.side))
}

/// Whether the last square typed has no board, and lies next to a run that reaches the edge.
fn ends_beside_a_run_to_the_edge(log: &Log) -> bool {
    let mut has_run = false;
    if let Some(turn) = log.turns.last().filter(|turn| turn.sight.is_none())
        && let Some(square) = turn.typed
    {
        patterns::of_move(&turn.before, square, turn.side, |feature| {
            has_run |= matches!(feature, Feature::OffEdge(_) | Feature::Wrap(_))
        });
    }
    has_run
}
