//! Judges how a game starts: the question for N, and the first board.

use super::words;
use crate::error::Result;
use crate::games::lines::Played;
use crate::referee::judge::{Did, Finding, Sheet, Sighting, Unfit, faults};
use crate::referee::learn::Mode;
use crate::referee::play::{Campaign, LiveGame, Log, Steer, StepSeen, Task};
use crate::referee::talk::{Topic, launch};
use crate::reference::{Board, Cell};
use crate::run::Transcript;
use crate::screen::Screen;

const ALLOWED_N: &str = "allowed_n";
const INVALID_N: &str = "invalid_n";
const EMPTY_BOARD: &str = "empty_board";

pub fn judge(campaign: &mut Campaign, played: &Played, sheet: &mut Sheet) -> Result<()> {
    let mut indices: Vec<usize> = campaign
        .spec
        .sizes
        .iter()
        .filter_map(|&(size, _)| played.mode_for(campaign, size, None))
        .collect();
    indices.extend((indices.is_empty() && !campaign.dialect.modes.is_empty()).then_some(0));
    let Some(mode) = indices
        .first()
        .map(|&index| campaign.dialect.modes[index].clone())
    else {
        return Ok(());
    };
    // Another answer may happen to be the same number, but only N's differs from size to size.
    let other = &campaign.dialect.modes[indices[indices.len() - 1]]
        .entry
        .answers;
    let places = (0..mode.entry.answers.len())
        .filter(|&at| mode.entry.answers[at].text == mode.size.to_string());
    let place = places.max_by_key(|&at| other.get(at) != mode.entry.answers.get(at));
    for &index in &indices {
        empty_board(campaign, sheet, index, place.is_some())?;
    }
    let Some(place) = place.filter(|_| campaign.spec.asks_size) else {
        for goal in [ALLOWED_N, INVALID_N] {
            let log = campaign
                .logs
                .iter()
                .position(|log| log.mode == indices[0] && log.request.is_none());
            match campaign.spec.asks_size {
                true => sheet.add(Finding::new(
                    &words::NEVER_ASKS_FOR_N,
                    goal,
                    log.map(|log| Sighting::reply(log, 0)),
                )),
                false => drop(
                    sheet
                        .unfit_goals
                        .insert(goal, Unfit::Other("These rules do not ask for N.".into())),
                ),
            }
        }
        return Ok(());
    };
    for &index in &indices {
        sheet.pass(ALLOWED_N, campaign.dialect.modes[index].size, 1);
    }
    for unplayed in &campaign.dialect.unplayed {
        let (n, sighting) = (
            unplayed.size.to_string(),
            [Sighting::talk(unplayed.run.clone(), unplayed.size)],
        );
        sheet.add(match unplayed.run.ending {
            Some(ending) => Finding::new(&words::ALLOWED_N_ENDS, ALLOWED_N, sighting)
                .with([n, ending.describe()]),
            None => Finding::new(
                if unplayed.is_refused {
                    &words::ALLOWED_N_REFUSED
                } else {
                    &words::SIZE_NOT_UNDERSTOOD
                },
                ALLOWED_N,
                sighting,
            )
            .with([n]),
        });
    }
    let question = Question {
        plain: first_round(campaign, &mode)?,
        mode,
        place,
    };
    if campaign
        .requests
        .iter()
        .any(|request| request.task == Task::Goal(INVALID_N))
    {
        question.invalid_values(campaign, sheet)?;
    }
    for (index, request) in campaign.requests.iter().enumerate() {
        if let Task::Steps(sends) = &request.task {
            question.take_steps(campaign, played, sheet, index, sends)?;
        }
    }
    Ok(())
}

fn size(board: &Board) -> String {
    format!("{} rows and {} columns", board.rows(), board.columns())
}

