//! Finds which check a false win belongs to, from what the boards that drew one have in common.

use std::cell::LazyCell;
use std::collections::HashSet;

use super::{Game, Inquiry, Story};
use crate::games::lines::plan::{Culprits, Decoy, Wrap};
use crate::games::lines::{VERDICTS, words};
use crate::referee::judge::common::NO_CHANCE;
use crate::referee::judge::{Finding, Heard};
use crate::referee::play::{Basis, Turn};
use crate::reference::lines::Direction;
use crate::reference::{Board, Cell, Outcome, Side, Step};
use crate::words::template;

type Suspect = (Direction, Decoy);

fn shows(game: &Game, turn: &Turn, (direction, decoy): Suspect) -> bool {
    turn.placed()
        .is_some_and(|cell| decoy.is_at(game.mode.size, &turn.after, cell, turn.side, direction))
}

pub(super) fn ends_with(game: &Game, suspect: Suspect) -> bool {
    game.last_move()
        .is_some_and(|turn| shows(game, turn, suspect))
}

pub(super) fn is_blank(board: &Board, line: &[Cell]) -> bool {
    line.iter().all(|&it| board.get(it).is_none())
}

impl Inquiry<'_> {
    pub(super) fn false_wins(&mut self) {
        let ended = self.unblamed(&[Story::Ended]);
        let claims_a_win = |game: &Game| {
            matches!(
                self.endings.hear(game.log, game.log.outcome()),
                Heard::Result(Outcome::Win(_)) | Heard::Unclear | Heard::SameForBoth
            )
        };
        // In a language that the grader cannot read, a win is known by the words of the true ones.
        let words_of = |is_such: &dyn Fn(&Game) -> bool| {
            let games = ended.iter().filter(|game| is_such(game));
            HashSet::<Vec<String>>::from_iter(games.map(|game| self.endings.telling(game.log)))
        };
        let winning = LazyCell::new(|| {
            words_of(&|it| !it.directions().is_empty() && !it.log.board.is_full())
        });
        let tying = LazyCell::new(|| words_of(&|it| it.log.outcome() == Some(Outcome::Tie)));
        let ends_like_a_win = |game: &Game| {
            let words = self.endings.telling(game.log);
            !words.is_empty() && winning.contains(&words) && tying.iter().any(|it| *it != words)
        };
        // Words that no true win has, and that only come on nearly full boards, are an early tie's.
        let ends_like_a_tie = |game: &Game| {
            let is_winners = |line: &String| {
                winning
                    .iter()
                    .flatten()
                    .any(|it| template(it) == template(line))
            };
            let words = self.endings.telling(game.log);
            let mut alike = (ended.iter()).filter(|it| self.endings.telling(it.log) == words);
            game.is_nearly_full()
                && !winning.is_empty()
                && !words.iter().all(is_winners)
                && alike.all(Game::is_nearly_full)
        };
        let is_false = |game: &&Game| {
            game.log.decided.is_none()
                && !game.has_taken_cell_last()
                && game.log.basis() != Basis::Unknown
                && (claims_a_win(game) || ends_like_a_win(game))
                && !ends_like_a_tie(game)
        };
        let mut left: Vec<Game> = ended.iter().filter(is_false).copied().collect();
        // A computer that plays a full column may make a line with a piece that is off the board.
        let has_played_full = self.sheet.has(&words::columns::COMPUTER_LOSES_TURN);
        // A turn that left no piece may have been counted all the same.
        let misses_turns = self.sheet.has(&words::COMPUTER_MISSES_TURNS);
        let is_off_the_board = |game: &mut Game| {
            game.mode.humans == 1
                && game.last_move().is_some_and(Turn::is_human)
                && (misses_turns
                    || has_played_full && self.may_have_drawn_full(game, &game.log.board))
        };
        for game in Vec::from_iter(left.extract_if(.., is_off_the_board)) {
            self.is_blamed[game.index] = true;
        }
        if left.is_empty() {
            return;
        }
        // A check that sees false lines may see one of the loser's, before the true one is looked for.
        for side in Side::BOTH {
            let truth = Some(Outcome::Win(side));
            let won = ended.iter().filter(|game| game.log.outcome() == truth);
            let (misnamed, others): (Vec<&Game>, Vec<&Game>) = won.partition(|game| {
                self.endings.hear(game.log, truth) == Heard::Result(Outcome::Win(side.other()))
            });
            for game in misnamed
                .iter()
                .filter(|_| misnamed.len() < 2 * others.len())
            {
                self.is_blamed[game.index] = true;
            }
        }
        // A false win can also come on the move that makes a tie.
        let mut ties: Vec<Game> = ended
            .iter()
            .filter(|game| game.log.outcome() == Some(Outcome::Tie))
            .filter(|game| claims_a_win(game) || ends_like_a_win(game))
            .copied()
            .collect();
        let suspects = Decoy::ALL
            .into_iter()
            .flat_map(|decoy| Direction::ALL.map(|direction| (direction, decoy)));
        // On a small board nearly any three cells wrap round somehow, but only rows do so in an array.
        let is_plausible = |&(direction, decoy): &Suspect| match decoy {
            Decoy::Wrapped(wrap) if !left[0].mode.rules.falls() => {
                (direction, wrap) == (Direction::Row, Wrap::Shifted(1))
            }
            _ => true,
        };
        let ignored = |suspect| {
            self.games
                .iter()
                .map(|game| {
                    game.survived()
                        .filter(|turn| shows(game, turn, suspect))
                        .count()
                })
                .sum::<usize>()
        };
        let suspects: Vec<(Suspect, usize)> = suspects
            .filter(is_plausible)
            .map(|suspect| (suspect, ignored(suspect)))
            .collect();
        let mut convicted = Vec::new();
        while !left.is_empty() {
            // The share of the false wins that a suspect explains, and how often it leads to one.
            let rate = |&(suspect, ignored): &(Suspect, usize)| {
                let hits = left.iter().filter(|game| ends_with(game, suspect)).count();
                (
                    suspect,
                    hits as f64 / left.len() as f64,
                    hits as f64 / (hits + ignored).max(1) as f64,
                    hits,
                )
            };
            let merit = |&(_, coverage, precision, _): &(Suspect, f64, f64, usize)| {
                coverage * coverage * precision
            };
            let Some((suspect, coverage, precision, hits)) = suspects
                .iter()
                .map(rate)
                .rev()
                .max_by(|one, two| merit(one).total_cmp(&merit(two)))
            else {
                break;
            };
            let (direction, decoy) = suspect;
            self.lessons.suspect.get_or_insert(decoy);
            // Only a board that holds the suspect in this direction alone can bear the finding out.
            let is_alone = |game: &Game| {
                let others_win = game
                    .last_move()
                    .map(|turn| Heard::Result(Outcome::Win(turn.side.other())));
                others_win != Some(self.endings.hear(game.log, None))
                    && Direction::ALL
                        .into_iter()
                        .all(|other| ends_with(game, (other, decoy)) == (other == direction))
            };
            // Few boards wrap round by chance, and checks that are copies of each other share a slip.
            let wraps = |game: &Game| {
                Direction::ALL
                    .into_iter()
                    .any(|it| ends_with(game, (it, decoy)))
            };
            let is_convincing = if matches!(decoy, Decoy::Wrapped(_))
                && left[0].mode.rules.falls()
                && left.iter().all(wraps)
            {
                precision >= 0.15
            } else if !convicted.is_empty() {
                precision >= 0.5 && hits >= 3
            } else {
                (coverage >= 0.7 && precision >= 0.15) || precision >= 0.5
            };
            // Wins that all come on one cell may be that cell's doing, whatever lies round it.
            let last = |game: &Game| game.last_move().and_then(Turn::placed);
            let is_one_cell =
                decoy == Decoy::Mixed && left.iter().all(|it| last(it) == last(&left[0]));
            if !is_convincing || is_one_cell || !left.iter().any(is_alone) {
                break;
            }
            let games: Vec<Game> = left
                .extract_if(.., |game| ends_with(game, suspect))
                .collect();
            let fault = if matches!(decoy, Decoy::Wrapped(_)) {
                &words::FALSE_WIN_ROUND_THE_EDGE
            } else {
                &words::FALSE_WIN
            };
            let sightings = games
                .iter()
                .filter(|game| is_alone(game) || !game.is_planned())
                .map(|game| self.quoting(game))
                .collect::<Vec<_>>();
            let finding =
                Finding::new(fault, self.goals.near_misses[direction as usize], sightings);
            self.blame(
                &games,
                finding
                    .with([words::adjective(direction, games[0].mode), decoy.words().0])
                    .hinting(decoy.words().1),
            );
            self.lessons
                .decoys
                .extend((precision >= 0.2).then_some(suspect));
            convicted.push(suspect);
        }
        // If every false win is explained, a tie that shows none of their causes has a cause of its own.
        let is_like_them = |game: &Game| convicted.iter().any(|&it| ends_with(game, it));
        let ended_ties = ended
            .iter()
            .filter(|it| it.log.outcome() == Some(Outcome::Tie));
        if left.is_empty() && ended_ties.count() == ties.len() {
            ties.retain(is_like_them);
        }
        // What is left over is that same check's doing, on boards that look otherwise.
        for game in ties.iter().chain(&left) {
            self.is_blamed[game.index] = true;
        }
        self.lessons.unexplained = left.iter().map(|game| game.index).collect();
        let mut is_charged = !convicted.is_empty();
        // A check that misses lines may be reading the cells of another direction's.
        let misses = self.goals.wins.map(|goal| self.sheet.has_fault_under(goal));
        let may_be_faulty = |it: &Direction| misses[*it as usize] || !misses.contains(&true);
        for direction in Direction::ALL.into_iter().filter(may_be_faulty) {
            let is_new = convicted.iter().all(|(other, _)| *other != direction);
            if let Some(finding) = self.isolated(direction).filter(|_| is_new) {
                self.sheet.add(finding);
                is_charged = true;
            }
        }
        if !is_charged {
            let finding = self.unexplained(&left, &suspects);
            self.sheet.add(finding);
        }
    }

    /// The false wins that were found to rest on pieces in `direction`, if they did in two places or more.
    fn isolated(&self, direction: Direction) -> Option<Finding> {
        let game = |culprits: &Culprits| &self.games[culprits.log];
        let lies_so = |it: &&Culprits| {
            it.direction(&game(it).log.board, game(it).mode.size) == Some(direction)
        };
        let found = Vec::from_iter(self.played.culprits.iter().filter(lies_so));
        let sighting = |culprits: &&Culprits| {
            let legend = &game(culprits).mode.legend;
            let name = |&cell: &Cell| {
                format!(
                    "{} at height {}",
                    legend.name(cell),
                    legend.blank.rows() - cell.row
                )
            };
            let cells = crate::words::list(culprits.cells.iter().map(name), "and");
            let should = format!(
                "{} Among the pieces that the false win rests on are those in {cells}.",
                game(culprits).should()
            );
            self.quoting(game(culprits)).should(should)
        };
        let goal = self.goals.near_misses[direction as usize];
        // A diagonal's check that is seen to lose step may lose it at once.
        let is_a_diagonals = (self.played.culprits.iter())
            .any(|it| it.bends_into(direction, &game(it).log.board, game(it).mode.size));
        (!is_a_diagonals && found.iter().any(|it| it.cells != found[0].cells)).then(|| {
            Finding::new(
                &words::UNEXPLAINED_FALSE_WIN,
                goal,
                found.iter().map(sighting),
            )
        })
    }

    /// False wins that fit no suspect well enough to name it. They cost the likeliest check.
    fn unexplained(&self, games: &[Game], suspects: &[(Suspect, usize)]) -> Finding {
        let blank = self.takes_blanks_for_a_line(games);
        let direction = blank
            .or_else(|| self.also_misses_wins(games))
            .or_else(|| nearest_to_a_line(games, suspects));
        let goal = direction.map_or(VERDICTS, |it| self.goals.near_misses[it as usize]);
        let sightings = games.iter().map(|game| self.quoting(game));
        let finding = Finding::new(&words::UNEXPLAINED_FALSE_WIN, goal, sightings);
        match (blank, direction) {
            (Some(_), _) => finding.hinting(words::BLANKS_ARE_EQUAL),
            (None, Some(_)) => finding.hinting(words::DIRECTION_IS_UNSURE),
            (None, None) => finding,
        }
    }

    /// The direction of the lines that no game went on past while they were empty, if each false win has one.
    fn takes_blanks_for_a_line(&self, games: &[Game]) -> Option<Direction> {
        let (mode, boards) = (games[0].mode, || games.iter().map(|game| &game.log.board));
        if mode.rules.falls() {
            return None;
        }
        // An empty line may win only for the piece in some other cell, and is then on every such board.
        let is_always_blank = |direction: &Direction| {
            let lines = direction.lines(&mode.legend.blank, mode.size);
            lines
                .iter()
                .any(|line| boards().all(|it| is_blank(it, line)))
        };
        if let [direction] = Vec::from_iter(Direction::ALL.into_iter().filter(is_always_blank))[..]
            && HashSet::<&Board>::from_iter(boards()).len() >= NO_CHANCE
        {
            return Some(direction);
        }
        // Some programs look for a win only once there can be one.
        let fewest = boards().map(Board::pieces).min()?;
        let survived = || {
            self.games
                .iter()
                .flat_map(Game::survived)
                .map(|it| &it.after)
        };
        let suspects = Direction::ALL.map(|direction| {
            let mut lines = direction.lines(&mode.legend.blank, mode.size);
            lines.retain(|line| survived().all(|it| it.pieces() < fewest || !is_blank(it, line)));
            (direction, lines)
        });
        let has_one =
            |board: &Board, lines: &[Vec<Cell>]| lines.iter().any(|it| is_blank(board, it));
        let explained = |lines| boards().filter(|board| has_one(board, lines)).count();
        let (direction, _) = (suspects.iter().rev()).max_by_key(|(_, lines)| explained(lines))?;
        boards()
            .all(|board| suspects.iter().any(|(_, lines)| has_one(board, lines)))
            .then_some(*direction)
    }

    /// A check that reads the wrong cells misses true lines as well as seeing false ones. Of several,
    /// it is the one in whose direction the false winners are one piece short.
    fn also_misses_wins(&self, games: &[Game]) -> Option<Direction> {
        let is_short = |game: &Game, direction: Direction| {
            game.last_move().is_some_and(|turn| {
                let run = |cell| direction.run(&turn.after, cell, turn.side);
                turn.after.cells().any(|cell| run(cell) >= game.mode.size)
            })
        };
        let misses = |it: &Direction| self.sheet.has_fault_under(self.goals.wins[*it as usize]);
        let missing = Direction::ALL.into_iter().filter(misses).rev();
        missing.max_by_key(|&it| games.iter().filter(|game| is_short(game, it)).count())
    }
}

