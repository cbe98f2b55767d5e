//! A class's fields and methods.

use super::{Code, Declared, Fault, types};
use crate::submission::code::{Field, Signature, Token, same_name};
use crate::submission::names::listed;
use crate::suite::source::{Access, FieldCheck, MethodCheck};
use crate::suite::{RulingName, SourceCase};

pub fn faults(code: &Code, source: &SourceCase) -> Vec<Fault> {
    let is_declared = |name: &str| {
        let mut aliases = code.files.iter().flat_map(|file| &file.outline().aliases);
        code.class(name).is_some()
            || aliases.any(|(alias, _)| same_name(alias, name))
            || code.may_hide(name)
    };
    let absent = |name: &String| Fault::new(format!("There is no class or struct `{name}`."));
    let mut faults: Vec<Fault> = source
        .types
        .iter()
        .filter(|name| !is_declared(name))
        .map(absent)
        .collect();
    let Some(name) = &source.class else {
        return faults;
    };
    let Some(found) = code.class(name) else {
        // A case on the board or on what is called has its own ruling for what is missing.
        let asks_for_class =
            source.uses.is_empty() && source.allocates.is_none() && !source.no_subscripts;
        faults.extend((asks_for_class && !is_declared(name)).then(|| absent(name)));
        return faults;
    };
    let members = Members::of(code, found);
    if code.is_legible(found) {
        faults.extend(source.private_data.then(|| members.public_data()).flatten());
        faults.extend(members.lacking_fields(code, &source.fields));
        faults.extend(
            source
                .allocates
                .iter()
                .filter_map(|kind| members.allocation(code, kind)),
        );
    }
    faults.extend(members.method_faults(code, &source.methods));
    faults
}

/// A class's own members, and those that it inherits.
pub struct Members<'a> {
    found: Declared<'a>,
    pub fields: Vec<&'a Field>,
    methods: Vec<&'a (Access, Signature)>,
}

impl<'a> Members<'a> {
    pub fn of(code: &Code<'a>, found: Declared<'a>) -> Self {
        let bases = found.class.bases.iter().filter_map(|name| code.class(name));
        let classes: Vec<_> = [found]
            .into_iter()
            .chain(bases)
            .map(|found| found.class)
            .collect();
        Self {
            found,
            fields: classes.iter().flat_map(|class| &class.fields).collect(),
            methods: classes.iter().flat_map(|class| &class.methods).collect(),
        }
    }

    fn name(&self) -> &str {
        &self.found.class.name
    }

    fn fault(&self, message: String, at: Option<usize>) -> Fault {
        let range = &self.found.class.range;
        let at = at.filter(|at| range.contains(at)).unwrap_or(range.start);
        Fault::new(message).at(self.found.file.location(at))
    }

    fn public_data(&self) -> Option<Fault> {
        let public = self
            .found
            .class
            .fields
            .iter()
            .filter(|field| field.access == Access::Public && !field.is_constant);
        let public: Vec<&Field> = public.collect();
        let names: Vec<&str> = public.iter().map(|field| field.name.as_str()).collect();
        let message = format!(
            "The data of `{}` must be private, but it is public: {}.",
            self.name(),
            listed(&names)
        );
        Some(
            self.fault(message, Some(public.first()?.at))
                .hint("Move it below a `private:` line."),
        )
    }

    /// No field counts twice, so the checks that are hardest to meet choose first.
    fn lacking_fields(&self, code: &Code, checks: &[FieldCheck]) -> Vec<Fault> {
        let mut checks: Vec<&FieldCheck> = checks.iter().collect();
        checks.sort_by_key(|check| {
            (
                check.kind.is_none(),
                check.kind.as_deref() == Some("collection"),
            )
        });
        let mut free = self.fields.clone();
        let mut faults = Vec::new();
        for check in checks {
            let mut needed = check.count.unwrap_or(1);
            let mut has_pointer = false;
            free.retain(|field| {
                let held = types::capacity(code, &field.kind, check.kind.as_deref()).min(needed);
                needed -= held;
                has_pointer |= held > 0 && field.kind.ends_with('*');
                held == 0
            });
            // One pointer may lead to an array.
            if needed > 0 && !has_pointer {
                faults.push(self.fault(
                    format!(
                        "The class `{}` has no field for {}.",
                        self.name(),
                        check.holds
                    ),
                    None,
                ));
            }
        }
        faults
    }

