//! The edits to try at a site: each slip, its undoing, and a few more that often cure a real bug.

use std::collections::BTreeSet;
use std::ops::Range;

use tree_sitter::Node;

use super::names::{Names, Sort, Variable, is_bound};
use super::omissions::{Definition, Omissions};
use super::slips::{fills, is_operator, slip};
use super::{Edit, Form, ancestors, children, descendants, is_loop};
use crate::submission::OwnFile;

const MOST_AT_A_SITE: usize = 80;
const LONGEST_SITE: usize = 1000;
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
/// What stands in these is a type or a constant, or has names of its own.
const CLOSED: [&str; 7] = [
    "template_argument_list",
    "type_descriptor",
    "sizeof_expression",
    "lambda_expression",
    "qualified_identifier",
    "lambda",
    "type",
];

/// Makes the edits for one function.
pub struct Editor<'a> {
    index: usize,
    file: &'a OwnFile,
    names: &'a Names,
    function: Node<'a>,
    /// The names that it uses, each with the kind of its node, and its character literals.
    words: BTreeSet<(&'a str, &'a str)>,
    /// The variables that a statement of its own adds to.
    counters: BTreeSet<&'a str>,
    omissions: Omissions<'a>,
}

/// What to put in a part of the text, and its weight.
type Change = (Range<usize>, String, f64);

