//! Brightspace: `user-assignment - Full Name - time`, as a folder or in front of each file's name.

use std::collections::BTreeMap;
use std::io;
use std::sync::LazyLock;

use chrono::{Offset, Utc};
use regex_lite::Regex;

use super::download::{Entry, Kind};
use super::handin::Part;
use super::{Handin, Reading};
use crate::class::roster::Student;
use crate::class::time;

static NAME: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"(?s)^((\d+)-\d+ - (.+?) - (.*?\d{4}.*?) (\d\d?)_?(\d\d)(\W?[AaPp][Mm])?)(?: - (.+))?$",
    )
    .expect("a valid pattern")
});

pub(super) fn read(entries: &[Entry]) -> io::Result<Reading> {
    let mut reading = Reading::default();
    let mut by_user: BTreeMap<&str, BTreeMap<String, Handin>> = BTreeMap::new();
    for entry in entries {
        let Some(found) = NAME
            .captures(&entry.name)
            .filter(|_| entry.kind != Kind::Other)
        else {
            // Brightspace adds its own list of the submissions.
            (reading.left_out).extend((entry.name != "index.html").then(|| entry.name.clone()));
            continue;
        };
        let [attempt, user, name, day, hour, minute, half, file] =
            std::array::from_fn(|at| found.get(at + 1).map_or("", |part| part.as_str()));
        let time = format!("{day} {hour}:{minute}{half}");
        let handin = by_user
            .entry(user)
            .or_default()
            .entry(time.clone())
            .or_default();
        handin.student = Student {
            id: user.to_owned(),
            name: name.to_owned(),
            submitted_at: Some(time),
            feedback: Some(format!("{attempt}/feedback.html")),
            ..Student::default()
        };
        handin.parts.push(Part::named(entry, file));
    }
    for attempts in by_user.into_values() {
        reading.handins.extend(newest(attempts)?);
    }
    Ok(reading)
}

fn newest(attempts: BTreeMap<String, Handin>) -> io::Result<Option<Handin>> {
    let read = |time: &str| time::read(time, Utc.fix());
    let unclear = attempts.iter().find(|(time, _)| read(time).is_none());
    if let Some((time, handin)) = unclear.filter(|_| attempts.len() > 1) {
        return Err(io::Error::other(format!(
            "{} has several attempts, and `{time}` is not a date in English; download it in English, or keep only the newest",
            handin.student.label()
        )));
    }
    let newest = attempts.into_iter().max_by_key(|(time, _)| read(time));
    Ok(newest.map(|(_, handin)| handin))
}
