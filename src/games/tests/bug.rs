//! What can be wrong with a simulated program.

use crate::reference::Step;
use crate::reference::lines::Direction;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bug {
    NeverWins(Direction),
    BottomRowNeverWins,
    NamesTheLoser,
    NeverTies,
    SilentOnLastCell,
    Overwrites,
    NeverFlips(Step),
    /// A human who has no move is asked for one all the same.
    NeverPasses,
    /// The same, and its prompt offers `z`, which takes the last piece away.
    NeverPassesButUndoes,
    /// When a side has no move, it names a winner and shows a menu that refuses squares as the game did.
    ReturnsToItsMenuAtAPass,
    /// The second side alone loses its turn on a taken cell or, in a game of lines, overwrites it.
    SecondSideTakesTakenCells,
    CrashesOnSecondTry,
    CrashesAtTheEdge,
    /// The first side is named as the winner unless it has lost by far.
    FavoursTheFirst,
    /// The second side wins with the bottom row's corners alone.
    CornersWin,
    /// When a side has no move early on, it leaves the game for a question that no square answers.
    GivesUpAtAPass,
    /// A human's square is refused unless a piece of the other side is straight beside it.
    WantsAStraightNeighbour,
    /// A vertical win is announced, and the game goes on.
    GoesOnAfterAColumn,
    /// The last free cell is asked for, and a tie is called without it.
    TiesBeforeTheLastMove,
    /// A win is announced after the other side's next move.
    WinsAMoveLate,
    CrashesOnRefusal,
    /// From the fifth move on, an empty column wins.
    EmptyColumnWins,
    /// The search for a line stops at the first empty row or column.
    StopsAtAnEmptyLine,
    /// Both diagonals go on from the top row to the bottom one, as an index of -1 does in Python.
    DiagonalsWrapAtTheTop,
    EmptyFirstColumnWins,
    SecondSideNeverWins,
    SecondSideAndColumnsNeverWin,
    NamesAWinnerAfterATie,
    CrashesOnATie,
    CrashesAfterTheFirstMove,
    /// From its second move on, the computer also takes the first cell from the human.
    ComputerCoversTheMove,
    /// A run to the right may cross gaps and fills them, in a game that ends by its count of moves.
    FillsGaps,
    /// The computer passes after the one opening that is tried first.
    ComputerWakesLate,
    /// Only the first try is checked for a taken cell.
    TrustsTheSecondTry,
    /// The last check crashes when the right diagonal is full, whoever holds it.
    CrashesOnAFullDiagonal,
    /// While it looks ahead, the computer takes the top piece out of each full column.
    ComputerEmptiesTheTopRow,
    /// The vertical check steps below the board from three pieces at the bottom.
    CrashesOnThreeInAColumn,
    /// A full bottom row ends the game, in words that have no sense of a tie.
    StopsAtAFullBottomRow,
    /// The computer's piece goes above a full column, where it can finish a line.
    ComputerPlaysAboveTheBoard,
    /// When the computer picks a full column, the human is asked for its move.
    ComputerAsksForHelp,
    /// To the left of the new piece, the row's check goes down the diagonal.
    RowCheckStepsDown,
    /// A human is refused the first cell, in words that share a line with the question.
    RefusesTheFirstCell,
    /// The computer moves after the human's win, which shows only if it makes a line too.
    ComputerOvertakesAWin,
    /// A taken cell counts towards the moves after which a tie is called.
    CountsRefusedMoves,
    CrashesOnAnOverlongLine,
    /// The second of two computers misses its turn on a board with five pieces.
    HardComputerMissesATurn,
    /// Rows and right diagonals each go on counting from the end of the line before.
    CountsAreCarriedOver,
    /// When the computer has no move, a new game begins with no last board and no result.
    StartsOverAtAPass,
    /// In mid-game, a free corner is among the listed moves whatever it flips.
    ListsAnIdleSquare,
    /// Wins on the left diagonal alone are called ties.
    CallsOneDiagonalATie,
    /// The second side's win is followed by the words for a tie.
    CallsATieAfterAWin,
    /// The computer picks among the top left four cells, for ever if they are taken.
    ComputerHangsOnAFullCorner,
    /// After a taken cell, each side is announced under the other's name.
    SwapsNamesAfterARefusal,
    /// The second cell can be overwritten, and no other.
    OverwritesOneCell,
    /// The test for a full board leaves out the first cell.
    TiesWithTheFirstCellFree,
    /// A side whose only moves are in the right half is passed over.
    OverlooksTheRightHalf,
    /// The computer crashes when it has just one move.
    ComputerCrashesOnItsOnlyMove,
    /// A square that was refused is played together with the next try.
    PlaysRefusedSquaresToo,
    /// The computer plays a second square before the board is drawn.
    ComputerMovesTwice,
    /// No run to the right is flipped, and the game ends where a side must pass.
    NeverFlipsRightOrPasses,
    /// After a taken cell it repeats its complaint, whatever is typed.
    NeverTakesTheSecondTry,
    /// The last cell is drawn as the one before it.
    DrawsACellTwice,
    /// The last cell is always drawn as free.
    NeverDrawsTheLastCell,
    /// Against the computer, the first move crashes before it is drawn.
    CrashesAgainstTheComputer,
    /// An empty right diagonal wins for the piece in the first cell.
    EmptyDiagonalWinsForTheCorner,
    /// A taken square is played if it directly follows a refusal.
    TrustsASecondTakenSquare,
    /// After it has announced a win, it waits for the board to fill.
    HangsAfterAWin,
    /// A column's last piece is played, but brings a question whose answer is thrown away.
    ComplainsOfTheTopPiece,
    /// The test for a full board leaves out the last column, and the last mover is then named the winner.
    WinsWithTheLastColumnFree,
    /// The computer moves again after it has filled a column.
    ComputerMovesOnFromTheTop,
    /// Each board comes with the number of moves so far, and a tie with nothing more.
    OnlyCountsToATie,
    /// The computer quits when the human could win in two places.
    ComputerQuitsWhenLost,
    /// No line is looked for, and the cells of the full board are printed as a list.
    OnlyListsTheFullBoard,
    /// After a tie that comes too early, the next question refuses an answer as a taken cell is refused.
    TiesEarlyAndRefusesAlike,
    /// No right diagonal wins, and from the fifth move on it says that it looks for a win.
    TalksOfWinsAndMissesADiagonal,
    /// A move in the top row is played, and then called invalid with no board.
    PlaysAndRefusesTheTopRow,
    /// It has no loop, and quits after one move of each side.
    QuitsAfterOneRound,
    /// The same, though the second side's square is refused.
    QuitsAfterTwoTries,
    /// The board counts as full once a column is, and the last mover is then named the winner.
    OneFullColumnWins,
    /// The computer's search runs off the board when the top row is full.
    ComputerCrashesOnAFullTopRow,
    /// After a refusal the computer plays the human's colour, and the human the computer's.
    SwapsSidesAtARefusal,
    /// The last cell is taken for a tie. A new game begins, with no board before its first move.
    StartsOverAtTheLastCell,
    /// After a taken cell, the human is asked for ever: no result comes, and the computer never moves.
    StaysInTheRetryLoop,
    /// The computer ends the game when it has several moves in a row, near the end.
    ComputerGivesUpLate,
    /// The centre and both top corners win, when a corner is played last.
    DiagonalBendsAtTheCentre,
    /// After a taken cell, the result is announced and the game goes on.
    ResumesAfterARetry,
    /// No line is looked for after a move of the computer's.
    GoesOnAfterTheComputersWin,
    /// No line is looked for after the move that fills the board, and the game goes on.
    GoesOnAfterALastCellWin,
    /// It stops without a word once the last cell is taken, before it looks for a line.
    StopsAtTheLastCell,
    /// A new piece between two of the other side's, in its column, is flipped too.
    FlipsTheNewPiece,
    /// The board has seven rows, and a tie is called after 42 moves.
    CountsSixOfSevenRows,
    /// A taken cell puts the piece on the first cell, if that is free.
    TakenCellPlaysTheFirst,
    /// Free squares count for the first side.
    CountsFreeSquares,
    /// Lines are looked for only once the board is full.
    LooksForLinesWhenFull,
    /// The computer looks for a free cell before the board is seen to be full.
    ComputerCrashesOnAFullBoard,
    /// A tie is a win for player -1.
    TieIsPlayerMinusOnes,
    /// When the computer picks a full column, the column that is typed next gets its piece.
    ComputerTakesTheNextColumn,
}
