//! Students who share a bug, or a question for a person.

use super::state::Class;
use crate::digest::Digest;
use crate::grade::{Report, Status};
use crate::process::Ending;

const PREFIX: &str = "bug-";
const DIGITS: usize = 8;

/// How version 0.1.0 worded the faults that now have other words. It made ids from these.
/// `{}` stands for how the program broke down, or for the players that were not found.
#[rustfmt::skip]
const FORMER_SENTENCES: &[(&str, &str)] = &[
    ("second_try_goes_wrong", "After a bad square, the second try goes wrong."),
    ("off_board_square", "After a bad square, the second try goes wrong."),
    ("unexplained_false_win", "A win is announced although no side has N in a line."),
    ("win_called_tie", "A win is announced as a tie."),
    ("last_cell_win_called_tie", "A win on the last free cell is announced as a tie."),
    ("computer_misses_turns", "The computer does not move when it is its turn."),
    ("computer_loses_turn", "The computer loses its turn when it draws a full column."),
    ("off_board_square", "A square that is off the board (index 9) is not asked for again."),
    ("wrong_winner", "The side with fewer pieces is named as the winner."),
    ("winner_not_named", "The game ends without saying which side has won."),
    ("win_called_tie", "A tie is announced although one side has more pieces."),
    ("unclear_result", "The grader cannot tell which side the last words name."),
    ("turns_do_not_alternate", "A player who has a move is not asked for it: the turns do not alternate."),
    ("not_understood", "The grader could not find the squares of this program's board."),
    ("not_understood", "The grader could not find the cells of this program's board."),
    ("other_piece_symbols", "The player's pieces should be drawn as `p` and the computer's as `c`, but other symbols are used."),
    ("stops_early", "The game stops before anyone has won, and names no result."),
    ("early_tie", "The game stops before anyone has won, and names no result."),
    ("endless_when_blocked", "When neither side can move and squares are still free, the game never ends."),
    ("idle_piece_sometimes_stays", "A piece that flips nothing stays on the board, but the turn should be forfeited and the square left empty."),
    ("idle_piece_stays", "A move that flips nothing does not forfeit the turn and leave its square empty."),
    ("computer_misplaces", "The computer's piece does not land on the lowest free cell of a column."),
    ("not_understood", "The grader could not get this program to show a board that follows the moves, so a person needs to try it."),
    ("never_ends", "The game never ends, even when the board is full."),
    ("early_tie", "A tie is announced while the board still has room."),
    ("runs_missed", "A move does not flip the right pieces."),
    ("winner_not_named", "The same words end the game whoever wins, so the winner is not named."),
    ("computer_spoils_full_column", "When the computer draws a full column, it spoils the board instead of drawing again."),
    ("computer_avoids_columns", "With N = 3 the computer never plays in column 1."),
    ("misses_one_sides_wins", "Wins by the player are missed, in every direction."),
    ("misses_one_sides_wins", "Wins by the computer are missed, in every direction."),
    ("not_understood", "The grader could not tell where this program's questions end and its game begins."),
    ("not_understood", "The player's first piece does not appear on the board, so the grader cannot follow a game."),
    ("not_understood", "The pieces do not land where the grader expects, so it may have misread this program's board or coordinates."),
    ("drawn_late", "The computer's move is not drawn until the player has moved again, so the grader cannot follow a game."),
    ("drawn_late", "The computer's move is not drawn before the human is asked, so the grader cannot follow a game."),
    ("mode_not_found", "The grader could not start a game with {}, from the program's main or its own."),
    ("breaks_down", "The program {} in this game."),
    ("breaks_down", "After the result, the program {} while it cleans up."),
    ("always_breaks_down", "The program {} in nearly every game."),
    ("always_breaks_down", "The program {} in the first moves of a game."),
    ("never_plays", "The program {} before a game could be followed."),
    ("off_board_square", "The program {} when a square is taken or off the board."),
    ("taken_square_accepted", "The program {} when a square is taken or off the board."),
];

