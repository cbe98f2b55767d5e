//! The class as it stands, and the marks that the browser makes on it.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use chrono::{DateTime, SecondsFormat, Utc};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Review;
use super::queue::{Queue, Subject};
use crate::class::changes::History;
use crate::class::gradebook::Gradebook;
use crate::class::marks::{self, Change, Kept, Mark, Target};
use crate::class::out::{self, Out, source_folder};
use crate::class::publish::{self, Occasion};
use crate::class::results::{Graded, Results, Unmarked};
use crate::class::roster::Student;
use crate::class::{counted, merge, state, stored_suite};
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::report::words::one_line;
use crate::suite::Suite;

pub struct Desk {
    pub root: PathBuf,
    pub results: Results,
    pub warnings: Vec<String>,
    /// Why the files of results lag behind the marks.
    pub trouble: Option<String>,
    marker: String,
    unmarked: Unmarked,
    gradebook: Option<Gradebook>,
    /// Of `class.json` and `marks.csv`, as they were last read.
    class_stamp: Stamp,
    marks_stamp: Stamp,
}

type Stamp = Option<(u64, i64, i64)>;

#[derive(Deserialize)]
pub struct Asked {
    #[serde(flatten)]
    subject: Subject,
    points: String,
    comment: String,
    /// Also for the others of whom the same is asked, and who have no mark yet.
    for_all: bool,
    /// [`Desk::version`], as the page had it.
    version: String,
}

impl Desk {
    pub fn open(review: &Review) -> Result<Self> {
        let root = &review.results;
        let mut class = merge::read_one(root)?;
        let mut warnings = Vec::new();
        if let Some(options) = &review.gradebook {
            let _held = Out::open(root, &[out::GRADEBOOK])?;
            class = merge::read_one(root)?;
            Gradebook::store(Some(&Gradebook::attach(options, &mut class)?), root)?;
            class.save(root)?;
        } else if class.gradebook.is_none() {
            warnings
                .push("No gradebook is being filled in. To have one, add --gradebook.".to_owned());
        }
        let class_stamp = stamp(&state::path_of(root, "class"));
        let unmarked = Unmarked::load(class, root)?;
        let mut desk = Self {
            root: root.clone(),
            results: unmarked.mark(Vec::new(), &mut Default::default()),
            warnings: Vec::new(),
            trouble: None,
            marker: one_line(&review.marker),
            gradebook: Gradebook::stored(root, &unmarked.class)?,
            unmarked,
            class_stamp,
            marks_stamp: None,
        };
        let mut history = History::load(root)?;
        if history.marks.is_none() && review.gradebook.is_none() && !root.join(out::MARKS).exists()
        {
            // The first version kept no copy of the gradebook, so publishing would remove that file.
            let kept = Kept::open(root, &desk.unmarked.class)?;
            desk.results = publish::settle(&desk.unmarked, &kept, &mut history)?;
        } else {
            desk.update()?;
        }
        desk.warnings.extend(warnings);
        Ok(desk)
    }

    /// Takes in what a spreadsheet or another grader has written since.
    pub fn catch_up(&mut self) {
        let is_current = stamp(&state::path_of(&self.root, "class")) == self.class_stamp
            && stamp(&self.root.join(out::MARKS)) == self.marks_stamp;
        if !is_current || self.trouble.is_some() {
            self.update_or_note();
        }
    }

    fn update_or_note(&mut self) {
        if let Err(error) = self.update() {
            self.trouble = Some(format!("The grades are not up to date. {error}"));
        }
    }

