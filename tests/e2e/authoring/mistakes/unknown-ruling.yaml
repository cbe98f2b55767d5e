extends: connectn
rulings: { full_column_looses_turn: fail }
