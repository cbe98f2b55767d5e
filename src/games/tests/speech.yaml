# The question runs on from the verdict.
- humans: 2
  pieces: ["X", "O"]
  prompt: ["Spieler 1 ist dran: ", "Spieler 2 ist dran: "]
  win: ["Spieler 1 hat gewonnen", "Spieler 2 hat gewonnen"]
  tie: "Keiner hat gewonnen"
  again: "Nochmal? (y/n)"
# The same, in a language whose tie ends like its wins.
- humans: 2
  pieces: ["R", "J"]
  prompt: ["Au tour de Rouge : ", "Au tour de Jaune : "]
  win: ["Victoire de Rouge", "Victoire de Jaune"]
  tie: "Partie nulle"
  again: "Rejouer ? (y/n)"
# A farewell runs on from the verdict.
- humans: 1
  pieces: ["X", "O"]
  prompt: ["Enter move", ""]
  win: ["You Win", "You Loose"]
  tie: "Its a tie"
  after: "Game Over"
# Every verdict runs together.
- humans: 1
  pieces: ["X", "O"]
  prompt: ["Player turn:", "Comp turn:"]
  win: ["Player wonComp lost", "Comp wonPlayer lost"]
  tie: "DrawNo one won"
  after: "End"
# Only a tally tells the result.
- humans: 2
  pieces: ["X", "O"]
  prompt: ["Move for X: ", "Move for O: "]
  win: ["Round over\nScoreboard  X wins: 1  O wins: 0  Draws: 0\n", "Round over\nScoreboard  X wins: 0  O wins: 1  Draws: 0\n"]
  tie: "Round over\nScoreboard  X wins: 0  O wins: 0  Draws: 1\n"
# A side has a name that can mean a tie.
- humans: 2
  pieces: ["C", "D"]
  prompt: ["Cats move: ", "Dogs move: "]
  win: ["Cats win! Dogs go to the dog house\n", "Dogs win! Cats run up a tree\n"]
  tie: "Tie! Everybody takes a nap\n"
# The verdict lines up with the board's cells.
- humans: 2
  pieces: ["X", "O"]
  prompt: ["请玩家X落子：", "请玩家O落子："]
  win: ["玩家X获胜！", "玩家O获胜！"]
  tie: "平局！"
  after: "游戏结束\n"
# Every game ends with a line on winning.
- humans: 1
  pieces: ["B", "W"]
  prompt: ["Move? ", "Thinking"]
  win: ["I resign myself to defeat. Well played!\n", "Looks like I came out on top. Well played though!\n"]
  tie: "Looks like we finished neck and neck.\n"
  after: "If you won, try hard mode next time.\n"
# The tie is a question.
- humans: 1
  pieces: ["X", "O"]
  prompt: ["go on then: ", ""]
  win: ["Did you really just beat me? Yes. Yes you did.\n", "Did you really think you could win? lol. Point to me.\n"]
  tie: "A tie? Seriously?\n"
# The winner is `None`.
- humans: 2
  pieces: ["B", "W"]
  prompt: ["Black to move: ", "White to move: "]
  win: ["The game has ended.\nWinner:\nBlack\n", "The game has ended.\nWinner:\nWhite\n"]
  tie: "The game has ended.\nWinner:\nNone\n"
# Only numbers tell the result.
- humans: 2
  pieces: ["B", "W"]
  prompt: ["[B] move: ", "[W] move: "]
  win: ["[RESULT] Black 1 - 0 White\n", "[RESULT] Black 0 - 1 White\n"]
  tie: "[RESULT] Black 1/2 - 1/2 White\n"
  after: "[INFO] exiting\n"
# Only numbers tell the result, and the loser comes first.
- humans: 2
  pieces: ["X", "O"]
  prompt: ["Игрок 1, ваш ход ", "Игрок 2, ваш ход "]
  win: ["Игрок 2 проиграл, игрок 1 молодец", "Игрок 1 проиграл, игрок 2 молодец"]
  tie: "Никто не выиграл"
  after: "Спасибо за игру"
# The verdict speaks to the human.
- humans: 1
  pieces: ["X", "O"]
  prompt: ["Dein Zug: ", "Der Computer überlegt...\n"]
  win: ["Du hast gewonnen!\n", "Du hast leider verloren.\n"]
  tie: "Unentschieden.\n"
  after: "Tschüss\n"
# The verdict has the sides in the plural.
- humans: 2
  pieces: ["#", "@"]
  prompt: ["Pirate to move: ", "Ninja to move: "]
  win: ["Pirates win!\n", "Ninjas win!\n"]
  tie: "Draw\n"
# The prompt's "your" is the opponent's in the verdict.
- humans: 1
  pieces: ["X", "O"]
  prompt: ["Enter your move: ", "Thinking\n"]
  win: ["You won\n", "Your opponent won\n"]
  tie: "Draw\n"
