//! Gives each request its share of the sheet, in words.

use super::missteps::{Passage, missteps, sound_games};
use super::{Fault, Finding, Sheet, Sighting, Unfit, faults, learnt, verify};
use crate::referee::learn::Impasse;
use crate::referee::play::{Campaign, StepSeen, Task};
use crate::run::Transcript;

/// How many runs are tried again under the sanitizers.
const SAMPLES: usize = 6;

/// A finding, worded.
#[derive(Debug, Clone)]
pub struct Remark {
    pub fault: &'static Fault,
    pub goal: &'static str,
    pub is_sure: bool,
    pub trials: usize,
    pub message: String,
    pub hint: &'static str,
    pub expected: String,
    pub actual: String,
    pub transcript: Option<Transcript>,
    pub missteps: Vec<Passage>,
    /// It is about the whole program, and so gives nothing of a case away.
    pub is_general: bool,
}

#[derive(Debug, Default)]
pub struct Verdict {
    pub passed: usize,
    pub remarks: Vec<Remark>,
    pub unfit: Option<Unfit>,
    /// For a dialogue, what each step led to.
    pub steps: Vec<Option<StepSeen>>,
    /// A run of this case.
    pub transcript: Option<Transcript>,
}

pub struct Judgement {
    pub verdicts: Vec<Verdict>,
    pub learnt: Vec<String>,
    /// A few runs of the student's own program: the longest, and one that crashed.
    pub samples: Vec<Transcript>,
    pub sound_games: Vec<Passage>,
}

pub fn conclude(campaign: &Campaign, mut sheet: Sheet) -> Judgement {
    let impasse = campaign
        .dialect
        .impasse
        .as_ref()
        .map(|impasse| explain(campaign, impasse));
    let mut verdicts = Vec::new();
    for index in 0..campaign.requests.len() {
        let mut verdict = verdict(campaign, &mut sheet, index);
        if let Some(remark) = impasse
            .as_ref()
            .filter(|_| verdict.passed == 0 && verdict.remarks.is_empty())
        {
            // What one fault explains, another need not answer for.
            let is_explained = sheet.findings.iter().any(|finding| {
                finding.is_sure && finding.fault.severity == Some(super::Severity::Absent)
            });
            verdict = Verdict {
                remarks: vec![Remark {
                    is_sure: remark.is_sure && !is_explained,
                    ..remark.clone()
                }],
                ..Verdict::default()
            };
        }
        verdicts.push(verdict);
    }
    let mut learnt = learnt::describe(campaign);
    learnt.append(&mut sheet.learnt);
    // What was learnt may be the very thing that was misread.
    if sheet.has(&faults::NOT_UNDERSTOOD) {
        learnt.clear();
    }
    if campaign.unplayed > 0 {
        learnt.push(format!(
            "Time was short, so a sample was played: {} games, leaving out {}.",
            campaign.logs.len(),
            campaign.unplayed
        ));
    }
    Judgement {
        verdicts,
        learnt,
        samples: samples(campaign),
        sound_games: sound_games(campaign, &sheet),
    }
}

fn verdict(campaign: &Campaign, sheet: &mut Sheet, index: usize) -> Verdict {
    let request = &campaign.requests[index];
    let goal = match request.task {
        Task::Goal(goal) => Some(goal),
        _ => None,
    };
    let script = Some(index).filter(|_| goal.is_none());
    let mut own_logs = campaign
        .logs
        .iter()
        .enumerate()
        .filter(|(_, log)| log.request == script && request.covers(campaign.mode(log).size));
    let mut verdict = Verdict {
        transcript: own_logs
            .clone()
            .next()
            .map(|(_, log)| log.transcript.clone()),
        ..Verdict::default()
    };
    for finding in sheet
        .findings
        .iter()
        .filter(|finding| goal.is_none_or(|goal| goal == finding.goal))
    {
        let is_own = |sighting: &&Sighting| {
            sighting.log().and_then(|log| campaign.logs[log].request) == script
                && (script.is_some() || request.covers(sighting.size(campaign)))
        };
        let own: Vec<&Sighting> = finding.sightings.iter().filter(is_own).collect();
        if !own.is_empty() || (goal.is_some() && finding.sightings.is_empty()) {
            verdict.remarks.push(word(campaign, finding, &own));
        }
    }
    if let Some(goal) = goal {
        let passes = sheet
            .passes
            .iter()
            .filter(|((own, size), _)| *own == goal && request.covers(*size));
        verdict.passed = passes.map(|(_, passes)| passes).sum();
        verdict.unfit = sheet.unfit_goals.get(goal).cloned();
        verdict.transcript = sheet.examples.get(goal).cloned().or(verdict.transcript);
    } else {
        verdict.steps = sheet.steps.remove(&index).unwrap_or_default();
        verdict.unfit = sheet.unfit_scripts.remove(&index);
        verdict.transcript = verdict.transcript.or(verdict
            .steps
            .iter()
            .flatten()
            .next_back()
            .map(|step| step.run.clone()));
        let is_played = own_logs.clone().next().is_some() || !verdict.steps.is_empty();
        verdict.passed =
            usize::from(is_played && own_logs.all(|(log, _)| !sheet.strayed.contains(&log)));
    }
    verdict
}

