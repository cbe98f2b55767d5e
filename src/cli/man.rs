//! `grader man`: one page, with a section for each command.

use std::io;

use clap::CommandFactory;
use clap_mangen::Man;

use super::Command;
use crate::error::{Context, Exit, Result};
use crate::output;

#[derive(Debug, clap::Args)]
pub struct Args {}

const EXITS: [(Exit, &str); 5] = [
    (
        Exit::Passed,
        "Every graded item passed, or the score reached the minimum.",
    ),
    (
        Exit::Failed,
        "It did not. Also stale snapshots, and a suite that its reference fails.",
    ),
    (
        Exit::Usage,
        "The call or the suite is wrong. Nothing was graded.",
    ),
    (Exit::Fault, "The grader or the machine failed."),
    (
        Exit::Review,
        "The outcome depends on items that await review.",
    ),
];

pub fn run(_args: Args) -> Result<Exit> {
    output::print(page().or_machine("write the man page")?)?;
    Ok(Exit::Passed)
}

fn page() -> io::Result<Vec<u8>> {
    let mut grader = Command::command().disable_help_subcommand(true);
    grader.build();
    let (man, mut page) = (Man::new(grader.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for command in grader
        .get_subcommands()
        .filter(|command| !command.is_hide_set())
    {
        page.extend(section(command)?.bytes());
    }
    page.extend(b".SH \"EXIT STATUS\"\n");
    for (exit, meaning) in EXITS {
        page.extend(format!(".TP\n{}\n{meaning}\n", exit as u8).bytes());
    }
    Ok(page)
}

/// A command's own page, with its headings turned into paragraphs under one.
fn section(command: &clap::Command) -> io::Result<String> {
    let (man, mut parts) = (Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut parts)?;
    man.render_description_section(&mut parts)?;
    man.render_options_section(&mut parts)?;
    let name = command.get_bin_name().unwrap_or(command.get_name());
    let mut text = format!(".SH \"{}\"\n", name.to_uppercase());
    for line in String::from_utf8_lossy(&parts).lines() {
        text += if line.starts_with(".SH") { ".PP" } else { line };
        text += "\n";
    }
    for inner in command.get_subcommands() {
        text += &section(inner)?;
    }
    Ok(text)
}
