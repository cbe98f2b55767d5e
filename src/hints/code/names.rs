//! What the names in the code stand for, as far as it takes to make edits that compile.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use tree_sitter::Node;

use super::slips::fills;
use super::{ancestors, children, descendants};
use crate::submission::OwnFile;

const NUMBERS: [&str; 8] = [
    "int", "long", "short", "unsigned", "signed", "size_t", "float", "double",
];

#[derive(PartialEq)]
pub struct Type {
    /// Without `const`. Empty in Python.
    base: String,
    /// A sign for each `*`, `[]` and `()`.
    pub shape: String,
}

pub struct Variable {
    pub kind: Type,
    pub is_constant: bool,
    /// The file, and the part of it that sees a local variable or that declares a field.
    pub scope: (usize, Range<usize>),
    pub is_local: bool,
    /// It is a field that its class gives no first value.
    pub is_bare_field: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Truth,
    Letter,
    Number,
    Other,
}

pub struct Names {
    variables: BTreeMap<String, Vec<Variable>>,
    called: BTreeSet<String>,
}

impl Variable {
    /// It holds one value of this sort, and is no container.
    pub fn is_plain(&self, sort: Sort) -> bool {
        self.kind.sort() == sort && self.kind.shape.is_empty() && !self.kind.base.contains('<')
    }

    /// What compiles with one compiles with the other.
    pub fn is_like(&self, other: &Self) -> bool {
        self.kind == other.kind && self.is_constant == other.is_constant && self.kind.base != "auto"
    }
}

impl Type {
    pub fn is_string(&self) -> bool {
        ["string", "std::string"].contains(&self.base.as_str()) && self.shape.is_empty()
    }

    pub fn sort(&self) -> Sort {
        // A container counts as its elements do, since it is only ever met with its subscripts.
        let words = || self.base.split([' ', ':', '<', '>']);
        match self.base.as_str() {
            "" => Sort::Number,
            _ if words().any(|word| word.contains("iterator") || word.ends_with(',')) => {
                Sort::Other
            }
            _ if words().any(|word| word == "char") => Sort::Letter,
            _ if words().any(|word| word == "bool") => Sort::Truth,
            _ if words().any(|word| NUMBERS.contains(&word)) => Sort::Number,
            _ => Sort::Other,
        }
    }
}

impl Names {
    pub fn of(files: &[OwnFile]) -> Self {
        let mut names: BTreeMap<String, Vec<Variable>> = BTreeMap::new();
        let mut called = BTreeSet::new();
        for (index, file) in files.iter().enumerate() {
            let Some(tree) = &file.tree else { continue };
            for node in descendants(tree.root_node(), &[]) {
                if let Some(function) = node.child_by_field_name("function") {
                    let name = file.bare[function.byte_range()]
                        .rsplit(['.', '>', ':'])
                        .next();
                    called.extend(name.map(str::to_owned));
                }
                let found = match file.is_python {
                    true => Vec::from_iter(bound(node, index)),
                    false => declared(node, index, &file.bare),
                };
                for (name, variable) in found {
                    let name = file.bare[name.byte_range()].to_owned();
                    names.entry(name).or_default().push(variable);
                }
            }
        }
        Self {
            variables: names,
            called,
        }
    }

    pub fn is_called(&self, function: &str) -> bool {
        self.called.contains(function)
    }

    pub fn all(&self, name: &str) -> &[Variable] {
        self.variables.get(name).map_or(&[], Vec::as_slice)
    }

    /// The innermost local variable of this name at a place, or else a field or a global one.
    pub fn find(&self, name: &str, file: usize, at: usize) -> Option<&Variable> {
        let sees = |it: &&Variable| it.is_local && it.scope.0 == file && it.scope.1.contains(&at);
        let local = self.all(name).iter().filter(sees);
        let local = local.max_by_key(|variable| variable.scope.1.start);
        local.or_else(|| self.all(name).iter().find(|variable| !variable.is_local))
    }