/// The one direction in which all the last moves come close to a line, or else that in which many
/// do and doing so is rarest.
fn nearest_to_a_line(games: &[Game], suspects: &[(Suspect, usize)]) -> Option<Direction> {
    let hits = |suspect| games.iter().filter(|it| ends_with(it, suspect)).count();
    let alone = |decoy: Decoy| {
        let is_shared = |&direction: &_| hits((direction, decoy)) == games.len();
        let mut shared = Direction::ALL.into_iter().filter(is_shared);
        shared.next().filter(|_| shared.next().is_none())
    };
    let (short, all) = ([Decoy::OneShort, Decoy::Holed], Decoy::ALL.into_iter());
    let wrapped = all.filter(|it| matches!(it, Decoy::Wrapped(_)) && games[0].mode.rules.falls());
    // On a small board, a line that bends at the centre is two thirds of either diagonal.
    let diagonals = [Direction::RightDiagonal, Direction::LeftDiagonal];
    let is_bent = |game: &Game| {
        !game.mode.rules.falls()
            && diagonals
                .iter()
                .any(|&it| ends_with(game, (it, Decoy::OneShort)))
    };
    let bent = (games.len() > 2 && games.iter().all(is_bent)).then_some(diagonals[0]);
    let shared = bent.or_else(|| wrapped.chain(short).find_map(alone));
    shared.or_else(|| bent_diagonal(games)).or_else(|| {
        let likely = (suspects.iter()).filter(|(it, _)| {
            !matches!(it.1, Decoy::Mixed | Decoy::Pair) && hits(*it) * 3 > games.len()
        });
        let merit =
            |(it, ignored): &&(Suspect, usize)| 1000 * hits(*it).pow(2) / (hits(*it) + ignored);
        likely
            .max_by_key(merit)
            .map(|((direction, _), _)| *direction)
    })
}