    /// While a run has the folder, the class stays as it was last read, and that run publishes the marks.
    fn update(&mut self) -> Result<()> {
        let root = &self.root;
        let class_stamp = stamp(&state::path_of(root, "class"));
        let mut out = Out::borrow(root)?;
        if out.is_some() && class_stamp != self.class_stamp {
            match state::Class::load(root)?.filter(|class| class.is_finished) {
                Some(class) => {
                    self.gradebook = Gradebook::stored(root, &class)?;
                    self.unmarked = Unmarked::load(class, root)?;
                    self.class_stamp = class_stamp;
                }
                None => out = None,
            }
        }
        let marks_stamp = stamp(&root.join(out::MARKS));
        if out.is_none() && marks_stamp == self.marks_stamp && self.trouble.is_some() {
            return Ok(());
        }
        let mut history = History::load(root)?;
        let kept = Kept::open(root, &self.unmarked.class)?;
        self.results = publish::settle(&self.unmarked, &kept, &mut history)?;
        self.marks_stamp = marks_stamp;
        drop(kept);
        let Some(out) = out else {
            let why = "A run of `grader class` has not finished. Marks are saved, and reach the grades when it does.";
            self.trouble = Some(why.into());
            return Ok(());
        };
        let summary = publish::publish(
            &self.results,
            history,
            self.gradebook.as_ref(),
            Occasion::Mark,
            &out,
        )?;
        (self.warnings, self.trouble) = (summary.warnings, None);
        out.close()
    }

    pub fn student(&self, key: &str) -> Result<(&Student, &Graded)> {
        let found = self
            .results
            .graded()
            .find(|(student, _)| student.key == key);
        found.ok_or_else(|| Error::Usage(format!("`{key}` has no result here.")))
    }

    pub fn program_of(&self, key: &str) -> Result<(Suite, PathBuf)> {
        let source = self.root.join(source_folder(&self.student(key)?.0.key));
        if !source.is_dir() {
            return Err(Error::Usage(
                "The results hold no source of this student's.".into(),
            ));
        }
        Ok((
            stored_suite::load(&self.root, &self.results.class.suite)?,
            source,
        ))
    }

    /// The marks that are for this subject itself, and for its current submission.
    pub fn marks_on(&self, subject: &Subject) -> Vec<&Mark> {
        let (target, hash) = (subject.target(), self.hash_of(subject));
        let is_current = |mark: &Mark| {
            mark.submission
                .as_ref()
                .is_none_or(|start| hash.starts_with(start))
        };
        let marks = self.results.marks.iter();
        marks
            .filter(|mark| mark.subject() == (&target, &subject.item) && is_current(mark))
            .collect()
    }

    fn hash_of(&self, subject: &Subject) -> &str {
        let graded = self.student(&subject.student).ok();
        graded.map_or("", |(_, graded)| &graded.report.provenance.submission_hash)
    }

    /// Changes when the subject's marks or submission do, so that no page overwrites what it has not shown.
    pub fn version(&self, subject: &Subject) -> String {
        let marks = self.marks_on(subject);
        let said: Vec<_> = marks
            .iter()
            .map(|mark| (mark.points, &mark.comment))
            .collect();
        Digest::default()
            .add(json!([said, self.hash_of(subject)]).to_string())
            .hex()
    }