/// Phrases of today's reports, and how they were first worded. Ids are still made from those words.
#[rustfmt::skip]
const FORMER_PHRASES: &[(&str, &str)] = &[
    ("used up its CPU time (an endless loop is the usual cause)", "got stuck in an endless loop and used up its CPU time"),
    ("usually an index outside an array, a bad pointer or endless recursion", "it used memory outside an array, or a bad pointer"),
    ("hung, sleeping or waiting", "hung, waiting"),
    ("screen (and was stopped)", "screen, printing without end"),
    ("prints more than one turn may, and is stopped", "loops without end"),
    ("neither waits for more nor ends, and is stopped", "loops without end"),
    (" That is what the grader saw; on your machine it may do something else.", ""),
    ("win was noticed (", "win is ever noticed ("),
    ("but no board with that piece followed", "but no piece was placed"),
    ("The game ends, but the grader", "The game ends at the right moment, but the grader"),
    ("are often missed", "are missed"),
    ("sometimes not ", "not "),
    ("often not ", "not "),
    ("No game of legal moves", "No game that was played"),
    ("far out of range", "out of range"),
    ("near the end of a game", "when the game should end"),
    (" such runs tried)", " tried)"),
    ("A win is announced although nobody has won. The last piece is in a ", "A "),
    (" line that is one piece short.", " win is announced for a line that is one piece short."),
    (" line that is too short.", " win is announced for a line that is too short."),
    (" line that has a gap or the other side's piece in it.", " win is announced for pieces that have a gap or the other side's piece between them."),
    (" line that is long enough only if pieces at the opposite edge are counted too.", " win is announced for a line that runs off one edge and goes on at the other."),
    (" line that holds both sides' pieces.", " win is announced for a line that holds both sides' pieces."),
    ("beyond one of the mover's own.", "beyond the mover's own piece that closes the run."),
    ("No game that was played gave a clear trial of this item.", "No game got far enough for the grader to try this item."),
    ("was chosen, the next try was played, but other cells changed too", "is chosen, the player's piece goes astray"),
    ("was chosen, the player's piece went astray", "is chosen, the player's piece goes astray"),
    ("is sometimes played all the same", "is not asked for again"),
    ("places no piece although", "forfeits although"),
    ("whoever wins.", "whoever wins, so the winner is not named."),
];

/// One student's membership of a group.
#[derive(Debug, Clone, PartialEq)]
pub struct Bug {
    /// The same in every run, shard and class.
    pub id: String,
    /// What version 0.1.0, which had no codes, may have called the group.
    pub former_ids: Vec<String>,
    pub code: Option<String>,
    pub status: Status,
    pub items: Vec<String>,
    pub message: String,
    /// The case, where the message alone does not tell the bug from others.
    pub case: Option<String>,
}

impl Bug {
    /// All that a marks file may call it.
    pub fn ids(&self) -> impl Iterator<Item = &String> {
        [&self.id].into_iter().chain(&self.former_ids)
    }
}

