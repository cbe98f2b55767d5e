//! Reads what a program says without knowing its wording.

use crate::screen::{Glyph, Screen};

/// A board has at least this many rows.
const MIN_ROWS: usize = 3;
/// Names that a number may belong to.
const NUMBERED: [&str; 8] = [
    "player", "computer", "cpu", "comp", "ai", "bot", "human", "user",
];

/// Words and numbers in lower case, and symbols that could be a piece. "Player 2" is one word.
pub fn words(line: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous_end = 0;
    for word in pieces(line) {
        let start = word.as_ptr() as usize - line.as_ptr() as usize;
        let is_joined = matches!(
            &line[previous_end..start],
            "" | " " | "#" | " #" | "_" | "-"
        );
        previous_end = start + word.len();
        let word = word.to_lowercase();
        let seat = match word.as_str() {
            "0" => Some('0'),
            "1" | "one" => Some('1'),
            "2" | "two" => Some('2'),
            _ => None,
        };
        match (words.last_mut(), seat) {
            (Some(last), Some(seat)) if is_joined && NUMBERED.contains(&last.as_str()) => {
                last.push(seat)
            }
            _ if word == "p1" || word == "p2" => words.push(word.replace('p', "player")),
            _ => words.push(word),
        }
    }
    words
}

/// Parts a line at its punctuation, and where a forgotten space has joined "40versus24" or "AdaB".
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = line;
    std::iter::from_fn(move || {
        loop {
            let first = rest.chars().next()?;
            let end_of = |is_part: &dyn Fn(char) -> bool| {
                rest.find(|letter| !is_part(letter)).unwrap_or(rest.len())
            };
            let length = match first {
                _ if first.is_numeric() => end_of(&char::is_numeric),
                _ if first.is_alphabetic() => word_length(rest, end_of(&char::is_alphabetic)),
                _ => end_of(&|letter| letter == first),
            };
            let (piece, after) = rest.split_at(length);
            rest = after;
            let is_symbol =
                length == first.len_utf8() && (!first.is_ascii() || "@*+&%$".contains(first));
            if first.is_alphanumeric() || is_symbol {
                return Some(piece);
            }
        }
    })
}

/// A name may end in one digit, as "b1" does, but a lone capital at its end is a piece.
fn word_length(text: &str, letters: usize) -> usize {
    match (&text.as_bytes()[..letters], &text.as_bytes()[letters..]) {
        ([.., before, last], _) if before.is_ascii_lowercase() && last.is_ascii_uppercase() => {
            letters - 1
        }
        (_, [digit, after @ ..])
            if digit.is_ascii_digit()
                && !after
                    .first()
                    .is_some_and(|next| next.is_ascii_digit() || next.is_ascii_lowercase()) =>
        {
            letters + 1
        }
        _ => letters,
    }
}

/// Every number in a line, those in names too.
pub fn numbers(line: &str) -> Vec<usize> {
    line.split(|letter: char| !letter.is_ascii_digit())
        .filter_map(|digits| digits.parse().ok())
        .collect()
}

pub fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

pub fn has_any(words: &[String], wanted: &[&str]) -> bool {
    words.iter().any(|word| wanted.contains(&word.as_str()))
}

/// A line without its numbers and punctuation: the same each time that the program prints it.
pub fn signature(line: &str) -> String {
    let mut kept = words(line);
    let all = kept.len();
    kept.retain(|word| !is_number(word));
    // A name on its own may be a verdict, unlike the same name with a score.
    if kept.len() == 1 && all > 1 {
        kept.push("0".into());
    }
    kept.join(" ")
}

/// Whether `text` holds `phrase`, in any case and spacing.
pub fn says(text: &str, phrase: &str) -> bool {
    let squeezed = |text: &str| text.to_lowercase().split_whitespace().collect::<String>();
    squeezed(text).contains(&squeezed(phrase))
}

fn has_word(line: &[Glyph]) -> bool {
    let mut runs = line.split(|glyph| !glyph.letter.is_alphabetic());
    runs.any(|run| run.len() > 2 && Glyph::distinct_letters(run) > 2)
}

