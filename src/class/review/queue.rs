//! What there is to mark, in an order that marking does not change.

use std::collections::HashMap;

use serde::Deserialize;

use crate::class::late::Lateness;
use crate::class::marks::{Target, Verdict};
use crate::class::results::{Graded, Results};
use crate::class::roster::Student;
use crate::grade::{AdjustmentKind, Status};

/// What one screen marks: an item or an adjustment, of one student or of a bug group.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Subject {
    pub student: String,
    pub group: String,
    pub item: String,
}

impl Subject {
    pub fn of(student: &Student, item: &str) -> Self {
        Self {
            student: student.key.clone(),
            group: String::new(),
            item: item.to_owned(),
        }
    }

    pub fn from_query(query: &str) -> Self {
        let mut fields: HashMap<_, _> = form_urlencoded::parse(query.as_bytes())
            .into_owned()
            .collect();
        let [student, group, item] =
            ["student", "group", "item"].map(|name| fields.remove(name).unwrap_or_default());
        Self {
            student,
            group,
            item,
        }
    }

    pub fn link(&self) -> String {
        let fields = [
            ("student", &self.student),
            ("group", &self.group),
            ("item", &self.item),
        ];
        let given = fields.iter().filter(|(_, value)| !value.is_empty());
        format!(
            "?{}",
            form_urlencoded::Serializer::new(String::new())
                .extend_pairs(given)
                .finish()
        )
    }

    pub fn target(&self) -> Target {
        match self.group.is_empty() {
            true => Target::Student(self.student.clone()),
            false => Target::Group(self.group.clone()),
        }
    }
}

/// Students of whom the same is asked about one item.
pub struct Question<'a> {
    pub item: &'a str,
    /// As it is asked of the first of them.
    pub text: &'a str,
    /// Extra credit, which holds up no grade.
    pub is_optional: bool,
    pub entries: Vec<Entry<'a>>,
}

impl<'a> Question<'a> {
    /// Whom a mark for all reaches, besides the student on the screen. It overwrites nobody's mark or comment.
    pub fn others_unmarked(&self, key: &str) -> impl Iterator<Item = &Entry<'a>> {
        let is_unmarked =
            |entry: &&Entry| !entry.is_settled && verdict(entry.graded, self.item).is_none();
        self.entries
            .iter()
            .filter(is_unmarked)
            .filter(move |entry| entry.student.key != key)
    }
}

pub struct Entry<'a> {
    pub student: &'a Student,
    pub graded: &'a Graded,
    pub is_settled: bool,
}

/// By item, the largest question first, and extra credit last.
pub struct Queue<'a>(pub Vec<Question<'a>>);

impl<'a> Queue<'a> {
    pub fn of(results: &'a Results) -> Self {
        let class = &results.class;
        let items = class.rubric.iter().map(|item| (&*item.id, item.manual));
        let adjustments = AdjustmentKind::ALL.map(AdjustmentKind::name).into_iter();
        let adjustments = adjustments.filter(|name| class.adjustment_named(name).is_some());
        let mut all = Vec::new();
        for (item, is_manual) in items.chain(adjustments.map(|name| (name, false))) {
            let (mut questions, mut places) = (Vec::new(), HashMap::new());
            for (student, graded) in results.graded() {
                let Some((text, is_optional)) = asked(graded, item, is_manual) else {
                    continue;
                };
                // A bug group gathers questions that differ only in their numbers.
                let mut bugs = graded.machine.bugs.iter();
                let likeness = bugs
                    .find(|bug| bug.message == text)
                    .map_or(text, |bug| &bug.id);
                let at = *places.entry(likeness).or_insert(questions.len());
                if at == questions.len() {
                    let entries = Vec::new();
                    questions.push(Question {
                        item,
                        text,
                        is_optional,
                        entries,
                    });
                }
                let is_settled = matches!(verdict(graded, item), Some(Verdict::Points(_)))
                    || graded.report.adjusted_by(AdjustmentKind::Total).is_some();
                questions[at].entries.push(Entry {
                    student,
                    graded,
                    is_settled,
                });
            }
            questions.sort_by_key(|question| std::cmp::Reverse(question.entries.len()));
            all.extend(questions);
        }
        all.sort_by_key(|question| question.is_optional);
        Self(all)
    }

    pub fn entries(&self) -> impl Iterator<Item = (&Question<'a>, &Entry<'a>)> {
        let questions = self.0.iter();
        questions.flat_map(|question| question.entries.iter().map(move |entry| (question, entry)))
    }

    pub fn question_of(&self, subject: &Subject) -> Option<&Question<'a>> {
        Some(self.entries().nth(self.position(subject)?)?.0)
    }

    fn position(&self, subject: &Subject) -> Option<usize> {
        let mut entries = self.entries();
        entries.position(|(question, entry)| {
            question.item == subject.item && entry.student.key == subject.student
        })
    }

    /// The entries before and after.
    pub fn neighbours(&self, subject: &Subject) -> [Option<Subject>; 2] {
        let at = self.position(subject);
        let places = [at.and_then(|at| at.checked_sub(1)), at.map(|at| at + 1)];
        let subject =
            |(question, entry): (&Question, &Entry)| Subject::of(entry.student, question.item);
        places.map(|at| self.entries().nth(at?).map(subject))
    }

    /// The first open entry after `subject`, going round to the start.
    pub fn next_open(&self, subject: &Subject) -> Option<Subject> {
        let passed = self.position(subject).map_or(0, |at| at + 1);
        let mut round = self
            .entries()
            .skip(passed)
            .chain(self.entries().take(passed));
        let (question, entry) = round.find(|(_, entry)| !entry.is_settled)?;
        Some(Subject::of(entry.student, question.item))
    }

    /// How many entries are settled, and how many there are.
    pub fn progress(&self, is_optional: bool) -> (usize, usize) {
        let entries = || {
            self.entries()
                .filter(|(question, _)| question.is_optional == is_optional)
        };
        (
            entries().filter(|(_, entry)| entry.is_settled).count(),
            entries().count(),
        )
    }
}

fn verdict(graded: &Graded, item: &str) -> Option<Verdict> {
    let decision = graded
        .decisions
        .iter()
        .find(|decision| decision.item == item);
    decision.map(|decision| decision.verdict)
}

/// The question about this item, if there is or was one, and whether it is optional.
pub fn asked<'a>(graded: &'a Graded, item: &str, is_manual: bool) -> Option<(&'a str, bool)> {
    match (graded.machine.item(item), &graded.lateness) {
        (Some(found), _) if found.status == Status::Review => {
            Some((found.reason.as_deref().unwrap_or_default(), false))
        }
        _ if verdict(graded, item) == Some(Verdict::Conflict) => {
            Some(("The markers disagree about this.", false))
        }
        (Some(found), _) if found.status == Status::Skipped && is_manual => {
            Some(("Optional: a person awards these points.", true))
        }
        (None, Lateness::Uncounted(why)) if item == AdjustmentKind::Late.name() => {
            Some((why, false))
        }
        _ => None,
    }
}
