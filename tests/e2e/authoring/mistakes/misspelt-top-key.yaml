extends: connectn
ruling: { bad_input: fail }
