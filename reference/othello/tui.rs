//! Othello on a full screen, played with the arrow keys.

use std::io;
use std::time::Duration;

use ratatui::crossterm::event::{self, Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Constraint;
use ratatui::style::{Color, Style, Stylize};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, Paragraph, Wrap};
use ratatui::{DefaultTerminal, Frame};

use super::{Discs, Game, Player};
use crate::reference::random::Random;
use crate::reference::{Cell, Side};

/// Long enough to see each of the computer's moves.
const PAUSE: Duration = Duration::from_millis(400);
const HELP: &str = "arrows: move   Enter: place   q: quit";
const FELT: [Color; 2] = [Color::Indexed(28), Color::Indexed(22)];

pub fn play(game: &mut Game, random: Random) -> io::Result<()> {
    let played =
        ratatui::try_init().and_then(|mut terminal| Table::new(game).run(&mut terminal, random));
    played.and(ratatui::try_restore())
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

    fn run(&mut self, terminal: &mut DefaultTerminal, random: Random) -> io::Result<()> {
        loop {
            terminal.draw(|frame| self.draw(frame))?;
            let moves_itself = !self.game.board.is_over() && !self.game.awaits_human();
            if moves_itself && !event::poll(PAUSE)? {
                self.take_turn(self.game.computer_move(random));
            } else if let Event::Key(key) = event::read()?
                && !self.press(key)
            {
                return Ok(());
            }
        }
    }

    /// Returns whether to go on.
    fn press(&mut self, key: KeyEvent) -> bool {
        let (Cell { row, column }, last) = (&mut self.cursor, self.game.rules.size - 1);
        match key.code {
            KeyCode::Char('c' | 'd') if key.modifiers == KeyModifiers::CONTROL => return false,
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => return false,
            KeyCode::Up | KeyCode::Char('k') => *row = row.saturating_sub(1),
            KeyCode::Down | KeyCode::Char('j') => *row = last.min(*row + 1),
            KeyCode::Left | KeyCode::Char('h') => *column = column.saturating_sub(1),
            KeyCode::Right | KeyCode::Char('l') => *column = last.min(*column + 1),
            KeyCode::Enter | KeyCode::Char(' ') if self.game.awaits_human() => {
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

    fn draw(&self, frame: &mut Frame) {
        let text = self.text();
        let (width, height) = (text.width().max(48) as u16 + 2, text.height() as u16 + 2);
        let room = frame.area();
        let board_width = 3 * self.game.rules.size as u16 + 8;
        if room.height < height || room.width < board_width {
            let plea = Paragraph::new("Make the window larger, or press q.");
            return frame.render_widget(plea.wrap(Wrap { trim: true }), room);
        }
        let border = Block::bordered().title(" Othello ");
        let border = border.title_bottom(Line::from(format!(" {HELP} ")).centered());
        let area = room.centered(Constraint::Length(width), Constraint::Length(height));
        frame.render_widget(Paragraph::new(text).centered().block(border), area);
    }

    fn text(&self) -> Text<'_> {
        let game = &*self.game;
        let indices: String = (0..game.rules.size)
            .map(|index| format!(" {index} "))
            .collect();
        let mut lines = vec![Line::default(), Line::from(indices).dim()];
        for row in 0..game.rules.size {
            let mut line = Line::from(format!("{row} ").dim());
            line.extend((0..game.rules.size).map(|column| self.square(Cell { row, column })));
            lines.push(line + Span::raw("  "));
        }
        let [first, second] = game.players.each_ref().map(|player| self.score(player));
        let status = match game.board.is_over() {
            true => game.result(),
            false => format!("{} to move", game.title(game.mover())),
        };
        lines.extend([
            Line::default(),
            Line::from(vec![first, Span::raw("  "), second]),
            Line::default(),
            Line::from(self.news.as_str()),
            Line::from(status).bold(),
        ]);
        lines.into()
    }

    /// Pieces are letters and the cursor is a pair of brackets, so that both show without colour.
    fn square(&self, square: Cell) -> Span<'static> {
        let game = &*self.game;
        let felt = Style::new()
            .fg(Color::White)
            .bg(FELT[(square.row + square.column) % 2]);
        let is_choosing = game.awaits_human();
        let (letter, style) = match game.board.get(square) {
            Some(colour) => (game.rules.letter(colour), piece_style(colour)),
            None if is_choosing && game.board.flips(square, game.mover().colour) > 0 => ('·', felt),
            None => (' ', felt),
        };
        match is_choosing && square == self.cursor {
            true => Span::styled(format!("[{letter}]"), style.bold()),
            false => Span::styled(format!(" {letter} "), style),
        }
    }

    fn score(&self, player: &Player) -> Span<'static> {
        let (title, pieces) = (
            self.game.title(player),
            self.game.board.count(player.colour),
        );
        Span::styled(format!(" {title}: {pieces} "), piece_style(player.colour))
    }
}

