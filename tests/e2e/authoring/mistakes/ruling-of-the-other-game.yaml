extends: connectn
rulings: { x_is_column: fail }
