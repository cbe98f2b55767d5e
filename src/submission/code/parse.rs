//! Code -> [`Outline`], with tree-sitter.

use std::ops::{ControlFlow, Range};

use tree_sitter::{Language, Node, ParseOptions, ParseState, Parser, Tree};

use super::legible;
use super::mask::Mask;
use super::outline::{Class, Field, Function, Outline, Signature};
use crate::suite::source::Access;

/// Past any of these a file counts as not understood. They bound work, not time, so they repeat.
const MAX_BYTES: usize = 512 << 10;
const MAX_PROGRESS_CALLS: usize = 20_000;
const MAX_DEPTH: usize = 400;

pub fn tree(mask: &Mask) -> Option<Tree> {
    let code = (mask.code.len() <= MAX_BYTES).then(|| legible::rewrite(mask))?;
    parse(&code, &tree_sitter_cpp::LANGUAGE.into())
}

pub fn parse(code: &[u8], language: &Language) -> Option<Tree> {
    let mut parser = (code.len() <= MAX_BYTES).then(Parser::new)?;
    parser.set_language(language).ok()?;
    let mut calls = 0;
    let mut progress = |_: &ParseState| {
        calls += 1;
        if calls > MAX_PROGRESS_CALLS {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(
        &mut |at, _| code.get(at..).unwrap_or_default(),
        None,
        Some(options),
    )
}

pub fn outline(mask: &Mask) -> Outline {
    let Some(tree) = tree(mask) else {
        return Outline {
            is_damaged: true,
            ..Outline::default()
        };
    };
    let mut reader = Outliner {
        code: &mask.code,
        outline: Outline::default(),
    };

    // The nodes from the root down to the one in hand, as `Node::parent` searches from the root.
    let mut path: Vec<Node> = Vec::new();
    let mut waiting = vec![(tree.root_node(), 0)];
    while let Some((node, depth)) = waiting.pop() {
        path.truncate(depth);
        if (node.is_error() || node.is_missing()) && !reader.is_in_sound_body(&path) {
            reader.outline.is_damaged = true;
        }
        reader.visit(node, &path);
        path.push(node);
        if depth < MAX_DEPTH {
            // A missing sign has no name, so where there are errors every child is visited.
            let next = if node.has_error() {
                node.children(&mut node.walk()).collect()
            } else {
                children(node)
            };
            waiting.extend(next.into_iter().rev().map(|child| (child, depth + 1)));
        } else {
            reader.outline.is_damaged = true;
        }
    }
    reader.outline
}

/// The argument of a call, or the initial value of a variable, that `offset` lies in.
pub fn argument_at(mask: &Mask, offset: usize) -> Option<Range<usize>> {
    let tree = tree(mask)?;
    let mut node = tree
        .root_node()
        .descendant_for_byte_range(offset, offset + 1)?;
    loop {
        let parent = node.parent()?;
        let is_value =
            parent.kind() == "init_declarator" && parent.child_by_field_name("value") == Some(node);
        if node.is_named() && (is_value || parent.kind() == "argument_list") {
            return Some(node.byte_range());
        }
        node = parent;
    }
}

fn children(node: Node) -> Vec<Node> {
    node.named_children(&mut node.walk()).collect()
}

fn declarators(node: Node) -> Vec<Node> {
    node.children_by_field_name("declarator", &mut node.walk())
        .collect()
}

fn is_class(node: &Node) -> bool {
    matches!(node.kind(), "class_specifier" | "struct_specifier")
}

/// A declarator taken apart.
#[derive(Default)]
struct Declared<'tree> {
    name: Option<Node<'tree>>,
    /// What the declarator adds to the type, such as `**` or `[]`.
    suffix: String,
    parameters: Option<Node<'tree>>,
}

fn unwrap(declarator: Option<Node>) -> Declared {
    let (mut declared, mut next) = (Declared::default(), declarator);
    while let Some(node) = next {
        match node.kind().trim_start_matches("abstract_") {
            "pointer_declarator" => declared.suffix.push('*'),
            "reference_declarator" => declared.suffix.push('&'),
            "array_declarator" => declared.suffix.push_str("[]"),
            "function_declarator" => declared.parameters = node.child_by_field_name("parameters"),
            "init_declarator" | "parenthesized_declarator" | "attributed_declarator" => {}
            _ => {
                return Declared {
                    name: Some(node),
                    ..declared
                };
            }
        }
        let has_field = !matches!(
            node.kind(),
            "reference_declarator" | "parenthesized_declarator" | "attributed_declarator"
        );
        next = if has_field {
            node.child_by_field_name("declarator")
        } else {
            node.named_child(0)
        };
    }
    declared
}

struct Outliner<'a> {
    code: &'a str,
    outline: Outline,
}