fn empty_board(
    campaign: &mut Campaign,
    sheet: &mut Sheet,
    index: usize,
    has_n: bool,
) -> Result<()> {
    let mode = campaign.dialect.modes[index].clone();
    let (right, free) = (mode.rules.starts()[0], campaign.spec.is_shape_free);
    let log = first_round(campaign, &mode)?;
    let (start, reply) = (
        log.start,
        usize::from(log.replies[0].sights.is_empty()).min(log.replies.len() - 1),
    );
    let sighting = [Sighting::reply(campaign.keep(index, None, log), reply).expecting(right)];
    let is_wrong_size = (!free[0] && start.rows() != right.rows())
        || (!free[1] && start.columns() != right.columns());
    // A program that never asks for N cannot be held to one N's board.
    let is_settled = sheet.has(&words::WRONG_BOARD_SIZE) || sheet.has(&faults::NOT_UNDERSTOOD);
    if is_wrong_size && (has_n || !campaign.spec.asks_size) && !is_settled {
        sheet.add(
            Finding::new(&words::WRONG_BOARD_SIZE, EMPTY_BOARD, sighting).with([
                mode.size.to_string(),
                size(&start),
                size(&right),
            ]),
        );
    } else if start.pieces() > 0 {
        sheet.add(Finding::new(&words::BOARD_NOT_EMPTY, EMPTY_BOARD, sighting));
    } else if !is_wrong_size || !has_n {
        sheet.pass(EMPTY_BOARD, mode.size, 1);
    }
    Ok(())
}

/// The opening and, where a move can be typed, one round.
fn first_round(campaign: &Campaign, mode: &Mode) -> Result<Log> {
    campaign.budget.run(campaign.patience(), |pace| {
        let mut game = LiveGame::open(mode, pace, launch(0, campaign.seed))?;
        if mode.humans > 0 && game.is_on() {
            game.play(Cell::at(0, 1), &Steer::default())?;
        }
        Ok(game.close())
    })
}

/// The question for N, which is answer `place` of the mode's entry.
struct Question<'a> {
    mode: Mode<'a>,
    place: usize,
    /// The first round after a valid N alone.
    plain: Log,
}

