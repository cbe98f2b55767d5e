//! A student's code as the places where it can be watched, each with the edits to try there.

mod edits;
mod familiar;
mod lacks;
mod names;
mod omissions;
mod sites;
mod slips;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use crate::grade;
use crate::screen::printable;
use crate::submission::OwnFile;
use names::Names;

/// Code that is nested deeper is left alone.
const DEEPEST: usize = 150;

pub struct Code {
    pub files: Vec<OwnFile>,
    pub functions: Vec<Function>,
    /// In the order of the text. None lies inside another.
    pub sites: Vec<Site>,
    /// Where the code shows that a statement is missing.
    pub lacks: Vec<lacks::Lack>,
}

pub struct Function {
    /// Empty for a script's top level.
    pub name: String,
    pub file: usize,
    pub lines: Range<u32>,
    pub words: BTreeSet<String>,
    pub is_constructor: bool,
    /// It gives memory back.
    pub frees: bool,
}

/// A whole expression or a simple statement. An empty one is a gap, where a statement may be missing.
pub struct Site {
    pub file: usize,
    pub function: usize,
    pub range: Range<usize>,
    pub line: u32,
    pub form: Form,
    /// It works out a value or picks a branch, and does not only print or count a loop's turns.
    pub decides: bool,
    /// It is the body of a loop or a branch, and holds nothing, not even a comment.
    pub is_hollow: bool,
    /// Where the file's outermost declaration around it starts.
    pub top: usize,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Condition,
    LoopCondition,
    Value,
    /// An expression whose value is not used.
    Effect,
    Statement,
    /// The gap after an `if` that has no `else`.
    Otherwise,
}

pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
    /// How likely it is to be the cure. Above 1, the code itself speaks for it.
    pub weight: f64,
    pub is_slip: bool,
}

/// An edit, by the index of its site and its own index there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub site: usize,
    pub edit: usize,
}

impl Code {
    pub fn read(files: Vec<OwnFile>) -> Self {
        let (names, mut functions, mut sites) = (Names::of(&files), Vec::new(), Vec::new());
        for (index, file) in files.iter().enumerate() {
            sites::find(index, file, &names, &mut functions, &mut sites);
        }
        familiar::weigh(&files, &mut sites);
        Self {
            lacks: lacks::find(&files, &names),
            files,
            functions,
            sites,
        }
    }

    pub fn choices(&self) -> impl Iterator<Item = Choice> {
        let sites = self.sites.iter().enumerate();
        sites.flat_map(|(site, own)| (0..own.edits.len()).map(move |edit| Choice { site, edit }))
    }

    pub fn edit(&self, choice: Choice) -> &Edit {
        &self.sites[choice.site].edits[choice.edit]
    }

    /// Whether they are one edit, or put one statement in two gaps of a function.
    pub fn are_alike(&self, one: Choice, other: Choice) -> bool {
        let added = |it: Choice| {
            let site = &self.sites[it.site];
            (site.range.is_empty()).then(|| (site.function, self.edit(it).text.trim()))
        };
        one == other || added(one).is_some() && added(one) == added(other)
    }

    /// The file and the line of an edit.
    pub fn place(&self, choice: Choice) -> (usize, u32) {
        let site = &self.sites[choice.site];
        let above = &self.files[site.file].text[site.range.start..self.edit(choice).range.start];
        (site.file, site.line + above.matches('\n').count() as u32)
    }

    /// The name of the edit's file, and all its text afterwards.
    pub fn edited(&self, choice: Choice) -> (&str, String) {
        let file = &self.files[self.sites[choice.site].file];
        let text = self.edit(choice).within(&file.text, 0..file.text.len());
        (&file.name, text)
    }

    /// The whole lines that an edit touches, before and after.
    pub fn shown(&self, choice: Choice) -> grade::Edit {
        let ((file, line), edit) = (self.place(choice), self.edit(choice));
        let OwnFile { name, text, .. } = &self.files[file];
        let start = text[..edit.range.start].rfind('\n').map_or(0, |at| at + 1);
        let rest = text[edit.range.end..].find('\n');
        let lines = start..rest.map_or(text.len(), |at| edit.range.end + at);
        grade::Edit {
            file: printable(name),
            line,
            before: printable(&text[lines.clone()]),
            after: printable(&edit.within(text, lines)),
        }
    }

    /// The innermost function around a line.
    pub fn function_at(&self, file: usize, line: u32) -> Option<&Function> {
        self.functions.iter().rfind(|it| it.holds(file, line))
    }

    /// The condition of the nearest loop that starts above a line, in its function.
    pub fn loop_above(&self, (file, line): (usize, u32)) -> Option<(usize, u32)> {
        let is_above = |site: &&Site| {
            site.form == Form::LoopCondition
                && site.line < line
                && self.functions[site.function].holds(file, line)
        };
        Some((file, self.sites.iter().rfind(is_above)?.line))
    }

    /// The index of its file, and its line. `None` outside the student's own code.
    pub fn place_of(&self, location: &grade::Location) -> Option<(usize, u32)> {
        let file = self.files.iter().position(|it| it.name == location.file)?;
        Some((file, location.line))
    }
}

impl Function {
    pub fn holds(&self, file: usize, line: u32) -> bool {
        self.file == file && self.lines.contains(&line)
    }
}

impl Edit {
    /// A part of `text` around this edit, with the edit made.
    pub fn within(&self, text: &str, part: Range<usize>) -> String {
        let mut edited = text[part.start..self.range.start].to_owned();
        for next in [&self.text, &text[self.range.end..part.end]] {
            // `a+-1` must not become `a--1`.
            let joins = |sign| edited.ends_with(sign) && next.starts_with(sign);
            edited += if joins('-') || joins('+') { " " } else { "" };
            edited += next;
        }
        edited
    }
}

fn children(node: Node) -> Vec<Node> {
    node.children(&mut node.walk()).collect()
}

/// A node and all below it, in the order of the text, without going into those that are `closed`.
fn descendants<'t>(node: Node<'t>, closed: &[&str]) -> Vec<Node<'t>> {
    let (mut found, mut waiting) = (Vec::new(), vec![(node, 0)]);
    while let Some((node, depth)) = waiting.pop() {
        found.push(node);
        if depth < DEEPEST && !closed.contains(&node.kind()) {
            waiting.extend(children(node).into_iter().rev().map(|it| (it, depth + 1)));
        }
    }
    found
}

fn ancestors(node: Node) -> impl Iterator<Item = Node> {
    std::iter::successors(node.parent(), Node::parent)
}

fn is_loop(node: Node) -> bool {
    let kinds = [
        "for_statement",
        "for_range_loop",
        "while_statement",
        "do_statement",
    ];
    kinds.contains(&node.kind())
}
