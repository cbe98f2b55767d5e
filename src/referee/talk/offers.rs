//! The answers that a question seems to offer. They only order what is tried.

use std::sync::LazyLock;

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use crate::words::{self, Sense};

/// Whether a prompt only asks that the last answer be confirmed.
pub fn is_confirmation(words: &[String]) -> bool {
    Sense::Confirm.is_in(words)
        && words.iter().any(|word| word == "y" || word == "yes")
        && !Sense::Quit.is_in(words)
}

pub fn is_yes_or_no(prompt: &str) -> bool {
    let initials = letters(prompt)
        .into_iter()
        .filter_map(|it| it.chars().next());
    String::from_iter(initials).to_lowercase().ends_with("yn")
}

/// Whether a prompt only waits for a key.
pub fn is_pause(words: &[String]) -> bool {
    let asks_for_key = words.iter().enumerate().any(|(index, word)| {
        let next = &words[index + 1..words.len().min(index + 3)];
        (Sense::Press.has(word) && Sense::Key.is_in(next))
            || (Sense::Key.has(word) && Sense::GoOn.is_in(next))
    });
    let is_second_step = || {
        words
            .windows(2)
            .any(|pair| pair[0] == "and" && Sense::Press.has(&pair[1]))
    };
    let wants_more = |word: &String| {
        Sense::Answer.has(word)
            || Sense::Name.has(word)
            || (Sense::Move.has(word) && word != "move" && word != "x")
    };
    asks_for_key && !words.iter().any(wants_more) && !is_second_step()
}

/// The numbers that a line offers, with a range such as "0-2" written out.
pub fn numbers(line: &str) -> Vec<String> {
    let digits: Vec<(usize, char)> = (line.char_indices())
        .filter(|&(at, letter)| letter.is_ascii_digit() && stands_alone(line, at))
        .collect();
    let mut offered = Vec::new();
    for (index, &(at, digit)) in digits.iter().enumerate() {
        let range_end = digits
            .get(index + 1)
            .filter(|(next, _)| matches!(line[at + 1..*next].trim(), "-" | "to" | ".."));
        offered.extend((digit..=range_end.map_or(digit, |&(_, end)| end)).map(String::from));
    }
    offered.dedup();
    offered
}

/// The numbers that a question offers, less the one in "Is player 2 a computer? Enter 0 or 1".
pub fn answers_among_numbers(line: &str) -> Vec<String> {
    let said = words::words(line);
    let all = numbers(line);
    let is_a_players =
        |it: &String| !said.contains(it) && said.iter().any(|word| word.ends_with(it));
    let others = Vec::from_iter(all.iter().filter(|it| !is_a_players(it)).cloned());
    match others.len() > 1 && others.len() + 1 == all.len() {
        true => others,
        false => all,
    }
}

/// The letters and words that a line sets off as answers: (y/n), 'q', [B]lack, a) and the like.
pub fn letters(line: &str) -> Vec<String> {
    let mut offered = Vec::new();
    for word in line
        .split(|letter: char| !letter.is_ascii_alphabetic())
        .filter(|word| !word.is_empty())
    {
        let at = word.as_ptr() as usize - line.as_ptr() as usize;
        let (before, after) = (&line[..at], &line[at + word.len()..]);
        let is_alternative = before.ends_with('/')
            || after.starts_with('/')
            || before.ends_with(" / ")
            || after.starts_with(" / ")
            || word.len() > 2 && (before.ends_with(" | ") || after.starts_with(" | "));
        let is_quoted = before.ends_with(['\'', '"', '`', '‘', '“'])
            && after.starts_with(['\'', '"', '`', '’', '”']);
        let is_listed = word.len() == 1
            && !before.ends_with('\'')
            && (before.ends_with(" or ")
                || [")", "]", " or ", " for ", " to ", " =", "=", " - "]
                    .iter()
                    .any(|mark| after.starts_with(mark))
                || (before.trim().is_empty() && after.starts_with(['.', ':'])));
        let is_initial = word.len() == 1
            && (after.strip_prefix('-'))
                .is_some_and(|rest| rest.len() > 2 && rest.starts_with(word));
        let is_label = word.len() <= 3
            && word.bytes().all(|it| it.is_ascii_uppercase())
            && before.trim().is_empty()
            && after.strip_prefix(':').is_some_and(words::has_word);
        let is_yes_or_no = ["yes", "no"].iter().any(|it| word.eq_ignore_ascii_case(it))
            && (before.ends_with(" or ") || after.starts_with(" or "));
        if is_alternative || is_quoted || is_listed || is_initial || is_label || is_yes_or_no {
            offered.push(word.to_owned());
        }
    }
    offered
}

