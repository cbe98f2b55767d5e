//! Places where C or C++ shows that a statement is missing, though not which: a variable is read and
//! never set or only to itself, a flag is never turned, an object is never used.

use std::collections::BTreeSet;

use tree_sitter::Node;

use super::names::{Names, Sort, Variable, is_written};
use super::omissions::{Definition, definitions};
use super::{ancestors, children, descendants, is_loop};
use crate::submission::OwnFile;

/// A function, with every mention of a name in it.
struct Body<'a> {
    file: usize,
    code: &'a str,
    definition: Definition<'a>,
    mentions: Vec<Node<'a>>,
}

pub struct Lack {
    /// A file's index, and a line.
    pub place: (usize, u32),
    /// No correct program has it. A constructor, though, may rightly leave out what the others set.
    pub is_sure: bool,
}

pub fn find(files: &[OwnFile], names: &Names) -> Vec<Lack> {
    let mut bodies = Vec::new();
    for (index, file) in files.iter().enumerate() {
        for definition in definitions(index, file, names) {
            let mut mentions = descendants(definition.node, &[]);
            mentions.retain(|it| ["identifier", "field_identifier"].contains(&it.kind()));
            bodies.push(Body {
                file: index,
                code: &file.bare,
                definition,
                mentions,
            });
        }
    }
    let mut places = Vec::new();
    for body in &bodies {
        let locals = body
            .mentions
            .iter()
            .filter_map(|it| body.at_local(*it, names, &bodies));
        let unchanged = (body.mentions.iter().copied()).filter(|it| body.is_set_to_itself(*it));
        let nodes = unchanged
            .chain(locals)
            .map(|it| (it, true))
            .chain(body.unset_fields(names, &bodies));
        places.extend(nodes.map(|(node, is_sure)| Lack {
            place: (body.file, node.start_position().row as u32 + 1),
            is_sure,
        }));
    }
    places
}

