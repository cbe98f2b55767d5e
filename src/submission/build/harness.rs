//! Othello's three modes: a `main` of ours, compiled at the end of one of the student's units.

use std::collections::BTreeSet;

use crate::submission::code::{Class, FileId, Signature, Sources, same_name};
use crate::suite::source::Access;

pub const FILE: &str = "grader-harness.cpp";
pub const LINK_FLAG: &str = "-Wl,--wrap=main";
const CLASS: &str = "Othello";
pub const PLAY: &str = "playGame";
const SET_UP: &str = "makemat";

#[derive(Debug, Clone)]
pub struct Harness {
    /// The unit that it is compiled with, which saves compiling the headers again.
    pub unit: FileId,
    class: String,
    scope: String,
    /// The methods to call on a new game, as the student spells them.
    calls: Vec<String>,
    /// The argument counts of constructors that are declared but never defined.
    undefined: BTreeSet<usize>,
}

pub fn is_own(path: &str) -> bool {
    path == FILE
}

impl Harness {
    /// Finds the first of `units` that can see the class.
    pub fn plan(sources: &Sources, units: &[FileId]) -> Option<Self> {
        let (unit, class) = units.iter().find_map(|unit| {
            let files = sources
                .closure(&[*unit])
                .into_iter()
                .map(|id| &sources.files[id]);
            let mut classes = files
                .filter(|file| file.mentions(PLAY))
                .flat_map(|file| &file.outline().classes);
            Some((*unit, classes.find(|class| same_name(&class.name, CLASS))?))
        })?;
        let play = callable(class, PLAY)?;
        let files = sources
            .closure(units)
            .into_iter()
            .map(|id| &sources.files[id]);
        let (mut constructor_plays, mut class_sets_up) = (false, false);
        for file in files {
            let methods = file
                .outline()
                .functions
                .iter()
                .filter(|function| function.owner.as_ref() == Some(&class.name));
            for method in methods {
                let calls = |name| {
                    file.words_in(method.range.clone())
                        .skip(1)
                        .any(|word| same_name(word, name))
                };
                constructor_plays |= method.signature.name == class.name && calls(PLAY);
                class_sets_up |= calls(SET_UP);
            }
            class_sets_up |= file.outline().is_damaged;
        }
        // Some students leave it to `main` to set the board up.
        let set_up = callable(class, SET_UP)
            .filter(|_| !class_sets_up && sources.files[unit].mentions(SET_UP));
        let calls = set_up
            .into_iter()
            .chain([play])
            .filter(|_| !constructor_plays);
        Some(Self {
            unit,
            class: class.name.clone(),
            scope: class.scope.clone(),
            calls: calls.map(|method| method.name.clone()).collect(),
            undefined: BTreeSet::new(),
        })
    }

    /// `unit_name` is the unit's name in the build folder.
    pub fn text(&self, unit_name: &str) -> String {
        let calls: String = self
            .calls
            .iter()
            .map(|name| format!(" (game).{name}();"))
            .collect();
        let lacks: String = self
            .undefined
            .iter()
            .map(|count| format!(" && (count) != {count}"))
            .collect();
        format!(
            "#include \"{unit_name}\"\n\
             typedef class ::{}{} grader_class;\n\
             #define GRADER_CLASS grader_class\n\
             #define GRADER_PLAY(game){calls}\n\
             #define GRADER_HAS(count) (true{lacks})\n{}",
            self.scope,
            self.class,
            include_str!("harness.h")
        )
    }

    /// Stops calling the constructors among these undefined names. Says whether there were any.
    pub fn avoid(&mut self, undefined_names: &[String]) -> bool {
        let constructor = format!("{0}::{0}(", self.class);
        let lists = undefined_names
            .iter()
            .filter_map(|name| Some(name.split_once(&constructor)?.1));
        let counts = lists.map(|list| {
            if list == ")" {
                0
            } else {
                list.split(',').count()
            }
        });
        let known = self.undefined.len();
        self.undefined.extend(counts);
        self.undefined.len() > known
    }
}

fn callable<'a>(class: &'a Class, name: &str) -> Option<&'a Signature> {
    let public = class
        .methods
        .iter()
        .filter(|(access, _)| *access == Access::Public);
    public
        .map(|(_, method)| method)
        .find(|method| same_name(&method.name, name) && method.accepts(0))
}
