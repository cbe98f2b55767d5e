//! Runs what the README and the pages in `docs/` show. Each page gets a folder with `examples/` in it.
//!
//! - A block whose first line is a comment with a file's name, such as `# dice/suite.yaml`, is
//!   written to that file.
//! - A `console` block is run. The lines under each `$ command` must be printed in that order,
//!   and `...` stands for anything. A command with no lines under it must succeed.
//!   Those in [`NOT_RUN`] are passed over.
//! - In a `sh` block, `grader` must know every command and flag. After a line `<!-- run -->`, the
//!   block's `grader` commands are also run, and must succeed.
//! - A `yaml` block with a suite's keys must load, alone or on top of a built-in suite.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use assert_cmd::Command;
use tempfile::tempdir;

use crate::support::{grader, in_project, write};

/// These build the project or need the network.
const NOT_RUN: [&str; 6] = ["cargo ", "git ", "sudo ", "docker ", "fuzz/", ".ci/"];

struct Block {
    /// `docs/suites.md:12`
    place: String,
    language: String,
    marked_to_run: bool,
    text: String,
}

#[test]
fn the_manual_works_as_shown() {
    let docs = in_project("docs").read_dir().unwrap();
    let mut pages: Vec<PathBuf> = docs.map(|entry| entry.unwrap().path()).collect();
    pages.push(in_project("README.md"));
    pages.retain(|page| page.extension().is_some_and(|ending| ending == "md") && page.exists());
    assert!(pages.iter().any(|page| page.ends_with("suites.md")));
    let faults: Vec<_> = pages.iter().flat_map(|page| try_page(page)).collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n\n"));
}

#[test]
fn a_wrong_page_is_noticed() {
    for block in [
        "sh\ngrader run a.out --suit connectn",
        "console\n$ grader list\nchess: 50 points",
        "console\n$ grader list chess",
        "yaml\nrubric: [{ id: tie, pionts: 1 }]",
        "yaml\n# mine/suite.yaml\nextends: chess",
    ] {
        let dir = tempdir().unwrap();
        let page = write(dir.path(), "page.md", format!("```{block}\n```\n"));
        assert_eq!(try_page(&page).len(), 1, "{block}");
    }
}

fn try_page(page: &Path) -> Vec<String> {
    let dir = tempdir().unwrap();
    let mut copy = Command::new("cp");
    copy.arg("-R").arg(in_project("examples")).arg(dir.path());
    copy.assert().success();
    let try_one = |block: Block| {
        let fault = try_block(&block, dir.path()).err()?;
        Some(format!("{}: {fault}", block.place))
    };
    blocks(page).into_iter().filter_map(try_one).collect()
}

fn blocks(page: &Path) -> Vec<Block> {
    let text = fs::read_to_string(page).unwrap();
    let (mut lines, mut blocks, mut above) = (text.lines().zip(1..), Vec::new(), "");
    while let Some((line, number)) = lines.next() {
        if let Some((indent, language)) = line.split_once("```")
            && indent.trim().is_empty()
        {
            let inside = lines.by_ref().map(|(line, _)| line);
            let inside = inside.take_while(|line| line.trim() != "```");
            let unindented = inside.map(|line| line.strip_prefix(indent).unwrap_or(line));
            blocks.push(Block {
                place: format!("{}:{number}", page.display()),
                language: language.to_owned(),
                marked_to_run: above.trim() == "<!-- run -->",
                text: unindented.flat_map(|line| [line, "\n"]).collect(),
            });
        }
        if !line.trim().is_empty() {
            above = line;
        }
    }
    blocks
}

fn try_block(block: &Block, folder: &Path) -> Result<(), String> {
    if let Some(name) = file_name(&block.text) {
        write(folder, name, &block.text);
    }
    let text = block.text.replace("\\\n", " ");
    match block.language.as_str() {
        "console" => try_session(&text, folder),
        "sh" | "bash" | "shell" => text.lines().filter_map(as_grader).try_for_each(|command| {
            let command = if block.marked_to_run {
                command
            } else {
                parse_only(&command)
            };
            succeeds(&command, &shell(&command, folder))
        }),
        "yaml" if loads_in_place(&block.text, folder) => Ok(()),
        "yaml" => try_yaml(&block.text),
        _ => Ok(()),
    }
}

fn file_name(text: &str) -> Option<&str> {
    let first = text.lines().next()?;
    let name = first.strip_prefix("# ").or(first.strip_prefix("// "))?;
    let is_file = Path::new(name)
        .extension()
        .is_some_and(|ending| !ending.is_empty());
    (is_file && !name.contains(' ') && !name.starts_with('/')).then_some(name)
}

