//! A game in progress: the board, the players and whose turn it is.

use super::{Board, Colour, Rules, Square};
use crate::reference::random::Random;

#[derive(Debug, Clone)]
pub struct Player {
    /// A human's name. `None` for the computer.
    pub human: Option<String>,
    pub colour: Colour,
}

impl Player {
    pub fn name(&self) -> &str {
        self.human.as_deref().unwrap_or("computer")
    }
}

pub struct Game<'a> {
    pub rules: &'a Rules,
    pub board: Board,
    pub players: [Player; 2],
    /// Each turn so far: who had it, and the square that they chose, if any.
    pub turns: Vec<(Colour, Option<Square>)>,
    starter: usize,
}

impl<'a> Game<'a> {
    pub fn new(rules: &'a Rules, players: [Player; 2], random: Random) -> Self {
        Self {
            rules,
            board: Board::start(rules.size),
            players,
            turns: Vec::new(),
            starter: random() % 2,
        }
    }

    pub fn mover(&self) -> &Player {
        &self.players[(self.starter + self.turns.len()) % 2]
    }

    /// Ends the mover's turn, and returns whether it was a move and not a forfeit.
    pub fn take_turn(&mut self, square: Option<Square>) -> bool {
        let (before, colour) = (self.board, self.mover().colour);
        if let Some(square) = square {
            self.board = before.after(square, colour);
        }
        self.turns.push((colour, square));
        self.board != before
    }

    /// The computer's choice for the mover. `None` if there is no legal move.
    pub fn computer_move(&self, random: Random) -> Option<Square> {
        let best = self.board.greedy_moves(self.mover().colour);
        (!best.is_empty()).then(|| best[random() % best.len()])
    }

    /// Who won, in the handout's words.
    pub fn result(&self) -> String {
        let count = |player: &Player| self.board.count(player.colour);
        let [first, second] = &self.players;
        let (winner, loser) = match self.board.leader() {
            None => return format!("The game is a tie: {0} versus {0}", count(first)),
            Some(colour) if colour == first.colour => (first, second),
            Some(_) => (second, first),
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
