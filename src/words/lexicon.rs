//! The words that the grader knows. They order a search or show that sides are swapped; behaviour decides.
//!
//! In an entry that a verdict can use, the words after `|` are not English.

use std::collections::HashMap;
use std::sync::LazyLock;

macro_rules! lexicon {
    ($($(#[$doc:meta])* $sense:ident: $words:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Sense { $($(#[$doc])* $sense,)* }

        const ENTRIES: &[(Sense, &str)] = &[$((Sense::$sense, $words),)*];
    };
}

lexicon! {
    Win: "win wins won winner winners victory victorious victor champion triumphs prevails | gana ganador ganado
        ganaste gano ganó ganhou ganhador venceu vencedor gagne gagné gagnant remporte gewinnt gewonnen gewinner sieger
        vince vinto vincitore victoria vitória vittoria victoire wint winnaar vann vinner menang kazandı kazandi
        kazandınız kazandiniz wygrał wygrałeś wygrywa выиграл выиграли победил победили 勝 胜 赢 승리",
    Beat: "beat beats beaten defeated defeats",
    Lose: "lose loses lost loss losses loser loose looses defeat | perdiste perdido perdio perdió perdeu perdu verloren
        verlierer perso derrota sconfitta défaite förlorade kalah kaybettiniz przegrałeś проиграл проиграли 負 负 패배",
    Tie: "tie tied ties draw draws drawn drew stalemate deadlock deadlocked cats cat scratch | empate empatados nul nulle
        égalité egalite unentschieden gleichstand pareggio patta velha gelijk gelijkspel remise remis oavgjort seri
        berabere ничья 무승부",
    Cheer: "congratulations congrats congratulation done connected connects bravo",
    Console: "sorry luck",
    Nobody: "no nobody noone neither none without both anyone anybody everyone everybody | nadie ninguem ninguém
        ningún ningun nenhum personne aucun niemand keiner kein nessuno nessun ingen nikt никто",
    Not: "not t never cannot",
    /// Makes the next verb passive, or the next noun a description.
    Is: "is are was were re s been got",
    Human: "you u human | あなた",
    /// "You", in languages in which the word may mean more than that.
    MaybeYou: "| voce você vous du hai sie kamu anda вы ты 你 당신이",
    MaybeHuman: "player user person your yours ya ye player1 | humain humano jugador jogador joueur spieler giocatore",
    Computer: "computer computer1 computer2 cpu ai bot machine robot",
    MaybeComputer: "i me mine comp pc opponent player2 enemy computor | ordenador computadora computador máquina
        maquina ordi ordinateur rechner komputer bilgisayar datorn компьютер",
    /// A number after one of these is part of a name.
    Party: "player computer cpu comp ai bot human user | jugador jogador joueur spieler giocatore",
    Colour: "red yellow blue black white green purple pink cyan orange",
    /// Says nothing of who has won.
    Filler: "the a an is has have with game to of by s it and this time next for in on over end ended ends finished
        thanks thank playing bye goodbye good final board score scores play again yes no y n",
    /// Stands between a name and its count.
    Has: "has have had score pieces count total s discs",
    Name: "name names nickname username nombre nome nom",
    Piece: "colour color piece token symbol marker character black orange",
    Move: "column col row coordinate coordinates square where move x cell position spot",
    Rows: "rows height",
    Columns: "columns cols width",
    Size: "size dimension dimensions",
    Turn: "choose turn enter select pick move go",
    /// Marks a line about some other turn than the coming one.
    OtherTurn: "over ended was played plays placed chose made took forfeit forfeits flipped flip next after against vs",
    Forfeit: "forfeit forfeits forfeited forfeiting forfiet forfiets forfit skip skips skipped skipping lose loses lost pass passes passed passing",
    Press: "press hit push tap presiona presione pulsa pulse pressione appuyez premi premere",
    Key: "enter return any key anything intro entrée invio tecla touche tasto",
    GoOn: "continue begin proceed continuar continuer continuare",
    /// Shows that a prompt wants more than a key.
    Answer: "number choice then after again followed else other",
    Confirm: "sure confirm correct",
    /// These three are of stems, as `answers` makes them.
    Denial: "no not non none never neither nor cannot false",
    Glue: "an the is are was were be been has have had it its thi this that there you your we to of in on at for by
           with and or so as too",
    Refusal: "invalid error must should between least only range",
    Quit: "quit exit stop leave",
}

/// The bit that no sense has.
const ENGLISH: u64 = 1 << 63;

static SENSES: LazyLock<HashMap<&str, u64>> = LazyLock::new(|| {
    let mut senses = HashMap::new();
    for &(sense, words) in ENTRIES {
        let (english, foreign) = words.split_once('|').unwrap_or((words, ""));
        for (words, language) in [(english, ENGLISH), (foreign, 0)] {
            for word in words.split_whitespace() {
                *senses.entry(word).or_default() |= language | 1 << sense as u32;
            }
        }
    }
    senses
});

pub fn is_known(word: &str) -> bool {
    SENSES.contains_key(word)
}

pub fn is_english(word: &str) -> bool {
    SENSES.get(word).is_some_and(|it| it & ENGLISH != 0)
}

impl Sense {
    /// `word` is in lower case.
    pub fn has(self, word: &str) -> bool {
        SENSES
            .get(word)
            .is_some_and(|senses| senses >> self as u32 & 1 == 1)
    }

    pub fn is_in(self, words: &[String]) -> bool {
        words.iter().any(|word| self.has(word))
    }
}
