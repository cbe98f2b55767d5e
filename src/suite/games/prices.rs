//! `deductions:` and `faults:` -> what each kind of fault costs.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IntoDeserializer;

use super::keys::Deductions;
use super::rules::needs_a_game;
use crate::games::Game;
use crate::referee::judge::{self, Severity};
use crate::suite::load::keys::SuiteFile;
use crate::suite::yaml::{At, Fault, Text, did_you_mean};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Price {
    Points(f64),
    Severity(Severity),
}

#[derive(Debug, Clone)]
pub struct Prices {
    /// Shares of an item, from 0 to 1.
    pub minor: f64,
    pub major: f64,
    by_code: BTreeMap<&'static str, Price>,
}

impl Prices {
    /// What an item keeps if it was seen to work, however many faults add up.
    pub const KEPT: f64 = 0.2;

    /// A fault that only a person can confirm is priced as major, should a ruling fail it.
    pub fn of(&self, fault: &judge::Fault) -> Price {
        let usual = Price::Severity(fault.severity.unwrap_or(Severity::Major));
        self.by_code.get(fault.code).copied().unwrap_or(usual)
    }

    pub fn share(&self, severity: Severity) -> f64 {
        match severity {
            Severity::Minor => self.minor,
            Severity::Major => self.major,
            Severity::Absent => 1.0,
        }
    }

    pub fn cost(&self, fault: &judge::Fault, item_points: f64) -> f64 {
        match self.of(fault) {
            Price::Points(points) => points.min(item_points),
            Price::Severity(severity) => self.share(severity) * item_points,
        }
    }
}

/// `None` where an item earns the share of its trials that passed.
pub fn prices(file: &SuiteFile, game: Option<&Game>) -> Result<Option<Prices>, Fault> {
    let mut prices = Prices {
        minor: 0.2,
        major: 0.4,
        by_code: BTreeMap::new(),
    };
    let mut codes = file.faults.iter().flatten();
    match (
        file.deductions
            .as_ref()
            .map(|written| (&written.value, written.place)),
        game,
    ) {
        (Some((Deductions::Text(word), place)), _) if word != "trials" => {
            return Err(Fault::new(place, format!("unknown deductions `{word}`"))
                .help("write `trials`, or a map like { minor: 10%, major: 50% }"));
        }
        (Some((Deductions::Text(_), _)), _) => {
            let unused = |(code, _): (&At<String>, _)| {
                Err(code
                    .fault("faults have no prices under `deductions: trials`")
                    .help("remove `faults` or `deductions`"))
            };
            return codes.next().map_or(Ok(None), unused);
        }
        (Some((_, place)), None) => return Err(needs_a_game(place, "`deductions`")),
        (None, None) => {
            return codes.next().map_or(Ok(None), |(code, _)| {
                Err(needs_a_game(code.place, "`faults`"))
            });
        }
        (Some((Deductions::Map(shares), _)), Some(_)) => {
            prices.minor = shares.minor.as_ref().map_or(Ok(prices.minor), share)?;
            prices.major = shares.major.as_ref().map_or(Ok(prices.major), share)?;
        }
        (None, Some(_)) => {}
    }
    let priced = game
        .iter()
        .flat_map(|game| game.kind.all_faults())
        .filter(|fault| fault.severity.is_some());
    let known: Vec<&str> = priced.map(|fault| fault.code).collect();
    for (code, written) in codes {
        let Some(known) = known.iter().find(|known| **known == code.value) else {
            let help = did_you_mean(code, &known)
                .unwrap_or("`grader rubric` lists a suite's faults".into());
            return Err(code
                .fault(format!("unknown fault `{}`", code.value))
                .help(help));
        };
        prices.by_code.insert(known, price(written)?);
    }
    Ok(Some(prices))
}

fn share(written: &At<Text>) -> Result<f64, Fault> {
    let percent = written
        .0
        .strip_suffix('%')
        .and_then(|number| number.trim().parse::<f64>().ok());
    let fault = || {
        written
            .fault(format!("`{}` is not a share of an item", written.0))
            .help("write one from 0% to 100%, with its sign")
    };
    Ok(percent
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or_else(fault)?
        .abs()
        / 100.0)
}

fn price(written: &At<Text>) -> Result<Price, Fault> {
    let points = written
        .0
        .parse::<f64>()
        .ok()
        .filter(|points| points.is_finite() && *points >= 0.0);
    let severity = || {
        Severity::deserialize(IntoDeserializer::<Fault>::into_deserializer(
            written.0.as_str(),
        ))
        .ok()
    };
    let fault = || {
        written
            .fault(format!("`{}` is not a price", written.0))
            .help("write the points that it costs, or minor, major or absent")
    };
    points
        .map(|points| Price::Points(points.abs()))
        .or_else(|| severity().map(Price::Severity))
        .ok_or_else(fault)
}
