//! Othello on a full screen, played with the arrow keys.

use std::io;

use console::{Alignment, Key, Style, Term, measure_text_width, pad_str_with, style, truncate_str};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::termios::{self, OptionalActions};

use super::{Discs, Game, Player};
use crate::reference::random::Random;
use crate::reference::{Cell, Side};

/// Long enough to see each of the computer's moves.
const PAUSE: Timespec = Timespec {
    tv_sec: 0,
    tv_nsec: 400_000_000,
};
const HELP: &str = "arrows: move   Enter: place   q: quit";
const LEAST_WIDTH: usize = 48;
const FELT: [u8; 2] = [28, 22];
/// The alternate screen, with no cursor.
const ENTER: &str = "\x1b[?1049h\x1b[?25l";
const LEAVE: &str = "\x1b[?25h\x1b[?1049l";

pub fn play(game: &mut Game, random: Random) -> io::Result<()> {
    let (terminal, usual) = (Term::stdout(), termios::tcgetattr(io::stdin())?);
    let mut raw = usual.clone();
    raw.make_raw();
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &raw)?;
    let played = terminal
        .write_str(ENTER)
        .and_then(|()| Table::new(game).run(&terminal, random));
    termios::tcsetattr(io::stdin(), OptionalActions::Now, &usual)?;
    played.and(terminal.write_str(LEAVE))
}

fn is_key_pressed_soon() -> io::Result<bool> {
    let input = io::stdin();
    let poll = || rustix::event::poll(&mut [PollFd::new(&input, PollFlags::IN)], Some(&PAUSE));
    Ok(rustix::io::retry_on_intr(poll)? > 0)
}

struct Table<'a, 'rules> {
    game: &'a mut Game<'rules>,
    cursor: Cell,
    /// What happened last.
    news: String,
}

impl<'a, 'rules> Table<'a, 'rules> {
    fn new(game: &'a mut Game<'rules>) -> Self {
        let first = game.board.moves(game.mover().colour).next();
        Self {
            game,
            cursor: first.unwrap_or(Cell { row: 0, column: 0 }),
            news: "A dot marks each move that flips something.".into(),
        }
    }

    fn run(&mut self, terminal: &Term, random: Random) -> io::Result<()> {
        loop {
            let (height, width) = terminal.size();
            let lines = self.draw(width.into(), height.into());
            terminal.write_str(&format!("\x1b[H{}\x1b[J", lines.join("\x1b[K\r\n")))?;
            if is_key_pressed_soon()? {
                if !self.press(terminal.read_key_raw()?) {
                    return Ok(());
                }
            } else if !self.game.board.is_over() && !self.game.awaits_human() {
                self.take_turn(self.game.computer_move(random));
            }
        }
    }

    /// Returns whether to go on.
    fn press(&mut self, key: Key) -> bool {
        let (Cell { row, column }, last) = (&mut self.cursor, self.game.rules.size - 1);
        match key {
            Key::CtrlC | Key::Char('\x04') => return false,
            Key::Char('q' | 'Q') | Key::Escape => return false,
            Key::ArrowUp | Key::Char('k') => *row = row.saturating_sub(1),
            Key::ArrowDown | Key::Char('j') => *row = last.min(*row + 1),
            Key::ArrowLeft | Key::Char('h') => *column = column.saturating_sub(1),
            Key::ArrowRight | Key::Char('l') => *column = last.min(*column + 1),
            Key::Enter | Key::Char(' ') if self.game.awaits_human() => {
                match self.game.board.get(self.cursor) {
                    Some(_) => self.news = "That square is taken.".into(),
                    None => self.take_turn(Some(self.cursor)),
                }
            }
            _ => {}
        }
        true
    }

    fn take_turn(&mut self, square: Option<Cell>) {
        let who = self.game.title(self.game.mover());
        self.news = match (self.game.take_turn(square), square) {
            (true, Some(Cell { row, column })) => format!("{who} played {row} {column}."),
            _ => format!("{who} forfeits the turn."),
        };
    }

    /// The lines of a window of this size.
    fn draw(&self, columns: usize, rows: usize) -> Vec<String> {
        let text = self.text();
        if rows < text.len() + 2 || columns < 3 * self.game.rules.size + 8 {
            return vec![truncate_str("Make the window larger, or press q.", columns, "").into()];
        }
        let widths = text.iter().map(|line| measure_text_width(line));
        let width = widths.fold(LEAST_WIDTH, usize::max).min(columns - 2);
        let margin = " ".repeat((columns - 2 - width) / 2);
        let framed = |[left, fill, right]: [char; 3], line: &str, alignment| {
            let line = truncate_str(line, width, "");
            format!(
                "{margin}{left}{}{right}",
                pad_str_with(&line, width, alignment, None, fill)
            )
        };
        let mut lines = vec![String::new(); (rows - 2 - text.len()) / 2];
        lines.push(framed(['┌', '─', '┐'], " Othello ", Alignment::Left));
        lines.extend(
            text.iter()
                .map(|line| framed(['│', ' ', '│'], line, Alignment::Center)),
        );
        lines.push(framed(
            ['└', '─', '┘'],
            &format!(" {HELP} "),
            Alignment::Center,
        ));
        lines
    }

