extends: connectn
game: othello