/// The line as a `grader` command, if it is one or runs one through Cargo.
fn as_grader(line: &str) -> Option<String> {
    let arguments = match line.trim().strip_prefix("cargo run ") {
        Some(rest) => rest.split_once("-- ")?.1,
        None => line.trim().strip_prefix("grader ")?,
    };
    Some(format!("grader {arguments}"))
}

/// Arguments are read in order, so `--help` is reached only if all before it are known.
fn parse_only(command: &str) -> String {
    let words = command.split_whitespace();
    let own = words.take_while(|word| !word.starts_with(['#', '>', '<', '|', '&', ';']));
    format!("{} --help", own.collect::<Vec<_>>().join(" "))
}

fn try_session(text: &str, folder: &Path) -> Result<(), String> {
    for turn in format!("\n{text}").split("\n$ ").skip(1) {
        let (command, shown) = turn.split_once('\n').unwrap_or((turn, ""));
        let command = as_grader(command).unwrap_or(command.to_owned());
        if NOT_RUN.iter().any(|start| command.starts_with(start)) {
            continue;
        }
        let output = shell(&command, folder);
        if shown.trim().is_empty() {
            succeeds(&command, &output)?;
        }
        let printed = String::from_utf8_lossy(&output.stdout);
        let mut rest = printed.as_ref();
        for piece in shown.lines().flat_map(|line| line.split("...")) {
            let lack = || format!("`{command}` does not print `{piece}`:\n{printed}");
            rest = rest.split_once(piece.trim()).ok_or_else(lack)?.1;
        }
    }
    Ok(())
}

/// Runs a command with `grader` on the path, and both its streams in `stdout`.
fn shell(command: &str, folder: &Path) -> Output {
    let grader = grader();
    let programs = Path::new(grader.get_program()).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell.envs(
        grader
            .get_envs()
            .filter_map(|(name, value)| Some((name, value?))),
    );
    shell
        .env_remove("GRADER_NO_HINTS")
        .env("PATH", path)
        .env("HOME", folder)
        .current_dir(folder);
    shell
        .arg("-c")
        .arg(format!("exec 2>&1\n{command}"))
        .output()
        .unwrap()
}

fn succeeds(command: &str, output: &Output) -> Result<(), String> {
    let printed = String::from_utf8_lossy(&output.stdout);
    match output.status.success() {
        true => Ok(()),
        false => Err(format!("`{command}` fails:\n{printed}")),
    }
}

/// Whether the block is a file in a suite's folder that the page has made, and that suite loads.
fn loads_in_place(text: &str, folder: &Path) -> bool {
    let suite = file_name(text).and_then(|name| Some(folder.join(name).parent()?.to_owned()));
    suite.is_some_and(|suite| shell("grader list .", &suite).status.success())
}

/// Loads a block alone, or else as a part of one suite after another.
fn try_yaml(text: &str) -> Result<(), String> {
    let parsed: serde_yaml::Value =
        serde_yaml::from_str(text).map_err(|error| error.to_string())?;
    let has = |key: &&str| parsed.get(key).is_some();
    let keys = [
        "extends",
        "rubric",
        "cases",
        "rules",
        "rulings",
        "limits",
        "reference",
        "build",
        "run",
    ];
    if !keys.iter().any(has) {
        return Ok(());
    }
    let mut items: Vec<_> = (parsed["cases"].as_sequence().into_iter().flatten())
        .filter_map(|case| Some(format!("{{ id: {}, points: 0 }}", case["item"].as_str()?)))
        .collect();
    items.dedup();
    let own_rubric = format!("rubric: [{}]", items.join(", "));
    let mut bases = vec!["", "extends: connectn", "extends: othello"];
    // A game's case must name a real item, but any other assignment has its own.
    if !text.contains("game:") && !text.contains("expect:") {
        bases.push(&own_rubric);
    }
    let dir = tempdir().unwrap();
    for path in paths(&parsed) {
        write(dir.path(), path, "");
    }
    let mut said = String::new();
    for base in bases {
        write(dir.path(), "suite.yaml", format!("{base}\n{text}"));
        let output = shell("grader list suite.yaml", dir.path());
        match succeeds(base, &output) {
            Ok(()) => return Ok(()),
            Err(fault) => said += &fault,
        }
    }
    Err(said)
}

/// The files that a suite refers to, and that a page need not show.
fn paths(suite: &serde_yaml::Value) -> Vec<&str> {
    let cases = suite["cases"].as_sequence().into_iter().flatten();
    let files = cases.map(|case| &case["files"]).flat_map(|files| {
        let listed = files.as_sequence().into_iter().flatten();
        let named = files.as_mapping().into_iter().flatten();
        listed.chain(named.map(|(_, contents)| &contents["from"]))
    });
    let all = files.chain([&suite["reference"]]);
    all.filter_map(|path| Some(path.as_str()?.trim_end_matches('/')))
        .collect()
}
