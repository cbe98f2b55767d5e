//! Judges what is said when a game ends.

use super::{Game, Inquiry, Story};
use crate::games::lines::{LAST_CELL_WINS, TIES, TURNS, VERDICTS, words};
use crate::referee::judge::{Fault, Finding, Heard, common, faults};
use crate::referee::play::{Basis, Turn};
use crate::reference::lines::Direction;
use crate::reference::{Cell, Outcome, Side};

const TIE: Heard = Heard::Result(Outcome::Tie);

/// A game that the program ended, and what its last words announce.
type Closing<'a> = (Game<'a>, Heard);

/// What a program's endings show together, and no single one can.
struct Habits {
    /// The results that were announced rightly at least once.
    told: Vec<Outcome>,
    is_always_silent: bool,
    are_other_wins_told: bool,
    has_early_ties: bool,
    are_wins_ties: bool,
    are_open_wins_ties: bool,
    has_false_wins: bool,
    loses_turns: bool,
    /// Words that end open games on nearly full boards are the tie's, wherever else they come.
    tie_words: Vec<Vec<String>>,
    most_pieces: usize,
    /// The one direction whose wins get a wrong verdict, since its check gives the wrong answer.
    misanswered: Option<&'static str>,
    /// The checks that miss wins, if theirs are the only wrong verdicts.
    faulty_checks: [Option<&'static str>; 4],
}

fn is_win((game, _): &&Closing) -> bool {
    matches!(game.log.outcome(), Some(Outcome::Win(_)))
}

fn check_among(checks: [Option<&'static str>; 4], game: &Game) -> Option<&'static str> {
    game.directions().iter().find_map(|&it| checks[it as usize])
}

impl Inquiry<'_> {
    pub(super) fn verdicts(&mut self) {
        let hear = |game: Game<'_>| self.endings.hear(game.log, game.log.outcome());
        let ended = self.unblamed(&[Story::Ended]).into_iter();
        let ended = Vec::from_iter(ended.map(|game| (game, hear(game))));
        let habits = self.habits(&ended);
        for &(game, heard) in &ended {
            if self.follows_from_another_fault(&game, heard, &habits) {
                continue;
            }
            if (game.log.outcome(), heard) == (None, TIE)
                && !game.has_taken_cell_last()
                && cannot_be_won(&game)
            {
                let counts = game.is_planned() && !habits.has_early_ties;
                self.sheet.pass(TIES, game.mode.size, usize::from(counts));
                continue;
            }
            let (fault, goal, fact) = match game.log.outcome() {
                Some(outcome) => wrong_result(&game, outcome, heard, &habits),
                None => self.early_end(&game, heard, &habits),
            };
            if game.log.basis() == Basis::Unknown && fault.is_some() {
                continue;
            }
            if game.is_planned() && game.log.decided.is_some() && goal == VERDICTS {
                self.count_noticed(&game);
                self.sheet
                    .pass(VERDICTS, game.mode.size, usize::from(fault.is_none()));
            }
            if let Some(fault) = fault {
                let finding = Finding::new(fault, goal, [self.quoting(&game)]).with([fact]);
                self.blame(&[game], finding);
            }
        }
        self.missed_ties();
    }

    fn habits(&self, ended: &[Closing]) -> Habits {
        let wins = || ended.iter().filter(is_win);
        let open = || ended.iter().filter(|(game, _)| game.log.decided.is_none());
        let is_always_silent =
            wins().count() > 0 && wins().all(|(_, heard)| *heard == Heard::Nothing);
        let has_early_ties = open().any(|(game, heard)| *heard == TIE && !cannot_be_won(game));
        let told = |(game, heard): &Closing| {
            (game.log.outcome()).filter(|&it| Heard::Result(it) == *heard)
        };
        let tie_words = open()
            .filter(|(game, heard)| *heard == Heard::Nothing && game.is_nearly_full())
            .map(|(game, _)| self.endings.telling(game.log));
        let (wrong, right): (Vec<Closing>, Vec<Closing>) = wins().partition(|it| {
            !it.0.log.board.is_full() && it.1 != Heard::Unclear && told(it).is_none()
        });
        let pieces = self.games.iter().map(|it| it.log.board.pieces());
        Habits {
            told: ended.iter().filter_map(told).collect(),
            is_always_silent,
            are_other_wins_told: !is_always_silent
                && wins().all(|(game, heard)| game.log.board.is_full() || *heard != Heard::Nothing),
            has_early_ties,
            are_wins_ties: !has_early_ties
                && wins().any(|(game, heard)| *heard == TIE && !game.log.board.is_full()),
            are_open_wins_ties: wins().any(|(game, heard)| *heard == TIE && !game.is_nearly_full()),
            has_false_wins: (self.goals.near_misses.iter())
                .any(|it| self.sheet.has_fault_under(it)),
            loses_turns: self.sheet.has(&words::columns::COMPUTER_LOSES_TURN)
                || self.sheet.has(&words::COMPUTER_MISSES_TURNS),
            tie_words: tie_words.filter(|lines| !lines.is_empty()).collect(),
            most_pieces: pieces.max().unwrap_or(0),
            misanswered: self.misanswered(&wrong, &right),
            faulty_checks: self.faulty_checks(&wrong, &right),
        }
    }

    fn misanswered(&self, wrong: &[Closing], right: &[Closing]) -> Option<&'static str> {
        let is_alone = |goal: &&str| {
            let is_its = |game: &Game| {
                game.directions()
                    .iter()
                    .any(|&it| self.goals.wins[it as usize] == *goal)
            };
            let is_right_elsewhere = |game: &Game| {
                let is_alike = |it: &Game| {
                    (it.log.mode, it.log.outcome()) == (game.log.mode, game.log.outcome())
                };
                right.iter().any(|(it, _)| is_alike(it) && !is_its(it))
            };
            wrong.len() >= common::NO_CHANCE
                && wrong
                    .iter()
                    .all(|(game, _)| is_its(game) && is_right_elsewhere(game))
        };
        self.goals.wins.into_iter().find(is_alone)
    }

    /// The same side's wins in other directions must have been told rightly.
    fn faulty_checks(&self, wrong: &[Closing], right: &[Closing]) -> [Option<&'static str>; 4] {
        let missing =
            (self.goals.wins).map(|it| Some(it).filter(|it| self.sheet.has_fault_under(it)));
        let are_at_fault = wrong.iter().all(|(game, _)| {
            let is_sound = |it: &Game| {
                it.log.outcome() == game.log.outcome() && check_among(missing, it).is_none()
            };
            check_among(missing, game).is_some() && right.iter().any(|(it, _)| is_sound(it))
        });
        missing.map(|it| it.filter(|_| are_at_fault))
    }

    fn has_tie_words(&self, game: &Game, habits: &Habits) -> bool {
        !habits.tie_words.is_empty() && habits.tie_words.contains(&self.endings.telling(game.log))
    }

    fn follows_from_another_fault(&self, game: &Game, heard: Heard, habits: &Habits) -> bool {
        let (has_line, is_open) = (!game.directions().is_empty(), game.log.decided.is_none());
        let is_taken_for_a_tie = heard == Heard::Nothing
            && has_line
            && !habits.is_always_silent
            && self.has_tie_words(game, habits);
        // A tie that comes too early can come before a winning move is looked at, or even made.
        let is_early_tie =
            habits.has_early_ties && heard == TIE && !is_open && !game.log.board.is_full();
        // A turn that the computer has lost may have been counted towards a tie, or played above the board.
        let has_counted_a_lost_turn = habits.loses_turns
            && game.mode.humans == 1
            && is_open
            && (game.is_nearly_full() || game.has_full_column(&game.log.board))
            && game.last_move().is_some_and(Turn::is_human);
        // A game that goes on after its win goes on to the check for a tie, or to the other side's words.
        let has_gone_on = matches!(heard, TIE | Heard::SameForBoth)
            && has_line
            && self.sheet.has(&words::GOES_ON_AFTER_A_WIN);
        // A full column may cost the turn, and the computer's winning answer need not be drawn.
        let may_have_lost = |computer: Side| {
            game.has_taken_cell_last()
                && game.can_win(computer)
                && ![TIE, Heard::Result(Outcome::Win(computer.other()))].contains(&heard)
        };
        let human = game
            .log
            .human()
            .filter(|_| game.mode.humans == 1 && is_open);
        is_taken_for_a_tie
            || is_early_tie
            || has_counted_a_lost_turn
            || has_gone_on
            || human.map(Side::other).is_some_and(may_have_lost)
    }

    /// The fault of a game that ended while it was open.
    fn early_end(&self, game: &Game, heard: Heard, habits: &Habits) -> Charge {
        if game.has_taken_cell_last() {
            let fault = match heard {
                Heard::Nothing | Heard::Unclear => &words::TAKEN_CELL_ENDS_THE_GAME,
                _ => &words::TAKEN_CELL_GIVES_A_RESULT,
            };
            let taken = words::places(game.mode.rules.falls()).taken;
            return (Some(fault), self.goals.taken_cell, taken);
        }
        // Where no game gets further, a count of moves stands in for the test for a full board.
        let board = &game.log.board;
        let moves = board.pieces() + game.log.turns.iter().filter(|it| it.was_taken()).count();
        let is_at_a_limit = moves >= habits.most_pieces && 4 * moves > 3 * board.area();
        match heard {
            TIE if game.log.unplayed_move().is_some() => {
                (Some(&words::TIE_BEFORE_THE_MOVE), TIES, "")
            }
            TIE => (Some(&words::EARLY_TIE), TIES, ""),
            _ if game.is_nearly_full() || is_at_a_limit || self.has_tie_words(game, habits) => {
                (Some(&words::ENDS_WHEN_NEARLY_FULL), TIES, "")
            }
            // Words that the grader cannot read may announce one more of the false wins.
            _ if habits.has_false_wins && !self.endings.telling(game.log).is_empty() => {
                (None, TURNS, "")
            }
            _ => (Some(&words::STOPS_EARLY), TURNS, ""),
        }
    }

    fn missed_ties(&mut self) {
        let missed: Vec<Game> = self
            .unblamed(&[Story::PlayedOn])
            .into_iter()
            .filter(|game| game.log.outcome() == Some(Outcome::Tie))
            .collect();
        let is_ever_noticed = self
            .games
            .iter()
            .any(|game| game.log.outcome() == Some(Outcome::Tie) && game.story == Story::Ended);
        self.blame(
            &missed,
            Finding::new(
                if is_ever_noticed {
                    &words::MISSES_SOME_TIES
                } else {
                    &words::NEVER_FINDS_A_TIE
                },
                TIES,
                missed.iter().map(Game::end),
            ),
        );
        // A win on the last cell proves nothing of a program that is never seen to tie.
        if !self.sheet.has_passes(TIES)
            && (!is_ever_noticed || !self.sheet.has_trials(TIES))
            && self.campaign.wants_at_any_size(TIES)
        {
            self.sheet.take_back(LAST_CELL_WINS);
        }
    }
}

/// A fault if there is one, its goal, and the words that complete its sentence.
type Charge = (Option<&'static Fault>, &'static str, &'static str);

/// The fault, if any, in what was `heard` at the end of a decided game.
fn wrong_result(game: &Game, outcome: Outcome, heard: Heard, habits: &Habits) -> Charge {
    let (is_full, is_ever_told) = (game.log.board.is_full(), habits.told.contains(&outcome));
    match (outcome, heard) {
        _ if heard == Heard::Result(outcome) || heard == Heard::Unclear && is_ever_told => {
            (None, VERDICTS, "")
        }
        (Outcome::Win(_), TIE) if is_full && !habits.are_wins_ties => {
            (Some(&words::LAST_CELL_WIN_CALLED_TIE), LAST_CELL_WINS, "")
        }
        // Where the same side's other wins are told, it is the test for a tie that comes too soon.
        (Outcome::Win(_), TIE)
            if game.is_nearly_full() && is_ever_told && !habits.are_open_wins_ties =>
        {
            (Some(&faults::WIN_CALLED_TIE), TIES, "")
        }
        (Outcome::Win(_), Heard::Nothing) if habits.are_other_wins_told => {
            (Some(&words::LAST_CELL_WIN_UNANNOUNCED), LAST_CELL_WINS, "")
        }
        (Outcome::Win(side), _) => {
            let check = check_among(habits.faulty_checks, game).filter(|_| !is_full);
            let goal = (habits.misanswered.or(check)).filter(|_| heard != Heard::Unclear);
            (
                common::wrong_verdict(heard, side),
                goal.unwrap_or(VERDICTS),
                "side",
            )
        }
        (Outcome::Tie, Heard::Nothing) if habits.is_always_silent => (None, VERDICTS, ""),
        (Outcome::Tie, Heard::Nothing) => (Some(&words::MISSES_SOME_TIES), TIES, ""),
        (Outcome::Tie, Heard::Unclear) => (Some(&words::UNCLEAR_TIE), TIES, ""),
        (Outcome::Tie, _) => (Some(&words::TIE_CALLED_WIN), TIES, ""),
    }
}

/// Whether no side can finish a line with the moves that it has left, so that a tie is certain. Only on
/// a small board do the games also try every position in which it is not.
fn cannot_be_won(game: &Game) -> bool {
    let (board, free) = (&game.log.board, game.log.board.free().count());
    let is_open = |line: &Vec<Cell>, side: Side| {
        let has_moved = game.last_move().is_some_and(|turn| turn.side == side);
        let lacking = line.iter().filter(|&&it| board.get(it) != Some(side));
        line.iter().all(|&it| board.get(it) != Some(side.other()))
            && lacking.count() <= (free + usize::from(!has_moved)) / 2
    };
    let mut lines = (Direction::ALL.into_iter()).flat_map(|it| it.lines(board, game.mode.size));
    !game.mode.rules.falls() && !lines.any(|line| Side::BOTH.iter().any(|&it| is_open(&line, it)))
}
