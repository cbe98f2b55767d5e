//! Checks on single names and numbers.

use super::keys::LimitsKeys;
use crate::process::Limits;
use crate::suite::yaml::{At, Fault, Text};

const LONGEST_NAME: usize = 120;
const LARGEST: u64 = 1_000_000;

/// Whether `text` fits on a line and can be typed as an argument.
pub fn is_name(text: &str) -> bool {
    !text.trim().is_empty() && text.len() <= LONGEST_NAME && !text.contains(char::is_control)
}

pub fn name(name: &At<Text>) -> Result<String, Fault> {
    let text = &name.0;
    if !is_name(text) {
        let help = format!("write one line of 1 to {LONGEST_NAME} letters, with no control codes");
        return Err(name.fault("this cannot be a name").help(help));
    }
    Ok(text.clone())
}

/// A case's name is also that of its snapshot.
pub fn case_name(written: &At<Text>) -> Result<String, Fault> {
    let text = name(written)?;
    if text.contains(['/', '\\']) || text.starts_with(['.', '-']) {
        let fault = written.fault(format!("`{text}` cannot be the name of a snapshot's file"));
        return Err(fault.help(r"leave out / and \, and begin with a letter or a digit"));
    }
    Ok(text)
}

/// Points, a weight or a tolerance.
pub fn amount(number: &At<f64>) -> Result<f64, Fault> {
    match (0.0..=LARGEST as f64).contains(&number.value) {
        true => Ok(number.abs()),
        false => Err(out_of_range(number, 0.0)),
    }
}

fn out_of_range<T: std::fmt::Display>(number: &At<T>, least: T) -> Fault {
    let fault = number.fault(format!("{} is out of range", number.value));
    fault.help(format!("use a number from {least} to {LARGEST}"))
}

pub fn limits(keys: &LimitsKeys, faults: &mut Vec<Fault>) -> Limits {
    const LEAST_SECONDS: f64 = 0.01;
    let mut limits = Limits::default();
    if let Some(seconds) = &keys.cpu_seconds {
        limits.cpu_seconds = seconds.value;
        if !(LEAST_SECONDS..=LARGEST as f64).contains(&seconds.value) {
            faults.push(out_of_range(seconds, LEAST_SECONDS));
        }
    }
    for (limit, key) in [
        (&mut limits.memory_mb, &keys.memory_mb),
        (&mut limits.stack_mb, &keys.stack_mb),
        (&mut limits.processes, &keys.processes),
        (&mut limits.file_mb, &keys.file_mb),
        (&mut limits.output_kb, &keys.output_kb),
    ] {
        match key {
            Some(number) if (1..=LARGEST).contains(&number.value) => *limit = number.value,
            Some(number) => faults.push(out_of_range(number, 1)),
            None => {}
        }
    }
    limits
}
