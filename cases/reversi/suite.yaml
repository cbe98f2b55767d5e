name: reversi
game: othello
languages: [cpp, c, python, java]
rules: { pieces: any, opponent: offered, first: any, illegal_move: any, start: any }
rubric:
  - { id: start, title: The starting position, points: 3 }
  - { id: display, title: Draws the board, points: 4 }
  - { id: player_move, title: The player's move, points: 8 }
  - { id: flips, title: Flips the right pieces, points: 15 }
  - { id: computer_move, title: The computer's move, points: 6 }
  - { id: result, title: Names the winner, points: 6 }
  - { id: play, title: Whole games, points: 8 }
rulings:
  turn_limit: pass
  endless_when_blocked: review
  x_is_column: pass
  other_separator: pass
  other_piece_symbols: fail
  missing_indices: pass
  missing_counts: pass
  off_board_square: note
  forfeited_square_refused: note
  unannounced_tie: fail
  positional_computer: review
  other_random_source: pass
  result_never_reached: fail
  missing_library: review
