extends: othello
cases:
  - name: mine
    item: ckwin
    game: { moves: [[2, 8]] }