    fn text(&self) -> Vec<String> {
        let (game, size) = (&*self.game, self.game.rules.size);
        let indices: String = (0..size).map(|index| format!(" {index} ")).collect();
        let mut lines = vec![String::new(), style(indices).dim().to_string()];
        for row in 0..size {
            let squares: String = (0..size)
                .map(|column| self.square(Cell { row, column }))
                .collect();
            lines.push(format!("{} {squares}  ", style(row).dim()));
        }
        let status = match game.board.is_over() {
            true => game.result(),
            false => format!("{} to move", game.title(game.mover())),
        };
        lines.extend([
            String::new(),
            game.players
                .each_ref()
                .map(|player| self.score(player))
                .join("  "),
            String::new(),
            self.news.clone(),
            style(status).bold().to_string(),
        ]);
        lines
    }

    /// Pieces are letters and the cursor is a pair of brackets, so that both show without colour.
    fn square(&self, square: Cell) -> String {
        let game = &*self.game;
        let felt = Style::new()
            .white()
            .bright()
            .on_color256(FELT[(square.row + square.column) % 2]);
        let is_choosing = game.awaits_human();
        let (letter, style) = match game.board.get(square) {
            Some(colour) => (game.rules.letter(colour), piece_style(colour)),
            None if is_choosing && game.board.flips(square, game.mover().colour) > 0 => ('·', felt),
            None => (' ', felt),
        };
        match is_choosing && square == self.cursor {
            true => style.bold().apply_to(format!("[{letter}]")).to_string(),
            false => style.apply_to(format!(" {letter} ")).to_string(),
        }
    }

    fn score(&self, player: &Player) -> String {
        let (title, pieces) = (
            self.game.title(player),
            self.game.board.count(player.colour),
        );
        piece_style(player.colour)
            .apply_to(format!(" {title}: {pieces} "))
            .to_string()
    }
}

fn piece_style(colour: Side) -> Style {
    match colour {
        Side::First => Style::new().white().bright().on_color256(16),
        Side::Second => Style::new().color256(16).on_color256(208),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::reference::othello::Rules;

    fn against_the_computer(rules: &Rules) -> Game<'_> {
        let seats = [(Some("b1".into()), Side::First), (None, Side::Second)];
        Game::new(
            rules,
            seats.map(|(human, colour)| Player { human, colour }),
            &mut || 0,
        )
    }

    fn screen(table: &Table, width: usize, height: usize) -> String {
        console::strip_ansi_codes(&table.draw(width, height).join("\n")).into()
    }

    fn press(table: &mut Table, keys: &[Key]) {
        assert!(keys.iter().all(|key| table.press(key.clone())));
    }

    #[test]
    fn the_opening_shows_the_cursor_and_the_legal_moves() {
        let rules = Rules::default();
        let mut game = against_the_computer(&rules);
        insta::assert_snapshot!(screen(&Table::new(&mut game), 50, 17), @r#"
        ┌ Othello ───────────────────────────────────────┐
        │                                                │
        │             0  1  2  3  4  5  6  7             │
        │          0                                     │
        │          1                                     │
        │          2             [·]                     │
        │          3           B  O  ·                   │
        │          4        ·  O  B                      │
        │          5           ·                         │
        │          6                                     │
        │          7                                     │
        │                                                │
        │          b1 (B): 2    computer (O): 2          │
        │                                                │
        │  A dot marks each move that flips something.   │
        │                 b1 (B) to move                 │
        └──── arrows: move   Enter: place   q: quit ─────┘
        "#);
    }

    #[test]
    fn keys_place_a_piece_only_on_a_free_square_and_in_turn() {
        let rules = Rules::default();
        let mut game = against_the_computer(&rules);
        let table = &mut Table::new(&mut game);
        press(table, &[Key::ArrowDown, Key::Enter]);
        assert!(screen(table, 80, 24).contains("That square is taken."));
        press(
            table,
            &[
                Key::ArrowRight,
                Key::Enter,
                Key::ArrowUp,
                Key::ArrowUp,
                Key::Enter,
            ],
        );
        let shown = screen(table, 80, 24);
        assert!(shown.contains("b1 (B) played 3 5.") && shown.contains("b1 (B): 4"));
        assert_eq!(table.game.turns.len(), 1);
        assert!(!table.press(Key::Char('q')));
    }

    #[test]
    fn the_cursor_stops_at_the_edge_and_a_move_there_forfeits() {
        let rules = Rules::default();
        let mut game = against_the_computer(&rules);
        let table = &mut Table::new(&mut game);
        press(table, &vec![[Key::ArrowUp, Key::ArrowRight]; 9].concat());
        assert_eq!(table.cursor, Cell { row: 0, column: 7 });
        press(table, &[Key::Enter]);
        assert!(screen(table, 80, 24).contains("b1 (B) forfeits the turn."));
    }

    #[test]
    fn the_result_is_shown_and_a_small_window_is_no_panic() {
        let rules = Rules::default();
        let mut game = against_the_computer(&rules);
        let table = &mut Table::new(&mut game);
        while !table.game.board.is_over() {
            table.take_turn(table.game.computer_move(&mut || 0));
        }
        assert!(screen(table, 80, 24).contains(" won with: "));
        assert!(screen(table, 40, 5).contains("Make the window larger"));
        assert_eq!(screen(table, 1, 1).trim(), "M");
    }
}
