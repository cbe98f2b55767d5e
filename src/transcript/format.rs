//! A snapshot as plain text. `docs/assignments.md` describes the format.

use super::Conduct;
use super::escape::{escape_line, unescape};
use crate::process::Ending;
use crate::run::Exchange;

const SIGNATURE: &str = "grader snapshot ";
/// A snapshot of one run is written in the first version, which every release reads.
const VERSION: &str = "1";
const MANY_RUNS_VERSION: &str = "2";

/// The endings that carry no number.
const PLAIN_ENDINGS: [(&str, Option<Ending>); 7] = [
    ("waiting", None),
    ("raised", Some(Ending::Raised)),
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
    pub runs: Vec<Conduct>,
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
        let is_single = matches!(&self.runs[..], [run] if run.unread.is_empty());
        let mut text = format!(
            "{SIGNATURE}{}\n",
            if is_single {
                VERSION
            } else {
                MANY_RUNS_VERSION
            }
        );
        push_line(&mut text, "case", &escape_line(self.case.as_bytes()));
        push_line(&mut text, "inputs", &escape_line(self.inputs.as_bytes()));
        if !is_single {
            push_line(&mut text, "runs", &self.runs.len().to_string());
        }
        text.push('\n');
        for (index, run) in self.runs.iter().enumerate() {
            push_run(&mut text, run, self.runs[..index].last());
        }
        text
    }

    pub fn parse(text: &str) -> Result<Self, Damage> {
        let damage = |line, reason| Damage { line, reason };
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.is_empty());
        match lines
            .next()
            .and_then(|(line, _)| line.strip_prefix(SIGNATURE))
        {
            Some(VERSION | MANY_RUNS_VERSION) => {}
            Some(_) => return Err(damage(1, "it is in a newer grader's format")),
            None => return Err(damage(1, "this is not a snapshot")),
        }
        let (mut snapshot, mut run, mut count) = (Self::default(), Conduct::default(), 1);
        for (line, number) in lines {
            if snapshot.runs.len() >= count {
                return Err(damage(number, "this line comes after the end"));
            }
            let (mark, rest) = line.split_once(' ').unwrap_or((line, ""));
            let read = match mark {
                "runs" => rest.parse().ok().map(|runs| count = runs),
                _ => snapshot.read(&mut run, mark, rest),
            };
            read.ok_or(damage(number, "this line is damaged"))?;
        }
        match snapshot.runs.len() == count {
            true => Ok(snapshot),
            false => Err(damage(text.lines().count(), "the file is cut short")),
        }
    }

    fn read(&mut self, run: &mut Conduct, mark: &str, rest: &str) -> Option<()> {
        let string = || String::from_utf8(unescape(rest)?).ok();
        let Conduct {
            transcript,
            files,
            unread,
        } = run;
        if transcript.exchanges.is_empty() {
            transcript.exchanges.push(Exchange::default());
        }
        match mark {
            "case" => self.case = string()?,
            "inputs" => self.inputs = string()?,
            ">" | "eof" => transcript.exchanges.push(Exchange {
                input: (mark == ">").then_some(string()?),
                ..Exchange::default()
            }),
            "=" => {
                let model = self
                    .runs
                    .last()?
                    .transcript
                    .exchanges
                    .get(transcript.exchanges.len() - 1)?;
                transcript
                    .exchanges
                    .last_mut()?
                    .output
                    .clone_from(&model.output);
            }
            "unread" => unread.push(string()?),
            "file" => files.push((string()?, Vec::new())),
            "|" | ":" => {
                let contents = match files.last_mut() {
                    Some((_, contents)) => contents,
                    None => &mut transcript.exchanges.last_mut()?.output,
                };
                contents.extend(unescape(rest)?);
                contents.extend((mark == "|").then_some(b'\n'));
            }
            "end" => {
                transcript.ending = parse_ending(rest)?;
                self.runs.push(std::mem::take(run));
            }
            _ => return None,
        }
        Some(())
    }
}

fn push_run(text: &mut String, run: &Conduct, previous: Option<&Conduct>) {
    for (index, exchange) in run.transcript.exchanges.iter().enumerate() {
        match &exchange.input {
            Some(line) => push_line(text, ">", &escape_line(line.as_bytes())),
            None if index > 0 => text.push_str("eof\n"),
            None => {}
        }
        let model = previous.and_then(|previous| previous.transcript.exchanges.get(index));
        match model.is_some_and(|model| model.output == exchange.output && !model.output.is_empty())
        {
            true => text.push_str("=\n"),
            false => push_contents(text, &exchange.output),
        }
    }
    for line in &run.unread {
        push_line(text, "unread", &escape_line(line.as_bytes()));
    }
    for (name, contents) in &run.files {
        push_line(text, "file", &escape_line(name.as_bytes()));
        push_contents(text, contents);
    }
    push_line(text, "end", &ending_words(run.transcript.ending));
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
        Snapshot {
            case,
            inputs,
            runs: vec![run],
        }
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
    fn many_runs_share_what_they_repeat() {
        let text = "grader snapshot 2\ncase any\ninputs 00\nruns 2\n\n: N?\n> 1\n| odd\nend exit 0\n=\n> 0\nunread 5\nend exit 1\n";
        let snapshot = Snapshot::parse(text).unwrap();
        assert_eq!(snapshot.runs[1].transcript.exchanges[0].output, b"N?");
        assert_eq!(snapshot.runs[1].lines(), ["0", "5"]);
        assert_eq!(snapshot.to_text(), text);
        assert!(Snapshot::parse(&text[..text.find('=').unwrap()]).is_err());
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
            damage("shot 1", "shot 3"),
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
