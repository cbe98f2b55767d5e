//! Trials that take a short talk rather than a game: asking for N, bad input and junk in memory.

use super::dialect::Dialect;
use super::game::{Stop, Turn, harmless_reply};
use super::run::Run;
use super::stage::Stage;
use crate::error::Result;
use crate::grade::Problem;
use crate::process::Ending;
use crate::referee::tally::{self, Tally};
use crate::referee::{Brief, text};
use crate::run::Transcript;
use crate::screen::Screen;
use crate::suite::RulingName;

pub struct Talk<'a> {
    pub brief: &'a Brief<'a>,
    pub dialect: &'a Dialect<'a>,
    /// The smallest game that can be played.
    pub stage: &'a Stage<'a>,
}

impl Talk<'_> {
    pub fn invalid_n(&self, tally: &mut Tally) -> Result<()> {
        let allowed = &self.dialect.rules.n;
        let (least, most) = (allowed[0] as i64, allowed[allowed.len() - 1] as i64);
        let candidates = [least - 1]
            .into_iter()
            .chain(least..=most + 2)
            .chain([0, 1, -1, 10, 20]);
        let mut values: Vec<String> = Vec::new();
        for value in candidates.filter(|&value| !allowed.iter().any(|&n| n as i64 == value)) {
            // A program that reads N as one character would take a digit of it.
            let has_allowed_digit = value.to_string().len() > 1
                && allowed
                    .iter()
                    .any(|n| value.to_string().contains(&n.to_string()));
            if !has_allowed_digit && !values.contains(&value.to_string()) {
                values.push(value.to_string());
            }
        }
        let mut accepted = Vec::new();
        for value in &values {
            match self.still_asks(std::slice::from_ref(value))? {
                Ok(sample) => {
                    tally.pass(1);
                    tally.result.transcript.get_or_insert(sample);
                }
                Err(run) => accepted.push((value, run)),
            }
        }
        let wanted = format!(
            "Keep asking, in a loop, until N is {}.",
            text::list(allowed).replace(" and ", " or ")
        );
        let problem = |message: String, run: Transcript| Problem {
            hint: Some(wanted.clone()),
            expected: Some("It asks for N again.".into()),
            actual: Some(
                run.ending
                    .map_or("It went on without asking.".into(), |ending| {
                        format!("It {}.", ending.describe())
                    }),
            ),
            transcript: Some(run),
            ..Problem::new(message)
        };
        if let Some((_, run)) = accepted.first() {
            let which = text::list(accepted.iter().map(|(value, _)| value));
            tally.fail(
                accepted.len() + 1,
                problem(
                    format!("N is not asked for again after an invalid value ({which})."),
                    run.clone(),
                ),
            );
        } else if let Err(run) = self.still_asks(&values[..values.len().min(4)])? {
            tally.fail(
                values.len(),
                problem(
                    "N is asked for again once, but not after several invalid values in a row."
                        .into(),
                    run,
                ),
            );
        }
        Ok(())
    }

    /// Whether the program still asks for N after `answers`: a valid one must then start its game.
    /// Either way the transcript ends with `answers`.
    pub fn still_asks(&self, answers: &[String]) -> Result<Result<Transcript, Transcript>> {
        let at = self.dialect.n_at.unwrap_or(0);
        let mut stage = self.stage.clone();
        stage.entry = self
            .dialect
            .asking(&[answers, &[stage.n().to_string()]].concat());
        let (is_started, game) = self.brief.arena.play(|pace| {
            let mut run = Run::open(&stage, pace, stage.launch(self.brief.seed))?;
            let page = stage.reader.layout.read(&run.said.screen);
            let is_fresh = page.grids.last().map(|grid| {
                stage.reader.board(grid, &stage.start).pieces() == stage.start.pieces()
            });
            if run.game.stop == Stop::Left && is_fresh.is_none() {
                run.round(first_turn(&stage))?;
            }
            let is_started = is_fresh.unwrap_or(
                !run.game.moves.is_empty() && run.game.board.pieces() <= stage.start.pieces() + 2,
            );
            Ok((is_started, run.finish()?))
        })?;
        // A larger board holds a smaller one, so the drawing must be of this N's height too.
        let height = drawing_heights(&game.transcript).last();
        let is_this_size = drawing_heights(&stage.sample).any(|known| Some(known) == height);
        let asks = is_started && is_this_size && self.dialect.n_at.is_some();
        let typed = |exchanges: usize| {
            game.transcript.exchanges[..exchanges]
                .iter()
                .filter(|step| step.input.as_ref().is_some_and(|line| !line.is_empty()))
                .count()
        };
        let end = (0..=game.transcript.exchanges.len())
            .find(|&exchanges| typed(exchanges) == at + answers.len());
        let transcript = tally::cut(game.transcript.clone(), end.unwrap_or(usize::MAX));
        Ok(if asks {
            Ok(transcript)
        } else {
            Err(transcript)
        })
    }

    /// Programs are not asked to survive these, so by default the outcome is only a note.
    pub fn bad_input(&self, tally: &mut Tally) -> Result<()> {
        let stage = self.stage;
        let letter = if stage.labels[0].parse::<usize>().is_ok() {
            "x"
        } else {
            "?"
        };
        for (what, line) in [
            ("a column that is out of range", Some("99")),
            ("a letter", Some(letter)),
            ("the end of input", None),
        ] {
            let game = self.brief.arena.glance(|pace| {
                let mut run = Run::open(stage, pace, stage.launch(self.brief.seed))?;
                match line {
                    Some(line) => run.interject(line)?,
                    None => run.close_input()?,
                }
                run.finish()
            })?;
            let deed = match game.transcript.ending {
                None | Some(Ending::Exited(_)) => None,
                Some(Ending::Crashed(_)) => Some("crashes"),
                Some(_) => Some("loops without end"),
            };
            tally
                .result
                .transcript
                .get_or_insert(game.transcript.clone());
            match deed {
                None => tally.pass(1),
                Some(deed) => {
                    let message = format!("Given {what} in place of a move, the program {deed}.");
                    tally.rule_trial(
                        RulingName::BadInput,
                        Problem {
                            transcript: Some(game.transcript),
                            ..Problem::new(message)
                        },
                    );
                }
            }
        }
        Ok(())
    }
}

fn drawing_heights(run: &Transcript) -> impl Iterator<Item = usize> {
    let screens = run.exchanges.iter().map(|it| Screen::render(&it.output));
    screens
        .map(|screen| text::drawing(&screen).len())
        .filter(|&height| height > 0)
}

fn first_turn(stage: &Stage) -> Turn {
    Turn {
        column: 1,
        reply: harmless_reply(&stage.start, 1),
        decoy: None,
    }
}
