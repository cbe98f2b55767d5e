//! All that can go wrong in Othello, and how a student is told.

use crate::referee::judge::faults::faults;
use crate::reference::Step;

faults! {
    CONSTRUCTOR_BREAKS_DOWN = "constructor_breaks_down", Major: "The constructor for {} gives a game that {} before it can be played.",
        "Each constructor must set up the board, both players and the number of humans.", "One constructor gives no game.";
    WRONG_NUMBER_OF_HUMANS = "wrong_number_of_humans", Major: "The constructor for {} starts a game with {}.",
        "Set the number of humans in each constructor.", "A constructor starts a game with another number of humans.";
    CONSTRUCTOR_STARTS_WRONG = "constructor_starts_wrong", Major: "The constructor for {} does not set up the board as the others do.",
        "Compare what this constructor sets with what the others do.", "One constructor starts from another board.";
    PLAYERS_SHARE_A_COLOUR = "players_share_a_colour", Major: "With {}, both players have the same colour.",
        "Give the second player the opposite of the first one's piece.", "Both players get the same colour.";
    PLAYERS_SHARE_A_NAME = "players_share_a_name", Minor: "With {}, both players have the same name.",
        "Give each player the name that was passed for it.", "Both humans get the same name.";
    WRONG_COLOUR_GIVEN = "wrong_colour_given", Major: "With {}, that player gets {}.",
        "Use the piece that was passed, not a fixed one.", "A player does not get the colour that was passed.";
    MIRRORED_START = "mirrored_start", Minor: "The game does not start from the right position.",
        "The two colours are the wrong way round on the four middle squares.", "The two colours start on each other's squares.";
    WRONG_START = "wrong_start", Major: "The game does not start from the right position.",
        "Only the four middle squares start with pieces: two of each colour, with like colours on a diagonal.";
    SQUARES_NOT_SET_UP = "wrong_start", Major: "Some squares are not drawn as empty at the start, and a move on them is refused.",
        "Check that the loops that empty the board reach its first and last row and column.";
    MISSING_INDICES = "missing_indices", Major: "The board is drawn without the indices of its {}, or with some of them missing.",
        "Print the column indices above the board, and each row's index on its left.", "The rows or the columns have no indices.";
    OTHER_SEPARATOR = "other_separator", Minor: "The squares are not separated by tabs.", "";
    X_IS_COLUMN = "x_is_column", Minor: "x is the column and y the row.", "";
    PIECE_MISPLACED = "piece_misplaced", Major: "The piece is not placed on the square that was typed.",
        "Follow the typed x and y to the square that is written.";
    LEGAL_MOVE_REFUSED = "legal_move_refused", Major: "A legal move is refused.",
        "Check the range of indices that is accepted: the first and the last are on the board too.";
    REFUSED_THOUGH_IT_FLIPS = "legal_move_refused", Major: "A legal move is refused.",
        "Such runs are flipped on other boards, so look at the test that decides whether a move is allowed.";
    REFUSED_AFTER_A_PASS = "legal_move_refused", Major: "Later in a game in which one side had no move, a legal move is refused.",
        "Check whose turn it is after a pass, and that a pass holds for one turn only.";
    MOVE_NOT_LISTED = "move_not_listed", Review: "The grader did not find a legal move among those that the program offers.", "";
    OFF_BOARD_ACCEPTED = "off_board_square", Minor: "A square that is off the board (index {}) is not asked for again.",
        "Check both ends of the range, for x and for y.", "A square off the board is accepted, or brings the program down.";
    OFF_BOARD_BREAKS_DOWN = "off_board_square", Minor: "The program {} when a square is off the board, after typing {}.",
        "Check that both indices are on the board before reading the square.";
    OFF_BOARD_GOES_WRONG = "off_board_square", Minor: "After a square that is off the board, the second try goes wrong ({} typed).",
        "Read and use the second try exactly as the first: one loop can do both.";
    OFF_BOARD_ENDS_THE_GAME = "off_board_square", Minor: "A square that is off the board ends the game ({} typed).",
        "Ask again unless both indices are on the board.";
    TAKEN_SQUARE_ACCEPTED = "taken_square_accepted", Major: "A square that is taken is not asked for again.",
        "Ask again unless the square is empty, whichever piece is on it.";
    TAKEN_SQUARE_SOMETIMES_ACCEPTED = "taken_square_accepted", Major: "A square that is taken is sometimes played all the same.",
        "Check that the square is empty on every turn, before anything else. It must be refused even if, as here, it lies at the end of a run.";
    TAKEN_SQUARE_BREAKS_DOWN = "taken_square_accepted", Major: "The program {} when a square is taken.",
        "Ask again unless the square is empty, whichever piece is on it.";
    SECOND_TRY_GOES_WRONG = "second_try_goes_wrong", Major: "After a square that is taken, the second try goes wrong.",
        "Read and use the second try exactly as the first, and do nothing more with the first: one loop can do both.";
    TAKEN_SQUARE_ENDS_THE_GAME = "second_try_goes_wrong", Major: "After a square that is taken, the game ends.",
        "Ask again in a loop, until the square is empty.";
    ASKS_AGAIN_ONCE = "asks_again_once", Minor: "One bad square is asked for again, but a second one in a row is not.",
        "Use one loop that repeats every check, until the square is on the board and empty.";
    IDLE_PIECE_STAYS = "idle_piece_stays", Major:
        "A piece that flips nothing stays on the board, but {} and the square left empty.",
        "When the count of flips is zero, empty the square again.", "A piece that flips nothing stays on the board.";
    IDLE_PIECE_SOMETIMES_STAYS = "idle_piece_sometimes_stays", Minor: "A piece that flips nothing sometimes stays on the board, but {} and the square left empty.", "A piece may stay only if it flips something, and to touch another is not enough. Follow that test by hand here: each run must end in the mover's own piece, on the board and with no gap.", "On some boards, a piece that flips nothing stays.";
    NEVER_FORFEITS = "never_forfeits", Major: "A move that flips nothing is asked for again, but it should forfeit the turn.",
        "Ask again only for a square that is taken or off the board.";
    ILLEGAL_MOVE_LOSES_TURN = "illegal_move_loses_turn", Major: "A move that flips nothing loses the turn, but it should be asked for again.",
        "Keep asking the same player until the square flips a piece.";
    IDLE_MOVE_ENDS_THE_GAME = "idle_move_ends_the_game", Major: "A move that flips nothing ends the game.",
        "Such a move changes nothing on the board, and the game goes on.";
    IDLE_MOVE_BREAKS_DOWN = "idle_move_ends_the_game", Major: "The program {} after a move that flips nothing.",
        "Follow the code that runs when a move is refused.";
    SILENT_FORFEIT = "silent_forfeit", Minor: "A move that flips nothing loses the turn, but the program does not say so.",
        "Print that the player forfeits the turn.";
    FORFEITED_SQUARE_REFUSED = "forfeited_square_refused", Minor:
        "A square on which a turn was forfeited is refused later, as if it were taken.", "";
    NEVER_FLIPS = "never_flips", Absent: "Enclosed runs are {}not flipped ({} of {} tried).",
        "Check that the pieces of a run are written to the board, and not only counted.", "No piece is ever flipped.";
    DIRECTION_MISSED = "direction_missed", Major: "{}uns that lie {} from the new piece are {}not flipped ({} of {} tried).",
        "Check that this direction is tried at all. Then check its row step, its column step and its bounds, in the search and again in the flipping.", "Runs in some direction are not flipped.";
    DIRECTION_CUT_SHORT = "direction_missed", Major: "Runs of 2 or more pieces that lie {} from the new piece are {}not flipped in full ({} of {} tried).", "Check that every step of the loop that flips goes in this direction.";
    ONE_DIRECTION_ONLY = "one_direction_only", Major:
        "When a move encloses runs in several directions, {}not all of them are flipped ({} of {} such runs tried).",
        "Go on to the other directions after one has flipped, and start each from the new piece.", "Only one of a move's directions is flipped.";
    EDGE_RUNS_MISSED = "edge_runs_missed", Minor: "Runs that {} are {}not flipped ({} of {} tried).",
        "A scan must be able to reach the first and the last row and column, and nothing beyond. Check both ends of its range.", "Runs that touch an edge are not flipped.";
    LONG_RUNS_MISSED = "long_runs_missed", Minor: "Runs of {} or more pieces are {}not flipped in full ({} of {} tried).",
        "Walk on until the run ends, and flip every piece that was passed.", "Runs of four or more pieces are not flipped in full.";
    SHORT_RUNS_MISSED = "runs_missed", Major: "Runs of {} or more pieces are {}not flipped in full ({} of {} tried).",
        "Walk on until the run ends, and flip every piece that was passed.", "Runs are not flipped in ordinary play.";
    RUNS_MISSED = "runs_missed", Major: "Enclosed runs are {}not flipped ({} of {} tried).", "Follow the flipping by hand on this board.";
    WRONG_ROUND = "runs_missed", Major: "After a round, the board is not one that two legal moves can give.", "Follow the flipping by hand on this board.";
    RUNS_CROSS_GAPS = "runs_cross_gaps", Major: "Pieces are flipped across an empty square.",
        "A run ends, with nothing flipped, at the first empty square.";
    OPEN_RUNS_FLIP = "open_runs_flip", Major: "Pieces are flipped although none of the mover's closes their run.",
        "Flip only after the mover's own piece has been found at the end of the run. No flag, count or list of squares may be left over from another direction or move.";
    RUNS_LEAVE_THE_BOARD = "runs_leave_the_board", Minor: "Pieces are flipped although their run leaves the board unclosed.",
        "Check that the row and the column are both on the board before reading a square.";
    FLIPS_TOO_FAR = "flips_too_far", Major: "Pieces are flipped beyond one of the mover's own.",
        "Stop at the first of the mover's own pieces, even if it is right next to the new one.";
    STRAY_FLIPS = "stray_flips", Major: "A move changes squares that it does not enclose.",
        "Follow the move by hand on this board. A run keeps to one direction and stops at the edge, and nothing else changes.";
    WINNER_MISLABELLED = "winner_mislabelled", Minor: "The result shows a player's name with the other side's piece.",
        "Print the name and the piece of the same player.";
    UNANNOUNCED_TIE = "unannounced_tie", Minor: "A tie is not announced as one.",
        "Equal counts are a third case, besides a win for each side. If you have that case, compare the counts that it tests with this board.";
    WRONG_COUNTS = "wrong_counts", Major: "The final counts are not those of the board.",
        "Count each colour separately over every square, from zero, and skip the empty ones.";
    MISSING_COUNTS = "missing_counts", Minor: "The result does not give both sides' counts.", "Print how many pieces each side has.";
    COMPUTER_NEVER_MOVES = "computer_never_moves", Absent: "The computer never places a piece.",
        "Check that the computer's move is made, and written to the board.";
    COMPUTER_TAKES_OCCUPIED = "computer_takes_occupied", Major:
        "The computer plays on a square that is taken, or changes pieces without placing one.", "Consider only the squares that are empty, forget the last turn's best square, and change nothing when there is no move.";
    COMPUTER_FLIPS_WRONGLY = "computer_flips_wrongly", Major: "The computer's move does not flip the right pieces, though a human's does.",
        "While it compares squares the computer must only count, and then flip for the chosen square alone.";
    COMPUTER_FLIPS_NOTHING = "computer_flips_nothing", Major: "The computer places a piece that flips nothing.",
        "Choose only among squares that flip a piece. With none, forfeit and leave the board as it is.";
    COMPUTER_DOES_NOT_FORFEIT = "computer_does_not_forfeit", Minor: "The computer places a piece that flips nothing.",
        "If the best square flips no pieces, forfeit and leave the board as it is.", "With no move, the computer places a piece all the same.";
    COMPUTER_FORFEITS = "computer_forfeits", Major: "The computer places no piece although it has a move.",
        "Check that the search visits every empty square with the computer's own piece, and that the square it picks is one that flips.";
    COMPUTER_NOT_GREEDY = "computer_not_greedy", Major: "The computer does not take the square that flips the most.",
        "Keep the highest count so far, and forget the earlier squares whenever a higher one is found.";
    POSITIONAL_COMPUTER = "positional_computer", Major:
        "The computer leaves the move that flips the most only for the sake of edges and corners, which may be an attempt at the extra credit.", "";
    NEVER_VARIES = "never_varies", Absent: "Among squares that flip equally many, the computer always takes the same one.",
        "Collect every square that flips the most, and pick one of them with rand().";
    OTHER_RANDOM_SOURCE = "other_random_source", Minor:
        "The computer varies among equal moves, but not with rand(), which the assignment asks for.", "";
    DOES_NOT_WORK = "game_does_not_work", Absent: "The game does not work, since {}.", "",
        "The game never flips, its computer never moves, or it never gives a result.";
    NO_RESULT_IN_LEGAL_PLAY = "result_never_reached", Absent: "No game of legal moves ended with a result, so no winner was announced.", "",
        "No game ends with a result, so this one is never announced.";
    NEVER_ENDS = "never_ends", Major: "The game goes on although the board is full.", "Check the condition of the loop that runs the game, and how passes are counted.";
    ENDS_EARLY = "ends_early", Major: "The game ends too early.",
        "The game goes on while either side can move. Follow the test that ends its loop on this board: it must look at both sides, and any count of passes must start again after a move.";
    CANNOT_PASS = "cannot_pass", Major: "A player who has no move is asked again and again, and none of the squares that were tried is accepted.",
        "Before asking for a square, check that this side has a move on some empty square. If it has none, the turn passes.";
    ASKED_WITHOUT_A_MOVE = "cannot_pass", Major: "A player who has no move is asked for one. The square that was then typed ended the game.",
        "Just before asking for a square, check that this side has a move on some empty square. If it has none, the turn passes.";
    WRONG_TURN_LINE = "wrong_turn_line", Minor: "The line that says whose turn it is shows the wrong colour.",
        "Print the piece of the player whose turn it is.";
    WRONG_STARTER = "wrong_starter", Minor: "The computer moves first, but the player should.", "";
    ENDLESS_WHEN_BLOCKED = "endless_when_blocked", Minor: "When neither side can move and squares are still free, the game goes on.", "";
    TURN_LIMIT = "turn_limit", Minor: "The game stops after a fixed number of turns, while a side can still move.", "";
    STUCK_WITHOUT_A_MOVE = "stuck_without_a_move", Review:
        "A player who has no move is asked again and again. The program may have a way to pass that the grader did not find.", "";
    MAY_BE_CLEVER = "may_be_clever", Review: "The computer is not greedy but may be clever, and it could not be measured against greedy play.", "";
    TOO_FEW_FLIPS = "too_few_flips", Review: "The games were too short to try flips in every direction.", "";
    SHORT_OF_FULL_CREDIT = "short_of_full_credit", Review:
        "The computer won {}% of {} games against greedy play; full credit takes {}%.", "";
}

pub const COUNTS_DECIDE: &str = "Check that every way of ending a game compares the counts, and that they match the pieces on this board. Empty squares belong to neither side. Then check which side the message names.";

pub fn heading((down, right): Step) -> &'static str {
    let rows = [
        ["up and left", "straight up", "up and right"],
        ["left", "", "right"],
        ["down and left", "straight down", "down and right"],
    ];
    rows[(down + 1) as usize][(right + 1) as usize]
}

pub fn humans(count: usize) -> &'static str {
    ["no humans", "one human", "two humans"][count.min(2)]
}