/// The lines that are addressed to the player.
pub fn sentences(screen: &Screen) -> Vec<String> {
    let is_question = |line: &[Glyph]| {
        let last = line.iter().rfind(|glyph| !glyph.is_blank());
        last.is_some_and(|glyph| ":?>=".contains(glyph.letter)) && Glyph::distinct_letters(line) > 0
    };
    let spoken = screen
        .lines
        .iter()
        .filter(|line| has_word(line) || is_question(line));
    spoken.map(|line| Screen::line_text(line)).collect()
}

/// The last thing that was said.
pub fn prompt(screen: &Screen) -> String {
    let last = screen.lines.iter().rfind(|line| has_word(line));
    last.map(|line| Screen::line_text(line)).unwrap_or_default()
}

/// Whether two lines of one length are mostly the same.
fn is_like(line: &[Glyph], other: &[Glyph]) -> bool {
    let ink = || {
        line.iter()
            .zip(other)
            .filter(|(one, two)| !one.is_blank() || !two.is_blank())
    };
    ink().filter(|(one, two)| one == two).count() * 2 > ink().count()
}

/// The lines that could be part of a board, before its layout is known. Empty if they are too few.
pub fn drawing(screen: &Screen) -> Vec<&[Glyph]> {
    let has_twins = |line: &[Glyph]| {
        screen
            .lines
            .iter()
            .filter(|other| other.len() == line.len())
            .nth(MIN_ROWS)
            .is_some()
    };
    let is_drawn = |line: &&[Glyph]| {
        !line.is_empty()
            && (!has_word(line) || (Glyph::distinct_letters(line) <= 7 && has_twins(line)))
    };
    let mut lines: Vec<&[Glyph]> = Vec::new();
    let mut width_above = None;
    for line in screen.lines.iter().map(Vec::as_slice) {
        // Words may follow a board's bottom row on the same line.
        let bottom_row = width_above.and_then(|width| line.get(..width));
        let is_whole = is_drawn(&line);
        lines.extend(if is_whole {
            Some(line)
        } else {
            bottom_row.filter(|row| is_like(row, lines[lines.len() - 1]))
        });
        width_above = is_whole.then_some(line.len());
    }
    if lines.len() < MIN_ROWS {
        Vec::new()
    } else {
        lines
    }
}

/// Whether a prompt only asks that the last answer be confirmed.
pub fn is_confirmation(prompt: &str) -> bool {
    let words = words(prompt);
    has_any(&words, &["sure", "confirm", "correct"])
        && has_any(&words, &["y", "yes"])
        && !has_any(&words, &["quit", "exit", "leave"])
}

/// Whether a prompt only waits for a key.
pub fn is_pause(prompt: &str) -> bool {
    let words = words(prompt);
    let keys = ["enter", "return", "any", "key"];
    let asks_for_key = words.iter().enumerate().any(|(index, word)| {
        let next = &words[index + 1..words.len().min(index + 3)];
        match word.as_str() {
            "press" | "hit" | "push" | "tap" => has_any(next, &keys),
            "enter" | "key" | "anything" => has_any(next, &["continue", "begin", "proceed"]),
            _ => false,
        }
    });
    let wants_more = [
        "column",
        "col",
        "row",
        "coordinate",
        "coordinates",
        "number",
        "square",
        "name",
        "choice",
        "then",
        "after",
        "again",
        "followed",
    ];
    let is_second_step = words
        .windows(2)
        .any(|pair| pair[0] == "and" && (pair[1] == "press" || pair[1] == "hit"));
    asks_for_key && !has_any(&words, &wants_more) && !is_second_step
}

