//! A suite's own `build:` and `run:` commands, for any language or layout.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use walkdir::WalkDir;

use super::build::{run_cached, without_folder};
use super::intake::{Store, write_file};
use super::languages::{self, Text, java};
use super::names::{self, Kind};
use super::{Build, luggage};
use crate::error::{Error, Result};
use crate::grade::{Note, Problem};
use crate::process::{Ending, Host, Program, Tool, ToolOutput};
use crate::screen::printable;
use crate::shell;
use crate::suite::{Language, Recipe, Suite};
use crate::text::{self, Encoding};

const LINES_SHOWN: usize = 30;
const LINE_CHARS: usize = 240;
/// The shell's exit code for a command that it cannot find.
const NOT_FOUND: i32 = 127;

pub fn applies(recipe: &Recipe) -> bool {
    recipe.has_commands()
}

pub fn words(recipe: &Recipe) -> impl Iterator<Item = &str> {
    let commands = recipe.build.iter().chain(&recipe.run);
    let words = commands.flat_map(|command| {
        command.split(|letter: char| letter.is_whitespace() || "\"';&|<>()".contains(letter))
    });
    words
        .map(|word| word.trim_start_matches("./"))
        .filter(|word| !word.is_empty())
}

pub fn is_source(name: &str) -> bool {
    const EXTENSIONS: [&str; 10] = ["py", "java", "js", "rb", "sh", "pl", "go", "rs", "kt", "cs"];
    Kind::of(name).is_code() || EXTENSIONS.contains(&names::extension(name).as_str())
}

/// Whether the suite builds files of this one's type.
pub fn reads(recipe: &Recipe, name: &str) -> bool {
    if !recipe.has_commands() {
        return languages::is_accepted(&recipe.languages, name);
    }
    words(recipe).any(|word| is_source(word) && names::extension(word) == names::extension(name))
}

/// Commands that only compile and start Java.
pub struct PlainJava {
    pub flags: Vec<String>,
    /// The file whose class has the name that they start, in whatever package.
    pub namesake: Option<String>,
    /// Only its folder is not the one that they expect.
    pub is_same_class: bool,
}

/// `None` unless such commands would not start the submission: they compile nothing, or its `main` is in
/// another class, package or folder than they expect.
pub fn plain_java(recipe: &Recipe, store: &Store) -> Result<Option<PlainJava>> {
    let parts = |command: &Option<String>, tool: &str| {
        let command = command
            .as_ref()
            .filter(|line| !line.contains([';', '&', '|', '<', '>', '$', ':', '\n']))?;
        let mut parts = command.split_whitespace().map(str::to_owned);
        (parts.next()? == tool && !command.contains(".jar")).then(|| parts.collect::<Vec<_>>())
    };
    let is_compiled = recipe.build.is_none() || parts(&recipe.build, "javac").is_some();
    let Some(mut flags) = parts(&recipe.run, "java").filter(|_| is_compiled) else {
        return Ok(None);
    };
    let wanted = flags.pop().unwrap_or_default();
    if let Some(at) = flags
        .iter()
        .position(|flag| ["-cp", "-classpath"].contains(&flag.as_str()))
    {
        flags.drain(at..flags.len().min(at + 2));
    }
    let files = languages::texts(store, Language::Java)?;
    let mains = files.iter().map(|file| (file, java::Unit::of(&file.text)));
    let mains: Vec<_> = mains.filter(|(_, unit)| unit.main.is_some()).collect();
    let expected = wanted.trim_end_matches(".java").replace('.', "/");
    let root = root(recipe, store);
    let is_same_class = |unit: &java::Unit| {
        let parts = unit.package.iter().chain(&unit.main);
        Vec::from_iter(parts.map(|part| part.replace('.', "/"))).join("/") == expected
    };
    let is_as_asked = |(file, unit): &(&Text, java::Unit)| {
        let place = file.name.strip_prefix(&root).unwrap_or_default();
        let folder = place.strip_suffix(&format!("{expected}.java"));
        let is_named = |folder: &str| words(recipe).any(|word| word.starts_with(folder));
        is_same_class(unit) && folder.is_some_and(is_named)
    };
    let namesakes =
        (mains.iter()).filter(|(_, it)| it.main.as_deref() == Some(names::base(&expected)));
    let namesake = namesakes
        .min_by_key(|(file, unit)| (names::discard_marks(&file.name), !is_same_class(unit)));
    let is_plain = flags.iter().all(|flag| flag.starts_with('-'));
    let is_unbuilt = recipe.build.is_none() && !wanted.ends_with(".java");
    let would_fail = !mains.is_empty() && (is_unbuilt || !mains.iter().any(is_as_asked));
    Ok((is_plain && would_fail).then(|| PlainJava {
        flags,
        namesake: namesake.map(|(file, _)| file.name.clone()),
        is_same_class: namesake.is_some_and(|(_, unit)| is_same_class(unit)),
    }))
}