pub fn is_id(text: &str) -> bool {
    let digits = text.strip_prefix(PREFIX).unwrap_or_default();
    digits.len() == DIGITS && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// A finding that stands under several items, as a compile error does, is one bug.
pub fn bugs(report: &Report, class: &Class) -> Vec<Bug> {
    let mut bugs: Vec<Bug> = Vec::new();
    for item in &report.items {
        let is_unearned_extra = item.extra && item.status == Status::Fail;
        if is_unearned_extra || !matches!(item.status, Status::Fail | Status::Review) {
            continue;
        }
        let findings = item
            .findings
            .iter()
            .map(|found| (&found.message, Some(found)));
        let reason = item.reason.iter().filter(|_| item.findings.is_empty());
        for (message, found) in findings.chain(reason.map(|reason| (reason, None))) {
            let is_same = |bug: &&mut Bug| bug.status == item.status && bug.message == *message;
            match bugs.iter_mut().find(is_same) {
                Some(bug) => {
                    bug.items.push(item.id.clone());
                    bug.case = None;
                }
                None => bugs.push(Bug {
                    id: String::new(),
                    former_ids: Vec::new(),
                    code: found.and_then(|found| found.code.clone()),
                    status: item.status,
                    items: vec![item.id.clone()],
                    message: message.clone(),
                    case: found
                        .map(|found| &found.case)
                        .filter(|case| class.opaque_cases.contains(*case))
                        .cloned(),
                }),
            }
        }
    }
    // Code that never ran fails the hidden cases too, but does not have their bugs.
    if report.stats.runs == 0 && bugs.iter().any(|bug| bug.items.len() > 1) {
        bugs.retain(|bug| bug.case.is_none());
    }
    let mut named: Vec<Bug> = Vec::new();
    for mut bug in bugs {
        bug.id = id_of(&bug, bug.code.as_ref().unwrap_or(&bug.message));
        let reworded = FORMER_SENTENCES
            .iter()
            .filter(|(code, _)| bug.code.as_deref() == Some(code));
        let fact = breakdown_in(&bug.message).or_else(|| players_in(&bug.message));
        let sentences = reworded
            .map(|(_, sentence)| sentence.replace("{}", fact.as_deref().unwrap_or_default()))
            .chain([bug.message.clone()]);
        bug.former_ids = sentences.map(|sentence| id_of(&bug, &sentence)).collect();
        match named.iter_mut().find(|known| known.id == bug.id) {
            Some(known) => known.former_ids.append(&mut bug.former_ids),
            None => named.push(bug),
        }
    }
    named
}

fn breakdown_in(message: &str) -> Option<String> {
    let crashes = [libc::SIGSEGV, libc::SIGFPE, libc::SIGABRT, libc::SIGILL].map(Ending::Crashed);
    let others = [
        Ending::Spun,
        Ending::Flooded,
        Ending::Stalled,
        Ending::OutOfMemory,
    ];
    let mut words = crashes.into_iter().chain(others).map(Ending::describe);
    words.find(|words| as_first_worded(message).contains(&as_first_worded(words)))
}

fn players_in(message: &str) -> Option<String> {
    let (_, players) = message.split_once("start a game with ")?;
    Some(players.trim_end_matches('.').to_owned())
}

fn as_first_worded(text: &str) -> String {
    let reword = |text: String, (now, then): &(&str, &str)| text.replace(now, then);
    FORMER_PHRASES.iter().fold(text.to_owned(), reword)
}

/// Marks files hold these ids, so what goes into one must not change.
fn id_of(bug: &Bug, code_or_sentence: &str) -> String {
    let text = as_first_worded(code_or_sentence);
    let words = text.split(|letter: char| letter.is_ascii_digit());
    let shape: Vec<&str> = words.filter(|words| !words.is_empty()).collect();
    let mut digest = Digest::default();
    digest.add(shape.join("#"));
    digest.add(bug.items.join(" "));
    digest.add(bug.case.as_deref().unwrap_or_default());
    digest.add([u8::from(bug.status == Status::Review)]);
    format!("{PREFIX}{}", &digest.hex()[..DIGITS])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::KINDS;
    use crate::grade::{Finding, ItemReport};

    fn bugs_of(failures: &[(&str, &str)], code: Option<&str>) -> Vec<Bug> {
        let item = |(id, message): &(&str, &str)| ItemReport {
            id: id.to_string(),
            status: Status::Fail,
            findings: vec![Finding {
                message: message.to_string(),
                code: code.map(str::to_owned),
                ..Finding::default()
            }],
            ..ItemReport::default()
        };
        let report = Report {
            items: failures.iter().map(item).collect(),
            ..Report::default()
        };
        bugs(&report, &Class::default())
    }

    fn ids(failures: &[(&str, &str)]) -> Vec<String> {
        Vec::from_iter(bugs_of(failures, None).into_iter().map(|bug| bug.id))
    }

    #[test]
    fn an_id_ignores_numbers_and_stays_the_same_between_releases() {
        assert_eq!(ids(&[("tie", "Missed (3 of 12).")]), ["bug-c8179035"]);
        assert_eq!(
            ids(&[("tie", "Missed (12 of 12).")]),
            ids(&[("tie", "Missed (3 of 4).")])
        );
        assert_ne!(ids(&[("tie", "Missed.")]), ids(&[("play", "Missed.")]));
    }

    #[test]
    fn breakdowns_keep_the_ids_of_their_former_words() {
        let id = |words: &str| ids(&[("adds", &format!("The program {words}."))]);
        assert_eq!(
            id(&Ending::Crashed(libc::SIGSEGV).describe()),
            id("crashed (segmentation fault: it used memory outside an array, or a bad pointer)")
        );
        assert_eq!(
            id(&Ending::Stalled.describe()),
            id("hung, waiting for something other than the keyboard")
        );
        assert_eq!(
            id(&Ending::Spun.describe()),
            id("got stuck in an endless loop and used up its CPU time")
        );
        assert_eq!(
            id(&Ending::Flooded.describe()),
            id("flooded the screen, printing without end")
        );
    }

    #[test]
    fn a_false_win_keeps_the_id_of_its_former_words() {
        let now = "A win is announced although nobody has won. \
                   The last piece is in a vertical line that is one piece short.";
        let then = "A vertical win is announced for a line that is one piece short.";
        assert_eq!(as_first_worded(now), then);
    }

    /// Whether some wording of `code`, with `facts` in its gaps, answers to the id that `then` had.
    fn answers_to(code: &str, facts: &[&str], then: &str) -> bool {
        let faults = KINDS.iter().flat_map(|it| it.faults_in_all_wordings());
        let former = ids(&[("play", then)]).remove(0);
        faults.filter(|it| it.code == code).any(|fault| {
            let fill = |sentence: String, fact: &&str| sentence.replacen("{}", fact, 1);
            let message = facts.iter().fold(fault.sentence.to_owned(), fill);
            let bugs = bugs_of(&[("play", &message)], Some(code));
            bugs[0].ids().any(|id| *id == former)
        })
    }

    #[test]
    fn a_reworded_fault_answers_to_its_id_of_the_first_release() {
        #[rustfmt::skip]
        let reworded: &[(&str, &[&str], &str)] = &[
            ("never_finds_a_win", &["vertical", "9"], "No vertical win is ever noticed (4 tried)."),
            ("move_not_played", &["a column that has room"], "The player chose a column that has room, but no piece was placed."),
            ("astray_after_taken_cell", &["a full column", "the player's piece went astray"], "After a full column is chosen, the player's piece goes astray."),
            ("unclear_result", &["side"], "The game ends at the right moment, but the grader cannot tell which side the words name."),
            ("flips_too_far", &[], "Pieces are flipped beyond the mover's own piece that closes the run."),
            ("computer_forfeits", &[], "The computer forfeits although it has a move."),
            ("computer_spoils_full_column", &[], "When the computer draws a full column, it spoils the board instead of drawing again."),
            ("computer_avoids_columns", &["4", "7"], "With N = 5 the computer never plays in column 9."),
            ("misses_one_sides_wins", &["the computer"], "Wins by the computer are missed, in every direction."),
            ("mode_not_found", &["no humans or one human"], "The grader could not start a game with no humans or one human, from the program's main or its own."),
            ("drawn_late", &[], "The computer's move is not drawn before the human is asked, so the grader cannot follow a game."),
        ];
        for (code, facts, then) in reworded {
            assert!(answers_to(code, facts, then), "{code}");
        }
        assert!(!answers_to(
            "flips_too_far",
            &[],
            "The game ends too early."
        ));
    }

    #[test]
    fn every_former_sentence_belongs_to_a_fault() {
        for (code, _) in FORMER_SENTENCES {
            let mut faults = KINDS.iter().flat_map(|it| it.faults_in_all_wordings());
            assert!(faults.any(|it| it.code == *code), "{code}");
        }
    }

    #[test]
    fn one_finding_under_every_item_is_one_bug() {
        assert_eq!(ids(&[("tie", "No build."), ("play", "No build.")]).len(), 1);
    }
}
