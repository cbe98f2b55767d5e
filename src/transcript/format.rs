//! A snapshot as plain text. `docs/assignments.md` describes the format.

use super::Conduct;
use super::escape::{escape_line, unescape};
use crate::process::Ending;
use crate::run::Exchange;

const SIGNATURE: &str = "grader snapshot ";
const VERSION: &str = "1";

/// The endings that carry no number.
const PLAIN_ENDINGS: [(&str, Option<Ending>); 6] = [
    ("waiting", None),
    ("spun", Some(Ending::Spun)),
    ("flooded", Some(Ending::Flooded)),
    ("stalled", Some(Ending::Stalled)),
    ("stopped", Some(Ending::Stopped)),
    ("out-of-memory", Some(Ending::OutOfMemory)),
];

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Snapshot {
    pub case: String,
    /// A hash of all that the program was given.
    pub inputs: String,
    pub run: Conduct,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{line}: {reason}")]
pub struct Damage {
    line: usize,
    reason: &'static str,
}

/// Undoes what git and editors do to a text file on Windows.
pub fn as_written(stored: &[u8]) -> String {
    let text = String::from_utf8_lossy(stored);
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n")
}

pub fn is_snapshot(text: &str) -> bool {
    text.starts_with(SIGNATURE)
}

impl Snapshot {
    pub fn to_text(&self) -> String {
        let mut text = format!("{SIGNATURE}{VERSION}\n");
        push_line(&mut text, "case", &escape_line(self.case.as_bytes()));
        push_line(&mut text, "inputs", &escape_line(self.inputs.as_bytes()));
        text.push('\n');
        for (index, exchange) in self.run.transcript.exchanges.iter().enumerate() {
            match &exchange.input {
                Some(line) => push_line(&mut text, ">", &escape_line(line.as_bytes())),
                None if index > 0 => text.push_str("eof\n"),
                None => {}
            }
            push_contents(&mut text, &exchange.output);
        }
        for (name, contents) in &self.run.files {
            push_line(&mut text, "file", &escape_line(name.as_bytes()));
            push_contents(&mut text, contents);
        }
        push_line(&mut text, "end", &ending_words(self.run.transcript.ending));
        text
    }

    pub fn parse(text: &str) -> Result<Self, Damage> {
        let damage = |line, reason| Damage { line, reason };
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.is_empty());
        match lines
            .next()
            .and_then(|(line, _)| line.strip_prefix(SIGNATURE))
        {
            Some(VERSION) => {}
            Some(_) => return Err(damage(1, "it is in a newer grader's format")),
            None => return Err(damage(1, "this is not a snapshot")),
        }
        let mut snapshot = Self::default();
        snapshot.run.transcript.exchanges.push(Exchange::default());
        while let Some((line, number)) = lines.next() {
            let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
            (snapshot.read(mark, rest)).ok_or(damage(number, "this line is damaged"))?;
            if mark == "end" {
                return match lines.next() {
                    Some((_, number)) => Err(damage(number, "this line comes after the end")),
                    None => Ok(snapshot),
                };
            }
        }
        Err(damage(text.lines().count(), "the file is cut short"))
    }

    fn read(&mut self, mark: &str, rest: &str) -> Option<()> {
        let string = || String::from_utf8(unescape(rest)?).ok();
        let Conduct { transcript, files } = &mut self.run;
        match mark {
            "case" => self.case = string()?,
            "inputs" => self.inputs = string()?,
            ">" | "eof" => transcript.exchanges.push(Exchange {
                input: (mark == ">").then_some(string()?),
                ..Exchange::default()
            }),
            "file" => files.push((string()?, Vec::new())),
            "|" | ":" => {
                let contents = match files.last_mut() {
                    Some((_, contents)) => contents,
                    None => &mut transcript.exchanges.last_mut()?.output,
                };
                contents.extend(unescape(rest)?);
                contents.extend((mark == "|").then_some(b'\n'));
            }
            "end" => transcript.ending = parse_ending(rest)?,
            _ => return None,
        }
        Some(())
    }
}

fn push_line(text: &mut String, mark: &str, rest: &str) {
    let gap = if rest.is_empty() { "" } else { " " };
    text.extend([mark, gap, rest, "\n"]);
}