    fn allocation(&self, code: &Code, kind: &str) -> Option<Fault> {
        // The board may be in a class of its own.
        let fields = self
            .fields
            .iter()
            .copied()
            .chain(code.classes().flat_map(|found| &found.class.fields));
        let field = fields
            .into_iter()
            .find(|field| types::are_same(code, &field.kind, kind));
        let made: usize = code
            .files
            .iter()
            .map(|file| array_news(&file.mask.tokens()))
            .sum();
        let message = match field {
            None => format!(
                "The class `{}` must keep a `{kind}` that is made with `new[]`, but it has no such field.",
                self.name()
            ),
            Some(_) if made >= kind.matches('*').count() => return None,
            Some(field) => format!(
                "`{}` must be made with `new[]`: first the array of rows, and then each row.",
                field.name
            ),
        };
        Some(
            self.fault(message, field.map(|field| field.at))
                .under(RulingName::NoAllocation),
        )
    }

    pub fn declares(&self, name: &str, arguments: Option<usize>) -> Vec<&'a (Access, Signature)> {
        let fits = |method: &Signature| {
            same_name(&method.name, name) && arguments.is_none_or(|count| method.accepts(count))
        };
        self.methods
            .iter()
            .copied()
            .filter(|(_, method)| fits(method))
            .collect()
    }

    /// The compiler writes the default constructor of a class that has no other.
    pub fn is_implicit(&self, name: &str, arguments: Option<usize>) -> bool {
        same_name(name, self.name()) && arguments == Some(0) && self.declares(name, None).is_empty()
    }

    fn method_faults(&self, code: &Code, checks: &[MethodCheck]) -> Vec<Fault> {
        let is_legible = code.is_legible(self.found);
        let mut faults = Vec::new();
        let mut misplaced: Vec<(Access, &Signature)> = Vec::new();
        for check in checks
            .iter()
            .filter(|check| !self.is_implicit(&check.name, check.arguments))
        {
            let declared = self.declares(&check.name, check.arguments);
            let bare = check.name.trim_start_matches('~');
            match (declared.first(), check.access) {
                (None, _)
                    if !is_legible && (self.found.file.mentions(bare) || code.may_hide(bare)) => {}
                (None, _) => {
                    let what = describe(&check.name, check.arguments, self.name());
                    faults.push(self.fault(
                        format!("The class `{}` does not declare {what}.", self.name()),
                        None,
                    ));
                }
                (Some((_, method)), Some(wanted))
                    if is_legible && declared.iter().all(|(access, _)| *access != wanted) =>
                {
                    misplaced.push((wanted, method));
                }
                _ => {}
            }
        }
        for (wanted, right, wrong) in [
            (Access::Private, "private", "public"),
            (Access::Public, "public", "private"),
        ] {
            let methods: Vec<&Signature> = misplaced
                .iter()
                .filter(|(access, _)| *access == wanted)
                .map(|(_, method)| *method)
                .collect();
            if let Some(first) = methods.first() {
                let names: Vec<&str> = methods.iter().map(|method| method.name.as_str()).collect();
                let verb = if names.len() == 1 { "is" } else { "are" };
                let message = format!("{} {verb} {wrong}, but must be {right}.", listed(&names));
                faults.push(
                    self.fault(message, Some(first.at))
                        .hint(format!("Declare such methods below a `{right}:` line.")),
                );
            }
        }
        faults
    }
}

/// Counts expressions such as `new char *[rows]`.
fn array_news(tokens: &[Token]) -> usize {
    let is_array = |at: &usize| {
        let mut rest = tokens[at + 1..].iter().take(16).map(|token| token.text);
        tokens[*at].text == "new" && rest.find(|text| matches!(*text, "[" | ";" | "{")) == Some("[")
    };
    (0..tokens.len()).filter(is_array).count()
}

/// "a method `Play`", or "a constructor that takes 2 arguments".
pub fn describe(name: &str, arguments: Option<usize>, class: &str) -> String {
    let what = match name.strip_prefix('~') {
        Some(_) => format!("a destructor, `{name}()`"),
        None if same_name(name, class) => "a constructor".to_owned(),
        None => format!("a method `{name}`"),
    };
    match arguments {
        None => what,
        Some(0) => format!("{what} that takes no arguments"),
        Some(1) => format!("{what} that takes 1 argument"),
        Some(count) => format!("{what} that takes {count} arguments"),
    }
}