/// The words on either side of each "or", the last first. "The easy AI or the hard AI" offers two adjectives.
pub fn alternatives(line: &str) -> Vec<String> {
    let words: Vec<&str> = line
        .split(|it: char| !it.is_alphanumeric())
        .filter(|it| !["", "the", "an"].contains(it))
        .collect();
    let pair = |at: usize| {
        let has_one_noun = at > 1 && words.get(at + 2) == Some(&words[at - 1]);
        [words[at - 1 - usize::from(has_one_noun)], words[at + 1]].map(str::to_owned)
    };
    let places = (1..words.len().saturating_sub(1)).rev();
    places
        .filter(|&at| words[at] == "or")
        .flat_map(pair)
        .collect()
}

/// What a line offers for passing a turn, as in "Type 'pass' if you cannot move" or "(P)ass".
pub fn pass(line: &str) -> Option<String> {
    let text = line.to_lowercase().replace(['(', ')', '[', ']'], "");
    let word = ["pass", "skip"]
        .into_iter()
        .find(|word| text.contains(word))?;
    letters(line)
        .into_iter()
        .find(|offer| word.starts_with(&offer.to_lowercase()))
}

/// The number of a line of a menu, as in "2. Two players" or "Two players [2]".
pub fn menu_number(line: &str) -> Vec<String> {
    let start = line.trim_start_matches(|letter: char| !letter.is_alphanumeric());
    let is_last = |number: &String| line.trim_end().ends_with(&format!(" [{number}]"));
    numbers(start)
        .into_iter()
        .take(1)
        .filter(|number| start.starts_with(number) || is_last(number))
        .collect()
}

pub fn is_choice(line: &str) -> bool {
    words::has_word(line) && !menu_number(line).is_empty()
}

/// The letter that a line of a menu starts with, as in "a) Two players".
pub fn menu_letter(line: &str) -> Vec<String> {
    let is_frame = |letter: char| !letter.is_alphanumeric() && !"'\"`‘“".contains(letter);
    let start: String = line.trim_start_matches(is_frame).chars().take(6).collect();
    letters(&start)
        .into_iter()
        .filter(|letter| letter.len() == 1)
        .collect()
}

fn stands_alone(line: &str, at: usize) -> bool {
    !line[..at].ends_with(char::is_alphanumeric)
        && !line[at + 1..].starts_with(char::is_alphanumeric)
}

/// The letter A, in the case to try first and then the other, if `text` labels anything with letters.
pub fn letter_cases(text: &str) -> Vec<u8> {
    // Labels may be full-width.
    let text = &text.nfkc().collect::<String>();
    let letters: String = text
        .chars()
        .filter(|letter| letter.is_alphanumeric() || *letter == '\n')
        .collect();
    let starts: String = letters
        .lines()
        .filter_map(|line| line.chars().next())
        .collect();
    let mut words = words::words(text);
    words.retain(|word| word != "to" && word != "through");
    let is_range = |pair: &[String]| {
        pair[0] == "a" && pair[1].len() == 1 && ("c".."m").contains(&pair[1].as_str())
    };
    let is_example =
        |word: &String| word == "letter" || matches!(word.as_bytes(), [b'a'..=b'h', b'1'..=b'8']);
    let has = |labels: &str| letters.contains(labels) || starts.contains(labels);
    let is_upper = has("ABC")
        || text
            .split(|letter: char| !letter.is_alphabetic())
            .any(|word| word == "A");
    match has("ABC") || has("abc") || words.windows(2).any(is_range) || words.iter().any(is_example)
    {
        true if is_upper => b"Aa".to_vec(),
        true => b"aA".to_vec(),
        false => Vec::new(),
    }
}

