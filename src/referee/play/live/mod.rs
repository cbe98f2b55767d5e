//! A game in progress. Whether it goes on is settled by trying a move, never by the program's words.

mod ending;
mod reading;
mod turns;

use super::{Deed, Log, Stop, Turn};
use crate::error::Result;
use crate::process::{Ending, Launch};
use crate::referee::learn::{Mode, Sight, prompt_among};
use crate::referee::talk::{Conversation, Pace, Said, offers};
use crate::reference::{Board, Cell, Side};
use crate::words;

/// After a strange prompt, this many legal moves without effect show that the game is over.
const FUTILE_MOVES: usize = 2;

/// Where the computer is sent after a human's move.
#[derive(Debug, Clone, Default)]
pub struct Steer {
    pub to: Option<Cell>,
    /// What `rand()` returns.
    pub draws: Vec<u32>,
}

/// The game as it stood at a prompt at which no move has been seen to work. It may have ended there.
struct Doubt {
    log: Log,
    steer: Option<Cell>,
    futile_moves: usize,
}

pub struct LiveGame<'a> {
    pub mode: &'a Mode<'a>,
    pub log: Log,
    /// Who is thought to be asked, and whether that is certain.
    pub mover: Side,
    pub is_mover_known: bool,
    pub said: Said,
    conversation: Conversation<'a>,
    /// The signatures of the last prompt, and of this game's prompts that a move has followed.
    prompt: String,
    prompts: Vec<String>,
    /// The numbers in the last prompt, and each prompt that a move has followed, with its own.
    offered: Vec<usize>,
    answered: Vec<(String, Vec<usize>)>,
    doubt: Option<Doubt>,
    has_restarted: bool,
    /// The first reply to a legal move that drew something like a board, which could not be read.
    unread: Option<usize>,
    /// Even the first screen has lines beside its board that look like rows.
    has_stray_rows: bool,
    /// The second of a move's two lines is asked for in other words than the first.
    has_second_prompt: bool,
}

impl<'a> LiveGame<'a> {
    pub fn open(mode: &'a Mode<'a>, pace: &'a Pace, launch: Launch) -> Result<Self> {
        let coin = launch.draws.first().map_or(0, |draw| *draw as usize % 2);
        let (conversation, said) = mode.enter(pace, launch)?;
        let starts = mode.legend.starts(mode.rules);
        let mut seen = mode
            .openings
            .get(coin)
            .into_iter()
            .chain(&mode.openings)
            .map(|opening| opening.board);
        let start = seen
            .find(|board| starts.contains(board))
            .unwrap_or(starts[0]);
        let log = Log {
            mode: 0,
            request: None,
            start,
            is_start_drawn: false,
            board: start,
            turns: Vec::new(),
            replies: Vec::new(),
            decided: None,
            stop: Stop::Left,
            ends_a_move_late: false,
            transcript: Default::default(),
            last_ending: None,
            heap: None,
        };
        // A toss that the grader cannot steer may have given the human the other side.
        let opened = mode.legend.sights(&said.screen).pop();
        let opened = opened.map_or(start, |sight| sight.over(&start)).pieces();
        let is_tossed_by_rand = mode.rules.flips() && conversation.rand_calls > Some(0);
        let is_as_learnt = mode.openings.iter().any(|it| it.board.pieces() == opened);
        let mover = mode.human().filter(|_| is_as_learnt || is_tossed_by_rand);
        let mut game = Self {
            mode,
            log,
            mover: mover.unwrap_or(Side::First),
            is_mover_known: mover.is_some(),
            said: Said::default(),
            conversation,
            prompt: String::new(),
            prompts: Vec::new(),
            offered: Vec::new(),
            answered: Vec::new(),
            doubt: None,
            has_restarted: false,
            unread: None,
            has_second_prompt: false,
            has_stray_rows: mode.legend.layout.has_torn_board(&said.screen),
        };
        game.hear(said, None, &Steer::default());
        if mover.is_none() {
            let reply = &game.log.replies[0];
            let openings = || mode.openings.get(coin).into_iter().chain(&mode.openings);
            let alike = openings().find(|opening| {
                opening.words == reply.lines[reply.after_last_board()]
                    && opening.board == game.log.board
            });
            let after_computer = game.log.turns.last().map(|turn| turn.side.other());
            game.mover = after_computer
                .or(alike
                    .into_iter()
                    .chain(openings())
                    .find_map(|opening| opening.mover))
                .unwrap_or(Side::First);
        }
        game.doubt = None;
        if mode.humans == 0 && game.is_on() && !game.log.turns.is_empty() {
            game.log.stop = Stop::Over;
        }
        Ok(game)
    }

    /// Plays a logged game again, move for move.
    pub fn replay(mode: &'a Mode<'a>, pace: &'a Pace, log: &Log) -> Result<Self> {
        let mut game = Self::open(mode, pace, log.transcript.launch.clone())?;
        for (at, turn) in log.turns.iter().enumerate() {
            if let Some(cell) = turn.typed.filter(|_| game.is_on()) {
                let exchange = log
                    .transcript
                    .exchanges
                    .get(log.replies[turn.reply - 1].exchanges);
                let draws = exchange
                    .map(|exchange| exchange.draws.clone())
                    .unwrap_or_default();
                game.play(
                    cell,
                    &Steer {
                        to: log
                            .turns
                            .get(at + 1)
                            .filter(|next| !next.is_human())
                            .and_then(Turn::placed),
                        draws,
                    },
                )?;
            }
        }
        Ok(game)
    }