impl<'a> Body<'a> {
    fn text(&self, node: Node) -> &'a str {
        &self.code[node.byte_range()]
    }

    fn mentions_of(&self, name: &str) -> impl Iterator<Item = Node<'a>> {
        self.mentions
            .iter()
            .copied()
            .filter(move |it| self.text(*it) == name)
    }

    fn sets(&self, name: &str) -> Option<Node<'a>> {
        self.mentions_of(name).find(|it| is_written(*it))
    }

    /// As in `name = name`, where a parameter hides the field that was meant.
    fn is_set_to_itself(&self, name: Node) -> bool {
        let sign = name.next_sibling().filter(|it| it.kind() == "=");
        let value = sign.and_then(|it| it.next_sibling());
        name.parent()
            .is_some_and(|it| it.kind() == "assignment_expression")
            && value.is_some_and(|it| self.text(it) == self.text(name))
    }

    fn is_constructor(&self) -> bool {
        self.definition.name == self.definition.class
    }

    fn statements(&self) -> Vec<Node<'a>> {
        let block = self.definition.node.child_by_field_name("body");
        let parts = block.map(children).unwrap_or_default().into_iter();
        parts
            .filter(|it| it.is_named() && it.kind() != "comment")
            .collect()
    }

    /// The index of the function's own statement that holds `node`.
    fn statement_of(&self, node: Node) -> Option<usize> {
        (self.statements().iter()).position(|it| it.byte_range().contains(&node.start_byte()))
    }

    /// What is lacking for the local variable that `name` declares, if it declares one.
    fn at_local(&self, name: Node<'a>, names: &Names, all: &[Body]) -> Option<Node<'a>> {
        // `Game game(n);` is parsed as a function.
        let kinds = ["init_declarator", "function_declarator"];
        let whole =
            (name.parent()).filter(|it| kinds.contains(&it.kind()) && it.child(0) == Some(name));
        let (declarator, has_value) = (whole.unwrap_or(name), whole.is_some());
        let declaration = declarator
            .parent()
            .filter(|it| it.kind() == "declaration")?;
        let kind = self.text(declaration.child_by_field_name("type")?);
        let variable = names.find(self.text(name), self.file, declarator.end_byte())?;
        let is_seen = |it: &Node| variable.scope.1.contains(&it.start_byte());
        let uses = Vec::from_iter(self.mentions_of(self.text(name)).filter(is_seen));
        if variable.is_constant || uses.iter().any(|it| is_written(*it)) {
            return None;
        }
        let Some(&first) = uses.first() else {
            // A spare object does no harm, so long as the class is used through another.
            let (own, outside): (Vec<&Body>, Vec<&Body>) =
                all.iter().partition(|it| it.definition.class == kind);
            let is_used = |method: &&Body| {
                let is_called =
                    |it: &&Body| it.mentions_of(method.definition.name).next().is_some();
                !method.is_constructor() && outside.iter().any(is_called)
            };
            return (!own.is_empty() && !own.iter().any(is_used)).then_some(name);
        };
        if !has_value {
            let is_simple = holds_one_value(variable) || variable.kind.is_string();
            return (is_simple && !may_be_set(first) && !self.is_filled(first)).then_some(first);
        }
        // A flag that a loop's body tests, such as whose turn it is, is turned at that body's end.
        let is_later = |it: &Node| is_loop(*it) && it.start_byte() > name.start_byte();
        let block = ancestors(first)
            .filter(is_later)
            .last()?
            .child_by_field_name("body")?;
        let is_flag = variable.is_plain(Sort::Truth) && !uses.iter().any(|it| may_be_set(*it));
        let last = children(block).into_iter().rfind(Node::is_named)?;
        (is_flag && block.byte_range().contains(&first.start_byte()))
            .then(|| descendants(last, &[]).pop())
            .flatten()
    }

    /// Whether a string is the object of a method that may fill it.
    fn is_filled(&self, name: Node) -> bool {
        let method = name.parent().and_then(|it| it.child_by_field_name("field"));
        method
            .is_some_and(|it| !["size", "length", "empty", "at", "substr"].contains(&self.text(it)))
    }

    /// For a constructor: the fields that only constructors set, and that every other one does.
    fn unset_fields(&self, names: &Names, all: &[Body<'a>]) -> Vec<(Node<'a>, bool)> {
        let class = self.definition.class;
        // One that calls another constructor leaves the fields to that.
        if !self.is_constructor() || self.mentions_of(class).count() > 1 {
            return Vec::new();
        }
        let kin = || all.iter().filter(|it| it.definition.class == class);
        let others =
            Vec::from_iter(kin().filter(|it| it.is_constructor() && !std::ptr::eq(*it, self)));
        let used =
            kin().flat_map(|it| it.mentions.iter().map(|&node| (it.text(node), node.kind())));
        let used = BTreeSet::from_iter(used.filter(|it| it.1 == "identifier").map(|it| it.0));
        let place = |name: &str| {
            let [field] = names.all(name) else {
                return None;
            };
            // A function that is handed the field may fill it in.
            let is_set_later = |it: &Body| {
                let may_set = |node| is_written(node) || holds_one_value(field) && may_be_set(node);
                !it.is_constructor() && it.mentions_of(name).any(may_set)
            };
            let models = others.iter().map(|it| it.statement_of(it.sets(name)?));
            let models: Vec<usize> = models.collect::<Option<_>>()?;
            if !field.is_bare_field
                || self.sets(name).is_some()
                || all.iter().any(is_set_later)
                || models.is_empty() && !holds_one_value(field)
            {
                return None;
            }
            let first_use = self.mentions_of(name).find_map(|it| self.statement_of(it));
            let statements = self.statements();
            let at = first_use.or(models.first().copied()).unwrap_or(0);
            Some((
                *statements.get(at).or(statements.last())?,
                models.is_empty(),
            ))
        };
        used.into_iter().filter_map(place).collect()
    }
}

fn holds_one_value(variable: &Variable) -> bool {
    let shape = &variable.kind.shape;
    let is_pointer = !shape.is_empty() && shape.chars().all(|sign| sign == '*');
    is_pointer
        || [Sort::Truth, Sort::Letter, Sort::Number]
            .into_iter()
            .any(|it| variable.is_plain(it))
}

/// A function may take its argument by reference.
fn may_be_set(name: Node) -> bool {
    name.parent()
        .is_some_and(|it| ["argument_list", "subscript_expression"].contains(&it.kind()))
}
