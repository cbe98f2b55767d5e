extends: othello
rules: { pieces: { black: o } }
