//! The statements that may be missing from a gap in a block of C or C++.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::names::{Names, Sort, Variable, inner_declarator, is_written};
use super::{ancestors, children, descendants, is_loop};
use crate::submission::OwnFile;

const MOST_BORROWED: usize = 12;
const LONGEST_BORROWED: usize = 100;
/// The weight of a statement for whose absence the code itself speaks.
const CALLED_FOR: f64 = 1.4;
const LIKELY: f64 = 0.8;
const POSSIBLE: f64 = 0.45;
/// What is left of those in the middle of a block.
const MIDWAY: f64 = 0.8;

/// A function's definition.
pub struct Definition<'a> {
    pub node: Node<'a>,
    pub name: &'a str,
    /// Empty outside any class.
    pub class: &'a str,
    /// Those that change something, and could stand elsewhere too.
    statements: Vec<Statement<'a>>,
}

struct Statement<'a> {
    node: Node<'a>,
    /// Each name, with the local variable that it stands for.
    names: Vec<(&'a str, Option<&'a Variable>)>,
}

/// What a function may lack.
pub struct Omissions<'a> {
    index: usize,
    code: &'a str,
    names: &'a Names,
    /// Statements from elsewhere in the file, each with its weight.
    borrowed: Vec<(&'a Statement<'a>, f64)>,
    /// What may belong at its end: calls that are never made, and fields that are never freed.
    endings: Vec<String>,
    /// Each local variable that has a first value, with that.
    locals: Vec<(Node<'a>, Node<'a>)>,
    /// The names that are given another value, where that happens.
    written: Vec<Node<'a>>,
}

pub fn definitions<'a>(index: usize, file: &'a OwnFile, names: &'a Names) -> Vec<Definition<'a>> {
    let text = |node: Node| &file.bare[node.byte_range()];
    let statement = |node: Node<'a>| {
        let deed = node.named_child(0)?;
        let operator = deed.child_by_field_name("operator").map(text);
        let kinds = [
            "assignment_expression",
            "update_expression",
            "call_expression",
        ];
        let is_fit = node.kind() == "expression_statement"
            && (kinds.contains(&deed.kind()) || operator == Some(">>"))
            && !node.has_error()
            && text(node).len() <= LONGEST_BORROWED
            && !text(node).contains('\n');
        let parts = is_fit.then(|| descendants(node, &[]))?;
        let used = parts.into_iter().filter(|it| it.kind() == "identifier");
        let local = |it: Node| names.find(text(it), index, it.start_byte());
        let names = Vec::from_iter(used.map(|it| (text(it), local(it).filter(|it| it.is_local))));
        Some(Statement { node, names })
    };
    let definition = |node: Node<'a>| {
        let steps = Vec::from_iter(std::iter::successors(Some(node), |it| {
            inner_declarator(*it)
        }));
        let holder = ancestors(node).find(|it| it.kind().ends_with("_specifier"));
        let class = (steps.iter().find_map(|it| it.child_by_field_name("scope")))
            .or(holder.and_then(|it| it.child_by_field_name("name")));
        let parts = descendants(node, &["lambda_expression"]);
        Definition {
            node,
            name: steps.last().map_or("", |it| text(*it)),
            class: class.map_or("", text),
            statements: parts.into_iter().filter_map(statement).collect(),
        }
    };
    let tree = file.tree.iter().filter(|_| !file.is_python);
    let nodes = tree.flat_map(|tree| descendants(tree.root_node(), &["function_definition"]));
    let nodes = nodes.filter(|it| it.kind() == "function_definition");
    nodes.map(definition).collect()
}

