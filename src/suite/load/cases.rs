//! A case's keys -> a checked [`Case`].

use std::path::{Component, Path};

use regex_lite::Regex;

use super::keys::{Arguments, CaseKeys, Contents, Files, Order, Stderr, StepKeys, SuiteFile};
use super::layers::read_at_most;
use super::recipe::course_files;
use super::{inputs, values};
use crate::games::Game;
use crate::suite::games::moves;
use crate::suite::games::rules::needs_a_game;
use crate::suite::yaml::{At, Documents, Fault, Many, Place, Text, suggest};
use crate::suite::{
    Case, CaseKind, CourseFile, InputCase, Inputs, Language, Level, Manner, Origin, Recipe, Step,
};

/// The largest file that `files:` copies.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// What a case is checked against.
pub struct Scope<'a> {
    pub documents: &'a Documents,
    pub suite: &'a SuiteFile,
    pub game: Option<&'a Game>,
    pub items: &'a [&'a str],
    pub recipe: &'a Recipe,
}

impl Scope<'_> {
    pub fn case(&self, keys: &CaseKeys, origin: Origin) -> Result<Case, Vec<Fault>> {
        let name = values::case_name(&keys.name);
        let weight = keys.weight.as_ref().map_or(Ok(1.0), values::amount);
        match (
            name,
            weight,
            self.item(keys),
            self.kind(keys),
            self.level(keys),
        ) {
            (Ok(name), Ok(weight), Ok(item), Ok(kind), Ok(compare)) => Ok(Case {
                name,
                item,
                weight,
                hidden: keys.hidden.unwrap_or(false),
                seed: keys.seed,
                compare,
                manner: self.manner(keys).map_err(|fault| vec![fault])?,
                drivers: self.drivers(keys).map_err(|fault| vec![fault])?,
                kind,
                origin,
                other_keys: Vec::new(),
            }),
            (name, weight, item, kind, level) => {
                let faults = [
                    name.err(),
                    weight.err(),
                    item.err(),
                    kind.err(),
                    level.err(),
                ];
                Err(faults.into_iter().flatten().collect())
            }
        }
    }

    fn item(&self, keys: &CaseKeys) -> Result<Option<String>, Fault> {
        let weightless = keys.weight.as_ref().is_some_and(|weight| **weight == 0.0);
        match &keys.item {
            Some(item) if self.items.contains(&item.0.as_str()) => Ok(Some(item.0.clone())),
            Some(item) => Err(item
                .fault(format!("unknown item `{}`", item.0))
                .help(suggest(&item.0, self.items))),
            None if weightless || keys.source.is_some() => Ok(None),
            None => Err(keys
                .name
                .fault(format!("the case `{}` has no `item`", keys.name.0))
                .help("name the item that it earns, or add `weight: 0` if it only gives notes")),
        }
    }

    fn level(&self, keys: &CaseKeys) -> Result<Option<Level>, Fault> {
        let planned = keys.game.as_ref().is_some_and(|game| game.goal.is_some());
        let has_snapshot = !planned && keys.source.is_none();
        let has_own_standard = keys.checker.is_some() || keys.memory.is_some();
        if let Some(level) = keys.compare.as_ref().filter(|_| has_own_standard) {
            let fault = level.fault("a `checker` or `memory` case is compared with nothing");
            return Err(fault.help("remove `compare`, or make two cases"));
        }
        let default = self
            .suite
            .compare
            .as_ref()
            .filter(|_| has_snapshot && !has_own_standard);
        match keys.compare.as_ref().or(default) {
            Some(level) if level.value == Level::Game && self.game.is_none() => Err(level
                .fault("only a suite with a game can be compared as a `game`")
                .help("use `answers`, `text` or `exact`")),
            Some(level) if level.value != Level::Game && !has_snapshot => Err(level
                .fault("this case has no transcript to be compared with")
                .help("remove `compare`: it is not for `goal` and `source` cases")),
            level => Ok(level.map(|level| level.value)),
        }
    }

    fn manner(&self, keys: &CaseKeys) -> Result<Manner, Fault> {
        let own = [
            keys.strict.as_ref().map(|it| it.place),
            keys.order.as_ref().map(|it| it.place),
            keys.stderr.as_ref().map(|it| it.place),
            keys.driver.as_ref().map(|it| it.place),
        ];
        if let Some(place) = own
            .into_iter()
            .flatten()
            .next()
            .filter(|_| keys.game.is_some() || keys.source.is_some())
        {
            return Err(
                Fault::new(place, "this key is for `input` and `steps` cases").help("remove it"),
            );
        }
        let strict = keys.strict.as_deref().or(self.suite.strict.as_ref());
        Ok(Manner {
            strict: strict.map(|strict| strict.0.clone()).unwrap_or_default(),
            any_order: keys.order.as_deref().or(self.suite.order.as_ref()) == Some(&Order::Any),
            ignores_stderr: keys.stderr.as_deref().or(self.suite.stderr.as_ref())
                == Some(&Stderr::Ignore),
        })
    }

    fn drivers(&self, keys: &CaseKeys) -> Result<Vec<CourseFile>, Fault> {
        let drivers = course_files(self.documents, keys.driver.as_deref())?;
        let mut seen = Vec::new();
        for (driver, written) in drivers
            .iter()
            .zip(keys.driver.iter().flat_map(|paths| &paths.0))
        {
            let Some(language) = Language::of_file(&driver.name) else {
                let fault = written.fault(format!("`{}` is not a source file", driver.name));
                return Err(fault
                    .help("a driver is a .c, .cpp, .py or .java file; `provide` takes headers"));
            };
            let is_alike =
                |other: &Language| *other == language || other.is_native() && language.is_native();
            if !self.recipe.has_commands() && !self.recipe.languages.iter().any(is_alike) {
                let fault = written.fault(format!(
                    "this driver is in {language}, which students may not hand in"
                ));
                return Err(fault.help(format!(
                    "add `{}` to the suite's `languages`",
                    language.key()
                )));
            } else if seen.contains(&language) {
                return Err(written
                    .fault(format!("this is a second driver in {language}"))
                    .help("make a case of each"));
            }
            seen.push(language);
        }
        Ok(drivers)
    }

    fn kind(&self, keys: &CaseKeys) -> Result<CaseKind, Fault> {
        let input_key = one_kind(keys)?.is_some();
        if let Some(steps) = &keys.steps {
            return dialogue(steps).map(CaseKind::Steps);
        }
        if let Some(source) = &keys.source {
            return match source.mistake() {
                Some(mistake) => Err(source
                    .fault(mistake)
                    .help("`grader schema` describes each key")),
                None => Ok(CaseKind::Source(source.value.clone())),
            };
        }
        match (&keys.game, self.game) {
            (Some(keys), Some(game)) => moves::game_case(keys, game).map(CaseKind::Game),
            (Some(keys), None) => Err(needs_a_game(keys.place, "this case")),
            (None, Some(_)) if !input_key && keys.driver.is_none() => Err(keys
                .name
                .fault(format!("the case `{}` has nothing to play", keys.name.0))
                .help("add `steps`, `game`, `input` or `source`, or use an inherited case's name")),
            (None, _) => self.input(keys).map(CaseKind::Input),
        }
    }

    fn input(&self, keys: &CaseKeys) -> Result<InputCase, Fault> {
        let texts = keys.input.iter().flat_map(|input| &input.0);
        let expected = keys.expect_files.iter().flat_map(|names| &names.0);
        let tolerance = keys.tolerance.as_ref().or(self.suite.tolerance.as_ref());
        let ignore = keys.ignore.as_deref().or(self.suite.ignore.as_ref());
        let checker = course_files(self.documents, keys.checker.as_deref())?;
        if let Some(written) = keys.checker.as_ref().filter(|_| checker.is_empty()) {
            return Err(written
                .fault("no checker is named")
                .help("give its path, or remove the key"));
        }
        let is_interactive = keys.interactive.as_deref().is_some_and(|&it| it);
        if let Some(written) = keys
            .interactive
            .as_ref()
            .filter(|_| is_interactive && checker.is_empty())
        {
            return Err(written
                .fault("an interactive case needs a `checker`")
                .help("name the program that converses with the student's"));
        }
        let has_standard = self.suite.reference.is_some()
            || self.game.is_some()
            || self.suite.snapshots.is_some()
            || !checker.is_empty()
            || keys.memory.is_some();
        let inputs = match (&keys.generate, &keys.each) {
            (Some(generate), _) => inputs::generated(generate, self.documents)?,
            (_, Some(pattern)) => inputs::listed(pattern, self.documents, has_standard)?,
            (None, None) => Inputs::Written,
        };
        Ok(InputCase {
            lines: texts.flat_map(lines).collect(),
            inputs,
            checker,
            is_interactive,
            checks_memory: keys.memory.is_some(),
            args: keys.args.as_ref().map_or(Ok(Vec::new()), arguments)?,
            files: keys
                .files
                .as_ref()
                .map_or(Ok(Vec::new()), |f| self.files(f))?,
            expect_files: expected
                .map(|name| file_name(&name.0).map_err(|fault| fault.or_at(name.place)))
                .collect::<Result<_, _>>()?,
            // A file that is redirected ends.
            eof: keys.eof.as_deref().map_or(keys.each.is_some(), |&eof| eof),
            exit_code: keys.exit_code.as_ref().map(exit_code).transpose()?,
            tolerance: tolerance.map(values::amount).transpose()?,
            ignore: ignore.map_or(Ok(Vec::new()), patterns)?,
        })
    }

    fn files(&self, files: &Files) -> Result<Vec<(String, Vec<u8>)>, Fault> {
        let named = |name: &str, place| file_name(name).map_err(|fault| fault.or_at(place));
        let copy = |path: &str, place| {
            let path = self.documents.folder(place).join(path);
            read_at_most(&path, MAX_FILE_BYTES).map_err(|message| {
                Fault::new(place, message).help("a path starts from this file's folder")
            })
        };
        match files {
            Files::List(paths) => (paths.0.iter())
                .map(|path| Ok((named(&path.0, path.place)?, copy(&path.0, path.place)?)))
                .collect(),
            Files::Map(entries) => (entries.iter())
                .map(|(name, contents)| {
                    let bytes = match contents {
                        Contents::Text(text) => text.0.clone().into_bytes(),
                        Contents::Map(file) => copy(&file.from, file.from.place)?,
                    };
                    Ok((named(name, name.place)?, bytes))
                })
                .collect(),
        }
    }
}