fn push_contents(text: &mut String, contents: &[u8]) {
    for line in contents.split_inclusive(|&byte| byte == b'\n') {
        match line.strip_suffix(b"\n") {
            Some(line) => push_line(text, "|", &escape_line(line)),
            None => push_line(text, ":", &escape_line(line)),
        }
    }
}

fn ending_words(ending: Option<Ending>) -> String {
    match ending {
        Some(Ending::Exited(code)) => format!("exit {code}"),
        Some(Ending::Crashed(signal)) => format!("signal {signal}"),
        _ => (PLAIN_ENDINGS.iter())
            .filter_map(|&(word, known)| (known == ending).then_some(word))
            .collect(),
    }
}

fn parse_ending(words: &str) -> Option<Option<Ending>> {
    match words.split_once(' ') {
        Some(("exit", code)) => Some(Some(Ending::Exited(code.parse().ok()?))),
        Some(("signal", signal)) => Some(Some(Ending::Crashed(signal.parse().ok()?))),
        _ => (PLAIN_ENDINGS.iter()).find_map(|&(word, ending)| (word == words).then_some(ending)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const FIRST_FORMAT: &str = "grader snapshot 1\ncase two words\ninputs 00ff\n\n\
        : Name:\\s\n> Zoë\n| \\e[1mHi\\r\n|\n| a\tb\\t\n>\neof\n| \\xff\\x00\\\\\n\
        file out.txt\n: 42\nend exit 3\n";

    fn snapshot(exchanges: Vec<(Option<String>, Vec<u8>)>, file: Vec<u8>) -> Snapshot {
        let mut run = Conduct::default();
        let exchange = |(input, output)| Exchange {
            input,
            output,
            ..Exchange::default()
        };
        run.transcript.exchanges = exchanges.into_iter().map(exchange).collect();
        run.transcript.exchanges[0].input = None;
        run.transcript.ending = Some(Ending::Exited(3));
        run.files.push(("out.txt".into(), file));
        let (case, inputs) = ("two words".into(), "00ff".into());
        Snapshot { case, inputs, run }
    }

    #[test]
    fn the_first_format_is_read_and_written_unchanged() {
        let exchanges = vec![
            (None, b"Name: ".into()),
            (Some("Zoë".into()), b"\x1b[1mHi\r\n\na\tb\t\n".into()),
            (Some(String::new()), Vec::new()),
            (None, b"\xff\0\\\n".into()),
        ];
        let snapshot = snapshot(exchanges, b"42".into());
        assert_eq!(snapshot.to_text(), FIRST_FORMAT);
        assert_eq!(Snapshot::parse(FIRST_FORMAT), Ok(snapshot));
    }

    #[test]
    fn a_damaged_hash_is_written_back_as_harmless_text() {
        let damaged = FIRST_FORMAT.replace("00ff", "00\\\\\\e");
        assert_eq!(Snapshot::parse(&damaged).unwrap().to_text(), damaged);
    }

    #[test]
    fn damage_is_reported_with_its_line() {
        let damage = |from, to| {
            let parsed = Snapshot::parse(&FIRST_FORMAT.replace(from, to));
            parsed.unwrap_err().to_string()
        };
        assert_eq!(
            damage("shot 1", "shot 2"),
            "1: it is in a newer grader's format"
        );
        assert_eq!(damage("eof", "<<<<<<< HEAD"), "11: this line is damaged");
        assert_eq!(damage("\\xff", "\\xfg"), "12: this line is damaged");
        assert_eq!(damage("end exit 3\n", ""), "14: the file is cut short");
        assert_eq!(
            damage("3\n", "3\n| x\n"),
            "16: this line comes after the end"
        );
    }

    fn bytes() -> impl Strategy<Value = Vec<u8>> {
        let awkward = proptest::sample::select(b"\n\r\t \\|:>s\xc2\xa0\x85".as_slice());
        vec(prop_oneof![any::<u8>(), awkward], 0..24)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn any_bytes_survive_crlf_and_trimmed_lines(
            exchanges in vec((proptest::option::of("(?s).{0,8}"), bytes()), 1..5),
            file in bytes(),
        ) {
            let snapshot = snapshot(exchanges, file);
            let text = snapshot.to_text();
            let saved: String = text.lines().flat_map(|line| [line.trim_end(), "\r\n"]).collect();
            let stored = format!("\u{feff}{saved}");
            prop_assert_eq!(Snapshot::parse(&as_written(stored.as_bytes())), Ok(snapshot));
        }
    }
}