/// What `text` shows before, between and after a row and a column, as in "2-B", "(r, c)" or "R1C2".
pub fn patterns(text: &str) -> impl Iterator<Item = [&str; 3]> {
    static MOVE: LazyLock<Regex> = LazyLock::new(|| {
        let bracketed = r"([(\[])\w+(, ?)\w+([)\]])";
        let labelled = r"\b([A-Za-z])[\d#Xx]([A-Za-z])[\d#Yy]()(?:\W|$)";
        let part = r"(?:[A-Ha-hXxYy]|(?i:row|col)\w*)";
        let joined = format!(r"\b()(?:\d([-:/.;]){part}|{part}([-:/.;])(?:\d|{part}))\b()");
        Regex::new(&format!("{bracketed}|{labelled}|{joined}")).expect("the pattern is valid")
    });
    let mut found: Vec<[&str; 3]> = Vec::new();
    for example in MOVE.captures_iter(text) {
        let mut parts = example.iter().skip(1).flatten().map(|it| it.as_str());
        let pattern = [(); 3].map(|()| parts.next().unwrap_or_default());
        // "A-H" is a range.
        let is_range = matches!(example[0].as_bytes(), [b'A' | b'a', b'-', b'A'..=b'z']);
        found.extend(Some(pattern).filter(|it| !is_range && !found.contains(it)));
    }
    found.into_iter().take(4)
}

/// Series of nine words that may name the cells of a small board, as "TL TM TR ..." or "q w e ..." do.
pub fn names(text: &str) -> Vec<[&str; 9]> {
    let parts = text.split(|letter: char| !letter.is_alphanumeric() && letter != '-');
    let words: Vec<&str> = parts
        .filter(|word| {
            word.starts_with(char::is_alphabetic)
                && word.ends_with(char::is_alphanumeric)
                && !["or", "and"].contains(word)
        })
        .collect();
    let kind = |word: &str| if word.contains('-') { 0 } else { word.len() };
    let series = words.chunk_by(|one, two| kind(one) == kind(two));
    let mut found: Vec<[&str; 9]> = series
        .filter_map(|series| series.last_chunk().copied())
        .collect();
    // A list with commas between them may have words of any length.
    let is_name = |word: &&str| {
        word.len() > 1
            && word
                .chars()
                .all(|it| it.is_alphabetic() || "-_".contains(it))
    };
    found.extend(text.lines().filter_map(|line| {
        let items = line.rsplit(':').next()?.split(',');
        let items = items.map(|it| it.trim_matches(|letter: char| !letter.is_alphabetic()));
        <[&str; 9]>::try_from(Vec::from_iter(items))
            .ok()
            .filter(|names| names.iter().all(is_name))
    }));
    found.retain(|names| (1..9).all(|at| !names[..at].contains(&names[at])));
    found.truncate(1);
    found
}

/// The words that `text` shows before a move, as in "'p c5'" or "drop <column>".
pub fn commands(text: &str) -> Vec<&str> {
    static USAGE: LazyLock<Regex> = LazyLock::new(|| {
        let placeholder = r"\b([A-Za-z]+) [<\[](?:col|row|pos|coord|cell|square|x|num|move|\w+> <)";
        let example = r#"["'`(]([A-Za-z]+) (?:[A-Ha-h]?\d|\w[ ,/]\w|row col\w*|col\w*)["'`)]"#;
        let capitals = r"\b(?i:type|enter) ([A-Z]{3,})\b";
        Regex::new(&format!("{placeholder}|{example}|{capitals}")).expect("the pattern is valid")
    });
    let found = USAGE
        .captures_iter(text)
        .filter_map(|found| found.iter().skip(1).flatten().next());
    found.map(|word| word.as_str()).take(2).collect()
}