/// The key that says what kind of case this is. Keys of two kinds are a fault.
fn one_kind(keys: &CaseKeys) -> Result<Option<&'static str>, Fault> {
    macro_rules! given {
        ($($key:ident)*) => {
            [$(keys.$key.as_ref().map(|value| (stringify!($key), value.place))),*].into_iter().flatten()
        };
    }
    let input = given!(input args files expect_files eof exit_code tolerance ignore generate each checker interactive memory).take(1);
    let kind = at_most_one(given!(steps game source).chain(input))?;
    at_most_one(given!(input generate each))?;
    at_most_one(given!(checker memory))?;
    Ok(kind)
}

fn at_most_one(
    mut keys: impl Iterator<Item = (&'static str, Place)>,
) -> Result<Option<&'static str>, Fault> {
    match (keys.next(), keys.next()) {
        (Some((one, _)), Some((other, place))) => {
            let fault = Fault::new(place, format!("a case with `{one}` cannot have `{other}`"));
            Err(fault.help("remove one of them, or make two cases"))
        }
        (only, _) => Ok(only.map(|(key, _)| key)),
    }
}

fn dialogue(steps: &At<Vec<At<StepKeys>>>) -> Result<Vec<Step>, Fault> {
    if steps.is_empty() {
        let help = "add one, such as `- { send: 4, expect: accepted }`";
        return Err(steps.fault("there are no steps").help(help));
    }
    if let Some(pair) =
        (steps.windows(2)).find(|pair| pair[0].expect == Some(crate::suite::Expect::Ended))
    {
        let fault = pair[1].fault("this step comes after the program has ended");
        return Err(fault.help("remove it, or the `expect: ended` before it"));
    }
    let step = |keys: &At<StepKeys>| match lines(&keys.send).as_slice() {
        [line] => Ok(Step {
            send: line.clone(),
            expect: keys.expect,
            says: keys.says.clone().map(|text| text.0),
            says_any: phrases(keys.says_any.as_ref())?,
            says_none: phrases(keys.says_none.as_ref())?,
            matches: keys.matches.as_ref().map(pattern).transpose()?,
        }),
        _ => Err((keys.send.fault("a step sends one line")).help("make a step of each line")),
    };
    steps.iter().map(step).collect()
}

