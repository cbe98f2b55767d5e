# Checks on the source. A case with `weight: 0` earns nothing: it can only fail its item or hold it
# for review, so code that looks right never earns the points for behaviour.
cases:
  - name: player-files
    item: player_class
    source: { class: Player, declared_in: Player.hpp, defined_in: Player.cpp }
  - name: player-fields
    item: player_class
    source:
      class: Player
      declared_in: Player.hpp
      fields: [{ holds: the name, type: text }, { holds: the piece }]
  - name: player-constructors
    item: player_class
    source:
      class: Player
      declared_in: Player.hpp
      methods: [{ name: Player, arguments: 0 }, { name: Player, arguments: 2 }]

  - name: othello-files
    item: othello_class
    source: { class: Othello, declared_in: Othello.hpp, defined_in: Othello.cpp }
  - name: othello-fields
    item: othello_class
    source:
      class: Othello
      declared_in: Othello.hpp
      fields:
        - { holds: the board, type: collection }
        - { holds: each of the two players, type: Player, count: 2 }
        - { holds: the number of humans, type: integer }

  - name: has-constructors
    item: constructors
    weight: 0
    source:
      class: Othello
      uses:
        - { name: Othello, arguments: 0 }
        - { name: Othello, arguments: 2 }
        - { name: Othello, arguments: 4 }
  - { name: uses-makemat, item: makemat, weight: 0, source: { uses: [{ name: makemat }] } }
  - { name: uses-printmat, item: printmat, weight: 0, source: { uses: [{ name: printmat }] } }
  - { name: uses-placepiece, item: placepiece, weight: 0, source: { uses: [{ name: placepiece }] } }
  - name: uses-countandflippieces
    item: countandflippieces
    weight: 0
    source: { uses: [{ name: countandflippieces }] }
  - { name: uses-ckwin, item: ckwin, weight: 0, source: { uses: [{ name: ckwin }] } }
  - { name: uses-compplacepiece, item: compplacepiece, weight: 0, source: { uses: [{ name: compplacepiece }] } }

  # Notes, unless their ruling is `fail` or a suite gives them a weight.
  - { name: screenshot, item: working_game, weight: 0, source: { screenshot: true } }
  - name: names
    item: player_class
    weight: 0
    source: { names_in: [Player.hpp, Player.cpp, Othello.hpp, Othello.cpp] }
