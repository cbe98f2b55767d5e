name: connectn
game: connectn
rubric:
  - { id: main, title: Asks for N until it is valid, points: 2 }
  - { id: header, title: The header and the class, points: 3 }
  - { id: constructor, title: An empty board of the right size, points: 2 }
  - { id: destructor, title: Frees the board, points: 2 }
  - { id: play, title: Runs the game and names the winner, points: 6 }
  - { id: display, title: Draws the board, points: 2 }
  - { id: player_move, title: The player's move, points: 4 }
  - { id: computer_move, title: The computer's move, points: 4 }
  - { id: row_win, title: Horizontal wins, points: 5 }
  - { id: column_win, title: Vertical wins, points: 5 }
  - { id: right_diagonal_win, title: Diagonal wins rising to the right, points: 5 }
  - { id: left_diagonal_win, title: Diagonal wins rising to the left, points: 5 }
  - { id: tie, title: Ties, points: 5 }
rulings:
  missing_file: fail
  missing_method: review
  full_column_loses_turn: pass
  full_column_asks_again: pass
  computer_loses_turn: fail
  computer_without_rand: fail
  other_random_source: review
  uninitialised_board: fail
  no_allocation: fail
  bad_input: note
  draws_once_a_round: pass
  no_empty_board: pass
  other_piece_symbols: fail
  subscripts: note
  result_never_reached: review
  missing_library: review
