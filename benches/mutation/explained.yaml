# Mutants that play differently from the original and still meet the rubric, by the name that the
# benchmark prints. A survivor that breaks the rubric does not belong here: it needs a new case.
connectn:
  "ConnectNGame.cpp:44:5 dropped": The empty board is not drawn, which a ruling allows.
  "ConnectNGame.cpp:72:27 <=": A stray byte is drawn beside each row. The whole board still shows, which is all that the rubric asks.
  "main.cpp:11:5 dropped": The computer still picks with rand(), and the rubric does not ask for a seed.
othello:
  "Othello.cpp:24:16 1": Typing -1 gives 1, as in a program that reads one character at a time. The handout allows those.
  "Othello.cpp:31:5 dropped": A default Player is the orange computer already.
  "Othello.cpp:32:5 dropped": The number of humans is left unset, and any value but 1 and 2 means none.
  "Othello.cpp:51:38 3": &coin rand() still decides who starts.
  "Othello.cpp:51:40 !=": *coin
  "Othello.cpp:51:43 1": *coin
  "Othello.cpp:52:5 dropped": The board is first drawn after the first move, which the rubric allows.
  "Othello.cpp:82:23 <=": &stray A stray index, row or column is drawn. All 64 squares still show.
  "Othello.cpp:86:23 <=": *stray
  "Othello.cpp:88:27 <=": *stray
  "Othello.cpp:97:5 dropped": No line says whose turn it is, and the rubric asks for none.
  "Othello.cpp:118:9 dropped": The computer forfeits in silence. The rubric asks only that a human's forfeit be announced.
  "Othello.cpp:123:23 <=": &overrun A row past the board is read, which matters only if its bytes happen to spell a square. From source it is a sanitizer's note.
  "Othello.cpp:17:24 <=": *overrun
  "Othello.cpp:186:23 <=": *overrun
  "Othello.cpp:201:23 <=": *overrun
  "Player.cpp:11:5 dropped": No names are printed, which the rubric allows. The winner is named by its piece.
  "main.cpp:28:5 dropped": The computer still picks with rand(), and the rubric does not ask for a seed.
  "main.cpp:14:5 dropped": &menu The menu in main is broken, but the rubric asks for none. The three constructors work when the grader's main calls them.
  "main.cpp:20:21 ||": *menu
  "main.cpp:20:30 ==": *menu
  "main.cpp:20:37 ||": *menu
  "main.cpp:20:46 ==": *menu
  "main.cpp:22:9 dropped": *menu
  "main.cpp:30:18 1": *menu
  "main.cpp:31:21 ||": *menu
  "main.cpp:31:32 <=": *menu
  "main.cpp:31:34 1": *menu
  "main.cpp:31:46 >=": *menu
  "main.cpp:36:16 !=": *menu
  "main.cpp:36:19 1": *menu
  "main.cpp:38:9 dropped": *menu
  "main.cpp:39:23 !=": *menu
  "main.cpp:39:26 2": *menu
  "main.cpp:42:9 dropped": *menu
  "main.cpp:43:23 !=": *menu
  "main.cpp:43:26 3": *menu
  "main.cpp:48:9 dropped": *menu