/// The diagonal that most false wins have a bent line of. Only a diagonal's check has two indices to
/// keep in step.
fn bent_diagonal(games: &[Game]) -> Option<Direction> {
    let is_bent = |game: &Game, (down, right): Step| {
        let last = game.last_move().and_then(|it| Some((it, it.placed()?)));
        let Some((turn, cell)) = last.filter(|_| game.mode.rules.falls()) else {
            return false;
        };
        [(down, 0), (0, right)].into_iter().any(|slip| {
            let reach = |sign| longest_chain(&turn.after, cell, [(down, right), slip], sign);
            reach(-1) + 1 + reach(1) >= game.mode.size
        })
    };
    let diagonals = [Direction::RightDiagonal, Direction::LeftDiagonal];
    let hits = diagonals.map(|it| games.iter().filter(|game| is_bent(game, it.step())).count());
    let best = usize::from(hits[1] > hits[0]);
    (hits[0] != hits[1] && hits[best] * 3 > games.len() * 2).then_some(diagonals[best])
}

/// How many pieces like `from`'s follow it, by either of `steps`.
fn longest_chain(board: &Board, from: Cell, steps: [Step; 2], sign: isize) -> usize {
    let next = steps
        .into_iter()
        .filter_map(|it| board.along(from, it, sign));
    next.filter(|&cell| board.get(cell) == board.get(from))
        .map(|cell| 1 + longest_chain(board, cell, steps, sign))
        .max()
        .unwrap_or(0)
}
