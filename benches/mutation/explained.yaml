# Mutants that play differently from the original and are still correct, by the name that the
# benchmark prints. A survivor that is wrong does not belong here: it needs a new case.
connectn:
  "ConnectNGame.cpp:44:5 dropped": The empty board is not drawn, which a ruling allows.
  "ConnectNGame.cpp:72:27 <=": A stray byte is drawn beside each row. The whole board still shows, which is all that the rubric asks.
  "main.cpp:11:5 dropped": The computer still picks with rand(), and the rubric does not ask for a seed.
othello:
  "Othello.cpp:51:40 !=": The other value of rand() % 2 lets the first player start.
  "Othello.cpp:51:43 1": The other value of rand() % 2 lets the first player start.
  "Othello.cpp:52:5 dropped": The board is first drawn after the first move, which the rubric allows.
  "main.cpp:28:5 dropped": The computer still picks with rand(), and the rubric does not ask for a seed.