fn phrases(written: Option<&At<Many<Text>>>) -> Result<Vec<String>, Fault> {
    let phrases: Vec<String> = written
        .iter()
        .flat_map(|phrases| &phrases.0)
        .map(|text| text.0.clone())
        .collect();
    match written
        .filter(|_| phrases.is_empty() || phrases.iter().any(|phrase| phrase.trim().is_empty()))
    {
        Some(written) => Err(written
            .fault("a phrase is missing here")
            .help("list the phrases, as in [too low, higher]")),
        None => Ok(phrases),
    }
}

/// An empty text is one empty line.
pub fn lines(Text(text): &Text) -> Vec<String> {
    let text = text.strip_suffix('\n').unwrap_or(text);
    text.split('\n').map(str::to_owned).collect()
}

pub fn arguments(arguments: &At<Arguments>) -> Result<Vec<String>, Fault> {
    let words: Vec<_> = match &arguments.value {
        Arguments::List(words) => words.iter().map(|word| word.0.clone()).collect(),
        Arguments::Text(Text(line)) if !line.contains(['"', '\'', '\\']) => {
            line.split_whitespace().map(str::to_owned).collect()
        }
        Arguments::Text(_) => {
            let fault = arguments.fault("no shell reads these arguments, so quotes do nothing");
            return Err(fault.help("write a list, such as [--name, 'two words']"));
        }
    };
    if words.iter().any(|word| word.contains('\0')) {
        return Err(arguments
            .fault("an argument cannot hold a NUL")
            .help("remove it"));
    }
    Ok(words)
}

