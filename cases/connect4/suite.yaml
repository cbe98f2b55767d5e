name: connect4
game: connectn
languages: [cpp, c, python, java]
rules: { n: 4, ask_n: false, rows: any, columns: any, pieces: any, opponent: offered, first: any }
rubric:
  - { id: play, title: Runs the game and names the winner, points: 6 }
  - { id: display, title: Draws the board, points: 4 }
  - { id: player_move, title: The player's move, points: 6 }
  - { id: computer_move, title: The computer's move, points: 4 }
  - { id: row_win, title: Horizontal wins, points: 6 }
  - { id: column_win, title: Vertical wins, points: 6 }
  - { id: right_diagonal_win, title: Diagonal wins rising to the right, points: 6 }
  - { id: left_diagonal_win, title: Diagonal wins rising to the left, points: 6 }
  - { id: tie, title: Ties, points: 6 }
rulings:
  full_column_loses_turn: pass
  full_column_asks_again: pass
  computer_loses_turn: fail
  computer_without_rand: fail
  other_random_source: pass
  bad_input: note
  draws_once_a_round: pass
  no_empty_board: pass
  other_piece_symbols: fail
  result_never_reached: fail
  missing_library: review
