//! Finds the values of `rand()` that send the computer to a chosen column.

use super::adaptive::View;
use super::search::Setting;
use super::{Aim, follow};
use crate::error::Result;
use crate::games::lines::lines_of;
use crate::process::rand_stream;
use crate::referee::learn::{Mode, choosing};
use crate::referee::play::{Basis, Campaign, LiveGame, Log, Steer, Stop};
use crate::referee::talk::launch;
use crate::reference::{Board, Cell, Side};

/// How the second side's moves can be chosen.
#[derive(Debug, Clone, PartialEq)]
pub enum Control {
    /// A second human's are typed.
    Typed,
    /// For each column, the values that send the computer there.
    Columns(Vec<Option<Vec<u32>>>),
    /// The program picks among the columns that have room, not among them all.
    OpenColumns,
    None,
}

impl Control {
    pub fn reaches(&self, column: usize) -> bool {
        !matches!(self, Self::Columns(table) if table[column].is_none())
    }

    /// Sends the computer to `column` of the `board` that it faces.
    pub fn steer(&self, board: &Board, column: usize) -> Steer {
        let draws = match self {
            Self::Columns(table) => table.get(column).cloned().flatten().unwrap_or_default(),
            Self::OpenColumns => {
                let open = |columns| {
                    (0..columns)
                        .filter(|&other| board.landing(other).is_some())
                        .count()
                };
                let (index, count) = (open(column), open(board.columns()).max(1));
                // One value serves modulo the open columns, scaled, and modulo all the columns first.
                let value = choosing(index.min(count - 1), count, 1)[0];
                vec![
                    value - value % (count * board.columns()) as u32 + index as u32;
                    2 * board.rows()
                ]
            }
            Self::Typed | Self::None => Vec::new(),
        };
        Steer {
            to: board.landing(column).filter(|_| !draws.is_empty()),
            draws,
        }
    }

    /// A column for the computer that does not end the game.
    pub fn harmless(&self, mode: &Mode, board: &Board, computer: Side) -> Option<usize> {
        let view = View {
            lines: lines_of(mode),
            board,
            own: computer,
        };
        let cells = view
            .lines
            .moves(board)
            .into_iter()
            .filter(|cell| self.reaches(cell.column));
        cells
            .min_by_key(|&cell| view.run(cell, computer))
            .map(|cell| cell.column)
    }

    pub fn setting(&self, mode: &Mode) -> Setting {
        let opening = mode.openings.iter().find(|opening| opening.mover.is_some());
        let start = opening.map_or(mode.legend.blank, |opening| opening.board);
        // A rival legend is of another size.
        let start = if (start.rows(), start.columns())
            == (mode.legend.blank.rows(), mode.legend.blank.columns())
        {
            start
        } else {
            mode.legend.blank
        };
        let starter = opening
            .and_then(|opening| opening.mover)
            .unwrap_or(Side::First);
        let closed = (0..start.columns())
            .filter(|&column| !self.reaches(column))
            .map(|column| (starter.other(), column))
            .collect();
        Setting {
            closed,
            ..Setting::new(lines_of(mode), start, starter)
        }
    }
}

/// The side of the coin on which plans start.
pub fn coin(mode: &Mode) -> u32 {
    mode.openings
        .iter()
        .position(|opening| opening.mover.is_some())
        .unwrap_or(0) as u32
}

