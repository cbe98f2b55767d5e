name: othello
game: othello
rubric:
  - { id: player_class, title: The Player class, points: 6 }
  - { id: othello_class, title: The Othello class, points: 4 }
  - { id: constructors, title: "Games for 0, 1 and 2 humans", points: 6 }
  - { id: makemat, title: The starting position, points: 3 }
  - { id: printmat, title: Draws the board, points: 6 }
  - { id: placepiece, title: The human's move, points: 12 }
  - { id: countandflippieces, title: Flips the right pieces, points: 20 }
  - { id: ckwin, title: The winner and the counts, points: 8 }
  - { id: compplacepiece, title: The computer flips the most, points: 15 }
  - { id: compplacepiece_random, title: The computer varies among equal moves, points: 5 }
  - { id: working_game, title: Whole games, points: 15 }
  - { id: smarter_computer, title: A computer that beats greedy play, points: 10, extra: true }
  - { id: better_interface, title: A better interface, points: 20, extra: true, manual: true }
rulings:
  missing_file: fail
  missing_method: review
  turn_limit: pass
  endless_when_blocked: note
  x_is_column: pass
  other_separator: pass
  other_piece_symbols: note
  missing_indices: fail
  forfeited_square_refused: note
  unannounced_tie: fail
  positional_computer: review
  other_random_source: review
  result_never_reached: review
  missing_library: review
  missing_screenshot: note
  missing_name: note
