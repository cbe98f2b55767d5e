//! Whether the required methods exist, are called, and take and return the right types.

use std::collections::BTreeSet;

use super::class::{Members, describe};
use super::{Code, Fault, types};
use crate::submission::code::{Function, SourceFile, same_name};
use crate::suite::source::{SignatureCheck, UseCheck};
use crate::suite::{RulingName, SourceCase};

pub fn faults(code: &Code, source: &SourceCase) -> Vec<Fault> {
    let class = source.class.as_deref().unwrap_or_default();
    let unused = source.uses.iter().filter_map(|check| {
        match same_name(check.name.trim_start_matches('~'), class) {
            true => special_method(code, class, check),
            false => method(code, &check.name),
        }
    });
    let mistyped = source
        .signatures
        .iter()
        .filter_map(|check| signature(code, check));
    unused
        .map(|fault| fault.under(RulingName::MissingMethod))
        .chain(mistyped)
        .collect()
}

fn functions<'a>(code: &Code<'a>) -> impl Iterator<Item = (&'a SourceFile, &'a Function)> {
    code.files.iter().flat_map(|file| {
        file.outline()
            .functions
            .iter()
            .map(move |function| (*file, function))
    })
}

fn named<'a>(code: &Code<'a>, name: &str) -> Vec<(&'a SourceFile, &'a Function)> {
    functions(code)
        .filter(|(_, function)| same_name(&function.signature.name, name))
        .collect()
}

/// A constructor or a destructor.
fn special_method(code: &Code, class: &str, check: &UseCheck) -> Option<Fault> {
    let what = describe(&check.name, check.arguments, class);
    let fault = Fault::new(format!(
        "The assignment asks `{class}` for {what}, but there is none."
    ));
    let Some(found) = code.class(class) else {
        return (!code.may_hide(class)).then_some(fault);
    };
    let members = Members::of(code, found);
    let exists = !members.declares(&check.name, check.arguments).is_empty()
        || members.is_implicit(&check.name, check.arguments);
    (!exists && code.is_legible(found))
        .then(|| fault.at(found.file.location(found.class.range.start)))
}

fn method(code: &Code, name: &str) -> Option<Fault> {
    let definitions = named(code, name);
    let Some((file, function)) = definitions.first() else {
        return (!code.may_hide(name)).then(|| {
            Fault::new(format!(
                "The assignment asks for a method `{name}`, but it is not defined."
            ))
        });
    };
    let reached = reached_names(code);
    let is_called = definitions
        .iter()
        .any(|(_, function)| reached.contains(function.signature.name.as_str()));
    let fault = Fault::new(format!(
        "The assignment asks for a method `{name}`, but the program never calls it."
    ));
    (!is_called && !code.may_hide(name)).then(|| fault.at(file.location(function.signature.at)))
}

/// Every name in code that can run. A name counts wherever it stands, so a pointer to a method
/// is as good as a call.
fn reached_names<'a>(code: &Code<'a>) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::from(["main", "_tmain", "wmain"]);
    reached.extend(
        code.files
            .iter()
            .flat_map(|file| names_outside_functions(file)),
    );
    let mut waiting: Vec<_> = functions(code).collect();
    loop {
        let runs = |(file, function): &mut (&SourceFile, &Function)| {
            let name = function.signature.name.as_str();
            let is_entry = code.entry.is_some_and(|entry| same_name(entry, name));
            is_entry
                || function.runs_unnamed()
                || reached.contains(name)
                || file.outline().is_damaged
        };
        let running: Vec<_> = waiting.extract_if(.., runs).collect();
        if running.is_empty() {
            return reached;
        }
        reached.extend(
            running
                .into_iter()
                .flat_map(|(file, function)| file.words_in(function.range.clone())),
        );
    }
}

/// Those in macros and in the initial values of variables, but not the ones being declared.
fn names_outside_functions(file: &SourceFile) -> impl Iterator<Item = &str> {
    let outline = file.outline();
    let mut is_own = vec![false; file.text.len() + 1];
    outline
        .declarations
        .iter()
        .for_each(|at| is_own[*at] = true);
    outline
        .functions
        .iter()
        .for_each(|function| is_own[function.range.clone()].fill(true));
    let tokens = file.mask.tokens().into_iter();
    tokens
        .filter(move |token| token.is_word() && !is_own[token.start])
        .map(|token| token.text)
}

fn signature(code: &Code, check: &SignatureCheck) -> Option<Fault> {
    let definitions = named(code, &check.name);
    let returns_it = |function: &Function| {
        let returns = &function.signature.returns;
        check
            .returns
            .iter()
            .all(|wanted| returns == "auto" || types::are_same(code, returns, wanted))
    };
    let takes_them = |function: &Function| {
        let parameters = &function.signature.parameters;
        parameters.len() >= check.takes.len()
            && parameters
                .iter()
                .zip(&check.takes)
                .all(|(kind, wanted)| types::are_same(code, kind, wanted))
    };
    let (file, function) = definitions.first()?;
    if code.may_hide(&check.name)
        || definitions
            .iter()
            .any(|(_, function)| returns_it(function) && takes_them(function))
    {
        return None;
    }
    let demand = match &check.returns {
        Some(wanted) if !returns_it(function) => format!("return `{wanted}`"),
        _ => format!("take `({})`", check.takes.join(", ")),
    };
    let fault = Fault::new(format!(
        "The assignment asks `{}` to {demand}.",
        function.signature.name
    ));
    Some(fault.at(file.location(function.signature.at)))
}
