//! The rarer ways in which a simulated program looks and speaks.

use super::speech::Speech;

/// A habit that few programs have, and that is no fault.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    Plain,
    /// Its board is put together at random, from this seed.
    Looks(u64),
    Speaks(&'static Speech),
    /// After a complaint it waits for Enter, and does not say so.
    PausesAtRefusal,
    MenuBeforeEachMove,
    /// Before each move it asks which player makes it, and takes either.
    AsksWhoseMoveItIs,
    /// A move is typed as `put 3`.
    CommandWord,
    /// A move is typed as `play 3`, which it never says.
    UnshownCommand,
    /// A move is typed as `(2, 4)`.
    Brackets,
    /// A human with no move must type `pass`.
    TypedPass,
    /// Nothing is drawn before the first move, and no word of the prompt shows that it asks for one.
    NoFirstBoard,
    /// The result comes with the time that the game took, and with no counts.
    TellsTheTime,
    /// A cell of a small board is typed as `TL`.
    NamedCells,
    /// The computer's moves are drawn together with the human's.
    DrawsOnceARound,
    /// Where pieces fall, the row is typed too.
    TypesLandingCell,
    /// Each column is drawn as a line, which fills from the left.
    Sideways,
    /// Blank cells two lines high, in which a piece is only a background colour.
    TallColouredCells,
    /// One symbol in two colours, in the verdict too.
    ColouredDiscs,
    /// Free cells show their numbers, from 0. Under seed 3, that is also a piece.
    NumberedFromZero,
    /// Free squares show their row and column, as in `34`, and the pieces are discs.
    NumberedDiscs,
    /// A toss that `rand()` has no part in may let the computer start, with the first side's piece.
    OwnToss,
    /// A human with no move must type `9 9`, and is not told so.
    UntoldPass,
    /// The result waits for Enter, behind words that do not say so.
    PausesBeforeResult,
    /// A move is typed as its place in a list.
    ListedMoves,
    /// Each legal square holds a letter, and a move is typed as that.
    KeysOnTheBoard,
    /// A second grid marks the legal squares, and has no pieces.
    GridOfHints,
    /// Before each board, another has only the pieces that have changed.
    GridOfChanges,
    /// Between rules of dashes, its menu offers games between computers that think for ever.
    MenuOfSlowGames,
    /// The same menu is put once for each side.
    MenuForEachSide,
    /// Each move of the computer's takes five seconds.
    ThinksLong,
    /// The move that ends the game is not drawn.
    SkipsTheLastBoard,
    /// After the result it asks whether to play again, until it gets `y` or `n`.
    OffersAnotherGame,
    /// After the result a new game begins unasked.
    StartsAnotherGame,
    /// Rows are lists, in which a free cell is `None`.
    WordCells,
    /// The pieces stand on the crossings of a grid.
    Crossings,
    /// Four lines of frame lie between two rows.
    FarRows,
    /// A key to the cells follows a question that takes any answer.
    KeyAfterAQuestion,
    /// The game against the computer lies behind a second menu with the same prompt.
    NestedMenus,
    /// The prompt has `Player 1`, and the verdict `Spieler 1`.
    TwoLanguages,
    /// The opening gives the second piece to Player 1, whom the verdict alone speaks of.
    IntroducesThePlayers,
    /// The verdict is no more than a cheer and the winner's piece.
    CheersTheWinner,
    /// The verdict calls X and O crosses and noughts.
    NoughtsAndCrosses,
    /// The verdict tells the last to move "You won".
    SpeaksToTheWinner,
    /// After the result, the board is drawn with its pieces sorted by colour.
    SortsThePieces,
    /// A free cell has no width, so each piece pushes the rest of its row along.
    NarrowCells,
    /// A free cell is `---`, and a piece has a blank on each side.
    DashedCells,
    /// Each human chooses X or O, and nothing stops both from choosing the same.
    ChoosesMarks,
    /// After each human's move it offers to take the move back.
    OffersUndo,
    /// A cell of a large board is typed as its number.
    NumberedCells,
    /// A move is typed as `R1C2`.
    LabelledNumbers,
    /// Rows are lists, in which a free cell is `''` and a piece has no quotes.
    EmptyStrings,
    /// Only a score of games tells who has won.
    KeepsScore,
    /// After each move it wants a number, whichever.
    WantsANumberToGoOn,
    /// The cells are 0, 1 and -1, so one side's pieces push the rest of their row along.
    SignedNumbers,
    /// Any square that is no legal move costs the turn.
    ForfeitsAnySquare,
    /// The computer always starts, `rand()` has no part in its moves, and an illegal move forfeits.
    OpensByItself,
    /// Each move is followed by "drop/pop", before any board.
    AsksForTheKindOfMove,
    /// The same, with only an "or" between the two answers.
    AsksForTheKindInWords,
    /// The players have names of the program's own, which it prints above the board.
    NamesAboveTheBoard,
    /// One symbol in two colours, which the verdict has in words alone.
    ColoursInWords,
    /// The last row lies further down than the others would have it.
    UnevenRows,
    /// The same, and the lines between rows look like rows of free cells.
    UnevenBlankRows,
    /// A free cell is `[]`, and the pieces are digits. A complaint of the computer's has no line break.
    BracketCells,
    /// Nothing is drawn before the first move, and the question's last line has no word for a move.
    AsksWithARemark,
    /// Nothing is drawn but the pieces.
    NoFrame,
    /// The same, with eight rows where any number will do.
    TallWithNoFrame,
    /// Between its walls, a free cell is twice as wide as a piece.
    NarrowPieces,
    /// Free cells are blank, and only a row with a piece in it has a rule below.
    RulesBelowPieces,
    /// The last column lies further right than the others would have it, and free cells are blank.
    UnevenColumns,
    /// Both humans move before a board is drawn.
    TwoMovesABoard,
    /// The verdict speaks to the winner, in Spanish.
    SpeaksSpanishToTheWinner,
    /// The same in Polish, of which the grader knows no word.
    SpeaksPolishToTheWinner,
    /// Each of two players is asked for a name and then a level.
    AsksEachPlayer,
    /// A piece is its letter three times over, in a blank cell.
    WidePieces,
    /// An example of a game comes before the first board.
    ShowsAnExample,
    /// Free cells show the letters from A.
    LetteredCells,
    /// A tie is called as soon as every line has both pieces.
    ForeseesATie,
    /// A word is written down beside the top rows.
    WordBesideTopRows,
    /// When nobody can move, the result waits for two more squares.
    WantsTwoPasses,
    /// Free cells show their numbers, the columns are unevenly spaced, and the pieces are `0` and `+`.
    UnevenNumberedColumns,
    /// The verdict has the word "o", which is also a piece.
    SpeaksPortuguese,
    /// The result gives the winner's count alone, and a numbered menu follows it.
    MenuAfterTheResult,
    /// The prompt offers 0 as a way out.
    ZeroQuits,
    /// Legal squares have a mark that is wider than a piece or a blank.
    WideHints,
    /// Each move begins with a menu that calls the player by name and piece.
    NamedMenuBeforeEachMove,
    /// The prompt is `x =`, and a letter sends it round for ever, changing the board.
    LoopsOnALetter,
    /// The row is typed too, and the computer's moves are drawn together with the human's.
    TypesLandingCellOnceARound,
    /// Its title has a number, and a choice that its menu does not offer starts a game that is spoilt.
    NumberInTheTitle,
    /// Its first menu offers other sizes of board too, on which it runs away.
    MenuOfSizes,
    /// Free cells are dashes, and a rule of dashes lies just above the board.
    RuleAboveTheBoard,
    /// The prompt names no side, and offers a key that is also a piece's letter.
    KeyLikeAPiece,
    /// The computer has a name, and the verdict speaks to the winner by name.
    NamedComputer,
    /// The verdict is `P1wins` for the side that starts.
    GluedNumbers,
    /// Which of two humans starts changes from run to run, whatever the seed.
    UnseededToss,
    /// It offers X or O, and takes only `x` or `o`.
    WantsASmallLetter,
    /// A name must have more than three letters.
    WantsALongName,
    /// The computer starts, and a board is drawn only after the human's move and at the end.
    DrawsTheComputerLate,
    /// The board is nine columns wide, with blank cells and no wall after the last.
    WideAndOpen,
    /// It asks whether a bot plays, offers nothing, and takes all but `y` for a no.
    AsksForABot,
    /// The second player's piece is whatever that one types, at a question that does not say so.
    TakesAnyMark,
    /// After a win, any number at its menu makes the next side play on by itself.
    OffersToResume,
    /// Three menus of one line each have the same prompt, and lead to the computer.
    MenusInALine,
    /// A board is drawn for each piece that flips.
    FlipsOneAtATime,
    /// It plays the last free cell by itself.
    FillsTheLastCell,
    /// After the verdict, the pieces leave the board one at a time.
    ClearsTheBoardSlowly,
    /// With one cell left it offers a tie, and takes all but `y` for a no.
    OffersATie,
    /// The third refusal in a row costs the turn.
    GivesThreeTries,
    /// The board has ten rows, the computer starts, and each piece is first drawn in the top row.
    DropsFromHighUp,
    /// A move is typed as `(2,4)`, which it never says.
    UnshownBrackets,
    /// Discs and full-width blanks stand side by side, in a frame of squares.
    FullWidthBlanks,
    /// A move and another game are asked for in the same words, with other numbers.
    OnePromptForAll,
    /// Two menus and the moves all have one prompt, and the last menu takes any answer.
    PromptOfTheMenus,
    /// Two names are asked for in an unknown language, below a line with numbers in it.
    TakesAnyNames,
    /// A move is typed as its place in a list that shows no numbers.
    UnnumberedList,
    /// The menu's label has a number too. Typed as a choice, it crashes the second move.
    NumberInTheLabel,
    /// The human always starts, with a piece that a toss of the program's own has chosen.
    TossesThePiece,
    /// Each column's next free cell has a star, the other free cells are blank, and no empty board is drawn.
    StarsWherePiecesLand,
    /// A letter in place of the second name brings the computer.
    LetterForTheComputer,
    /// No counts are given, and the last words name the last move's square.
    NamesTheLastSquare,
    /// A friend is offered first, and the computer has a third piece.
    ThirdPieceForTheComputer,
    /// The rows are numbered from the bottom.
    RowsFromTheBottom,
    /// The computer starts, and waits for any line after each move before it draws that.
    PausesBeforeItsBoard,
    /// Its menu offers `q`, which draws the board and crashes.
    CrashesOnQuitting,
    /// Two questions of several lines end in the same prompt, and Enter alone answers the first.
    TwoQuestionsOnePrompt,
    /// It waits for Enter before the game.
    WaitsToBegin,
    /// Lines of a few symbols stand above each board, whose free cells show their numbers.
    DebuggingLines,
    /// A piece is a block twice over, in a blank cell.
    SquareBlocks,
    /// The same in two colours, where a free cell is a dot.
    ColouredBlocks,
    /// A move takes two lines. A pass waits for one, in words that do not say so. The last move is not drawn.
    PausesAtAPass,
    /// Every cell is a coloured disc, and a background colour is set only after the top row.
    BackgroundBelowTheTopRow,
    /// It asks "friend or AI", and takes only those words.
    FriendOrAi,
    /// A human with no move must type `pass` as the row and anything as the column, and is not told so.
    PassOfTwoLines,
    /// The result waits for the number that it offers for a pass.
    NumberedPassBeforeResult,
    /// The pieces are `(_)` and `|%|`, side by side, and a free cell is blank or has a star.
    PiecesOfThreeSymbols,
    /// A move is typed as `T`, `M` or `B`, and then `L`, `M` or `R`.
    RowAndColumnInitials,
    /// Below the board, a piece is asked for with the prompt that the moves have.
    PromptOfTheMoves,
    /// An illegal move loses the game, once the computer has answered it.
    LosesAfterTheAnswer,
    /// An illegal move loses the game there and then.
    LosesAtOnce,
    /// A taken cell loses the turn, the computer takes any win, and the last move is not drawn.
    ForfeitsAndSkipsTheLastBoard,
    /// In some games the computer starts, with another letter.
    AnyLetterForTheComputer,
    /// The last board has only the winner's pieces.
    ShowsOnlyTheWinner,
    /// A question follows the computer's first move, and no board follows the answer.
    AsksAfterItsOpening,
}
