//! How a simulated program starts, and the questions that it puts before a game.

use super::{Bug, Manner, NAMES, Program, Run};
use crate::error::Result;
use crate::process::{Ending, Launch, Launcher, Reply, Session, rand_stream};
use crate::reference::{Board, Cell, Side};

const PLAYERS: &str = "1. Against the computer\n2. Against a friend\nChoice: ";
const LEVELS: &str = "1. Easy\n2. Hard\nChoice: ";
pub const AFRESH: &str = "Do you want to be first or second?\n";
const MARK: &str = "Choose X or O: ";
const OTHER_MARK: &str = "And your friend, X or O? ";
const SMALL_MARK: &str = "Do you want X or O? ";
const NAME: &str = "Name: ";
const LONG_NAME: &str = "Your name, please: ";
const BOT: &str = "Will there be a bot\n";
const FRIEND: &str = "Will you play with a friend? (yes/no) ";
const NAME_OR_LETTER: &str = "The second player's name, or C for the computer: ";
const LABELLED: &str = "User 2: 0-human\n        1-computer\n        : ";
const ANY_MARK: &str = "And the second of you? ";
pub const RESUME: &str = "1) Go on from here\n2) The same\nInput: ";
const IN_A_LINE: [&str; 3] = [
    "Black: 0, White: 1\nNumber: ",
    "Easy: 0, Hard: 1\nNumber: ",
    "Friend: 0, Computer: 1\nNumber: ",
];
pub const OPTION: &str = "Select an option (8-9): ";
const ANY_NAMES: [&str; 2] = ["Ikinci oyuncu 1-2: ", "Ilk oyuncu 1-2: "];
const SKILL: &str = "Skill (L,M,H): ";
const TITLED: &str = "Connect 4\nChoose a mode: 0 for a friend, 1 for the computer\n";
const SIZES: &str = "1. Small 4x4 game\n2. Odd 5x5 game\n3. Usual 6x6 game\nChoice: ";
const LAST_MENUS: [&str; 2] = [
    "Do you want help?\n1 - Yes please\n2 - Never\nYour choice: ",
    "1 - Classic: 7 columns, 6 rows (7x6)\n2 - Small: 5 columns, 4 rows (5x4)\nYour choice: ",
];
pub const MAIN_MENU: &str = "8 - Another game\n9 - Leave\nYour choice: ";
pub const FIRST_MENU: &str = "1-Ludere iterum\n2-Finire\n";
const SLOW_GAMES: &str =
    "------\n1. Min\n------\n2. Max\n------\n3. Both\n------\n4. Human\nChoice: ";
const SIDE: &str = "1. Computer\n2. Human\nWho plays? ";
pub const AGAIN: &str = "Play again (y/n)? ";
const PLAY_OR_QUIT: &str = "Type 'p' to play, 'q' to quit: ";
const TEAM: &str = "Select your team, 'X' or 'O'.\nWhich one: ";
const OPPONENT: &str = "Would you like to play friend or AI: ";
const BEGIN: &str = "Press Enter to continue";
const ONE_PROMPT: [&str; 2] = [
    "Quer ser o primeiro?\nInsira 1 para sim\nou 2 para nao.\nA sua escolha: ",
    "Que cor quer?\nInsira a sua letra\nou deixe em branco.\nA sua escolha: ",
];
const KEY: &str = "[1][1] [1][2] [1][3]\n[2][1] [2][2] [2][3]\n[3][1] [3][2] [3][3]\n";