impl<'a> Editor<'a> {
    pub fn new(
        index: usize,
        file: &'a OwnFile,
        names: &'a Names,
        function: Node<'a>,
        all: &'a [Definition<'a>],
    ) -> Self {
        let (parts, text) = (descendants(function, &CLOSED), |it: Node| {
            &file.bare[it.byte_range()]
        });
        let counter = |statement: &Node| {
            let step = statement.named_child(0)?;
            let operator = text(step.child_by_field_name("operator")?);
            let adds =
                statement.kind() == "expression_statement" && ["++", "+="].contains(&operator);
            Some(text(step.named_child(0).filter(|_| adds)?))
        };
        let leaves = parts.iter().filter(|it| it.child_count() == 0);
        Self {
            index,
            file,
            names,
            function,
            words: leaves.map(|it| (it.kind(), text(*it))).collect(),
            counters: parts.iter().filter_map(counter).collect(),
            omissions: Omissions::new(index, file, names, function, all),
        }
    }

    fn text(&self, node: Node) -> &'a str {
        &self.file.bare[node.byte_range()]
    }

    fn sort(&self, node: Node) -> Sort {
        match (self.file.is_python, node.kind()) {
            (true, "string" | "list" | "none" | "true" | "false") => Sort::Other,
            (true, _) => Sort::Number,
            (false, _) => self.names.sort(node, self.index, &self.file.bare),
        }
    }

    /// `node` is the site or, for a gap, what follows it or the `if` that it ends.
    pub fn edits(&self, node: Node<'a>, range: &Range<usize>, form: Form) -> Vec<Edit> {
        // The text of a directive, or of a raw string, cannot be put on one line.
        let text = &self.file.bare[range.clone()];
        let is_rigid = !self.file.is_python && (text.contains("R\"") || text.contains("\\\n"));
        let has_directive = text.lines().any(|it| it.trim_start().starts_with('#'));
        if range.len() > LONGEST_SITE || is_rigid || has_directive && !self.file.is_python {
            return Vec::new();
        }
        let parts = match range.is_empty() {
            true => Vec::new(),
            false => descendants(node, &CLOSED),
        };
        let slips = parts.iter().filter_map(|part| self.slip(*part));
        let mut others = self.at_site(node, range, form);
        others.extend(parts.iter().flat_map(|part| self.at_part(*part)));
        let all = (slips.map(|it| (it, true))).chain(others.into_iter().map(|it| (it, false)));
        let mut seen = BTreeSet::from([text.to_owned()]);
        let mut edits: Vec<Edit> = all
            .map(|((range, text, weight), is_slip)| Edit {
                range,
                text,
                weight,
                is_slip,
            })
            .filter(|edit| seen.insert(edit.within(&self.file.bare, range.clone())))
            .collect();
        edits.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        edits.truncate(MOST_AT_A_SITE);
        edits
    }

    fn slip(&self, node: Node) -> Option<Change> {
        let (old, new) = (self.text(node), slip(node, &self.file.bare)?);
        let operands = node.parent().map(children).unwrap_or_default();
        let mut sorts = operands
            .iter()
            .filter(|it| it.is_named())
            .map(|it| self.sort(*it));
        let (compiles, weight) = match old {
            _ if node.kind().ends_with("statement") => (true, 0.4),
            // Text can be added and compared, but not subtracted.
            "+" | "+=" => (
                sorts.clone().all(|it| it != Sort::Other) || self.adds_a_number(node),
                0.9,
            ),
            _ if new.ends_with(" - 1") => (sorts.any(|it| it != Sort::Other), 0.7),
            "<" | "<=" | ">" | ">=" => (true, 1.0),
            _ => (true, 0.85),
        };
        compiles.then(|| (node.byte_range(), new, weight))
    }

    fn adds_a_number(&self, plus: Node) -> bool {
        let next = plus.next_named_sibling();
        let is_text = |it: Node| it.kind().contains("string");
        self.text(plus) == "+"
            && next.is_some_and(|it| self.sort(it) == Sort::Number)
            && !plus.prev_named_sibling().is_some_and(is_text)
    }

    fn at_site(&self, node: Node<'a>, range: &Range<usize>, form: Form) -> Vec<Change> {
        let text = &self.file.bare[range.clone()];
        let change = |new: String, weight| (range.clone(), new, weight);
        let is_number = |name: &&&str| {
            let found = self.names.find(name, self.index, range.start);
            found.is_some_and(|it| it.kind.sort() == Sort::Number && it.kind.shape.is_empty())
                && (found.is_some_and(|it| it.is_local) || !self.has_local(name))
        };
        let resets = self
            .counters
            .iter()
            .filter(is_number)
            .map(|name| format!("{name} = 0;"));
        let is_in_loop = ancestors(node).any(is_loop);
        match form {
            Form::Otherwise if !is_in_loop => Vec::new(),
            Form::Otherwise => (resets.chain(["break;".to_owned()]))
                .map(|new| change(format!(" else {new}"), 0.6))
                .collect(),
            Form::Statement if range.is_empty() => {
                let opens_loop = node
                    .prev_named_sibling()
                    .is_none_or(|it| it.kind() == "comment")
                    && ancestors(node).nth(1).is_some_and(is_loop);
                let resets = resets.filter(|_| opens_loop || is_loop(node));
                let missing = resets
                    .map(|new| (new, 0.6))
                    .chain(self.omissions.before(node));
                let spaced = |new| match node.kind() {
                    "}" => format!(" {new}"),
                    _ => format!("{new} "),
                };
                missing
                    .map(|(new, weight)| change(spaced(new), weight))
                    .collect()
            }
            Form::Statement => {
                let (glue, end) = if self.file.is_python {
                    ("; ", "")
                } else {
                    (" ", ";")
                };
                let kind = self.function.child_by_field_name("type");
                let may_return = match self.file.is_python {
                    true => self.function.kind() != "module",
                    false => kind.is_some_and(|it| self.text(it) == "void"),
                };
                let leaps = [
                    ("return", may_return),
                    ("break", is_in_loop),
                    ("continue", is_in_loop),
                ];
                let leaps = leaps
                    .into_iter()
                    .filter(|(_, fits)| *fits)
                    .map(|(leap, _)| leap);
                let block = node
                    .parent()
                    .filter(|it| it.parent() != Some(self.function));
                let mut later =
                    std::iter::successors(node.next_named_sibling(), Node::next_named_sibling);
                let ends_block = later.all(|it| it.kind() == "comment")
                    && block.is_some_and(|it| ["compound_statement", "block"].contains(&it.kind()));
                let calls_itself = || {
                    let head = self.file.bare[self.function.byte_range()].split('(').next();
                    let called = text.split_once('(').map(|(name, _)| name.trim());
                    head.zip(called)
                        .is_some_and(|(head, name)| !name.is_empty() && head.trim().ends_with(name))
                };
                match node.kind() {
                    "expression_statement" if ends_block && !may_return && calls_itself() => {
                        vec![change(format!("return {text}"), 0.7)]
                    }
                    "expression_statement" if ends_block => {
                        // To ask again by calling itself, a function must not go on afterwards.
                        let weight = if calls_itself() { 1.0 } else { 0.5 };
                        let leaps = leaps.map(|leap| format!("{text}{glue}{leap}{end}"));
                        leaps.map(|new| change(new, weight)).collect()
                    }
                    "break_statement" | "continue_statement" => leaps
                        .chain([if self.file.is_python { "pass" } else { "" }])
                        .map(|leap| change(format!("{leap}{end}"), 0.5))
                        .collect(),
                    _ => Vec::new(),
                }
            }
            Form::Condition | Form::LoopCondition => {
                let ties =
                    [&["<", ">"][..], &["<"], &[">"]].map(|signs| self.with_ties(node, signs));
                [self.negation(node)].into_iter().chain(ties).collect()
            }
            Form::Value | Form::Effect => Vec::new(),
        }
    }

    /// A condition in which each of these `signs` lets equal values through.
    fn with_ties(&self, node: Node, signs: &[&str]) -> Change {
        let mut text = self.text(node).to_owned();
        for part in descendants(node, &CLOSED).into_iter().rev() {
            if signs.contains(&part.kind()) && is_operator(part) {
                text.insert(part.end_byte() - node.start_byte(), '=');
            }
        }
        (node.byte_range(), text, 0.9)
    }

    /// Reads a whole line where one word is read.
    fn whole_line(&self, node: Node) -> Option<String> {
        let part = |field| node.child_by_field_name(field);
        if self.text(node) == "\"%s\"" {
            let call = node.parent()?.prev_sibling()?;
            return (self.text(call) == "scanf").then(|| r#"" %[^\n]""#.to_owned());
        }
        let (stream, name) = (self.text(part("left")?), self.text(part("right")?));
        let variable = self.names.find(name, self.index, node.start_byte())?;
        let is_read = self.text(part("operator")?) == ">>" && stream.ends_with("cin");
        (is_read && variable.kind.is_string())
            .then(|| format!("getline({stream} >> std::ws, {name})"))
    }

    fn negation(&self, node: Node) -> Change {
        let text = self.text(node);
        let new = match node.kind() {
            _ if self.file.is_python => format!("not ({text})"),
            "identifier" | "call_expression" | "field_expression" => format!("!{text}"),
            _ => format!("!({text})"),
        };
        (node.byte_range(), new, 0.6)
    }

    fn at_part(&self, node: Node<'a>) -> Vec<Change> {
        let (Some(parent), text) = (node.parent(), self.text(node)) else {
            return Vec::new();
        };
        let each = |news: Vec<String>, weight: f64| {
            let changes = news.into_iter().map(|new| (node.byte_range(), new, weight));
            changes.collect::<Vec<Change>>()
        };
        let mut changes = match node.kind() {
            _ if is_operator(node) => return self.at_operator(node, parent),
            "number_literal" if text.starts_with('\'') => {
                let letters = self.words.iter().filter(|(_, it)| it.starts_with('\''));
                each(letters.map(|(_, it)| (*it).to_owned()).collect(), 0.4)
            }
            "number_literal" | "integer" => {
                let number = text.parse::<i32>().map(i64::from);
                let near = number
                    .iter()
                    .flat_map(|&it| [it - 1, it + 1, if it == 1 { -1 } else { it }]);
                each(near.map(|it| it.to_string()).collect(), 0.8)
            }
            "identifier" | "field_identifier" => each(self.other_names(node, parent), 0.5),
            _ => Vec::new(),
        };
        changes.extend(each(Vec::from_iter(self.whole_line(node)), 0.8));
        let is_compared = node
            .prev_sibling()
            .is_some_and(|it| COMPARISONS.contains(&it.kind()));
        let is_taken = match parent.kind() {
            "subscript_argument_list" | "return_statement" | "init_declarator" => true,
            "subscript" => fills("subscript", node),
            "argument_list" => self.file.is_python,
            "assignment_expression" | "assignment" => fills("right", node),
            _ => false,
        };
        let is_sum = |it: Node| ["+", "-", "*", "/", "%", "//"].contains(&it.kind());
        let is_term = [
            "identifier",
            "field_expression",
            "call_expression",
            "call",
            "attribute",
        ]
        .contains(&node.kind())
            || node.child_by_field_name("operator").is_some_and(is_sum);
        if (is_compared || is_taken) && is_term && self.sort(node) == Sort::Number {
            changes.extend(each(
                vec![format!("{text} - 1"), format!("{text} + 1")],
                0.6,
            ));
        }
        let is_logical = |it: Node| ["&&", "||", "and", "or"].contains(&it.kind());
        let is_joined = node.is_named()
            && parent
                .child_by_field_name("operator")
                .is_some_and(is_logical);
        let is_choice = parent.kind() == "conditional_expression" && fills("condition", node);
        if is_choice || is_joined && node.child_by_field_name("operator").is_none() {
            changes.push(self.negation(node));
        }
        if is_joined {
            changes.push((parent.byte_range(), text.to_owned(), 0.45));
        }
        if node.kind() == "identifier" && fills("right", node) && self.sort(node) == Sort::Truth {
            changes.push(self.negation(node));
        }
        changes
    }

    fn at_operator(&self, node: Node, parent: Node) -> Vec<Change> {
        let (Some(left), Some(right)) = (node.prev_named_sibling(), node.next_named_sibling())
        else {
            return Vec::new();
        };
        let is_known = |it: &Node| self.sort(*it) != Sort::Other;
        let (any_number, all_numbers) = (
            [left, right].iter().any(is_known),
            [left, right].iter().all(is_known),
        );
        let is_tested = parent
            .parent()
            .is_some_and(|it| it.kind() == "condition_clause");
        let (others, weight): (&[&str], f64) = match self.text(node) {
            "==" | "!=" if !any_number => (&[], 0.0),
            "<" | "<=" | ">" | ">=" | "==" | "!=" => (&COMPARISONS, 0.55),
            "=" if is_tested => (&["=="], 1.0),
            "=" if self.sort(left) == Sort::Number && all_numbers => (&["+="], 0.4),
            "+=" | "-=" => (&["="], 0.4),
            "//" => (&["/", "%"], 0.9),
            "/" if self.file.is_python => (&["//", "*"], 0.7),
            "%" | "*" if all_numbers => (&["/"], 0.4),
            "/" => (&["*"], 0.4),
            _ => (&[], 0.0),
        };
        let swap = |new: &&str| (node.byte_range(), (*new).to_owned(), weight);
        let mut changes: Vec<Change> = others.iter().map(swap).collect();
        match self.text(node) {
            "+" | "-" if self.text(right) == "1" => {
                changes.push((left.end_byte()..right.end_byte(), String::new(), 0.95));
            }
            "/" if !self.file.is_python && any_number => {
                changes.push((
                    left.byte_range(),
                    format!("(double){}", self.text(left)),
                    0.9,
                ));
            }
            _ => {}
        }
        changes
    }

    fn has_local(&self, name: &str) -> bool {
        let is_own = |it: &Variable| {
            it.is_local
                && it.scope.0 == self.index
                && self.function.byte_range().contains(&it.scope.1.start)
        };
        self.names.all(name).iter().any(is_own)
    }

    /// The variables of the same type that the function uses, and that can be seen from here.
    fn other_names(&self, node: Node, parent: Node) -> Vec<String> {
        let is_field = node.kind() == "field_identifier";
        let find = |name: &str| match is_field {
            true => self.names.all(name).iter().find(|it| !it.is_local),
            false => (self.names.find(name, self.index, node.start_byte()))
                .filter(|it| it.is_local || !self.has_local(name)),
        };
        let is_label = fills("attribute", node) || fills("name", node) || fills("function", node);
        let is_fixed = self.file.is_python && (is_bound(node) || fills("object", node));
        let own = find(self.text(node)).filter(|it| !it.kind.shape.contains('('));
        let Some(own) = own.filter(|_| !is_label && !is_fixed) else {
            return Vec::new();
        };
        let is_read = parent.kind() == "binary_expression"
            && node.prev_sibling().is_none_or(|it| it.kind() != ">>")
            || fills("right", node);
        let fits = |other: &Variable| {
            other.kind == own.kind
                && (is_read || own.is_constant || !other.is_constant)
                && (!is_field || other.scope == own.scope)
        };
        let words = self.words.iter().filter(|(kind, _)| *kind == node.kind());
        let fitting = words.filter(|(_, name)| find(name).is_some_and(fits));
        fitting.map(|(_, name)| (*name).to_owned()).collect()
    }
}