fn word(campaign: &Campaign, finding: &Finding, sightings: &[&Sighting]) -> Remark {
    let exhibit = sightings
        .iter()
        .min_by_key(|sighting| sighting.effort(campaign))
        .map(|sighting| sighting.exhibit(campaign));
    let is_borne_out = exhibit.as_ref().is_none_or(verify::is_borne_out);
    let fault = if is_borne_out {
        finding.fault
    } else {
        &faults::UNCONFIRMED
    };
    let mut facts = finding.facts.iter().map(String::as_str);
    let message = fault
        .sentence
        .split("{}")
        .enumerate()
        .flat_map(|(index, text)| {
            [
                if index > 0 {
                    facts.next().unwrap_or_default()
                } else {
                    ""
                },
                text,
            ]
        });
    let [expected, actual] = exhibit
        .as_ref()
        .filter(|_| is_borne_out)
        .map(|exhibit| exhibit.sides())
        .unwrap_or_default();
    let hint = finding.hint.filter(|_| is_borne_out).unwrap_or(fault.hint);
    Remark {
        fault,
        goal: finding.goal,
        is_sure: finding.is_sure && is_borne_out,
        trials: finding.trials.unwrap_or(sightings.len()).max(1),
        message: message.collect(),
        hint: (exhibit.as_ref())
            .filter(|_| hint == faults::BREAKS_DOWN.hint)
            .and_then(|it| faults::hint_without_index(&it.run.breakdown()?))
            .unwrap_or(hint),
        expected,
        actual,
        transcript: exhibit.map(|exhibit| exhibit.run),
        missteps: missteps(campaign, sightings),
        is_general: false,
    }
}

fn explain(campaign: &Campaign, impasse: &Impasse) -> Remark {
    let last = impasse
        .run()
        .exchanges
        .last()
        .filter(|_| impasse.run().ending.is_some());
    let module = last.and_then(|last| crate::run::missing_module(&last.output));
    let (fault, facts) = match impasse {
        _ if module.is_some() => (&faults::MISSING_MODULE, Vec::from_iter(module)),
        Impasse::Ends(ending, run) => {
            let when = if run.exchanges.len() == 1 {
                "before it read any input"
            } else {
                "before a game could be played"
            };
            (&faults::NEVER_PLAYS, vec![ending.describe(), when.into()])
        }
        Impasse::MayBeMisled(ending, _) => (&faults::MAY_BE_MISLED, vec![ending.describe()]),
        Impasse::Silent(_) => (&faults::NEVER_SPEAKS, Vec::new()),
        Impasse::NotUnderstood(_) => (&faults::NOT_UNDERSTOOD, Vec::new()),
    };
    // An exception's own report says what went wrong, and where.
    let trace = last.filter(|_| impasse.run().ending == Some(crate::process::Ending::Raised));
    let did = trace.map_or(super::Did::Unremarked, |last| {
        super::Did::Printed(crate::screen::Screen::render(&last.output).text())
    });
    let sighting = Sighting::talk(impasse.run().clone(), 0).did(did);
    Remark {
        is_general: true,
        ..word(
            campaign,
            &Finding::new(fault, "", []).with(facts),
            &[&sighting],
        )
    }
}

fn samples(campaign: &Campaign) -> Vec<Transcript> {
    let is_fit = |log: &&crate::referee::play::Log| {
        log.request.is_none()
            && campaign.mode(log).call.is_none()
            && log.breakdown().is_none_or(|ending| ending.is_crash())
    };
    let mut logs: Vec<_> = campaign.logs.iter().filter(is_fit).collect();
    logs.sort_by_key(|log| std::cmp::Reverse(log.turns.len()));
    let crash = logs
        .iter()
        .rfind(|log| log.last_ending.is_some_and(|ending| ending.is_crash()))
        .copied();
    let with_taken_cell = logs
        .iter()
        .find(|log| log.turns.iter().any(|turn| turn.was_taken()))
        .copied();
    // The longest of each mode and outcome touch the most cells.
    let mut kinds = std::collections::BTreeSet::new();
    logs.retain(|log| kinds.insert((log.mode, log.outcome())));
    let chosen =
        crash
            .into_iter()
            .chain(with_taken_cell)
            .chain(logs)
            .take(if campaign.budget.is_slow() {
                0
            } else {
                SAMPLES
            });
    let unplayed = (campaign.dialect.impasse.iter().map(Impasse::run))
        .filter(|run| run.ending.is_some_and(|ending| ending.is_crash()));
    let runs = chosen.map(|log| &log.transcript).chain(unplayed);
    runs.cloned().collect()
}