impl Launcher for Program<'_> {
    fn start(&self, launch: &Launch) -> Result<(Box<dyn Session + '_>, Reply)> {
        let board = match self.style.manner {
            _ if self.bug == Some(Bug::CountsSixOfSevenRows) => Board::new(7, 7),
            Manner::TallWithNoFrame => Board::new(8, 7),
            Manner::WideAndOpen => Board::new(6, 9),
            Manner::DropsFromHighUp => Board::new(10, 7),
            _ => self.rules.starts()[0],
        };
        let mut run = Run {
            program: self,
            board,
            side: Side::BOTH[self.toss()],
            human: Side::BOTH[usize::from(
                matches!(
                    self.style.manner,
                    Manner::OpensByItself
                        | Manner::PausesBeforeItsBoard
                        | Manner::DrawsTheComputerLate
                        | Manner::DropsFromHighUp
                ) || matches!(
                    self.style.manner,
                    Manner::OwnToss | Manner::AnyLetterForTheComputer
                ) && launch.seed.is_multiple_of(3),
            )],
            humans: self.style.humans,
            questions: match self.style.manner {
                Manner::NestedMenus => vec![LEVELS, PLAYERS],
                Manner::KeyAfterAQuestion => vec!["Id: "],
                Manner::ChoosesMarks => vec![OTHER_MARK, MARK],
                Manner::NumberInTheTitle => vec![TITLED],
                Manner::MenuOfSizes => vec![SIZES],
                Manner::PromptOfTheMenus => LAST_MENUS.to_vec(),
                Manner::MenuOfSlowGames => vec![SLOW_GAMES],
                Manner::MenuForEachSide => vec![SIDE, SIDE],
                Manner::WantsASmallLetter => vec![SMALL_MARK],
                Manner::WantsALongName => vec![LONG_NAME],
                Manner::AsksForABot => vec![BOT],
                Manner::CrashesOnQuitting => vec![PLAY_OR_QUIT],
                Manner::WaitsToBegin => vec![BEGIN],
                Manner::FriendOrAi => vec![OPPONENT],
                Manner::PromptOfTheMoves => vec![TEAM],
                Manner::TwoQuestionsOnePrompt => ONE_PROMPT.to_vec(),
                Manner::NumberInTheLabel => vec![LABELLED],
                Manner::LetterForTheComputer => vec![NAME_OR_LETTER],
                Manner::ThirdPieceForTheComputer => vec![FRIEND],
                Manner::TakesAnyNames => ANY_NAMES.to_vec(),
                Manner::MenusInALine => IN_A_LINE.to_vec(),
                Manner::TakesAnyMark => vec![ANY_MARK],
                Manner::AsksEachPlayer => vec![SKILL, NAME, SKILL, NAME],
                _ => Vec::new(),
            },
            marks: Vec::new(),
            names: Vec::new(),
            is_hard: false,
            last: Cell::default(),
            was_refused: false,
            refusals_in_a_row: 0,
            refused: Vec::new(),
            has_lost_count: false,
            passes_due: 0,
            undoable: None,
            unsaid: None,
            row: None,
            is_held: false,
            draws: launch.draws.iter().copied().collect(),
            stream: Box::new(rand_stream(launch.seed)),
            rand_calls: 0,
            seconds: 0.0,
            limit: launch.cpu_seconds.unwrap_or(f64::MAX),
            output: match self.style.manner {
                Manner::NoFirstBoard
                | Manner::AsksWithARemark
                | Manner::ChoosesMarks
                | Manner::AsksEachPlayer
                | Manner::NestedMenus
                | Manner::NumberInTheTitle
                | Manner::MenuOfSizes
                | Manner::PromptOfTheMenus
                | Manner::MenuOfSlowGames
                | Manner::MenuForEachSide
                | Manner::WantsASmallLetter
                | Manner::WantsALongName
                | Manner::AsksForABot
                | Manner::CrashesOnQuitting
                | Manner::WaitsToBegin
                | Manner::FriendOrAi
                | Manner::TwoQuestionsOnePrompt
                | Manner::NumberInTheLabel
                | Manner::StarsWherePiecesLand
                | Manner::LetterForTheComputer
                | Manner::ThirdPieceForTheComputer
                | Manner::DropsFromHighUp
                | Manner::MenusInALine
                | Manner::TakesAnyMark
                | Manner::KeyAfterAQuestion => String::new(),
                Manner::IntroducesThePlayers => {
                    let say = |words, side| self.style.about(words, side);
                    say("Player 1 has {}\n", Side::Second)
                        + &say("Player 2 has {}\n", Side::First)
                        + &self.style.draw(&board)
                }
                Manner::NamesAboveTheBoard => {
                    format!("It is {}'s turn\n{}", NAMES[0], self.style.draw(&board))
                }
                Manner::ShowsAnExample => {
                    let mut example = board;
                    let mut shown = String::new();
                    for side in Side::BOTH
                        .repeat(2)
                        .into_iter()
                        .take(7 - 3 * self.style.humans)
                    {
                        let cell = self.rules.legal(&example, side)[0];
                        example = self.rules.after(&example, cell, side);
                        shown += &format!("For example:\n{}", self.style.draw(&example));
                    }
                    shown + "Now you:\n" + &self.style.draw(&board)
                }
                Manner::Speaks(speech) => speech.intro.clone() + &self.style.draw(&board),
                _ => self.style.draw(&board),
            },
            ending: None,
        };
        if self.style.manner == Manner::TossesThePiece && launch.seed.is_multiple_of(3) {
            (run.side, run.human) = (Side::Second, Side::Second);
        }
        if self.style.manner == Manner::AsksAfterItsOpening {
            run.human = Side::Second;
            run.play(self.rules.legal(&board, Side::First)[0]);
            run.questions = vec![NAME];
        }
        run.go_on();
        let reply = run.reply();
        let session: Box<dyn Session + '_> = Box::new(run);
        Ok((session, reply))
    }
}