impl<'a> Omissions<'a> {
    pub fn new(
        index: usize,
        file: &'a OwnFile,
        names: &'a Names,
        function: Node<'a>,
        all: &'a [Definition<'a>],
    ) -> Self {
        let (parts, code) = (descendants(function, &[]), file.bare.as_str());
        let local = |node: &Node<'a>| {
            let name = node.child_by_field_name("declarator")?;
            let value = node.child_by_field_name("value")?;
            let is_plain = name.kind() == "identifier" && !value.kind().ends_with("_list");
            is_plain.then_some((name, value))
        };
        let used = parts.iter().filter(|it| it.kind() == "identifier");
        let mut omissions = Self {
            index,
            code,
            names,
            borrowed: Vec::new(),
            endings: Vec::new(),
            locals: parts.iter().filter_map(local).collect(),
            written: used.copied().filter(|it| is_written(*it)).collect(),
        };
        // A `const` method may change nothing of its object's, and a `static` one has none.
        let head = function.child_by_field_name("declarator").map(children);
        let mut head = head.into_iter().flatten().chain(function.child(0));
        let is_bound = head.any(|it| ["const", "static"].contains(&&code[it.byte_range()]));
        if let Some(own) = all.iter().find(|it| it.node == function) {
            let is_kin = |it: &&Definition| it.class == own.class && !is_bound;
            let kin = all.iter().filter(|it| it.node == function || is_kin(it));
            let words = BTreeSet::from_iter(parts.iter().map(|it| &code[it.byte_range()]));
            omissions.borrow(own, &Vec::from_iter(kin), &words);
        }
        omissions
    }

    fn text(&self, node: Node) -> &'a str {
        &self.code[node.byte_range()]
    }

    /// A forgotten statement has often been written elsewhere: in this function, in another of its
    /// name, or in one that has the same variables.
    fn borrow(&mut self, own: &Definition, kin: &[&'a Definition<'a>], words: &BTreeSet<&str>) {
        let code = self.code;
        let subject = |it: &Statement| code[it.node.byte_range()].split(['=', '(']).next();
        let has_like = |function: &Definition, statement: &Statement| {
            let mut all = function.statements.iter();
            all.any(|it| subject(it) == subject(statement))
        };
        let namesakes = || {
            kin.iter()
                .filter(|it| it.name == own.name && it.node != own.node)
        };
        let is_declared = |name: &str| {
            let is_early = |it: &Variable| {
                it.scope.0 != self.index || it.scope.1.start < own.node.start_byte()
            };
            let mut declared = self.names.all(name).iter().filter(|it| !it.is_local);
            words.contains(name) || declared.any(is_early) && !own.class.is_empty()
        };
        let (mut borrowed, mut seen) = (Vec::new(), BTreeSet::new());
        for function in kin {
            for statement in &function.statements {
                let is_known = |(name, local): &(&str, Option<_>)| match local {
                    Some(_) => words.contains(name),
                    None => is_declared(name) || function.node.end_byte() < own.node.start_byte(),
                };
                let weight = match function.name == own.name {
                    _ if !statement.names.iter().all(is_known) => continue,
                    true if has_like(own, statement) => POSSIBLE,
                    true if namesakes().all(|it| has_like(it, statement)) => CALLED_FOR,
                    false if statement.names.iter().all(|it| it.1.is_none()) => continue,
                    _ => POSSIBLE,
                };
                borrowed.push((statement, weight));
            }
        }
        borrowed.sort_by_key(|(it, _)| it.node.start_byte().abs_diff(own.node.start_byte()));
        borrowed.sort_by(|one, other| other.1.total_cmp(&one.1));
        borrowed.retain(|(it, _)| seen.insert(self.text(it.node)));
        borrowed.truncate(MOST_BORROWED);
        let is_uncalled = |it: &&&Definition| {
            let head = self.text(it.node).split('{').next().unwrap_or_default();
            let is_seen = !own.class.is_empty() || it.node.end_byte() < own.node.start_byte();
            head.starts_with("void")
                && head.trim_end().ends_with("()")
                && it.node != own.node
                && is_seen
                && !self.names.is_called(it.name)
        };
        let calls = kin.iter().filter(is_uncalled);
        self.endings = calls.map(|it| format!("{}();", it.name)).collect();
        let statements = kin.iter().flat_map(|it| &it.statements);
        let made = statements.filter_map(|it| code[it.node.byte_range()].split_once("= new "));
        for (name, kind) in made.filter(|_| own.name.starts_with('~')) {
            let (name, brackets) = (name.trim(), if kind.contains('[') { "[]" } else { "" });
            let is_field = self.names.all(name).iter().any(|it| !it.is_local);
            if is_field && !self.text(own.node).contains(&format!("{name};")) {
                self.endings.push(format!("delete{brackets} {name};"));
            }
        }
        self.borrowed = borrowed;
    }

    /// What may be missing before `next`, a statement or the end of a block, each with its weight.
    pub fn before(&self, next: Node<'a>) -> Vec<(String, f64)> {
        let Some(block) = next.parent() else {
            return Vec::new();
        };
        let (at, is_last) = (next.start_byte(), next.kind() == "}");
        let present = Vec::from_iter(children(block).into_iter().map(|it| self.text(it)));
        let means_the_same = |(name, then): &(&str, Option<&Variable>)| {
            let now = self.names.find(name, self.index, at);
            match (then, now.filter(|it| it.is_local)) {
                (Some(then), Some(now)) => then.is_like(now),
                (then, now) => then.is_none() && now.is_none(),
            }
        };
        let borrowed = (self.borrowed.iter())
            .filter(|(it, _)| it.names.iter().all(means_the_same))
            .map(
                |(it, weight)| match self.has_same_neighbour(it.node, next) {
                    true => (self.text(it.node).to_owned(), CALLED_FOR.max(*weight)),
                    false => (self.text(it.node).to_owned(), *weight),
                },
            );
        let mut missing = Vec::from_iter(borrowed.filter(|it| !present.contains(&it.0.as_str())));
        if is_last
            && block
                .parent()
                .is_some_and(|it| it.kind() == "function_definition")
        {
            missing.extend(self.endings.iter().map(|it| (it.clone(), CALLED_FOR)));
        }
        missing.extend(self.updates(next));
        for (_, weight) in &mut missing {
            *weight = match block.named_child_count() {
                0 => CALLED_FOR.max(*weight * 2.0),
                _ if is_last => *weight,
                _ => *weight * MIDWAY,
            };
        }
        missing
    }

    /// Whether `statement` stands beside the same text as the gap before `next` does.
    fn has_same_neighbour(&self, statement: Node, next: Node) -> bool {
        let pairs = [
            (statement.prev_named_sibling(), next.prev_named_sibling()),
            (statement.next_named_sibling(), Some(next)),
        ];
        let mut pairs = pairs.into_iter().filter_map(|(one, other)| one.zip(other));
        pairs.any(|(one, other)| self.text(one) == self.text(other))
    }

    /// Changes to a variable that stands still in a loop: one that the loop tests, or one that
    /// starts as a counter or a flag does and is never changed at all.
    fn updates(&self, next: Node<'a>) -> Vec<(String, f64)> {
        let loops = Vec::from_iter(ancestors(next).filter(|it| is_loop(*it)));
        let Some(&inner) = loops.first() else {
            return Vec::new();
        };
        let find = |name: &str| self.names.find(name, self.index, next.start_byte());
        let is_number = |name: &str| find(name).is_some_and(|it| it.is_plain(Sort::Number));
        let is_in = |outer: Node, node: Node| outer.byte_range().contains(&node.start_byte());
        let test = inner.child_by_field_name("condition");
        let tested = (test.into_iter()).flat_map(|it| descendants(it, &[]));
        let is_limit = |it: &Node| {
            it.prev_sibling()
                .is_some_and(|it| it.kind().starts_with('<'))
        };
        let tested = Vec::from_iter(tested.filter(|it| !is_limit(it)).map(|it| self.text(it)));
        let mut updates = Vec::new();
        for &(declared, value) in &self.locals {
            let name = self.text(declared);
            let Some(variable) = find(name).filter(|it| {
                it.scope.1.start == value.end_byte() && !it.is_constant && !is_in(inner, declared)
            }) else {
                continue;
            };
            let mut writes = self.written.iter().filter(|it| self.text(**it) == name);
            let is_fixed = writes.clone().next().is_none();
            let is_stuck = inner.kind() != "for_statement"
                && tested.contains(&name)
                && !writes.any(|it| is_in(inner, *it));
            let mut add = |new: String, weight| updates.push((new, weight));
            if variable.is_plain(Sort::Truth) && (is_fixed || is_stuck) {
                add(format!("{name} = !{name};"), CALLED_FOR);
            } else if is_number(name) && is_fixed && self.text(value) == "0" {
                add(format!("{name}++;"), CALLED_FOR);
                let fresh = self.locals.iter().map(|it| it.0);
                let fresh = fresh.filter(|it| loops.iter().any(|outer| is_in(*outer, *it)));
                let fresh = fresh.filter(|it| {
                    !self
                        .written
                        .iter()
                        .any(|at| self.text(*at) == self.text(*it))
                });
                for other in fresh
                    .map(|it| self.text(it))
                    .filter(|it| is_number(it) && *it != name)
                {
                    add(format!("{name} += {other};"), CALLED_FOR);
                    add(format!("{name} = {other};"), CALLED_FOR);
                }
            } else if is_number(name) && is_stuck {
                let weight = if is_fixed { CALLED_FOR } else { LIKELY };
                add(format!("{name}++;"), LIKELY);
                add(format!("{name}--;"), LIKELY);
                match value.child_by_field_name("right").map(|it| self.text(it)) {
                    Some(step) if is_number(step) => add(format!("{name} += {step};"), weight),
                    _ => {}
                }
                if self.text(value).contains('(') && !self.text(value).contains('\n') {
                    add(format!("{name} = {};", self.text(value)), weight);
                }
            }
        }
        updates
    }
}
