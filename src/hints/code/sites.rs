//! Finds a file's functions, and the sites in them.

use std::ops::Range;

use tree_sitter::Node;

use super::edits::Editor;
use super::names::{Names, Sort, inner_declarator};
use super::omissions::{Definition, definitions};
use super::slips::fills;
use super::{DEEPEST, Form, Function, Site, ancestors, children, descendants, is_loop};
use crate::submission::OwnFile;

const SIMPLE_STATEMENTS: [&str; 4] = [
    "expression_statement",
    "return_statement",
    "break_statement",
    "continue_statement",
];

pub fn find(
    index: usize,
    file: &OwnFile,
    names: &Names,
    functions: &mut Vec<Function>,
    sites: &mut Vec<Site>,
) {
    let Some(root) = file.tree.as_ref().map(|tree| tree.root_node()) else {
        return;
    };
    let mut finder = Finder {
        index,
        file,
        names,
        definitions: &definitions(index, file, names),
        functions,
        sites,
        top: 0,
    };
    let script = file.is_python.then(|| finder.enter(root));
    for node in children(root) {
        finder.top = node.start_byte();
        finder.visit(node, script.as_ref(), 0);
    }
}

struct Finder<'a> {
    index: usize,
    file: &'a OwnFile,
    names: &'a Names,
    definitions: &'a [Definition<'a>],
    functions: &'a mut Vec<Function>,
    sites: &'a mut Vec<Site>,
    top: usize,
}

/// The function in hand, and what makes its edits.
type Inside<'a> = (usize, Editor<'a>);

impl<'a> Finder<'a> {
    fn text(&self, node: Node) -> &'a str {
        &self.file.bare[node.byte_range()]
    }

    fn enter(&mut self, node: Node<'a>) -> Inside<'a> {
        let steps = std::iter::successors(Some(node), |it| inner_declarator(*it));
        let name = node.child_by_field_name("name").or(steps.skip(1).last());
        let parts = descendants(node, &[]);
        let words = parts.iter().filter(|it| it.kind().ends_with("identifier"));
        self.functions.push(Function {
            name: name.map_or("", |name| self.text(name)).to_owned(),
            file: self.index,
            lines: node.start_position().row as u32 + 1..node.end_position().row as u32 + 2,
            words: words.map(|it| self.text(*it).to_owned()).collect(),
            is_constructor: name.is_some_and(|it| it.kind() == "identifier")
                && node.child_by_field_name("type").is_none()
                && !self.file.is_python,
            frees: ["delete", "free"]
                .iter()
                .any(|it| self.text(node).contains(it)),
        });
        let editor = Editor::new(self.index, self.file, self.names, node, self.definitions);
        (self.functions.len() - 1, editor)
    }

    fn visit(&mut self, node: Node<'a>, inside: Option<&Inside<'a>>, depth: usize) {
        let is_fixed = |part: &Node| ["constexpr", "consteval"].contains(&self.text(*part));
        if depth > DEEPEST
            || ["lambda_expression", "ERROR"].contains(&node.kind())
            || children(node).iter().any(is_fixed)
        {
            return;
        }
        let entered = (node.kind() == "function_definition").then(|| self.enter(node));
        let inside = entered.as_ref().or(inside);
        let is_in_block = node
            .parent()
            .is_some_and(|it| it.kind() == "compound_statement");
        if let Some(inside) = inside {
            let is_sound =
                !node.has_error() && !node.prev_sibling().is_some_and(|it| it.is_error());
            if let Some(at) = gap_before(node, &self.file.bare).filter(|_| is_sound && is_in_block)
            {
                self.add(inside, node, at..at, Form::Statement);
            }
            if let Some(form) = self.form(node).filter(|_| is_sound) {
                return self.add(inside, node, node.byte_range(), form);
            }
        }
        for child in children(node) {
            self.visit(child, inside, depth + 1);
        }
        let is_plain =
            |it: Node| ["compound_statement", "expression_statement"].contains(&it.kind());
        if let Some(inside) = inside
            && is_in_block
            && !node.has_error()
            && node
                .child_by_field_name("consequence")
                .is_some_and(is_plain)
            && node.child_by_field_name("alternative").is_none()
        {
            let end = node.end_byte();
            self.add(inside, node, end..end, Form::Otherwise);
        }
    }

    fn add(
        &mut self,
        (function, editor): &Inside<'a>,
        node: Node<'a>,
        range: Range<usize>,
        form: Form,
    ) {
        let edits = editor.edits(node, &range, form);
        let row = match form {
            Form::Otherwise => node.end_position().row,
            _ if node.kind() == "}" => {
                let after = &self.file.text[range.start..node.start_byte()];
                node.start_position().row - after.matches('\n').count()
            }
            _ => node.start_position().row,
        };
        let is_hollow = is_hollow(node) && range.is_empty() == (node.kind() == "}");
        if !range.is_empty() || !edits.is_empty() || is_hollow {
            self.sites.push(Site {
                file: self.index,
                function: *function,
                line: row as u32 + 1,
                top: self.top,
                is_hollow,
                decides: match form {
                    Form::Statement => {
                        !range.is_empty()
                            && node.named_child(0).is_some_and(|it| {
                                let is_worked_out =
                                    node.kind() == "return_statement" && it.child_count() > 0;
                                is_worked_out
                                    || it.kind().contains("assignment")
                                    || it.kind() == "update_expression"
                            })
                    }
                    form => matches!(form, Form::Condition | Form::Value),
                },
                range,
                form,
                edits,
            });
        }
    }

    fn form(&self, node: Node) -> Option<Form> {
        let parent = node.parent().filter(|_| node.is_named())?;
        let outer = parent.parent();
        let is_outer = |kind| outer.is_some_and(|outer| outer.kind() == kind);
        let is = |field| fills(field, node) && node.kind() != "declaration";
        Some(match parent.kind() {
            _ if SIMPLE_STATEMENTS.contains(&node.kind()) => {
                let is_open = !self.file.is_python || is_alone_and_active(node);
                is_open.then_some(Form::Statement)?
            }
            "condition_clause" if is("value") && is_outer("switch_statement") => Form::Value,
            "condition_clause" if is("value") && is_outer("if_statement") => Form::Condition,
            "condition_clause" if is("value") => Form::LoopCondition,
            "parenthesized_expression" if is_outer("do_statement") => Form::LoopCondition,
            "if_statement" | "elif_clause" if self.file.is_python && is("condition") => {
                Form::Condition
            }
            "while_statement" if self.file.is_python && is("condition") => Form::LoopCondition,
            "for_statement" if is("condition") => Form::LoopCondition,
            "for_statement" if is("initializer") || is("update") => Form::Effect,
            "for_statement" if is("right") => Form::Value,
            "argument_list" if is_outer("field_initializer") => {
                let sort = self
                    .names
                    .sort(outer?.named_child(0)?, self.index, &self.file.bare);
                (sort != Sort::Other && self.text(node) != "0").then_some(Form::Value)?
            }
            _ => self.is_initial_value(node).then_some(Form::Value)?,
        })
    }

    /// Whether it gives a local variable, or an element of one, a value that need not be constant.
    fn is_initial_value(&self, node: Node) -> bool {
        let mut around = std::iter::once(node).chain(ancestors(node));
        let value = around.find(|it| it.parent().is_none_or(|it| it.kind() != "initializer_list"));
        let Some(declarator) = value
            .filter(|it| fills("value", *it) && !node.kind().ends_with("_list"))
            .and_then(|it| it.parent())
            .filter(|it| it.kind() == "init_declarator")
        else {
            return false;
        };
        let is_element = value != Some(node);
        let parts = declarator.parent().map(children).unwrap_or_default();
        let has = |word| parts.iter().any(|part| self.text(*part) == word);
        let is_fit = match declarator.child(0).map(|it| it.kind()) {
            Some("array_declarator") => is_element && node.kind() == "number_literal",
            kind => kind == Some("identifier") && !is_element && !has("const"),
        };
        is_fit && !has("static") && !has("auto")
    }
}

