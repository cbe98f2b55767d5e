//! A game in progress: the board, the players and whose turn it is.

use super::{Discs, Rules, smart};
use crate::reference::random::Random;
use crate::reference::{Board, Cell, Outcome, Side};

#[derive(Debug, Clone)]
pub struct Player {
    /// A human's name. `None` for the computer.
    pub human: Option<String>,
    pub colour: Side,
}

impl Player {
    pub fn name(&self) -> &str {
        self.human.as_deref().unwrap_or("computer")
    }
}

/// How the computer chooses its moves.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Computer {
    /// Flips the most pieces, as the handout asks
    #[default]
    Greedy,
    /// Takes any legal square
    Random,
    /// Looks ahead
    Smart,
}

pub struct Game<'a> {
    pub rules: &'a Rules,
    pub board: Board,
    pub players: [Player; 2],
    pub computer: Computer,
    /// The square chosen in each turn so far. `None` where a side had no move.
    pub turns: Vec<Option<Cell>>,
    starter: usize,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules, players: [Player; 2], random: Random) -> Self {
        let starter = match rules.is_start_random {
            true => random() % 2,
            false => usize::from(players[0].colour != Side::First),
        };
        Self {
            rules,
            board: rules.start(),
            players,
            computer: Computer::default(),
            turns: Vec::new(),
            starter,
        }
    }

    pub fn mover(&self) -> &Player {
        &self.players[(self.starter + self.turns.len()) % 2]
    }

    /// A human without a legal move is not asked, and forfeits.
    pub fn awaits_human(&self) -> bool {
        self.mover().human.is_some() && self.board.can_move(self.mover().colour)
    }

    /// Such as `b1 (B)`.
    pub fn title(&self, player: &Player) -> String {
        format!("{} ({})", player.name(), self.rules.letter(player.colour))
    }

    /// Ends the mover's turn, and returns whether it was a move and not a forfeit.
    pub fn take_turn(&mut self, square: Option<Cell>) -> bool {
        let (before, colour) = (self.board, self.mover().colour);
        if let Some(square) = square {
            self.board = before.after(square, colour);
        }
        self.turns.push(square);
        self.board != before
    }

    /// The computer's choice for the mover. `None` if there is no legal move.
    pub fn computer_move(&self, random: Random) -> Option<Cell> {
        let colour = self.mover().colour;
        let best = match self.computer {
            Computer::Greedy => self.board.greedy_moves(colour),
            Computer::Random => self.board.moves(colour).collect(),
            Computer::Smart => smart::best_moves(&self.board, colour),
        };
        (!best.is_empty()).then(|| best[random() % best.len()])
    }

    /// Who won, in the handout's words.
    pub fn result(&self) -> String {
        let count = |player: &Player| self.board.count(player.colour);
        let [first, second] = &self.players;
        let (winner, loser) = match self.board.result() {
            Outcome::Tie => return format!("The game is a tie: {0} versus {0}", count(first)),
            Outcome::Win(colour) if colour == first.colour => (first, second),
            Outcome::Win(_) => (second, first),
        };
        format!(
            "{}({}) won with: {} versus {}",
            winner.name(),
            self.rules.letter(winner.colour),
            count(winner),
            count(loser)
        )
    }
}