/// The numbers that a line offers, with a range such as "0-2" written out.
pub fn numbers_offered(line: &str) -> Vec<String> {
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

/// The letters and words that a line sets off as answers: (y/n), 'q', [B]lack, a) and the like.
pub fn letters_offered(line: &str) -> Vec<String> {
    let mut offered = Vec::new();
    for word in line
        .split(|letter: char| !letter.is_ascii_alphabetic())
        .filter(|word| !word.is_empty())
    {
        let at = word.as_ptr() as usize - line.as_ptr() as usize;
        let (before, after) = (&line[..at], &line[at + word.len()..]);
        let is_alternative = before.ends_with('/') || after.starts_with('/');
        let is_quoted = ["'", "\""]
            .iter()
            .any(|mark| before.ends_with(mark) && after.starts_with(mark));
        let is_listed = word.len() == 1
            && !before.ends_with('\'')
            && (before.ends_with(" or ")
                || [")", "]", " or ", " for ", " to ", " =", "=", " - "]
                    .iter()
                    .any(|mark| after.starts_with(mark))
                || (before.trim().is_empty() && after.starts_with(['.', ':'])));
        if is_alternative || is_quoted || is_listed {
            offered.push(word.to_owned());
        }
    }
    offered
}

/// The letter that a line of a menu starts with, as in "a) Two players".
pub fn menu_letter(line: &str) -> Vec<String> {
    let start: String = line.trim_start().chars().take(4).collect();
    letters_offered(&start)
        .into_iter()
        .filter(|letter| letter.len() == 1)
        .collect()
}

/// A line without the numbers in "Player 1" and "Player 2", which are no answers.
pub fn without_seats(line: &str) -> String {
    words(line).join(" ")
}

fn stands_alone(line: &str, at: usize) -> bool {
    !line[..at].ends_with(char::is_alphanumeric)
        && !line[at + 1..].starts_with(char::is_alphanumeric)
}

/// Whether any of these signatures says that a turn is lost.
pub fn speaks_of_forfeit(signatures: &[String]) -> bool {
    let stems = ["forf", "skip", "lose", "lost", "pass"];
    signatures
        .iter()
        .flat_map(|signature| signature.split(' '))
        .any(|word| stems.iter().any(|stem| word.starts_with(stem)))
}

/// The letter A, in the case to try first and then the other, if `screen` labels anything with letters.
pub fn letter_cases(screen: &Screen) -> Vec<u8> {
    let text = screen.text();
    let mut words = words(&text);
    words.retain(|word| word != "to" && word != "through");
    let is_range = |pair: &[String]| {
        pair[0] == "a" && pair[1].len() == 1 && ("d".."m").contains(&pair[1].as_str())
    };
    let is_header = words.windows(3).any(|three| three == ["a", "b", "c"])
        || words.iter().any(|word| word.starts_with("abcd"));
    let is_upper = text
        .split(|letter: char| !letter.is_alphabetic())
        .any(|word| word == "A" || word.starts_with("ABC"));
    match is_header || words.windows(2).any(is_range) || has_any(&words, &["letter"]) {
        true if is_upper => b"Aa".to_vec(),
        true => b"aA".to_vec(),
        false => Vec::new(),
    }
}

/// A symbol of the board, as a report names it.
pub fn symbol(glyph: Glyph) -> String {
    if glyph.is_blank() {
        "blank".to_owned()
    } else {
        format!("`{}`", glyph.letter)
    }
}

/// "a, b and c".
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} and {last}", items.join(", "))
    }
}

/// What a program said, as a finding quotes it.
pub fn quoted(lines: &[String]) -> String {
    let text = lines
        .iter()
        .map(|line| line.trim())
        .collect::<Vec<_>>()
        .join(" ");
    match text.char_indices().nth(120) {
        _ if text.is_empty() => "It said nothing.".into(),
        Some((cut, _)) => format!("It said: {}...", &text[..cut]),
        None => format!("It said: {text}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_keeps_a_players_number_and_no_other() {
        assert_eq!(signature("Player #2, pick (1-7): "), "player2 pick");
        assert_eq!(signature("** P1 has 34 **"), "player1 has");
    }

    #[test]
    fn a_prompt_for_a_move_is_no_pause() {
        assert!(is_pause("Press any key to continue . . ."));
        assert!(is_pause("Hit <Return> for the computer's move"));
        assert!(!is_pause("Type 1-7 and press Enter:"));
        assert!(!is_pause("Press Enter to play again"));
    }

    #[test]
    fn offered_answers_are_found() {
        assert_eq!(
            numbers_offered("How many of the 64 (0-2)?"),
            ["0", "1", "2"]
        );
        assert_eq!(
            letters_offered("It's a game: (B)lack or O? Sure [yes/no]"),
            ["B", "O", "yes", "no"]
        );
    }
}
