//! Plays `steps` cases: first the answers to the question for N, then the moves.

use super::dialogue::Talk;
use super::game::{Stop, Turn, harmless_reply};
use super::run::Run;
use super::stage::Stage;
use crate::error::Result;
use crate::grade::Problem;
use crate::process::{self};
use crate::referee::table::Said;
use crate::referee::tally::{self, Tally};
use crate::reference::connectn::Side;
use crate::suite::{Case, Expect, Step};

impl Talk<'_> {
    /// Steps answer the question for N, and once that is accepted they are columns from 1.
    pub fn steps(&self, case: &Case, steps: &[Step], tally: &mut Tally) -> Result<()> {
        let mut typed: Vec<String> = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            typed.push(step.send.clone());
            let (asks, run) = match self.still_asks(&typed)? {
                Ok(run) => (true, run),
                Err(run) => (false, run),
            };
            let seen = match run.ending {
                Some(_) => Expect::Ended,
                None if asks => Expect::Reprompt,
                None => Expect::Accepted,
            };
            let last = run
                .exchanges
                .last()
                .map(|last| crate::screen::Screen::render(&last.output));
            let said = Said {
                screen: last.unwrap_or_default(),
                ending: run.ending,
            };
            tally.result.transcript = Some(run.clone());
            if let Some(problem) = tally::unmet(step, seen, &said) {
                tally.fail(
                    1,
                    Problem {
                        transcript: Some(run),
                        ..problem
                    },
                );
                return Ok(());
            }
            if !asks && index + 1 < steps.len() {
                return self.moves(case, &typed, &steps[index + 1..], tally);
            }
        }
        tally.pass(1);
        Ok(())
    }

    fn moves(
        &self,
        case: &Case,
        answers: &[String],
        steps: &[Step],
        tally: &mut Tally,
    ) -> Result<()> {
        let n = answers.last().and_then(|answer| answer.trim().parse().ok());
        let Some(mut stage) = n.and_then(|n| self.dialect.stage(n)).cloned() else {
            return Ok(());
        };
        stage.entry = self.dialect.asking(answers);
        let seed = case.seed.unwrap_or(self.brief.seed);
        let (problem, game) = self.brief.arena.play(|pace| {
            let mut run = Run::open(&stage, pace, stage.launch(seed))?;
            let mut draws = process::rand_stream(seed);
            for step in steps {
                let seen = take_step(&stage, &mut run, step, &mut draws)?;
                if let Some(problem) = tally::unmet(step, seen, &run.said) {
                    return Ok((Some(problem), run.finish()?));
                }
            }
            Ok((None, run.finish()?))
        })?;
        tally.result.transcript = Some(game.transcript.clone());
        tally.check(problem.map(|problem| Problem {
            transcript: Some(game.transcript),
            ..problem
        }));
        Ok(())
    }
}

/// Types one step of a game, with the computer sent where the reference's would go.
fn take_step(
    stage: &Stage,
    run: &mut Run,
    step: &Step,
    draws: &mut impl Iterator<Item = u32>,
) -> Result<Expect> {
    let (line, pieces, columns) = (&step.send, run.game.board.pieces(), stage.labels.len());
    match line
        .trim()
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
    {
        Some(column) if column < columns => {
            let mut next = run.game.board.clone();
            let is_open = next.drop_piece(column, Side::Human).is_some() && !next.is_full();
            let mut open = |draw: u32| Some(next.landing(draw as usize % columns)?.column);
            let reply = if is_open {
                draws.find_map(&mut open)
            } else {
                harmless_reply(&next, column)
            };
            run.round(Turn {
                column,
                reply,
                decoy: None,
            })?;
        }
        // Just off the board stays just off the board, wherever the program's columns start.
        _ if line.trim() == "0" && stage.labels.contains(&"0".to_owned()) => run.interject("-1")?,
        _ => run.interject(line)?,
    }
    Ok(match run.game.stop {
        Stop::Over if run.game.board.pieces() > pieces && step.expect == Some(Expect::Accepted) => {
            Expect::Accepted
        }
        Stop::Over | Stop::Late | Stop::Broke(_) => Expect::Ended,
        _ if run.said.ending.is_some() => Expect::Ended,
        _ if run.game.board.pieces() > pieces => Expect::Accepted,
        _ => Expect::Reprompt,
    })
}