/// Learns a mode's control. Of the sizes that its board may have, it keeps the one on which a tie works.
pub fn learn(campaign: &mut Campaign, index: usize) -> Result<Control> {
    let mut mode = campaign.dialect.modes[index].clone();
    let usual = |mode: &Mode| {
        let (rows, columns) = (mode.legend.blank.rows(), mode.legend.blank.columns());
        if mode.humans == 2 {
            Control::Typed
        } else {
            Control::Columns(
                (0..columns)
                    .map(|column| Some(choosing(column, columns, rows)))
                    .collect(),
            )
        }
    };
    if !mode.rules.falls() || mode.oddity.is_some() {
        return Ok(if mode.humans == 2 {
            Control::Typed
        } else {
            Control::None
        });
    }
    let rivals = std::mem::take(&mut mode.rivals);
    let is_whole = |log: &Log| {
        log.stop == Stop::Over && log.board.is_full() && log.turns.iter().all(|turn| turn.is_lawful)
    };
    let mut tie = if mode.humans == 2 && rivals.is_empty() {
        None
    } else {
        play_a_tie(campaign, &mode, &usual(&mode))?
    };
    // A row that has taken a piece is the board's, even if the program stops counting before it is full.
    let reached = (tie.iter().flat_map(|(log, _)| &log.turns))
        .take_while(|turn| turn.is_lawful)
        .filter(|turn| turn.basis == Basis::Observed)
        .filter_map(|turn| Some(turn.after.rows() - turn.placed()?.row))
        .max();
    for legend in rivals
        .into_iter()
        .filter(|it| Some(it.blank.rows()) >= reached)
    {
        if tie.as_ref().is_some_and(|(log, _)| is_whole(log)) {
            break;
        }
        let rival = Mode {
            legend,
            ..mode.clone()
        };
        if let Some(better) =
            play_a_tie(campaign, &rival, &usual(&rival))?.filter(|(log, _)| is_whole(log))
        {
            (mode, tie) = (rival, Some(better));
        }
    }
    campaign.dialect.modes[index] = mode.clone();
    let Some((log, true)) = tie.filter(|_| mode.humans == 1) else {
        return Ok(usual(&mode));
    };
    let has_full_column = log
        .turns
        .last()
        .is_some_and(|turn| lines_of(&mode).moves(&turn.before).len() < log.board.columns());
    let control = match log.rand_calls() {
        None | Some(0) => return Ok(Control::None),
        _ if has_full_column => Control::OpenColumns,
        _ => tabulate(campaign, &mode)?,
    };
    let has_strayed = control != Control::None
        && play_a_tie(campaign, &mode, &control)?.is_some_and(|(_, has_strayed)| has_strayed);
    Ok(if has_strayed { Control::None } else { control })
}

/// A whole game, and whether the computer left its plan.
fn play_a_tie(campaign: &Campaign, mode: &Mode, control: &Control) -> Result<Option<(Log, bool)>> {
    let setting = control.setting(mode);
    let Some(moves) = (0..setting.start.columns()).find_map(|column| {
        Aim::Tie {
            last: Cell::at(0, column),
        }
        .plan(&setting, 0)
    }) else {
        return Ok(None);
    };
    campaign.budget.run(campaign.patience(), |pace| {
        let mut game = LiveGame::open(mode, pace, launch(coin(mode), campaign.seed))?;
        let has_strayed = follow(&mut game, control, &moves)?;
        Ok(Some((game.finish()?, has_strayed)))
    })
}

/// Tries values on the first move. Scattered ones come last: they reach whatever chance would.
fn tabulate(campaign: &Campaign, mode: &Mode) -> Result<Control> {
    let (rows, columns) = (mode.legend.blank.rows(), mode.legend.blank.columns());
    let usual = (0..columns).map(|column| choosing(column, columns, rows));
    let small = (0..columns as u32).map(|value| vec![value; 2 * rows]);
    let scattered =
        (0..14 * columns as u64).map(|seed| rand_stream(seed).take(2 * columns).collect());
    let mut table: Vec<Option<Vec<u32>>> = vec![None; columns];
    for (tried, draws) in usual.chain(small).chain(scattered).enumerate() {
        let found = table.iter().flatten().count();
        let is_hopeless = found < 2 && tried >= 2 * columns;
        if found == columns || is_hopeless || (campaign.budget.is_slow() && tried >= columns) {
            break;
        }
        let reply = campaign.budget.run(campaign.patience(), |pace| {
            let mut game = LiveGame::open(mode, pace, launch(coin(mode), campaign.seed))?;
            game.play(
                Cell::at(0, 1),
                &Steer {
                    to: None,
                    draws: draws.clone(),
                },
            )?;
            Ok(game
                .log
                .turns
                .last()
                .filter(|turn| !turn.is_human())
                .and_then(|turn| turn.placed()))
        })?;
        if let Some(cell) = reply {
            table[cell.column].get_or_insert(draws);
        }
    }
    // A computer with a strategy also leaves some columns alone.
    let is_random = table.iter().flatten().count()
        >= if campaign.spec.may_think() {
            columns
        } else {
            2
        };
    Ok(if is_random {
        Control::Columns(table)
    } else {
        Control::None
    })
}
