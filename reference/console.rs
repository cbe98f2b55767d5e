//! Questions and answers on a terminal. Numbers are read a word at a time, as `cin` reads them.

use std::collections::VecDeque;
use std::fmt::{Display, Write as _};
use std::io::{self, BufRead, Read, Write};

/// The rest of a longer line is dropped.
const LONGEST_LINE: u64 = 4096;

/// Why a game cannot go on.
#[derive(Debug, thiserror::Error)]
pub enum Stop {
    #[error("the input ended")]
    EndOfInput,
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub struct Console<'a> {
    input: &'a mut dyn BufRead,
    output: &'a mut dyn Write,
    /// What was typed and not yet used.
    words: VecDeque<String>,
    /// Held back until the next read, so that a screen takes one write.
    screen: String,
}

impl<'a> Console<'a> {
    /// Runs `game`. The end of the input and a closed output stop it early, and are no errors.
    pub fn run(
        input: &'a mut dyn BufRead,
        output: &'a mut dyn Write,
        game: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> io::Result<()> {
        let mut console = Self {
            input,
            output,
            words: VecDeque::new(),
            screen: String::new(),
        };
        let shown = match game(&mut console) {
            Ok(()) => console.show(),
            Err(Stop::EndOfInput) => {
                console.say("\nThe input has ended. Goodbye.");
                console.show()
            }
            Err(Stop::Io(error)) => Err(error),
        };
        shown.or_else(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Ok(()),
            _ => Err(error),
        })
    }

    pub fn print(&mut self, text: impl Display) {
        // Writing to a `String` cannot fail.
        let _ = write!(self.screen, "{text}");
    }

    pub fn say(&mut self, line: impl Display) {
        self.print(format_args!("{line}\n"));
    }

    /// The next word. Blank lines are skipped.
    pub fn word(&mut self, prompt: impl Display) -> Result<String, Stop> {
        self.print(prompt);
        loop {
            match self.words.pop_front() {
                Some(word) => return Ok(word),
                None => self.read_line()?,
            }
        }
    }

    /// The rest of the line, or else the next one that is not blank.
    pub fn line(&mut self, prompt: impl Display) -> Result<String, Stop> {
        let first = self.word(prompt)?;
        self.words.push_front(first);
        Ok(Vec::from(std::mem::take(&mut self.words)).join(" "))
    }

    /// `None` if the next word is not a whole number; the rest of its line is then dropped.
    pub fn number(&mut self, prompt: impl Display) -> Result<Option<i64>, Stop> {
        let number = self.word(prompt)?.parse().ok();
        if number.is_none() {
            self.words.clear();
        }
        Ok(number)
    }

    /// Asks until the answer is a number that `allowed` accepts.
    pub fn choice(
        &mut self,
        prompt: &str,
        complaint: &str,
        allowed: impl Fn(usize) -> bool,
    ) -> Result<usize, Stop> {
        loop {
            match self.number(prompt)?.map(usize::try_from) {
                Some(Ok(number)) if allowed(number) => return Ok(number),
                _ => self.say(complaint),
            }
        }
    }

    fn show(&mut self) -> io::Result<()> {
        self.output.write_all(self.screen.as_bytes())?;
        self.screen.clear();
        self.output.flush()
    }

    fn read_line(&mut self) -> Result<(), Stop> {
        self.show()?;
        let mut line = Vec::new();
        let length = self.input.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        if length == 0 {
            return Err(Stop::EndOfInput);
        }
        if length as u64 == LONGEST_LINE && !line.ends_with(b"\n") {
            self.input.skip_until(b'\n')?;
        }
        let line = String::from_utf8_lossy(&line);
        let words = line.trim_start_matches('\u{feff}').split_whitespace();
        self.words.extend(words.map(str::to_owned));
        Ok(())
    }
}

/// Plays `game` with this input, and returns what each write held.
#[cfg(test)]
pub fn screens(
    mut input: &[u8],
    game: impl FnOnce(&mut Console) -> Result<(), Stop>,
) -> Vec<String> {
    struct Writes(Vec<String>);
    impl Write for Writes {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.push(String::from_utf8(bytes.to_vec()).unwrap());
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }
    let mut writes = Writes(Vec::new());
    Console::run(&mut input, &mut writes, game).unwrap();
    writes.0
}
