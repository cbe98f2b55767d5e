# Checks on the source. A case with `weight: 0` earns nothing: it can only fail its item or hold it
# for review, so code that looks right never earns the points for behaviour.
cases:
  - name: header-files
    item: header
    source:
      class: ConnectNGame
      declared_in: ConnectNGame.h
      defined_in: ConnectNGame.cpp
      types: [Position]
  - name: private-data
    item: header
    source: { class: ConnectNGame, declared_in: ConnectNGame.h, private_data: true }
  - name: declared-methods
    item: header
    source:
      class: ConnectNGame
      declared_in: ConnectNGame.h
      methods:
        - { name: ConnectNGame, access: public }
        - { name: ~ConnectNGame, access: public }
        - { name: Play, access: public }
        - { name: DisplayGameBoard, access: private }
        - { name: PlayerMove, access: private }
        - { name: ComputerMove, access: private }
        - { name: CheckRowWin, access: private }
        - { name: CheckColumnWin, access: private }
        - { name: CheckRightDiagonalWin, access: private }
        - { name: CheckLeftDiagonalWin, access: private }
        - { name: CheckTie, access: private }

  - name: board-of-pointers
    item: constructor
    weight: 0
    source: { class: ConnectNGame, allocates: "char **" }
  - name: has-constructor
    item: constructor
    weight: 0
    source: { class: ConnectNGame, uses: [{ name: ConnectNGame, arguments: 1 }] }
  - name: has-destructor
    item: destructor
    weight: 0
    source: { class: ConnectNGame, uses: [{ name: ~ConnectNGame }] }
  - { name: uses-play, item: play, weight: 0, source: { uses: [{ name: Play }] } }
  - { name: uses-display, item: display, weight: 0, source: { uses: [{ name: DisplayGameBoard }] } }
  - { name: uses-player-move, item: player_move, weight: 0, source: { uses: [{ name: PlayerMove }] } }
  - { name: uses-computer-move, item: computer_move, weight: 0, source: { uses: [{ name: ComputerMove }] } }
  - { name: uses-row-check, item: row_win, weight: 0, source: { uses: [{ name: CheckRowWin }] } }
  - { name: uses-column-check, item: column_win, weight: 0, source: { uses: [{ name: CheckColumnWin }] } }
  - name: uses-right-diagonal-check
    item: right_diagonal_win
    weight: 0
    source: { uses: [{ name: CheckRightDiagonalWin }] }
  - name: uses-left-diagonal-check
    item: left_diagonal_win
    weight: 0
    source: { uses: [{ name: CheckLeftDiagonalWin }] }
  - { name: uses-tie-check, item: tie, weight: 0, source: { uses: [{ name: CheckTie }] } }

  # A note, unless its ruling is `fail` or a suite gives it a weight.
  - { name: subscripts, item: header, weight: 0, source: { class: ConnectNGame, no_subscripts: true } }

  # With no item, this only gives notes.
  - name: signatures
    source:
      signatures:
        - { name: PlayerMove, returns: Position }
        - { name: ComputerMove, returns: Position }
        - { name: CheckRowWin, takes: [Position] }
        - { name: CheckColumnWin, takes: [Position] }
        - { name: CheckRightDiagonalWin, takes: [Position] }
        - { name: CheckLeftDiagonalWin, takes: [Position] }
        - { name: CheckTie, takes: [Position] }