/// Where a statement could be put before `next`, a statement or the end of its block.
fn gap_before(next: Node, code: &str) -> Option<usize> {
    let is_statement = |it: Node| {
        let is_other = ["case_statement", "labeled_statement"].contains(&it.kind());
        let is_named = it.kind().ends_with("statement") || it.kind() == "declaration";
        (is_named || is_loop(it)) && !is_other && !it.has_error()
    };
    let mut earlier = std::iter::successors(next.prev_sibling(), Node::prev_sibling);
    let last = earlier.find(|it| it.kind() != "comment")?;
    let is_open = last.kind() == "{" || is_statement(last);
    let gives_a_value = |kind: Node| {
        kind.parent()
            .is_some_and(|it| it.kind() == "function_definition")
            && &code[kind.byte_range()] != "void"
    };
    let leaps = SIMPLE_STATEMENTS[1..].contains(&last.kind());
    match next.kind() {
        _ if !is_open || leaps || ancestors(next).nth(1)?.kind() == "switch_statement" => None,
        // One that lacks its `return` gives what was last worked out, which a probe would change.
        "}" if ancestors(next)
            .nth(1)?
            .child_by_field_name("type")
            .is_some_and(gives_a_value) =>
        {
            None
        }
        "}" => Some(last.end_byte()),
        _ => is_statement(next).then(|| next.start_byte()),
    }
}

/// Whether it is a lone `;` or the end of a `{}`, as the body of a loop or a branch.
fn is_hollow(node: Node) -> bool {
    let body = match node.kind() {
        "}" => node.parent(),
        "expression_statement" => Some(node),
        _ => None,
    };
    let holder = body
        .filter(|it| it.named_child_count() == 0)
        .and_then(|it| it.parent());
    // Beginners write `if (x) {} else` for `if (!x)`.
    let is_branch = |it: Node| {
        ["if_statement", "else_clause"].contains(&it.kind())
            && it.child_by_field_name("alternative").is_none()
    };
    holder.is_some_and(|it| is_loop(it) || is_branch(it))
}

/// Whether a statement of Python's has its lines to itself, and is no docstring.
fn is_alone_and_active(node: Node) -> bool {
    let is_mark = |it: Option<Node>| it.is_some_and(|it| it.kind() == ";");
    !is_mark(node.prev_sibling())
        && !is_mark(node.next_sibling())
        && node.named_child(0).is_none_or(|it| it.kind() != "string")
}