/// The answers that the last of `lines` offer for quitting or refusing.
pub fn offered_ways_out(lines: &[String]) -> Vec<String> {
    let mut answers: Vec<String> = Vec::new();
    for choice in lines
        .iter()
        .rev()
        .take(6)
        .flat_map(|line| line.split([',', ';']))
    {
        if words::words(choice)
            .iter()
            .any(|word| Sense::Quit.has(word) || word == "no")
        {
            let offered = [numbers(choice), letters(choice)].concat();
            let is_refusal = |answer: &&String| answer.starts_with(['n', 'N', 'q', 'Q']);
            answers.extend(offered.iter().find(is_refusal).or(offered.last()).cloned());
        }
    }
    answers
}

/// Answers that may end a program, the likeliest first.
pub fn ways_out(lines: &[String]) -> Vec<String> {
    let mut answers = offered_ways_out(lines);
    for usual in ["n", "N", "no", "0", "q", "2", "", "quit"] {
        if !answers.iter().any(|answer| answer == usual) {
            answers.push(usual.to_owned());
        }
    }
    answers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_for_a_move_is_no_pause() {
        let is_pause = |prompt| is_pause(&words::words(prompt));
        assert!(is_pause("Press any key to continue . . ."));
        assert!(is_pause("Hit <Return> for the computer's move"));
        assert!(!is_pause("Type 1-7 and press Enter:"));
        assert!(!is_pause("Press Enter to play again"));
        assert!(!is_pause("Press Y to play, or press anything else to exit"));
    }

    #[test]
    fn offered_answers_are_found() {
        assert_eq!(commands("Type DROP or POP and the column"), ["DROP"]);
        assert_eq!(commands("J <l> <c> (jogar), Q (quit)"), ["J"]);
        assert_eq!(numbers("How many of the 64 (0-2)?"), ["0", "1", "2"]);
        assert_eq!(
            letters("It's a game: (B)lack or O? Sure [yes/no]"),
            ["B", "O", "yes", "no"]
        );
        assert_eq!(letters("Level (E-EASY, M-Medium), column A-H"), ["E", "M"]);
        assert_eq!(letters("   PT: passer son tour"), ["PT"]);
        assert_eq!(letters("Are you ready? (Y / N):"), ["Y", "N"]);
        assert_eq!(letters("Play | Auto | Quit"), ["Play", "Auto", "Quit"]);
        assert_eq!(letters("Ready? Enter Yes or No."), ["Yes", "No"]);
        assert!(patterns("Rows 1-8, columns A-H. ex)2-B:").eq([["", "-", ""]]));
        assert!(patterns("R1C2, (r, c) or row/col").eq([
            ["R", "C", ""],
            ["(", ", ", ")"],
            ["", "/", ""]
        ]));
        assert!(patterns("Your move [x,y]:").eq([["[", ",", "]"]]));
        assert_eq!(patterns("Rows 1-8, columns A-H:").count(), 0);
        let listed = "Free: ['nw', 'north', 'ne', 'west', 'mid', 'east', 'sw', 'south', 'se']";
        assert_eq!(names(listed)[0][7], "south");
        assert_eq!(letter_cases("ＡＢＣＤ"), b"Aa");
        assert_eq!(
            alternatives("(type computer or person):"),
            ["computer", "person"]
        );
        assert_eq!(pass("Type 'undo', or 'pass' if you must").unwrap(), "pass");
        assert_eq!(pass("Your move, or Q to quit, P to pass:").unwrap(), "P");
        assert_eq!(pass("Black has no move, and passes"), None);
        let answers = answers_among_numbers;
        assert_eq!(answers("Is player 2 a computer? Enter 0 or 1"), ["0", "1"]);
        assert_eq!(answers("Who starts, player 1 or player 2?"), ["1", "2"]);
        assert_eq!(answers("How many players (0-2)?"), ["0", "1", "2"]);
        assert_eq!(menu_number("  EASY      [1]"), ["1"]);
        assert!(!is_choice("Pick a column from 1 to 7 [4]"));
        assert_eq!(menu_letter("|   [P]layer vs Player   |"), ["P"]);
        assert_eq!(letters("Enter ‘P’ if you are two"), ["P"]);
    }
}