/// The encoding in which the commands tell their compiler to read.
fn source_encoding(recipe: &Recipe) -> &'static Encoding {
    let mut words = words(recipe).flat_map(|word| word.split('='));
    words
        .find(|word| ["-encoding", "-finput-charset"].contains(word))
        .and_then(|_| Encoding::for_label(words.next()?.as_bytes()))
        .unwrap_or(encoding_rs::UTF_8)
}

pub struct Cooked {
    pub folder: TempDir,
    pub notes: Vec<Note>,
    pub build: Build,
}

pub fn cook(host: &Host, suite: &Suite, store: &Store) -> Result<Cooked> {
    let recipe = &suite.recipe;
    let folder = host.work_folder()?;
    let root = root(recipe, store);
    let files: Vec<&str> = store
        .names()
        .filter_map(|name| name.strip_prefix(&root))
        .filter(|name| !luggage::is_withheld(suite, name))
        .collect();
    let encoding = source_encoding(recipe);
    let copy = |from: &str, to: &str| {
        let mut bytes = store.read(&format!("{root}{from}"))?;
        if is_source(from) {
            let (mut text, saved) = text::decode(&bytes);
            // Which code page a file is in is a guess, and the course knows better.
            if ![saved.output_encoding(), encoding].contains(&encoding_rs::UTF_8) {
                text = encoding.decode(&bytes).0.into_owned();
            }
            bytes = encoding.encode(&text::plain(&text)).0.into_owned();
        }
        write_file(folder.path(), to, &bytes)
    };
    files
        .iter()
        .filter(|name| {
            Kind::of(name) != Kind::Screenshot || words(recipe).any(|word| word == **name)
        })
        .try_for_each(|name| copy(name, name))?;
    let mut notes = Vec::new();
    let is_provided = |name: &str| store.is_provided(&format!("{root}{name}"));
    for (found, wanted) in renames(recipe, &files, is_provided) {
        copy(found, wanted)?;
        notes.push(Note::new(format!(
            "The assignment asks for `{wanted}`, so `{root}{found}` was used under that name."
        )));
    }

    let build = make(host, recipe, folder.path())?;
    Ok(Cooked {
        folder,
        notes,
        build,
    })
}

/// The folder that holds all of the code, with a `/` at its end. A folder that the commands
/// name, such as `src`, is not entered.
fn root(recipe: &Recipe, store: &Store) -> String {
    let has_code = store.names().any(is_source);
    let code: Vec<&str> = store
        .names()
        .filter(|name| is_source(name) || !has_code)
        .collect();
    let is_named = |part: &str| {
        // As in `src/main.py`, `game.Main`, `-cp src` or `-m game`.
        let leads_with = |word: &str| {
            word.split(['/', '.'])
                .rev()
                .skip(1)
                .any(|outer| outer == part)
        };
        let mut pairs = words(recipe).zip(words(recipe).skip(1));
        words(recipe).any(|word| leads_with(word) || (word == part && part == "src"))
            || pairs.any(|pair| pair == ("-m", part))
    };
    let mut root = String::new();
    for part in names::folder(code.first().unwrap_or(&"")).split_terminator('/') {
        let deeper = format!("{root}{part}/");
        let has_own_files = store.names().any(|name| {
            Kind::of(name) == Kind::Project
                && name
                    .strip_prefix(&root)
                    .is_some_and(|rest| !rest.contains('/'))
        });
        if is_named(part) || has_own_files || !code.iter().all(|name| name.starts_with(&deeper)) {
            break;
        }
        root = deeper;
    }
    root
}

/// Each source file that the commands name and the submission lacks, after the one that it has.
fn renames<'a>(
    recipe: &'a Recipe,
    files: &[&'a str],
    is_provided: impl Fn(&str) -> bool,
) -> Vec<(&'a str, &'a str)> {
    let is_plain = |word: &&str| {
        !word.contains(['*', '?', '$', '[', '='])
            && !word.starts_with(['/', '-'])
            && !word.contains("..")
    };
    let mut wanted: Vec<&str> = words(recipe)
        .filter(is_plain)
        .filter(|word| is_source(word) && !files.contains(word))
        .collect();
    wanted.sort_unstable();
    wanted.dedup();
    let stand_in = |wanted: &'a str| {
        let is_spare = |name: &&str| {
            names::extension(name) == names::extension(wanted)
                && !is_provided(name)
                && !words(recipe).any(|word| word == *name)
        };
        let spare: Vec<&str> = files.iter().copied().filter(is_spare).collect();
        let namesake = spare
            .iter()
            .rfind(|name| names::plain_stem(name) == names::plain_stem(wanted));
        let found = namesake.or(spare.first().filter(|_| spare.len() == 1))?;
        Some((*found, wanted))
    };
    wanted.into_iter().filter_map(stand_in).collect()
}

fn script(text: &str) -> Program {
    Program {
        executable: "/bin/sh".into(),
        args: vec!["-c".into(), text.into()],
        ..Program::default()
    }
}

