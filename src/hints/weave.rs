//! Writes the code again with a probe at every site, and all its edits behind a switch.
//!
//! `grader_at(mark)` notes a mark as reached, and says whether the switch is set to that site.
//! `grader_is(edit)` says which of the site's edits is chosen.

use super::code::{Code, Form, Site};
use super::switch::{self, MARKS_OF_A_SITE};
use crate::submission::OwnFile;

/// On one line, so that the compiler's messages keep the student's line numbers. A warning would
/// cost the build its precompiled headers.
const DECLARATIONS: &str = r#"_Pragma("GCC diagnostic ignored \"-Wreturn-type\"") _Pragma("GCC diagnostic ignored \"-Wdiv-by-zero\"") __attribute__((weak)) unsigned grader_at(unsigned), grader_is(unsigned); "#;

/// Each file that has a site, with its new text.
pub fn woven(code: &Code) -> Vec<(&str, String)> {
    let sites: Vec<(usize, &Site)> = code.sites.iter().enumerate().collect();
    let (words, steps) = (switch::words(code), switch::most_steps(code));
    let weave = |sites: &[(usize, &Site)]| {
        let (file, mut done) = (&code.files[sites[0].1.file], sites[0].1.top);
        let mut text = file.text[..done].to_owned();
        text += &match file.is_python {
            true => include_str!("probes.py").replace("(5, 0)", &format!("({words}, {steps})")),
            false => DECLARATIONS.to_owned(),
        };
        for (index, site) in sites {
            text += &file.text[done..site.range.start];
            let write = if file.is_python { python } else { native };
            text += &write(file, site, index * MARKS_OF_A_SITE);
            done = site.range.end;
        }
        text += &file.text[done..];
        if !file.is_python {
            text += &format!("\n\n#define GRADER_WORDS {words}\n#define GRADER_STEPS {steps}\n");
            text += include_str!("probes.c");
        }
        (file.name.as_str(), text)
    };
    let by_file = sites.chunk_by(|one, other| one.1.file == other.1.file);
    by_file.map(weave).collect()
}

/// The site's text with each of its edits made.
fn versions<'a>(file: &'a OwnFile, site: &'a Site) -> impl Iterator<Item = (usize, String)> + 'a {
    let edits = site.edits.iter();
    edits
        .map(|edit| edit.within(&file.bare, site.range.clone()))
        .enumerate()
}

fn native(file: &OwnFile, site: &Site, mark: usize) -> String {
    let own = &file.text[site.range.clone()];
    let versions = versions(file, site).map(|(edit, text)| (edit, text.replace('\n', " ")));
    let cast = match site.form {
        Form::Statement | Form::Otherwise => {
            let branch = |(edit, text): (usize, String)| {
                let text = text.trim_start_matches(" else ");
                format!(" else if (grader_is({edit})) {{ {text} }}")
            };
            let lead = if site.form == Form::Otherwise {
                " else "
            } else {
                ""
            };
            let branches: String = versions.map(branch).collect();
            return format!("{lead}{{ if (!grader_at({mark})) {{ {own} }}{branches} }}");
        }
        Form::Condition | Form::LoopCondition => "!!",
        Form::Effect => "(void)",
        Form::Value => "",
    };
    let mut choice = format!("(grader_at({mark}), {cast}({own}))");
    let mut versions: Vec<(usize, String)> = versions.collect();
    if let Some((_, last)) = versions.pop() {
        let arm = |(edit, text): (usize, String)| format!("grader_is({edit}) ? {cast}({text}) : ");
        let arms: String = versions.into_iter().map(arm).collect();
        choice = format!("(!grader_at({mark}) ? {cast}({own}) : {arms}{cast}({last}))");
    }
    match cast {
        "!!" => format!(
            "({choice} ? !grader_at({}) : grader_at({}))",
            mark + 1,
            mark + 2
        ),
        _ => choice,
    }
}

fn python(file: &OwnFile, site: &Site, mark: usize) -> String {
    let own = &file.text[site.range.clone()];
    if site.form == Form::Statement {
        let before = file.text[..site.range.start]
            .rsplit('\n')
            .next()
            .unwrap_or_default();
        let indent = &before[..before.len() - before.trim_start().len()];
        // After `if x:` on the same line, it opens a block of its own.
        let (line, lead) = match indent == before {
            true => (format!("\n{indent}"), String::new()),
            false => (format!("\n{indent} "), format!("\n{indent} ")),
        };
        let branch = |(edit, text)| format!("{line}elif _grader_is({edit}): {text}");
        let branches: String = versions(file, site).map(branch).collect();
        return format!("{lead}if not _grader_at({mark}): {own}{branches}");
    }
    let arm = |(edit, text)| format!("({text}) if _grader_is({edit}) else ");
    let arms: String = versions(file, site).map(arm).collect();
    let choice = format!("(({own}) if not _grader_at({mark}) else {arms}None)");
    match site.form {
        Form::Value => choice,
        _ => format!(
            "(not _grader_at({}) if {choice} else _grader_at({}))",
            mark + 1,
            mark + 2
        ),
    }
}