fn file_name(name: &str) -> Result<String, Fault> {
    let name = name.trim_start_matches("./");
    let mut parts = Path::new(name).components();
    let inside = parts.all(|part| matches!(part, Component::Normal(_)));
    if inside && !name.is_empty() && !name.ends_with('/') && !name.contains(char::is_control) {
        return Ok(name.to_owned());
    }
    let message = format!("`{name}` is not a file inside the program's folder");
    let help =
        "use a name like data.txt; `files: { data.txt: { from: PATH } }` copies from anywhere";
    Err(<Fault as serde::de::Error>::custom(message).help(help))
}

fn exit_code(code: &At<u64>) -> Result<i32, Fault> {
    u8::try_from(code.value).map(i32::from).map_err(|_| {
        let fault = code.fault(format!("no program can exit with {}", code.value));
        fault.help("exit codes go from 0 to 255")
    })
}

fn patterns(patterns: &Many<At<Text>>) -> Result<Vec<Regex>, Fault> {
    patterns.0.iter().map(pattern).collect()
}

fn pattern(pattern: &At<Text>) -> Result<Regex, Fault> {
    Regex::new(&pattern.0).map_err(|cause| {
        let fault = pattern.fault(format!("this is not a regular expression: {cause}"));
        fault.help(r"put a backslash before any of ()[]{}*+?.| that means itself")
    })
}