    pub fn is_on(&self) -> bool {
        self.log.stop == Stop::Left && !self.conversation.is_out_of_time()
    }

    /// Whether the last prompt is one at which no move has been seen to work.
    pub fn is_in_doubt(&self) -> bool {
        self.doubt.is_some()
    }

    /// Whether such a prompt came with a result, or a move that was due has not come with it or since.
    pub fn may_be_over(&self) -> bool {
        let since = |doubt: &Doubt| {
            let is_unseen = doubt.log.turns.last().is_some_and(|it| it.sight.is_none());
            (self.log.turns.iter()).skip(doubt.log.turns.len() - usize::from(is_unseen))
        };
        self.doubt.iter().any(|it| ending::has_verdict(&it.log))
            || self.doubt.iter().flat_map(since).any(|it| !it.is_lawful)
    }

    /// Whether the program's list of moves has `cell`.
    pub fn lists(&self, cell: Cell) -> bool {
        let typed = || {
            self.mode
                .legend
                .numbering()
                .lines_for(&self.log.board, cell)
        };
        self.mode.entry.keys.is_some() && self.conversation.is_listed(&typed()[0])
    }

    /// Types a cell or, where pieces fall, its column. The cell need not be free.
    pub fn play(&mut self, cell: Cell, steer: &Steer) -> Result<()> {
        let board = &self.log.board;
        let cell = if self.mode.rules.falls() {
            board
                .landing(cell.column)
                .unwrap_or(Cell { row: 0, ..cell })
        } else {
            cell
        };
        self.type_lines(
            &self.mode.legend.numbering().lines_for(board, cell),
            Some(cell),
            steer,
        )
    }

    /// Types `lines`, which name `cell` or, with none, should change nothing.
    pub fn type_lines(
        &mut self,
        lines: &[String],
        cell: Option<Cell>,
        steer: &Steer,
    ) -> Result<()> {
        let said = match lines {
            [first, second] if cell.is_some() => self.say_in_step([first, second], steer)?,
            _ => Some(self.conversation.say_all(lines, &steer.draws)?),
        };
        let Some(said) = said else {
            return Ok(());
        };
        self.hear(said, cell, steer);
        // A typed word that is only printed back is no new question.
        let reply = &self.log.replies[self.log.replies.len() - 1];
        if cell.is_none()
            && self.is_on()
            && let [typed] = lines
            && words::has_word(typed)
        {
            let is_echo = |line: &&String| {
                line.strip_suffix(typed)
                    .is_some_and(|it| !words::has_word(it))
            };
            self.prompt = prompt_among(reply.lines.iter().filter(|it| !is_echo(it)));
            let is_asked = self.is_move_prompt();
            self.doubt
                .take_if(|it| is_asked && it.log.replies.len() == self.log.replies.len());
        }
        Ok(())
    }

    /// Types a move of two lines. A pause may take the first, which would put every later move out of
    /// step, so it is then typed again. `None` if the game is over by then.
    fn say_in_step(&mut self, [first, second]: [&str; 2], steer: &Steer) -> Result<Option<Said>> {
        let was_asked = self.is_move_prompt();
        let mut said = self.conversation.say(first, &steer.draws)?;
        let prompt = words::signature(&said.prompt());
        let is_first_line_next = self
            .mode
            .prompts
            .iter()
            .chain(&self.prompts)
            .any(|it| *it == prompt);
        self.has_second_prompt |= was_asked && !is_first_line_next;
        // The pause at a pass may end in the very words that ask for a move.
        let may_have_paused = || !was_asked || self.is_a_pass_due(&self.log.board);
        if is_first_line_next
            && self.has_second_prompt
            && said.ending.is_none()
            && may_have_paused()
        {
            self.hear(said, None, steer);
            if !self.is_on() {
                return Ok(None);
            }
            said = self.conversation.say(first, &steer.draws)?;
        }
        if said.ending.is_none() {
            said.append(self.conversation.say(second, &steer.draws)?);
        }
        Ok(Some(said))
    }

    pub fn close_input(&mut self) -> Result<()> {
        let said = self.conversation.close_input()?;
        self.hear(said, None, &Steer::default());
        Ok(())
    }

    /// Whether just one side can move.
    fn is_a_pass_due(&self, board: &Board) -> bool {
        let [first, second] = Side::BOTH.map(|side| self.mode.rules.can_move(board, side));
        first != second
    }

