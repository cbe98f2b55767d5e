//! Judges `source:` cases. What the parser may have misread is never held against the student.

mod class;
mod files;
mod forbidden;
mod style;
mod types;
mod usage;

use std::collections::BTreeSet;
use std::ops::Range;

pub use forbidden::without_python_text;

use super::code::{Class, SourceFile, same_name};
use crate::grade::{CaseResult, Evidence, Location, Note, Problem, Skip};
use crate::suite::{Case, CaseKind, Ruling, RulingName, SourceCase, Suite};

pub struct Code<'a> {
    /// The name of every file in the submission.
    pub handed_in: &'a BTreeSet<String>,
    /// The files that the program is made of.
    pub files: Vec<&'a SourceFile>,
    /// Those in Python or Java, with Python's comments and strings blanked.
    pub scripts: &'a [SourceFile],
    /// A method that the grader itself calls.
    pub entry: Option<&'a str>,
}

/// A class, and the file that declares it.
#[derive(Clone, Copy)]
struct Declared<'a> {
    file: &'a SourceFile,
    class: &'a Class,
}

struct Fault {
    problem: Problem,
    /// Without one, the fault fails its case.
    ruling: Option<RulingName>,
    /// At worst a person decides.
    is_arguable: bool,
    /// At worst a note.
    is_slip: bool,
}

impl Fault {
    fn new(message: String) -> Self {
        Self {
            problem: Problem::new(message),
            ruling: None,
            is_arguable: false,
            is_slip: false,
        }
    }

    fn under(self, ruling: RulingName) -> Self {
        Self {
            ruling: Some(ruling),
            ..self
        }
    }

    fn at(mut self, location: Location) -> Self {
        self.problem.location = Some(location);
        self
    }

    fn hint(mut self, hint: impl Into<String>) -> Self {
        self.problem.hint = Some(hint.into());
        self
    }

    fn ruling_for(&self, suite: &Suite, case: &Case) -> Ruling {
        use RulingName::{MissingName, MissingScreenshot, Subscripts};
        let Some(name) = self.ruling else {
            return Ruling::Fail;
        };
        match suite.rulings.0.get(&name).copied().unwrap_or(Ruling::Fail) {
            // These are notes only until an instructor puts points on them.
            Ruling::Note
                if matches!(name, Subscripts | MissingName | MissingScreenshot)
                    && case.weight > 0.0 =>
            {
                Ruling::Fail
            }
            Ruling::Fail | Ruling::Review if self.is_slip => Ruling::Note,
            Ruling::Fail if self.is_arguable => Ruling::Review,
            ruling => ruling,
        }
    }
}

impl<'a> Code<'a> {
    fn classes(&self) -> impl Iterator<Item = Declared<'a>> {
        self.files.iter().flat_map(|file| {
            file.outline()
                .classes
                .iter()
                .map(|class| Declared { file, class })
        })
    }

    fn class(&self, name: &str) -> Option<Declared<'a>> {
        let exact = self.classes().find(|found| found.class.name == name);
        exact.or_else(|| {
            self.classes()
                .find(|found| same_name(&found.class.name, name))
        })
    }

    /// The macros that may stand for declarations, not only for values.
    fn opaque_macros(&self) -> impl Iterator<Item = &'a str> {
        let directives = self.files.iter().flat_map(|file| &file.mask.directives);
        directives
            .filter(|line| line.name == "define" && line.is_live)
            .filter_map(|line| {
                let name = super::code::words(&line.argument).next()?;
                let body = line.argument.get(name.len()..)?;
                let has_name =
                    super::code::words(body).any(|word| word.starts_with(char::is_alphabetic));
                (has_name && !body.trim_start().starts_with(['\'', '"'])).then_some(name)
            })
    }

    /// Whether a declaration of `name` could be in a part that the parser did not understand.
    fn may_hide(&self, name: &str) -> bool {
        let directives = || self.files.iter().flat_map(|file| &file.mask.directives);
        let in_macro = |text: &str| {
            text.contains("##") || super::code::words(text).any(|word| same_name(word, name))
        };
        self.files
            .iter()
            .any(|file| file.outline().is_damaged && file.mentions(name))
            || directives()
                .any(|line| line.name == "define" && line.is_live && in_macro(&line.argument))
    }

    /// Whether the members of a class and their access are just as the parser read them.
    fn is_legible(&self, found: Declared) -> bool {
        let macros: BTreeSet<&str> = self.opaque_macros().collect();
        let Range { start, end } = found.class.range;
        // A macro inside a method's body declares no member.
        let bodies = found
            .file
            .outline()
            .functions
            .iter()
            .map(|function| &function.range);
        let bodies: Vec<_> = bodies
            .filter(|body| start <= body.start && body.end <= end)
            .collect();
        let is_member =
            |at: usize| (start..end).contains(&at) && !bodies.iter().any(|body| body.contains(&at));
        let uses_macro = || {
            found
                .file
                .mask
                .tokens()
                .iter()
                .any(|token| macros.contains(token.text) && is_member(token.start))
        };
        !found.file.outline().is_damaged && (macros.is_empty() || !uses_macro())
    }

    fn faults(&self, source: &SourceCase) -> Vec<Fault> {
        let mut faults = files::faults(self, source);
        faults.extend(class::faults(self, source));
        faults.extend(usage::faults(self, source));
        faults.extend(style::faults(self, source));
        faults.extend(forbidden::faults(self, source));
        faults
    }
}