    /// Whether an expression of C or C++ is known to be a number or the like.
    pub fn sort(&self, node: Node, file: usize, code: &str) -> Sort {
        let text = &code[node.byte_range()];
        let part = |field| node.child_by_field_name(field);
        let of = |part: Option<Node>| part.map_or(Sort::Other, |it| self.sort(it, file, code));
        let named = |variable: Option<&Variable>| match variable {
            Some(it) if it.kind.base.contains('<') && !is_subscripted(node) => Sort::Other,
            Some(it) => it.kind.sort(),
            None if ["size", "length", "strlen", "rand", "abs"].contains(&text) => Sort::Number,
            None => Sort::Other,
        };
        match node.kind() {
            _ if text.starts_with('\'') && node.child_count() == 0 => Sort::Letter,
            "number_literal" => Sort::Number,
            "true" | "false" => Sort::Truth,
            "identifier" => named(self.find(text, file, node.start_byte())),
            "field_identifier" => named(self.all(text).iter().find(|it| !it.is_local)),
            "field_expression" => of(part("field")),
            "call_expression" => of(part("function")),
            "cast_expression" => of(part("value")),
            "parenthesized_expression" => of(node.named_child(0)),
            "binary_expression" => of(part("left")).max(of(part("right"))),
            _ => of(part("argument")),
        }
    }
}

fn is_subscripted(node: Node) -> bool {
    node.next_sibling()
        .is_some_and(|next| next.kind() == "subscript_argument_list")
}

/// What a declaration of C or C++ declares, each with the node of its name.
fn declared<'t>(node: Node<'t>, file: usize, code: &str) -> Vec<(Node<'t>, Variable)> {
    let is_parameter = node.kind().ends_with("parameter_declaration");
    let (Some(base), Some(_)) = (
        node.child_by_field_name("type"),
        node.child_by_field_name("declarator"),
    ) else {
        return Vec::new();
    };
    let function = ancestors(node).find(|it| it.kind() == "function_definition");
    let holder = match node.kind() {
        _ if is_parameter => function,
        "for_range_loop" => Some(node),
        "type_definition" => None,
        _ => node.parent(),
    };
    let Some(holder) = holder else {
        return Vec::new();
    };
    let is_local = function.is_some();
    let variable = |whole: Node<'t>| {
        let (mut name, mut shape) = (whole, String::new());
        while let Some(inner) = inner_declarator(name) {
            shape += match name.kind() {
                "pointer_declarator" => "*",
                "array_declarator" => "[",
                "function_declarator" => "(",
                _ => "",
            };
            name = inner;
        }
        let start = match is_local {
            true => whole.end_byte(),
            false => holder.start_byte(),
        };
        let variable = Variable {
            kind: Type {
                base: code[base.byte_range()].to_owned(),
                shape,
            },
            is_constant: children(node)
                .iter()
                .any(|it| it.kind() == "type_qualifier"),
            scope: (file, start..holder.end_byte()),
            is_local,
            is_bare_field: node.kind() == "field_declaration"
                && node.child_by_field_name("default_value").is_none()
                && !code[node.byte_range()].starts_with("static"),
        };
        (name, variable)
    };
    let mut cursor = node.walk();
    let declarators = node.children_by_field_name("declarator", &mut cursor);
    declarators.map(variable).collect()
}

/// The next step from a declarator towards the name that it declares.
pub fn inner_declarator(node: Node) -> Option<Node> {
    match node.kind() {
        "reference_declarator" => node.named_child(0),
        "qualified_identifier" => node.child_by_field_name("name"),
        _ => node.child_by_field_name("declarator"),
    }
}

/// Whether this name of C's or C++'s is being given a value.
pub fn is_written(name: Node) -> bool {
    let member = name.parent().filter(|_| fills("field", name));
    let node = member.unwrap_or(name);
    node.parent().is_some_and(|parent| match parent.kind() {
        "assignment_expression" => fills("left", node),
        "update_expression" | "field_initializer" => true,
        _ => (node.prev_sibling()).is_some_and(|it| [">>", "&"].contains(&it.kind())),
    })
}

/// Whether this name of Python's is being given a value.
pub fn is_bound(node: Node) -> bool {
    node.parent().is_some_and(|parent| match parent.kind() {
        "assignment" | "augmented_assignment" | "for_statement" | "for_in_clause" => {
            parent.child_by_field_name("left") == Some(node)
        }
        "default_parameter" | "named_expression" => parent.named_child(0) == Some(node),
        kind => ["parameters", "typed_parameter"].contains(&kind) || kind.contains("pattern"),
    })
}

fn bound(node: Node, file: usize) -> Option<(Node, Variable)> {
    if node.kind() != "identifier" || !is_bound(node) {
        return None;
    }
    let holder =
        ancestors(node).find(|it| ["function_definition", "module"].contains(&it.kind()))?;
    let variable = Variable {
        kind: Type {
            base: String::new(),
            shape: String::new(),
        },
        is_constant: false,
        scope: (file, node.start_byte()..holder.end_byte()),
        is_local: holder.kind() != "module",
        is_bare_field: false,
    };
    Some((node, variable))
}