    fn is_move_prompt(&self) -> bool {
        // The question may be put to a side that has not been asked yet.
        let pieces = Side::BOTH.map(|it| self.mode.legend.letter(it).to_lowercase().to_string());
        let to_either = |prompt: &str| {
            let words = prompt
                .split(' ')
                .map(|it| if it == pieces[1] { &pieces[0] } else { it });
            Vec::from_iter(words).join(" ")
        };
        let prompt = to_either(&self.prompt);
        // A complaint may stand before the question, on its line.
        let is_asked = |known: &String| {
            let before = prompt.strip_suffix(&to_either(known));
            before.is_some_and(|it| it.is_empty() || it.ends_with(' ') && known.contains(' '))
        };
        // A menu after the result may share the moves' prompt.
        let is_at_a_menu =
            || self.log.decided.is_some() && self.log.has_new_menu(self.log.replies.len() - 1);
        self.mode.prompts.iter().chain(&self.prompts).any(is_asked)
            && !self.offers_other_numbers()
            && !is_at_a_menu()
    }

    /// Whether the prompt has always had the same numbers until now, as when "Option (1-7)" asks for a
    /// column and "Option (1-2)" for another game.
    fn offers_other_numbers(&self) -> bool {
        let alike = self.answered.iter().filter(|(it, _)| *it == self.prompt);
        let earlier = Vec::from_iter(alike.map(|(_, numbers)| numbers));
        earlier.len() > 2
            && earlier.iter().all(|it| *it == earlier[0])
            && *earlier[0] != self.offered
    }

    fn hear(&mut self, said: Said, typed: Option<Cell>, steer: &Steer) {
        if self.doubt.is_none()
            && let Some(last) = typed.and_then(|it| self.reply_before_another_game(&said, it))
        {
            self.log.leave_before(last + 1);
            (self.said, self.has_restarted) = (said, true);
            return self.conclude(None);
        }
        let (rules, before, mover) = (self.mode.rules, self.log.board, self.mover);
        let (reply, has_restarted) = self.read(&said);
        let was_at_a_question = self.doubt.is_some() && offers::is_yes_or_no(&self.said.prompt());
        let sights: Vec<Sight> = reply.sights.iter().map(|(_, sight)| *sight).collect();
        let asked = std::mem::replace(&mut self.prompt, prompt_among(reply.lines.iter()));
        let question = reply.lines.iter().rfind(|line| words::has_word(line));
        let offered = question.map(|it| words::numbers(it)).unwrap_or_default();
        let offered = std::mem::replace(&mut self.offered, offered);
        self.log.replies.push(reply);
        (self.said, self.has_restarted) = (said, has_restarted);
        if self.log.turns.is_empty() && !self.log.is_start_drawn {
            self.find_start(&sights, typed);
        }
        // A question in mid-game, such as an offer of a tie, took the move for its answer.
        let is_swallowed = was_at_a_question
            && self.is_move_prompt()
            && self.log.decided.is_none()
            && sights.iter().all(|it| it.shows(&before));
        if is_swallowed && self.said.ending.is_none() && !has_restarted {
            return;
        }
        self.follow(&sights, typed, steer);

        let was_legal = typed.is_some_and(|cell| rules.allows(&before, cell, mover));
        // A loop that never takes the second try repeats its complaint, whatever is typed.
        let mut tries = (self.log.turns.iter().rev()).take_while(|it| it.deed == Deed::Nothing);
        if was_legal
            && asked == self.prompt
            && tries.any(Turn::was_taken)
            && offers::letters(&self.said.prompt()).len() < 2
        {
            self.prompts.push(asked.clone());
        }
        if self.log.board != before && !has_restarted {
            self.doubt = None;
            self.answered.push((asked.clone(), offered));
            self.prompts.extend(Some(asked).filter(|asked| {
                !self.prompts.contains(asked) && !self.mode.prompts.contains(asked)
            }));
        }
        let is_move_prompt = self.is_move_prompt();
        if was_legal && self.has_unread_board(&sights, is_move_prompt) {
            self.unread.get_or_insert(self.log.replies.len() - 1);
        }
        let is_ended = self.said.ending.is_some() || has_restarted;
        // The strange prompt was the pause at a pass, if the same board is now played on.
        let was_a_pass = self.doubt.is_some() && self.is_a_pass_due(&before);
        self.doubt
            .take_if(|_| is_move_prompt && !is_ended && was_a_pass);
        if let Some(doubt) = &mut self.doubt {
            doubt.futile_moves +=
                usize::from(!is_move_prompt && (was_legal || self.log.decided.is_some()));
        }
        if let Some(doubt) = self
            .doubt
            .take_if(|doubt| is_ended || doubt.futile_moves >= FUTILE_MOVES)
        {
            self.end_at(doubt.log, doubt.steer);
        } else if is_ended {
            self.conclude(steer.to);
            // To sleep for ever after the last move only keeps a window open.
            let is_fault =
                |ending: &Ending| *ending != Ending::Stalled || self.log.decided.is_none();
            self.log.stop = self
                .said
                .breakdown()
                .filter(is_fault)
                .map_or(Stop::Over, Stop::Broke);
        } else {
            let was_free = typed.is_none_or(|cell| before.get(cell).is_none());
            if !is_move_prompt && was_free && self.doubt.is_none() {
                self.doubt = Some(Doubt {
                    log: self.log.clone(),
                    steer: steer.to,
                    futile_moves: 0,
                });
            }
            self.note_missing_reply();
        }
    }
}