/// The grader seeds `rand()` itself, so no game can show this.
fn unseeded(code: &Code) -> Option<Note> {
    let uses = |name| {
        code.files
            .iter()
            .any(|file| file.words().any(|word| word == name))
    };
    let message = "The code uses rand() but never calls srand(), so every run gets the same random numbers. Call srand(time(NULL)) once, at the start of main.";
    (uses("rand") && !uses("srand")).then(|| Note::new(message))
}

pub fn judge(suite: &Suite, cases: &[&Case], code: &Code) -> Evidence {
    let mut evidence = Evidence::default();
    evidence
        .notes
        .extend(unseeded(code).filter(|_| suite.game.is_some()));
    for case in cases {
        let CaseKind::Source(source) = &case.kind else {
            continue;
        };
        if source.needs_cpp() && code.files.is_empty() && !code.scripts.is_empty() {
            let reason = Skip::Other("This check reads C and C++ only.".into());
            evidence.results.push(CaseResult::skip(&case.name, reason));
            continue;
        }
        let (mut failures, mut doubts) = (Vec::new(), Vec::new());
        for fault in code.faults(source) {
            match fault.ruling_for(suite, case) {
                Ruling::Fail => failures.push(fault.problem),
                Ruling::Review => doubts.push(fault.problem),
                Ruling::Note if !case.hidden => evidence.notes.push(Note {
                    message: fault.problem.message,
                    location: fault.problem.location,
                }),
                Ruling::Note | Ruling::Pass => {}
            }
        }
        let result = CaseResult::new(&case.name);
        evidence
            .results
            .push(match (failures.is_empty(), doubts.is_empty()) {
                (false, _) => CaseResult {
                    failed: 1,
                    problems: failures,
                    ..result
                },
                (true, false) => CaseResult {
                    unsure: 1,
                    problems: doubts,
                    ..result
                },
                (true, true) => CaseResult::pass(&case.name),
            });
    }
    evidence
}

pub fn skip(cases: &[&Case]) -> Evidence {
    let reason = Skip::NeedsSource(
        "This needs the source code, and the submission is an executable.".into(),
    );
    let results = cases
        .iter()
        .map(|case| CaseResult::skip(&case.name, reason.clone()));
    Evidence {
        results: results.collect(),
        ..Evidence::default()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const SAMPLE: &str = include_str!("../../../examples/connectn/correct/ConnectNGame.h");
    const SPLINTERS: &str = r#"([{}()\[\];:"'*~<>,=é\\\n]|::|/\*|new |class |#define |#if 0\n|typedef |Play\(\) \{){1,6}"#;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]
        #[test]
        fn mangled_code_gets_one_verdict_a_case(cuts in prop::collection::vec((0..SAMPLE.len(), SPLINTERS), 1..6)) {
            let mut text = SAMPLE.to_owned();
            for (at, splinter) in cuts {
                text.insert_str(text.floor_char_boundary(at), &splinter);
            }
            let file = SourceFile::new("ConnectNGame.h", text, encoding_rs::UTF_8);
            let code = Code { handed_in: &BTreeSet::new(), files: vec![&file], scripts: &[], entry: None };
            let cases = SUITE.cases.iter().filter(|case| matches!(case.kind, CaseKind::Source(_)));
            let cases: Vec<&Case> = cases.collect();
            let verdicts = judge(&SUITE, &cases, &code).results.into_iter().map(|it| it.passed + it.failed + it.unsure);
            prop_assert_eq!(verdicts.collect::<Vec<_>>(), vec![1; cases.len()]);
        }
    }

    static SUITE: std::sync::LazyLock<Suite> =
        std::sync::LazyLock::new(|| crate::suite::load("connectn", &[]).unwrap());
}