impl Question<'_> {
    /// Whether the program still asks for N after `answers`: a valid one must then start just the same game.
    /// The transcript ends with `answers`.
    fn still_asks(&self, campaign: &Campaign, answers: &[String]) -> Result<(bool, Transcript)> {
        let entry = self
            .mode
            .entry
            .with_answers(self.place..self.place, answers, Topic::Offered);
        let log = first_round(
            campaign,
            &Mode {
                entry,
                ..self.mode.clone()
            },
        )?;
        // A larger board holds a smaller one, so the drawing must be as tall too.
        let look = |log: &Log| {
            let output = log
                .transcript
                .exchanges
                .last()
                .map(|last| Screen::render(&last.output).lines.len());
            (
                log.board.pieces(),
                log.turns.iter().filter(|turn| turn.is_lawful).count(),
                log.replies
                    .iter()
                    .map(|reply| reply.sights.len())
                    .collect::<Vec<_>>(),
                output,
                log.stop,
            )
        };
        let (seen, plain) = (look(&log), look(&self.plain));
        // The words may differ from run to run, but not by a board's row for each board.
        let is_as_tall = seen.3 == plain.3
            || log
                .transcript
                .exchanges
                .last()
                .is_some_and(|last| self.has_only_whole_boards(&last.output));
        let asks = (seen.0, seen.1, &seen.2, seen.4) == (plain.0, plain.1, &plain.2, plain.4)
            && is_as_tall;
        let typed = log
            .transcript
            .exchanges
            .iter()
            .enumerate()
            .filter(|(_, exchange)| exchange.input.as_ref().is_some_and(|line| !line.is_empty()));
        let before = self.mode.entry.answers[..self.place]
            .iter()
            .filter(|answer| !answer.text.is_empty())
            .count();
        let last = typed.map(|(at, _)| at).nth(before + answers.len() - 1);
        Ok((
            asks,
            last.map_or(log.transcript.clone(), |last| log.transcript.up_to(last)),
        ))
    }

    /// Whether `output` has no more lines without words, outside its boards, than the plain round has.
    fn has_only_whole_boards(&self, output: &[u8]) -> bool {
        let strays = |output: &[u8]| {
            self.mode
                .legend
                .layout
                .read(&Screen::render(output))
                .text
                .iter()
                .filter(|(_, line)| !crate::words::has_word(line))
                .count()
        };
        self.plain
            .transcript
            .exchanges
            .last()
            .is_some_and(|plain| strays(&plain.output) == strays(output))
    }

    fn invalid_values(&self, campaign: &Campaign, sheet: &mut Sheet) -> Result<()> {
        let allowed: Vec<i64> = campaign.spec.sizes.iter().map(|&(n, _)| n as i64).collect();
        let mut values: Vec<String> = Vec::new();
        for value in (allowed[0] - 1..=allowed[allowed.len() - 1] + 2)
            .chain([0, 1, -1, 10, 20])
            .map(|value| value.to_string())
        {
            // A program that reads N as one character would take a digit of it.
            if !values.contains(&value) && allowed.iter().all(|n| !value.contains(&n.to_string())) {
                values.push(value);
            }
        }
        let sighting = |run: Transcript| {
            let last = run
                .exchanges
                .last()
                .map(|last| Screen::render(&last.output).text())
                .unwrap_or_default();
            let did = run.ending.map_or(Did::Printed(last), Did::Ended);
            Sighting::talk(run, self.mode.size)
                .should("It asks for N again.")
                .did(did)
        };
        let (mut accepted, mut sightings) = (Vec::new(), Vec::new());
        for value in &values {
            let (asks, run) = self.still_asks(campaign, std::slice::from_ref(value))?;
            if asks {
                sheet.pass(INVALID_N, self.mode.size, 1);
                sheet.examples.entry(INVALID_N).or_insert(run);
            } else {
                accepted.push(value);
                sightings.push(sighting(run));
            }
        }
        let fault = if accepted.len() > 2 {
            &words::ACCEPTS_ANY_N
        } else {
            &words::ACCEPTS_SOME_N
        };
        if !accepted.is_empty() {
            sheet.add(
                Finding::new(fault, INVALID_N, sightings)
                    .with([crate::words::list(&accepted, "and")])
                    .failing(accepted.len() + 1),
            );
        } else if let (false, run) = self.still_asks(campaign, &values[..values.len().min(4)])? {
            sheet.add(
                Finding::new(&words::ASKS_FOR_N_ONCE, INVALID_N, [sighting(run)])
                    .failing(values.len()),
            );
        }
        Ok(())
    }

    /// Steps answer the question for N, and once that is accepted they are columns from 1.
    fn take_steps(
        &self,
        campaign: &mut Campaign,
        played: &Played,
        sheet: &mut Sheet,
        request: usize,
        sends: &[String],
    ) -> Result<()> {
        for typed in 1..=sends.len() {
            let (asks, run) = self.still_asks(campaign, &sends[..typed])?;
            let output = run
                .exchanges
                .last()
                .map(|last| Screen::render(&last.output).text())
                .unwrap_or_default();
            let (has_ended, breakdown) = (
                run.ending.is_some(),
                run.ending.filter(|ending| ending.is_breakdown()),
            );
            sheet.steps.entry(request).or_default().push(Some(StepSeen {
                is_accepted: !asks && !has_ended,
                has_ended,
                breakdown,
                output,
                run,
            }));
            if !asks {
                let index = sends[typed - 1]
                    .trim()
                    .parse()
                    .ok()
                    .and_then(|n| played.mode_for(campaign, n, None));
                let Some(index) = index.filter(|_| typed < sends.len()) else {
                    break;
                };
                let mode = campaign.dialect.modes[index].clone();
                let entry = mode.entry.with_answers(
                    self.place..self.place + 1,
                    &sends[..typed],
                    Topic::Offered,
                );
                return played.take_steps(
                    campaign,
                    sheet,
                    request,
                    index,
                    Some(&Mode { entry, ..mode }),
                    &sends[typed..],
                );
            }
        }
        Ok(())
    }
}
