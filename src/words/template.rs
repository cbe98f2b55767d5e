//! Lines to words, and to templates that are the same each time that a program prints them.

use super::Sense;

const JAPANESE_YOU: &str = "あなた";

/// Words and numbers in lower case, and symbols that could be a piece. "Player 2" is one word.
pub fn words(line: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut previous_end = 0;
    for word in pieces(line) {
        let start = word.as_ptr() as usize - line.as_ptr() as usize;
        let is_joined = matches!(
            &line[previous_end..start],
            "" | " " | "#" | " #" | "_" | "-" | " (" | " '"
        );
        previous_end = start + word.len();
        let word = word.to_lowercase();
        let number = match word.as_str() {
            "0" => Some('0'),
            "1" | "one" => Some('1'),
            "2" | "two" => Some('2'),
            _ => None,
        };
        match (words.last_mut(), number) {
            (Some(last), Some(number)) if is_joined && Sense::Party.has(last) => last.push(number),
            (Some(last), _) if word == "player" && ["first", "second"].contains(&&**last) => {
                *last = format!("player{}", 1 + u8::from(last == "second"));
            }
            _ if word == "p1" || word == "playerone" => words.push("player1".into()),
            _ if word == "p2" || word == "playertwo" => words.push("player2".into()),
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
                _ if rest.starts_with(JAPANESE_YOU) => JAPANESE_YOU.len(),
                _ if is_unspaced(first) => first.len_utf8(),
                _ if first.is_alphabetic() => {
                    word_length(rest, end_of(&|it| it.is_alphabetic() && !is_unspaced(it)))
                }
                _ => end_of(&|letter| letter == first),
            };
            let (piece, after) = rest.split_at(length);
            // One side may be called -1.
            let is_sign = first == '-'
                && !line[..line.len() - rest.len()].ends_with(|it| it != ' ')
                && after
                    .strip_prefix('1')
                    .is_some_and(|it| !it.starts_with(char::is_numeric));
            rest = after;
            let is_symbol = length == first.len_utf8()
                && (!first.is_ascii()
                    || "@*+&%$".contains(first)
                    || is_sign
                    || (first == '#' && !after.trim_start().starts_with(char::is_numeric)));
            if first.is_alphanumeric() || is_symbol {
                return Some(piece);
            }
        }
    })
}

/// Chinese and Japanese put no space between words, so each sign counts as one.
fn is_unspaced(letter: char) -> bool {
    ('\u{3040}'..='\u{9fff}').contains(&letter)
}

/// A name may end in one digit, as "b1" does, but a lone capital at its end is a piece.
fn word_length(text: &str, letters: usize) -> usize {
    let second_capital = text[..letters]
        .char_indices()
        .skip(1)
        .find(|(_, it)| it.is_uppercase());
    // "ComputerWins" is a verdict, and a function's name such as "isWinner" is none.
    if let Some((at, _)) = second_capital
        && text.starts_with(char::is_uppercase)
        && Sense::Party.has(&text[..at].to_lowercase())
    {
        return at;
    }
    // A forgotten line break leaves "wonComputer".
    if let Some((at, _)) = second_capital
        && [Sense::Win, Sense::Lose, Sense::Tie]
            .iter()
            .any(|it| it.has(&text[..at].to_lowercase()))
        && super::is_known(&text[at..letters].to_lowercase())
    {
        return at;
    }
    // A forgotten blank leaves "Adawins".
    if let Some(name) = text[..letters]
        .strip_suffix("wins")
        .filter(|it| it.len() > 2)
        && text.starts_with(char::is_uppercase)
    {
        return name.len();
    }
    match (&text.as_bytes()[..letters], &text.as_bytes()[letters..]) {
        ([.., before, last], _) if before.is_ascii_lowercase() && last.is_ascii_uppercase() => {
            letters - 1
        }
        ([b'P' | b'p'], [b'1' | b'2', after @ ..])
            if !after.first().is_some_and(u8::is_ascii_digit) =>
        {
            2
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

/// Whether a line holds a word of three letters or more, as no row of a board does.
pub fn has_word(line: &str) -> bool {
    line.split(|letter: char| !letter.is_alphabetic())
        .any(|run| {
            let first = run.chars().next();
            run.chars().nth(2).is_some() && run.chars().any(|letter| Some(letter) != first)
        })
}

/// A line without its numbers and punctuation. One with no words, such as a picture's, stays as it is.
pub fn signature(line: &str) -> String {
    reduced(line, |_, _| false)
}

/// Whether two signatures are one question, perhaps put to different players: they differ in no more than
/// a name and a piece.
pub fn are_alike(one: &str, two: &str) -> bool {
    let [one, two] = [one, two].map(|it| Vec::from_iter(it.split(' ')));
    let mut changes = one.iter().zip(&two).filter(|(one, two)| one != two);
    let is_a_name = |word: &str| !Sense::Move.has(word) || word == "x";
    one.len() == two.len()
        && changes.clone().count() <= (one.len() / 4).min(2)
        && changes.all(|(one, two)| is_a_name(one) && is_a_name(two))
}

/// A signature that keeps a lone 0, 1 or 2, which may be a player's.
pub fn template(line: &str) -> String {
    reduced(line, |number, numbers| {
        numbers == 1 && ["0", "1", "2"].contains(&number)
    })
}

fn reduced(line: &str, keeps: impl Fn(&str, usize) -> bool) -> String {
    let mut kept = words(line);
    if kept.is_empty() {
        return line.trim().to_owned();
    }
    let numbers = kept.iter().filter(|word| is_number(word)).count();
    for word in kept
        .iter_mut()
        .filter(|word| is_number(word) && !keeps(word, numbers))
    {
        "#".clone_into(word);
    }
    kept.dedup_by(|one, two| one == "#" && two == "#");
    kept.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_keeps_a_players_number_and_no_other() {
        assert_eq!(signature("Player #2, pick (1-7): "), "player2 pick #");
        assert_eq!(signature("SECOND PLAYER WINS"), "player2 wins");
        assert_eq!(signature("黒が39個"), "黒 が # 個");
        assert_eq!(signature("HumanWin isWinner"), "human win iswinner");
        assert_eq!(signature("PlayerOne, PLAYER"), "player1 player");
        assert_eq!(signature("Adawins, Twins"), "ada wins twins");
        assert_eq!(signature("P2wins"), "player2 wins");
        assert_eq!(signature("** P1 has 34 **"), "player1 has #");
    }

    #[test]
    fn a_template_keeps_a_number_that_may_be_a_name() {
        assert_ne!(template("Winner: 1"), template("Winner: 2"));
        assert_eq!(template("Won by 62 to 2"), template("Won by 33 to 31"));
    }
}
