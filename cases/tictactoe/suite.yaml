name: tictactoe
game: tictactoe
languages: [cpp, c, python, java]
rules: { pieces: any, opponent: offered, first: any }
rubric:
  - { id: play, title: Runs the game and names the winner, points: 4 }
  - { id: display, title: Draws the board, points: 3 }
  - { id: player_move, title: The player's move, points: 4 }
  - { id: computer_move, title: The computer's move, points: 2 }
  - { id: row_win, title: Horizontal wins, points: 3 }
  - { id: column_win, title: Vertical wins, points: 3 }
  - { id: diagonal_win, title: Diagonal wins, points: 3 }
  - { id: tie, title: Ties, points: 3 }
rulings:
  full_column_loses_turn: pass
  full_column_asks_again: pass
  computer_without_rand: fail
  other_random_source: pass
  bad_input: note
  draws_once_a_round: pass
  no_empty_board: pass
  other_piece_symbols: fail
  result_never_reached: fail
  missing_library: review