impl Outliner<'_> {
    fn text(&self, node: Node) -> &str {
        self.code.get(node.byte_range()).unwrap_or_default()
    }

    fn field(&self, node: Node, field: &str) -> Option<String> {
        let text = self.text(node.child_by_field_name(field)?);
        Some(text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    fn type_of(&self, declaration: Node, declared: &Declared) -> String {
        let named = declaration
            .child_by_field_name("type")
            .filter(|kind| kind.kind().ends_with("_specifier"));
        let base = named
            .and_then(|kind| self.field(kind, "name"))
            .or_else(|| self.field(declaration, "type"));
        base.unwrap_or_default().replace("std::", "") + &declared.suffix
    }

    /// An error inside a function hides no declaration, as long as the function ends where its
    /// braces say.
    fn is_in_sound_body(&self, path: &[Node]) -> bool {
        let is_body = |pair: &&[Node]| {
            pair[0].kind() == "function_definition" && pair[1].kind() == "compound_statement"
        };
        path.windows(2).find(is_body).is_some_and(|pair| {
            let (body, mut depth) = (self.text(pair[1]), 0);
            let closes = |byte: u8| {
                depth += i32::from(byte == b'{') - i32::from(byte == b'}');
                depth == 0
            };
            body.bytes()
                .position(closes)
                .is_some_and(|end| end + 1 == body.len())
        })
    }

    fn visit(&mut self, node: Node, path: &[Node]) {
        match node.kind() {
            "class_specifier" | "struct_specifier" => {
                let class = self.class(node, path);
                self.outline.classes.extend(class);
            }
            "function_definition" => {
                let function = self.function(node, path);
                self.outline.functions.extend(function);
            }
            "function_declarator" => {
                let name = unwrap(Some(node)).name.map(|name| self.last_part(name).1);
                self.outline.declarations.extend(name);
            }
            "type_definition" => {
                for declared in declarators(node).into_iter().map(Some).map(unwrap) {
                    let alias = declared
                        .name
                        .map(|name| (self.text(name).to_owned(), self.type_of(node, &declared)));
                    self.outline.aliases.extend(alias);
                }
            }
            "alias_declaration" => {
                let meaning = self
                    .field(node, "type")
                    .map(|kind| kind.replace("std::", ""));
                self.outline
                    .aliases
                    .extend(self.field(node, "name").zip(meaning));
            }
            "declaration" => self.globals(node, path),
            "enum_specifier" => self.outline.enums.extend(self.field(node, "name")),
            "subscript_expression" => self.subscript(node, path),
            _ => {}
        }
    }

    fn globals(&mut self, declaration: Node, path: &[Node]) {
        let is_outer = |node: &Node| {
            matches!(
                node.kind(),
                "translation_unit"
                    | "namespace_definition"
                    | "declaration_list"
                    | "linkage_specification"
            )
        };
        let exempts = |part: &Node| matches!(self.text(*part), "const" | "constexpr" | "extern");
        if declaration.has_error()
            || !path.iter().all(is_outer)
            || children(declaration).iter().any(exempts)
        {
            return;
        }
        for declarator in declarators(declaration) {
            let declared = unwrap(Some(declarator));
            let head = self.text(declarator).split('=').next().unwrap_or_default();
            let is_variable =
                declared.parameters.is_none() && !super::words(head).any(|word| word == "const");
            // `int Game::count;` is a class's member.
            if let Some(name) = declared
                .name
                .filter(|name| is_variable && name.kind() == "identifier")
            {
                self.outline
                    .globals
                    .push((name.start_byte(), self.text(name).to_owned()));
            }
        }
    }

    /// The `c` of `a::b::c`, and where it starts.
    fn last_part(&self, name: Node) -> (String, usize) {
        let last = self
            .text(name)
            .rsplit("::")
            .next()
            .unwrap_or_default()
            .trim_start();
        (
            last.split_whitespace().collect(),
            name.end_byte() - last.len(),
        )
    }

    fn class(&self, node: Node, path: &[Node]) -> Option<Class> {
        let body = node.child_by_field_name("body")?;
        let typedef = path
            .last()
            .filter(|parent| parent.kind() == "type_definition");
        let alias = || typedef.and_then(|parent| parent.child_by_field_name("declarator"));
        let namespaces = path
            .iter()
            .filter(|outer| outer.kind() == "namespace_definition" || is_class(outer));
        let base_lists = children(node)
            .into_iter()
            .filter(|child| child.kind() == "base_class_clause");
        let mut class = Class {
            name: self
                .last_part(node.child_by_field_name("name").or_else(alias)?)
                .0,
            scope: namespaces
                .filter_map(|outer| Some(self.field(*outer, "name")? + "::"))
                .collect(),
            range: node.byte_range(),
            bases: base_lists
                .flat_map(children)
                .map(|base| self.last_part(base).0)
                .collect(),
            fields: Vec::new(),
            methods: Vec::new(),
        };
        let mut access = if node.kind() == "class_specifier" {
            Access::Private
        } else {
            Access::Public
        };
        for member in children(body) {
            match member.kind() {
                "access_specifier" if self.text(member).starts_with("public") => {
                    access = Access::Public
                }
                "access_specifier" => access = Access::Private,
                "template_declaration" => {
                    children(member)
                        .into_iter()
                        .for_each(|inner| self.member(inner, access, &mut class));
                }
                "field_declaration" | "declaration" | "function_definition" => {
                    self.member(member, access, &mut class)
                }
                _ => {}
            }
        }
        Some(class)
    }

    fn member(&self, member: Node, access: Access, class: &mut Class) {
        let parts = children(member);
        if parts
            .iter()
            .any(|part| part.kind() == "delete_method_clause")
        {
            return;
        }
        let is_const =
            |part: &Node| part.kind() == "type_qualifier" && self.text(*part).starts_with("const");
        for declared in declarators(member).into_iter().map(Some).map(unwrap) {
            if let Some(signature) = self.signature(member, &declared) {
                class.methods.push((access, signature));
            } else if let Some(name) = declared.name {
                class.fields.push(Field {
                    name: self.text(name).to_owned(),
                    kind: self.type_of(member, &declared),
                    access,
                    is_constant: parts.iter().any(is_const),
                    at: name.start_byte(),
                });
            }
        }
    }

    fn signature(&self, declaration: Node, declared: &Declared) -> Option<Signature> {
        let (name, at) = self.last_part(declared.name?);
        let mut listed = children(declared.parameters?);
        listed.retain(|parameter| self.text(*parameter) != "void");
        let type_of = |parameter: &Node| {
            self.type_of(
                *parameter,
                &unwrap(parameter.child_by_field_name("declarator")),
            )
        };
        Some(Signature {
            returns: self.type_of(declaration, declared),
            parameters: listed.iter().map(type_of).collect(),
            required: listed
                .iter()
                .filter(|parameter| parameter.kind() == "parameter_declaration")
                .count(),
            name,
            at,
        })
    }

    fn function(&self, node: Node, path: &[Node]) -> Option<Function> {
        let declared = unwrap(node.child_by_field_name("declarator"));
        let qualifier = self.text(declared.name?).rsplit("::").nth(1);
        let qualifier = qualifier
            .and_then(|scope| super::words(scope).next())
            .map(str::to_owned);
        let enclosing = || self.field(*path.iter().rev().find(|outer| is_class(outer))?, "name");
        let signature = self.signature(node, &declared)?;
        Some(Function {
            owner: qualifier.or_else(enclosing),
            range: signature.at..node.end_byte(),
            signature,
        })
    }

    fn subscript(&mut self, node: Node, path: &[Node]) {
        let (Some(parent), Some(array)) = (path.last(), node.child_by_field_name("argument"))
        else {
            return;
        };
        let is_assigned = parent.kind() == "assignment_expression"
            && parent.child_by_field_name("left") == Some(node);
        let value = self.field(*parent, "right").unwrap_or_default();
        let is_row = matches!(
            super::words(&value).next(),
            Some("new" | "nullptr" | "NULL")
        );
        let is_misread = parent.is_error() || parent.has_error();
        if parent.kind() != "delete_expression" && !is_misread && !(is_assigned && is_row) {
            let names = super::words(self.text(array))
                .take(4)
                .map(str::to_owned)
                .collect();
            self.outline.subscripts.push((node.start_byte(), names));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_beginners_write_is_understood() {
        for code in [
            "char **board = new char *[3];",
            "const char *art = R\"x(\\o/)x\", *joined = \"a\" \"b\";",
            "void f() { delete[] board[0]; delete [] *(board + 1); delete[] (board); }",
            "void f() { for each (int x in all) { (this->*check)(x); } }",
            "class A { public: A(); ~A(); void A::f(char b[][8], int = 0) const; char c = '\\n'; };",
            "class A { friend std::ostream &operator<<(std::ostream &, const A &); A() = default; };",
            "struct A { int rows{0}, b[8][8] = {}; enum B { X }; A(int n) : rows(n) {} } a;",
            "using namespace std; main() { return 1'000; }",
            "class A { void f(char **, char (*)[8], int *&, char[8][8]); };;",
        ] {
            assert!(!outline(&Mask::of(code)).is_damaged, "{code}");
        }
    }

    #[test]
    fn an_error_that_could_hide_a_declaration_counts_as_damage() {
        for code in [
            "class A <% void f(); };",
            "void f() { if (a) { } void g() {}",
            "int a int b;",
        ] {
            assert!(outline(&Mask::of(code)).is_damaged, "{code}");
        }
    }
}
