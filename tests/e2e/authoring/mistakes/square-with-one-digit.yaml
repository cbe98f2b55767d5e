extends: othello
cases:
  - name: mine
    item: ckwin
    game: { moves: [24, 7] }