fn piece_style(colour: Side) -> Style {
    match colour {
        Side::First => Style::new().fg(Color::White).bg(Color::Indexed(16)),
        Side::Second => Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(208)),
    }
}

#[cfg(test)]
mod tests {
    use ratatui::Terminal;
    use ratatui::backend::TestBackend;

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

    fn screen(table: &Table, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        terminal.draw(|frame| table.draw(frame)).unwrap();
        terminal.backend().to_string()
    }

    fn press(table: &mut Table, keys: &[KeyCode]) {
        assert!(keys.iter().all(|&key| table.press(key.into())));
    }

    #[test]
    fn the_opening_shows_the_cursor_and_the_legal_moves() {
        let rules = Rules::default();
        let mut game = against_the_computer(&rules);
        insta::assert_snapshot!(screen(&Table::new(&mut game), 50, 17), @r#"
        "┌ Othello ───────────────────────────────────────┐"
        "│                                                │"
        "│             0  1  2  3  4  5  6  7             │"
        "│          0                                     │"
        "│          1                                     │"
        "│          2             [·]                     │"
        "│          3           B  O  ·                   │"
        "│          4        ·  O  B                      │"
        "│          5           ·                         │"
        "│          6                                     │"
        "│          7                                     │"
        "│                                                │"
        "│          b1 (B): 2    computer (O): 2          │"
        "│                                                │"
        "│   A dot marks each move that flips something.  │"
        "│                 b1 (B) to move                 │"
        "└──── arrows: move   Enter: place   q: quit ─────┘"
        "#);
    }

    #[test]
    fn keys_place_a_piece_only_on_a_free_square_and_in_turn() {
        let rules = Rules::default();
        let mut game = against_the_computer(&rules);
        let table = &mut Table::new(&mut game);
        press(table, &[KeyCode::Down, KeyCode::Enter]);
        assert!(screen(table, 80, 24).contains("That square is taken."));
        press(
            table,
            &[
                KeyCode::Right,
                KeyCode::Enter,
                KeyCode::Up,
                KeyCode::Up,
                KeyCode::Enter,
            ],
        );
        let shown = screen(table, 80, 24);
        assert!(shown.contains("b1 (B) played 3 5.") && shown.contains("b1 (B): 4"));
        assert_eq!(table.game.turns.len(), 1);
        assert!(!table.press(KeyCode::Char('q').into()));
    }

    #[test]
    fn the_cursor_stops_at_the_edge_and_a_move_there_forfeits() {
        let rules = Rules::default();
        let mut game = against_the_computer(&rules);
        let table = &mut Table::new(&mut game);
        press(table, &[KeyCode::Up, KeyCode::Right].repeat(9));
        assert_eq!(table.cursor, Cell { row: 0, column: 7 });
        press(table, &[KeyCode::Enter]);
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
        assert_eq!(screen(table, 1, 1).trim(), "\"M\"");
    }
}