    /// With neither points nor a comment, the subject's mark is removed.
    pub fn mark(&mut self, asked: Asked) -> Result<Value> {
        let kept = Kept::open(&self.root, &self.unmarked.class)?;
        if stamp(&self.root.join(out::MARKS)) != self.marks_stamp {
            self.results = publish::settle(&self.unmarked, &kept, &mut History::load(&self.root)?)?;
        }
        let subject = &asked.subject;
        if asked.version != self.version(subject) {
            return Ok(json!({ "is_outdated": true }));
        }
        let (template, targets) = (self.template(&asked)?, self.targets(&asked)?);
        let mut change = Change::default();
        let is_replaced = |mark: &Mark| {
            mark.item == subject.item && targets.iter().any(|(target, _)| *target == mark.target)
        };
        change.removed = kept.marks().into_iter().filter(is_replaced).collect();
        let given: Vec<&Mark> = self
            .unmarked
            .class
            .marks
            .iter()
            .filter(|mark| is_replaced(mark))
            .collect();
        let is_removal = template.points.is_none() && template.comment.is_none();
        if let ([first, ..], []) = (&given[..], &change.removed[..])
            && is_removal
        {
            return Err(Error::Usage(format!(
                "This mark is in {}. Remove it there, or replace it here.",
                first.place
            )));
        }
        for (target, submission) in targets.iter().filter(|_| !is_removal).cloned() {
            let overruled = given
                .iter()
                .filter(|mark| mark.target == target && template.points.is_some());
            let replaces = overruled.filter_map(|mark| mark.points).collect();
            change.added.push(Mark {
                target,
                submission,
                replaces,
                ..template.clone()
            });
        }
        let was_queued = Queue::of(&self.results).question_of(subject).is_some();
        let number = kept.save(change)?;
        self.marks_stamp = None;
        self.update_or_note();

        let next = match was_queued && template.points.is_some() {
            true => Queue::of(&self.results)
                .next_open(subject)
                .unwrap_or_default(),
            false => subject.clone(),
        };
        let whom = match self.student(&subject.student) {
            _ if targets.len() > 1 => counted(targets.len(), "student"),
            Ok((student, _)) => student.name.clone(),
            Err(_) => "the group".into(),
        };
        let said = match template.points {
            Some(points) => format!("Saved {points} on {} for {whom}.", subject.item),
            None if is_removal => format!("Removed the mark on {} for {whom}.", subject.item),
            None => format!(
                "Saved a comment on {} for {whom}. Without points, it settles nothing.",
                subject.item
            ),
        };
        Ok(json!({ "change": number, "next": next.link(), "said": said }))
    }

    pub fn undo(&mut self, change: usize) -> Result<Value> {
        Kept::open(&self.root, &self.unmarked.class)?.undo(change)?;
        self.marks_stamp = None;
        self.update_or_note();
        Ok(json!({}))
    }

    /// The mark that is asked for, as yet for nobody.
    fn template(&self, asked: &Asked) -> Result<Mark> {
        let (class, item) = (&self.results.class, &asked.subject.item);
        if class.adjustment_named(item).is_none()
            && class.rubric.iter().all(|known| known.id != *item)
        {
            return Err(Error::Usage(format!("There is no item `{item}`.")));
        }
        let points = Some(asked.points.trim()).filter(|points| !points.is_empty());
        let points = points.map(|points| marks::points_for(points, item, class));
        Ok(Mark {
            place: String::new(),
            target: Target::All,
            item: item.clone(),
            points: points.transpose().map_err(Error::Usage)?,
            comment: Some(one_line(asked.comment.trim())).filter(|comment| !comment.is_empty()),
            submission: None,
            replaces: Vec::new(),
            marker: self.marker.clone(),
            time: DateTime::<Utc>::from(SystemTime::now())
                .to_rfc3339_opts(SecondsFormat::Secs, true),
        })
    }

    /// Each with the start of its submission's hash.
    fn targets(&self, asked: &Asked) -> Result<Vec<(Target, Option<String>)>> {
        let subject = &asked.subject;
        if !subject.group.is_empty() {
            return match self
                .results
                .groups()
                .iter()
                .any(|group| group.bug.id == subject.group)
            {
                true => Ok(vec![(subject.target(), None)]),
                false => Err(Error::Usage("Nobody is in this group now.".into())),
            };
        }
        let mut students = vec![self.student(&subject.student)?];
        let queue = Queue::of(&self.results);
        if let Some(question) = queue.question_of(subject).filter(|_| asked.for_all) {
            let others = question.others_unmarked(&subject.student);
            students.extend(others.map(|entry| (entry.student, entry.graded)));
        }
        let target = |(student, graded): (&Student, &Graded)| {
            let hash = marks::hash_start(&graded.report.provenance.submission_hash);
            (Target::Student(student.key.clone()), Some(hash.to_owned()))
        };
        Ok(students.into_iter().map(target).collect())
    }
}

fn stamp(path: &Path) -> Stamp {
    let file = path.metadata().ok()?;
    Some((file.ino(), file.ctime(), file.ctime_nsec()))
}