impl Run<'_> {
    pub(super) fn answer(&mut self, question: &'static str, line: &str) {
        let is_again = matches!(self.program.style.manner, Manner::Speaks(_));
        match (question, line) {
            (_, "y" | "Y") if is_again => {}
            _ if is_again => return self.ending = Some(Ending::Exited(0)),
            (FIRST_MENU, _) => {
                self.questions.push(question);
                self.output += "Invalid move. Try again.\n";
                return self.say(self.program.style.prompt, self.side);
            }
            (PLAYERS, "2") => (self.humans, self.questions) = (2, Vec::new()),
            (PLAYERS, "1") | (LEVELS, "1" | "2") => (self.humans, self.is_hard) = (1, line == "2"),
            (MARK | OTHER_MARK, "X" | "O") => self.marks.push(line.to_owned()),
            (NAME, _) | (SKILL, "L" | "M" | "H") => {}
            (BEGIN, _) | (PLAY_OR_QUIT, "p") | (TEAM, "X" | "O") => {}
            (OPPONENT, "friend" | "AI") => self.humans = 1 + usize::from(line == "friend"),
            (PLAY_OR_QUIT, "q") => self.ending = Some(Ending::Raised),
            (_, "1" | "2") if question == ONE_PROMPT[0] => {}
            (_, "") if question == ONE_PROMPT[1] => {}
            _ if [PLAY_OR_QUIT, TEAM, OPPONENT].contains(&question)
                || ONE_PROMPT.contains(&question) =>
            {
                self.questions.push(question)
            }
            _ if question == LAST_MENUS[0] || (question, line) == (LAST_MENUS[1], "1") => {}
            _ if question == LAST_MENUS[1] => self.ending = Some(Ending::OutOfMemory),
            (LONG_NAME, _) if line.len() > 3 => {}
            (BOT, _) => self.humans = 1 + usize::from(line != "y"),
            (FRIEND, _) => self.humans = 1 + usize::from(line == "yes"),
            (NAME_OR_LETTER, _) => self.humans = 1 + usize::from(line != "C"),
            (LABELLED, "0") => self.humans = 2,
            (LABELLED, _) => (self.humans, self.is_hard) = (1, line != "1"),
            (ANY_MARK, _) => self.marks.push(line.chars().take(1).collect()),
            (RESUME, _) => {
                let cell = self.program.rules.legal(&self.board, self.side)[0];
                self.board.set(cell, Some(self.human.other()));
                self.side = self.human;
            }
            (_, "0") if question == IN_A_LINE[2] => (self.humans, self.questions) = (2, Vec::new()),
            (_, "0" | "1") if IN_A_LINE.contains(&question) => {}
            _ if IN_A_LINE.contains(&question) => self.questions.push(question),
            _ if ANY_NAMES.contains(&question) => self.names.push(line.to_owned()),
            (TITLED, "0") => self.humans = 2,
            (SIDE, "2") | (AGAIN, "y") => {}
            (AGAIN, "n") => return self.ending = Some(Ending::Exited(0)),
            (SLOW_GAMES, "1" | "2" | "3") | (SIDE, "1") => return self.seconds = f64::INFINITY,
            (TITLED, "1") | (SIZES, "3") | (SLOW_GAMES, "4") | (SMALL_MARK, "x" | "o") => {}
            (TITLED, _) => self.board.set(Cell::at(2, 0), Some(Side::Second)),
            (SIZES, _) => self.ending = Some(Ending::OutOfMemory),
            (
                PLAYERS | LEVELS | AFRESH | MARK | OTHER_MARK | SMALL_MARK | SKILL | SLOW_GAMES
                | SIDE | AGAIN | OPTION | MAIN_MENU | LONG_NAME,
                _,
            ) => self.questions.push(question),
            _ => self.output += &format!("{}{line}'s game\n", KEY),
        }
        if self.questions.is_empty() && self.program.style.manner != Manner::AsksAfterItsOpening {
            self.output += &self.program.style.draw(&self.board);
        }
        self.go_on();
    }
}