fn make(host: &Host, recipe: &Recipe, folder: &Path) -> Result<Build> {
    let run_script = |text: &str| {
        host.run_tool(&Tool {
            program: script(text),
            folder: folder.to_owned(),
        })
    };
    for (key, command) in [("build", &recipe.build), ("run", &recipe.run)] {
        let tool = command
            .as_deref()
            .and_then(|command| command.split_whitespace().next());
        if let Some(tool) = tool.filter(|tool| {
            tool.chars()
                .all(|letter| letter.is_alphanumeric() || "+-_.".contains(letter))
        }) && run_script(&format!("command -v {tool}"))?.ending != Ending::Exited(0)
        {
            return Err(Error::Machine(format!(
                "the suite's `{key}:` command needs `{tool}`, which is not installed"
            )));
        }
    }
    if let Some(command) = &recipe.build {
        let (program, folder) = (script(command), folder.to_owned());
        let ran = run_cached(
            host,
            &Tool {
                program,
                folder: folder.clone(),
            },
        )?;
        if ran.ending != Ending::Exited(0) {
            return failure(&ran, &folder).map(Build::Failed);
        }
    }
    let program = match &recipe.run {
        Some(command) => runner(command, folder),
        None => Program {
            executable: product(folder)?,
            ..Program::default()
        },
    };
    Ok(Build::Ready {
        program: Some(program),
        harness: None,
    })
}

pub fn failure(ran: &ToolOutput, folder: &Path) -> Result<Problem> {
    let output = without_folder(&ran.output, folder);

    if ran.ending == Ending::Exited(NOT_FOUND) {
        let last = printable(output.lines().last().unwrap_or_default());
        return Err(Error::Machine(format!(
            "the suite's `build:` command needs a program that is not installed: {last}"
        )));
    }
    // A message about a file outside the submission may quote it.
    let is_foreign = |line: &&str| {
        line.starts_with(['/', '.'])
            && !line.starts_with("./")
            && line
                .split(':')
                .nth(1)
                .is_some_and(|number| number.parse::<u32>().is_ok())
    };
    let own = output
        .lines()
        .take_while(|line| !is_foreign(line))
        .take(LINES_SHOWN);
    let lines: Vec<String> = own
        .map(|line| {
            without_temporary_names(line)
                .chars()
                .take(LINE_CHARS)
                .collect()
        })
        .collect();
    Ok(Problem {
        actual: Some(lines.join("\n")),
        hint: Some("Fix the first error first: the others often follow from it.".into()),
        ..Problem::new(match ran.ending {
            Ending::Exited(_) => "The code does not compile.".to_owned(),
            ending => format!(
                "The code does not compile: the compiler {}.",
                ending.describe()
            ),
        })
    })
}

/// gcc's objects have a new name, such as `ccx1Yz9Q.o`, on every run.
fn without_temporary_names(line: &str) -> String {
    let is_temporary = |word: &&str| {
        let name = names::base(word.split(':').next().unwrap_or_default());
        name.len() == "ccXXXXXX.o".len() && name.starts_with("cc") && name.ends_with(".o")
    };
    line.split(' ')
        .filter(|word| !is_temporary(word))
        .collect::<Vec<_>>()
        .join(" ")
}

/// A program starts in a scratch folder with the case's files, so its own are copied in beside them.
fn runner(command: &str, folder: &Path) -> Program {
    let command = command.trim();
    let sets_variable = command
        .split_whitespace()
        .next()
        .is_some_and(|first| first.contains('='));
    // With the shell out of the way, a crash is seen as a crash.
    let exec = if sets_variable || command.contains([';', '&', '|', '\n', '(']) {
        ""
    } else {
        "exec "
    };
    let source = shell::quote(&format!("{}/.", folder.display()));
    let mut program = script(&format!(
        "cp -Rn {source} . 2>/dev/null; {exec}{command} \"$@\""
    ));
    let first_word = command
        .split_whitespace()
        .next()
        .filter(|word| word.contains('/'));
    program.successor = first_word
        .filter(|_| !exec.is_empty())
        .map(|word| folder.join(word));
    program.args.push("sh".into());
    program.readable.push(folder.to_owned());
    program
}

/// The one executable that `build:` made.
fn product(folder: &Path) -> Result<PathBuf> {
    let is_program = |path: &PathBuf| {
        let mut magic = [0; 4];
        let read = fs::File::open(path).and_then(|mut file| file.read_exact(&mut magic));
        read.is_ok() && &magic == b"\x7fELF" && Kind::of(&path.to_string_lossy()) != Kind::Product
    };
    let files = WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let made: Vec<_> = files
        .map(|entry| entry.into_path())
        .filter(is_program)
        .collect();
    match <[_; 1]>::try_from(made) {
        Ok([program]) => Ok(program),
        Err(made) => Err(Error::Usage(format!(
            "the suite's `build:` command made {} executables; add `run:` to say how to start the program",
            made.len()
        ))),
    }
}
