//! Judges the course of whole games: turns alternate, and the end comes when it should.

use super::computer::Lapse;
use super::{Inquiry, Moment};
use crate::games::othello::plan::passing::{self, Passing};
use crate::games::othello::plan::turns_at_most;
use crate::games::othello::{GREEDY_COMPUTER, RESULTS, WHOLE_GAMES, words};
use crate::process::Ending;
use crate::referee::First;
use crate::referee::judge::{Did, Endings, Finding, Sheet, Sighting, faults};
use crate::referee::learn::{IdleMove, Oddity};
use crate::referee::play::{Deed, Log, Stop, Turn};
use crate::referee::talk::offers;
use crate::reference::Side;
use crate::reference::othello::Discs;
use crate::words::Sense;

impl Inquiry<'_> {
    /// One trial for each game that was played to its end.
    pub(super) fn course(&self, sheet: &mut Sheet, endings: &Endings) {
        let ends = |is_such: &dyn Fn(&Log) -> bool, should: &str| {
            self.logs()
                .filter(|(_, log)| is_such(log))
                .map(|(index, _)| Sighting::end(index).should(should))
                .collect::<Vec<_>>()
        };
        let has_ever_ended = self.logs().any(|(_, log)| self.has_result(log, endings));
        let is_computers_doing = self
            .lapses()
            .iter()
            .any(|(_, lapse)| *lapse <= Lapse::Forfeits)
            || sheet.has(&words::COMPUTER_NEVER_MOVES);
        let is_early = |log: &Log| {
            self.has_ended_early(log) && !(is_computers_doing && self.campaign.mode(log).humans < 2)
        };
        let is_overdue = |log: &Log| {
            self.is_endless(log)
                && log.board.is_full()
                && !self.fills_gaps
                && (!has_ever_ended
                    || turns_at_most(log, self.campaign.mode(log).humans) > log.board.area() + 3)
        };
        let whole = self
            .logs()
            .filter(|(_, log)| log.request.is_none() && log.stop == Stop::Over && !is_early(log))
            .count();
        sheet.pass(WHOLE_GAMES, self.size, whole);

        let early = self
            .logs()
            .filter(|(_, log)| is_early(log))
            .map(|(index, log)| {
                Sighting::end(index)
                    .should("A side can still move, so the game goes on.")
                    .did(endings.quote(log))
            });
        // Where a human's pass is handled in other games, it is the computer that has found no move.
        let is_computers_move = |log: &Log| {
            self.campaign.mode(log).humans == 1
                && log.human().is_some_and(|it| !log.board.can_move(it))
        };
        let moves_twice = |log: &Log| {
            let is_computers =
                |it: &Turn| !it.is_human() && it.placed().is_some() && it.sight.is_some();
            self.campaign.mode(log).humans == 1
                && (log.turns.windows(2)).any(|pair| pair.iter().all(is_computers))
        };
        let mut logs = self.logs().map(|(_, log)| log);
        let is_computers = self
            .logs()
            .all(|(_, it)| !is_early(it) || is_computers_move(it))
            && logs.any(moves_twice);
        let goal = if is_computers {
            GREEDY_COMPUTER
        } else {
            WHOLE_GAMES
        };
        sheet.add(Finding::new(&words::ENDS_EARLY, goal, early));
        // The handout's own loop traps a human at a full board, if no turn can be forfeited.
        let overdue = ends(
            &|log| {
                is_overdue(log)
                    && turns_at_most(log, self.campaign.mode(log).humans) > log.board.area() + 1
                    || (is_overdue(log) && self.campaign.spec.calls.is_empty())
            },
            "The game ends, with its result.",
        );
        sheet.add(match has_ever_ended {
            true => Finding::new(&words::NEVER_ENDS, WHOLE_GAMES, overdue),
            false => Finding::new(&words::DOES_NOT_WORK, WHOLE_GAMES, overdue)
                .with(["a full board brings no result"]),
        });
        sheet.add(Finding::new(
            &words::ENDLESS_WHEN_BLOCKED,
            WHOLE_GAMES,
            ends(
                &|log| {
                    self.is_endless(log)
                        && !self.fills_gaps
                        && !log.board.is_full()
                        && log.board.is_over()
                },
                "The game ends.",
            ),
        ));
        let is_cut_off = |log: &Log| {
            log.stop == Stop::Over
                && !log.board.is_over()
                && self.is_long(log)
                && !self.has_flip_faults()
                && self.is_judgeable(log)
        };
        sheet.add(Finding::new(
            &words::TURN_LIMIT,
            WHOLE_GAMES,
            ends(&is_cut_off, "The game goes on."),
        ));
        let stuck = ends(
            &|log| passing::is_stuck(self.campaign, log),
            "The turn passes to the other side.",
        );
        match self.played.passing {
            _ if sheet.has(&words::NEVER_FORFEITS) => {}
            Passing::Impossible => sheet.add(Finding::new(&words::CANNOT_PASS, WHOLE_GAMES, stuck)),
            Passing::Unknown if !self.has_flip_faults() => sheet.add(Finding::new(
                &words::STUCK_WITHOUT_A_MOVE,
                WHOLE_GAMES,
                stuck,
            )),
            _ => {}
        }
        if self.played.passing == Passing::Impossible && !self.has_flip_faults() {
            let trapped = self
                .logs()
                .filter(|(_, it)| passing::is_trapped(self.campaign, it));
            let sightings = trapped.map(|(index, log)| {
                let asked = Sighting::reply(index, log.replies.len() - 2).expecting(log.board);
                (asked.should("The turn passes to the other side.")).did(Did::AskedOn)
            });
            sheet.add(Finding::new(
                &words::ASKED_WITHOUT_A_MOVE,
                WHOLE_GAMES,
                sightings,
            ));
        }
        if sheet.has(&words::NEVER_FLIPS) {
            sheet.add_general(
                Finding::new(&words::DOES_NOT_WORK, WHOLE_GAMES, [])
                    .with(["no piece is ever flipped"])
                    .failing(self.played.games.len()),
            );
        }
        self.turn_order(sheet);
        self.turn_lines(sheet);
        self.breakdowns(sheet, endings);
        if !has_ever_ended && sheet.has_fault_under(WHOLE_GAMES) {
            // A flood may be the result itself, again and again.
            let has_told = |log: &Log| {
                let last = log.replies.last();
                last.is_some_and(|it| endings.announce(log, &it.lines))
            };
            let is_unfinished = |log: &Log| {
                log.board.is_full()
                    && (is_overdue(log) || log.breakdown().is_some() && !has_told(log))
            };
            let unfinished = ends(&is_unfinished, "The game ends, with its result.");
            // A game that an illegal move loses does name a winner.
            let fault = match self.logs().any(|(_, it)| self.campaign.mode(it).is_strict) {
                true => &words::NO_RESULT_IN_LEGAL_PLAY,
                false => &faults::RESULT_NEVER_REACHED,
            };
            sheet.add(Finding::new(fault, RESULTS, unfinished).with(["winner"]));
        }
        // One game's length is no limit, and passes that were not seen make a limit seem lower.
        let is_shown = |&turns: &usize| {
            let mut games = self
                .logs()
                .filter(|(_, it)| is_cut_off(it) && it.turns.len() == turns);
            turns + 4 >= self.size * self.size && games.nth(1).is_some()
        };
        sheet
            .learnt
            .extend(self.played.turn_limit.filter(is_shown).map(|turns| {
                format!("Several games stopped after {turns} turns, with a move still open.")
            }));
    }

    /// Whether a game has had a turn for every square.
    pub(super) fn is_long(&self, log: &Log) -> bool {
        turns_at_most(log, self.campaign.mode(log).humans) + 4 >= log.board.area()
    }

    pub(super) fn has_move(&self, log: &Log, side: Side) -> bool {
        log.board
            .moves(side)
            .any(|square| self.sees(log, log.turns.len(), &log.board, square, side))
    }

    pub(super) fn has_ended_early(&self, log: &Log) -> bool {
        // Two forfeits running are a fair sign that nobody can move. The computer's may not have been seen.
        let forfeits = log
            .turns
            .iter()
            .rev()
            .take_while(|turn| turn.deed == Deed::Nothing)
            .count();
        let is_excused = forfeits >= 2
            || (forfeits == 1 && Side::BOTH.iter().any(|&side| !self.has_move(log, side)));
        let finds_a_move = |&side: &Side| self.finds_a_move(log, log.turns.len(), &log.board, side);
        log.stop == Stop::Over
            && !self.is_long(log)
            && !is_excused
            && self.is_judgeable(log)
            && (Side::BOTH.iter().any(finds_a_move)
                || self.stops_at_a_pass(log) && self.never_passes())
    }

    fn stops_at_a_pass(&self, log: &Log) -> bool {
        let is_so = |it: &Turn| {
            !log.board.can_move(it.side.other())
                && self.likely_moves(log, log.turns.len(), &log.board, it.side) > 0
        };
        log.stop == Stop::Over && log.turns.last().is_some_and(is_so)
    }

    /// Whether several games have ended where a side must pass, and none has gone on from there.
    fn never_passes(&self) -> bool {
        let goes_on = |pair: &[Turn]| pair[0].side == pair[1].side && pair[0].placed().is_some();
        self.logs()
            .filter(|(_, log)| self.stops_at_a_pass(log))
            .count()
            > 1
            && !self
                .logs()
                .any(|(_, log)| log.turns.windows(2).any(goes_on))
    }

    pub(super) fn is_endless(&self, log: &Log) -> bool {
        let runs_on = matches!(log.stop, Stop::Broke(Ending::Flooded | Ending::Spun))
            && self.campaign.mode(log).humans == 0;
        let has_company = log.stop == Stop::Broke(Ending::Flooded)
            || self
                .logs()
                .any(|(_, other)| other.stop == Stop::PlayedOn && !other.board.is_full());
        let passes_for_ever = log.stop == Stop::Broke(Ending::Flooded) && !log.board.is_full();
        ((log.stop == Stop::PlayedOn || passes_for_ever) && log.board.is_over())
            || (runs_on && has_company && (log.board.is_over() || self.has_flip_faults()))
    }

    /// Whether one side has moved twice running, though the other had a move.
    pub(super) fn skips_a_turn(&self, moment: &Moment) -> bool {
        let (turn, board, skipped) = (moment.turn, &moment.turn.before, moment.turn.side.other());
        let earlier = &moment.log.turns[..moment.at];
        let is_own = |it: &Turn| it.placed().is_some() && it.side == turn.side;
        // The other side's squares may have been tried first, in vain.
        let tries = earlier
            .iter()
            .rev()
            .take_while(|it| it.deed == Deed::Nothing)
            .count();
        let follows_tries = tries > 0
            && (moment.mode.humans, moment.mode.idle_move) == (2, IdleMove::IsAskedAgain)
            && !earlier[moment.at - tries].is_lawful
            && !self.refuses_apart
            && turn.placed().is_some();
        // A gap that a wrong flip has filled can pass for a second move on the same board.
        let is_with_it = |it: &Turn| (it.reply, it.sight) == (turn.reply, turn.sight);
        let may_be_a_gap = self.fills_gaps && earlier.last().is_some_and(is_with_it);
        // Wrong flips may turn the new piece itself, though the other player was asked for it.
        let asked = |it: &Turn| moment.log.lead(it).last();
        let may_be_turned = self.has_flip_faults()
            && moment.mode.humans == 2
            && (earlier.iter().rev().nth(tries)).is_some_and(|it| asked(it) != asked(turn));
        (follows_tries || tries == 0 && turn.is_out_of_turn() && !may_be_a_gap)
            && !may_be_turned
            && earlier.iter().rev().nth(tries).is_some_and(is_own)
            && self.finds_a_move(moment.log, moment.at, board, skipped)
    }

    fn turn_order(&self, sheet: &mut Sheet) {
        let is_one_sided = |moment: &&Moment| {
            moment.mode.oddity == Some(Oddity::OneSided)
                && !self.is_computer_idle()
                && moment.turn.placed().is_some()
                && moment.log.turns[..moment.at]
                    .iter()
                    .rfind(|turn| turn.placed().is_some())
                    .is_some_and(|turn| turn.side == moment.turn.side)
        };
        let sighting = |moment: &Moment| {
            Sighting::turn(moment.index, moment.at)
                .expecting(moment.turn.before)
                .should(format!(
                    "It is {}'s turn.",
                    moment.mode.legend.letter(moment.turn.side.other())
                ))
        };
        let wrong = self
            .observed()
            .filter(|moment| self.skips_a_turn(moment) || is_one_sided(moment));
        // A computer that often places several pieces before a board is drawn does not leave its search.
        let is_in_one_search = |it: &Moment| {
            let place = |turn: &Turn| (turn.reply, turn.sight);
            it.mode.humans == 1
                && !it.turn.is_human()
                && place(it.turn) == place(&it.log.turns[it.at - 1])
        };
        let replies = self.observed().filter(|it| !it.turn.is_human()).count();
        let is_computers =
            wrong.clone().all(is_in_one_search) && wrong.clone().count() * 5 > replies;
        sheet.add(
            Finding::new(
                &faults::TURNS_DO_NOT_ALTERNATE,
                if is_computers {
                    GREEDY_COMPUTER
                } else {
                    WHOLE_GAMES
                },
                wrong.map(sighting),
            )
            .failing(self.played.games.len()),
        );
        let solos = self.moments.iter().filter(|moment| {
            moment.at == 0 && moment.mode.humans == 1 && self.campaign.spec.first == First::Human
        });
        // A human who takes the second colour may well move second.
        let is_late =
            |moment: &&Moment| !moment.turn.is_human() && moment.mode.human() == Some(Side::First);
        sheet.add(Finding::new(
            &words::WRONG_STARTER,
            WHOLE_GAMES,
            solos
                .filter(is_late)
                .map(|moment| Sighting::turn(moment.index, 0)),
        ));
    }

    /// A line that calls on one colour, when the other's piece is placed next.
    fn turn_lines(&self, sheet: &mut Sheet) {
        let called = |moment: &Moment| {
            let letters =
                Side::BOTH.map(|side| moment.mode.legend.letter(side).to_lowercase().to_string());
            // "Enter x", "a column from A to H" and "a move such as 3b" name no piece, even where one has that letter.
            let is_named = |words: &[String], side: Side| {
                let letter = &letters[side as usize];
                let is_coordinate = ["x", "y"].contains(&&**letter)
                    || moment.mode.legend.numbering().form.letter.is_some();
                let is_number = |word: &String| crate::words::is_number(word);
                let is_ordinary = ["a", "i"].contains(&&**letter)
                    || is_coordinate && Sense::Move.is_in(words)
                    || is_number(letter) && words.iter().filter(|it| is_number(it)).count() > 1;
                words.iter().enumerate().any(|(at, word)| {
                    let mut beside = words[at.saturating_sub(1)..].iter().take(3);
                    let is_square = beside.any(is_number) && Sense::Move.is_in(words);
                    (word == letter && !is_ordinary && !is_square)
                        || (Sense::Colour.has(word) && word.starts_with(letter))
                })
            };
            let lines = moment
                .log
                .lead(moment.turn)
                .iter()
                .map(|line| crate::words::words(line));
            let calls =
                lines.filter(|words| Sense::Turn.is_in(words) && !Sense::OtherTurn.is_in(words));
            // Another line may have the other letter in another sense.
            calls
                .filter_map(|words| {
                    Side::BOTH
                        .into_iter()
                        .find(|&side| is_named(&words, side) && !is_named(&words, side.other()))
                })
                .max_by_key(|&side| side == moment.turn.side)
        };
        for &mode in &self.played.modes {
            let placed: Vec<&Moment> = self
                .observed()
                .filter(|moment| {
                    moment.log.mode == mode
                        && moment.is_planned()
                        && moment.turn.is_human()
                        && moment.turn.placed().is_some()
                })
                .take(60)
                .collect();
            let wrong: Vec<&&Moment> = placed
                .iter()
                .filter(|moment| called(moment) == Some(moment.turn.side.other()))
                .collect();
            // A letter that is offered on both sides' turns, and not as the piece is drawn, is a key.
            let is_a_key = |moment: &Moment| {
                let piece = moment.mode.legend.letter(moment.turn.side.other());
                let (piece, lines) = (piece.to_string(), moment.log.lead(moment.turn));
                let mut keys = lines.iter().flat_map(|line| offers::letters(line));
                placed.iter().all(|it| called(it) == called(moment))
                    && keys.any(|key| key != piece && key.eq_ignore_ascii_case(&piece))
            };
            let is_usual = wrong.len() * 3 > placed.len();
            if let Some(moment) = wrong.first().filter(|it| is_usual && !is_a_key(it)) {
                let should = format!(
                    "It is {}'s turn.",
                    moment.mode.legend.letter(moment.turn.side)
                );
                let sighting = Sighting::turn(moment.index, moment.at)
                    .should(should)
                    .did(Did::Said(moment.log.lead(moment.turn).to_vec()));
                return sheet.add(
                    Finding::new(&words::WRONG_TURN_LINE, WHOLE_GAMES, [sighting])
                        .failing(self.played.games.len() / 8),
                );
            }
        }
    }
}
