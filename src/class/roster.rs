//! The students of a class, and how a cell of a sheet names one of them.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::sheet::values;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
    Gradescope,
    /// One folder, zip or file a student, under the student's name
    #[default]
    Plain,
}

impl Platform {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Canvas => "a Canvas download",
            Self::Moodle => "a Moodle download",
            Self::Blackboard => "a Blackboard download",
            Self::Brightspace => "a Brightspace download",
            Self::Gradescope => "a Gradescope export",
            Self::Plain => "a plain folder",
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Student {
    /// The name of the student's folder in the results. Unique, and safe in a path and a link.
    pub key: String,
    /// What the platform calls the student.
    pub id: String,
    pub name: String,
    /// Other ids, such as an email address.
    pub aliases: Vec<String>,
    /// `None` where the download does not say.
    pub late: Option<bool>,
    pub submitted_at: Option<String>,
    /// The platform gave them a deadline of their own, so `late` counts and the time does not.
    pub has_extension: bool,
    /// Where the platform looks for this student's file in a zip of feedback, if it does.
    /// Its extension says which form the file takes.
    pub feedback: Option<String>,
}

impl Student {
    /// `Ada Lovelace (731)`
    pub fn label(&self) -> String {
        if self.name == self.id {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.id)
        }
    }

    /// Empty where the download does not say.
    pub fn late_in_words(&self) -> &'static str {
        self.late.map_or("", |late| if late { "yes" } else { "no" })
    }

    /// Whether the name in a sheet has nothing in common with this one, as a team's would not.
    pub fn is_named_unlike(&self, name: &str) -> bool {
        let (own, words) = (values::fold(&self.name), values::words(name));
        !words.is_empty() && !words.iter().any(|word| own.contains(word))
    }
}

/// Finds students, as positions in the list that it was made from.
#[derive(Default)]
pub struct Finder {
    knows_participants: bool,
    exact: Index,
    loose: Index,
    names: Index,
}

#[derive(Default)]
struct Index(HashMap<String, Vec<usize>>);

impl Index {
    fn add(&mut self, text: String, student: usize) {
        if !text.is_empty() {
            let students = self.0.entry(text).or_default();
            if students.last() != Some(&student) {
                students.push(student);
            }
        }
    }

    fn get(&self, text: &str) -> Option<&[usize]> {
        self.0.get(text).map(Vec::as_slice)
    }
}

impl Finder {
    pub fn new(students: &[Student], knows_participants: bool) -> Self {
        let mut finder = Self {
            knows_participants,
            ..Self::default()
        };
        for (at, student) in students.iter().enumerate() {
            for id in [&student.id, &student.key]
                .into_iter()
                .chain(&student.aliases)
            {
                finder.exact.add(id.clone(), at);
                finder.loose.add(loose(id), at);
            }
            finder.names.add(values::fold(&student.name), at);
        }
        finder
    }

    /// Everyone whose id this cell could be.
    pub fn by_id(&self, cell: &str) -> &[usize] {
        let id = values::unguarded(cell);
        // Moodle's worksheet says `Participant 731`, in the course's language.
        let participant = || {
            let number = id.trim_start_matches(|letter: char| !letter.is_ascii_digit());
            let is_titled = self.knows_participants && values::is_digits(number);
            self.exact.get(number).filter(|_| is_titled)
        };
        (self.exact.get(cell))
            .or_else(|| self.exact.get(id))
            .or_else(|| self.loose.get(&loose(id)))
            .or_else(participant)
            .unwrap_or_default()
    }

    /// Everyone whose name this cell could be, whichever part of it comes first.
    pub fn by_name(&self, cell: &str) -> &[usize] {
        let name = values::unguarded(cell);
        let name = match name.split_once('@') {
            Some((mailbox, _)) if !mailbox.is_empty() => mailbox,
            _ => name,
        };
        let words = values::words(name);
        let turned = |by: usize| words[by..].concat() + &words[..by].concat();
        (0..words.len())
            .find_map(|by| self.names.get(&turned(by)))
            .unwrap_or_default()
    }
}

fn loose(id: &str) -> String {
    match values::whole_number(id) {
        Some(digits) => format!("#{digits}"),
        None => id.nfc().collect::<String>().to_lowercase(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn finder(platform: Platform, students: &[(&str, &str)]) -> Finder {
        let student = |(id, name): &(&str, &str)| Student {
            id: id.to_string(),
            name: name.to_string(),
            ..Student::default()
        };
        let students: Vec<_> = students.iter().map(student).collect();
        Finder::new(&students, platform == Platform::Moodle)
    }

    #[test]
    fn an_exact_id_wins_and_a_mangled_one_may_be_ambiguous() {
        let finder = finder(Platform::Plain, &[("007", "a"), ("07", "b"), ("0042", "c")]);
        assert_eq!(finder.by_id("07"), [1]);
        assert_eq!(finder.by_id("7"), [0, 1]);
        assert_eq!(finder.by_id("42.0"), [2]);
        assert!(finder.by_id("Participant 07").is_empty());
    }

    #[test]
    fn a_name_is_found_in_either_order_and_without_its_accents() {
        let finder = finder(Platform::Canvas, &[("1", "samplezoë"), ("2", "Bo Sample")]);
        assert_eq!(finder.by_name("Zoe Sample"), [0]);
        assert_eq!(finder.by_name("Sample, Zoe\u{308}"), [0]);
        assert_eq!(finder.by_name("SAMPLE, Bo"), [1]);
        assert!(finder.by_name("Sample").is_empty());
    }
}
