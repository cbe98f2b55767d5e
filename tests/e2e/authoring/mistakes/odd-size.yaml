extends: othello
rules: { size: 7 }
