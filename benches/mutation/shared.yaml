# Where one edit may rightly cost several items, by function or by `file:line`. An edit that does so
# anywhere else is charged twice, unless the report says that the whole game does not work.
connectn:
  CountMatches: All four checks count with it.
  Drop: Both sides' moves place their piece with it.
  "ConnectNGame.cpp:52": One condition joins the four checks, so an edit to it disables two.
othello:
  onboard: The human's move and the flipping both test squares with it.
  countrun: The flipping, the human's forfeit and the computer's choice all count with it.
  mostflips: It decides both whether the computer forfeits and whether the game goes on.
  "Othello.cpp:9": &overrun The board is overrun from the start, and every game crashes.
  "Othello.cpp:70": *overrun
  "Othello.cpp:146": &stray Flips are written outside the board, which brings whole games down.
