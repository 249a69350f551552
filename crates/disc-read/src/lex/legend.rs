//! The letters that a reply itself gives to three pegs, as in "Source (S)" or "S = Source".

use super::{Kind, Named, Naming, Token};

#[derive(Clone, Copy, PartialEq)]
enum Meaning {
    /// The puzzle has no stack of this name.
    New,
    Same,
    /// The puzzle means another stack by it.
    Clashing,
}

#[derive(Default)]
pub(super) struct Legend {
    /// By stack.
    letters: [Option<(u8, Meaning)>; 3],
    /// Whether a line after the legend has had one of its new letters.
    is_used: bool,
}

impl Legend {
    /// Takes note of an entry that ends with the last token.
    pub(super) fn learn(&mut self, tokens: &[Token]) {
        let is_link = |it: &Token| it.kind == Kind::Open || it.first == b'=';
        let (first, second) = match tokens {
            [.., first, link, second] if is_link(link) => (first, second),
            _ => return,
        };
        for (letter, peg) in [(first, second), (second, first)] {
            let meaning = match letter.named.stack {
                None => Meaning::New,
                own if own == peg.named.stack => Meaning::Same,
                _ => Meaning::Clashing,
            };
            // "Auxiliary (A)" is an abbreviation, where "spare (A)" may tell of a step of the recursion.
            let is_initial = letter.first == peg.first.to_ascii_uppercase();
            if (letter.is_capital() && letter.named.disc.is_none())
                && (is_initial || meaning != Meaning::Clashing)
                && let (Naming::Role | Naming::Side, Some(stack)) =
                    (peg.named.naming, peg.named.stack)
            {
                self.letters[usize::from(stack)].get_or_insert((letter.first, meaning));
            }
        }
    }

    /// The letters that have this meaning.
    fn with(&self, meaning: Meaning) -> impl Iterator<Item = u8> + use<> {
        let letters = self.letters.into_iter().flatten();
        letters.filter(move |it| it.1 == meaning).map(|it| it.0)
    }

    /// The letters, once each peg has its own. One may clash with the puzzle's only if the other two are new.
    fn whole(&self) -> Option<[u8; 3]> {
        let all @ [a, b, c] = [self.letters[0]?.0, self.letters[1]?.0, self.letters[2]?.0];
        let [new, clashing] = [Meaning::New, Meaning::Clashing].map(|it| self.with(it).count());
        (a != b && b != c && a != c && (new > 1 || clashing == 0)).then_some(all)
    }

    /// Looks at a line before it is read. If the letter that clashes comes before any new one, the reply may
    /// mean the puzzle's letters after all, and the legend is dropped.
    pub(super) fn review(&mut self, line: &str) {
        let words = || line.split(|c: char| !c.is_alphabetic());
        let is_there = |letter: u8| words().any(|word| word.as_bytes() == [letter]);
        if self.is_used || self.whole().is_none() {
            return;
        }
        self.is_used = self.with(Meaning::New).any(is_there);
        if !self.is_used && self.with(Meaning::Clashing).any(is_there) {
            *self = Self::default();
        }
    }

    /// What a word names, given what it names in the puzzle. Where the two clash, no list may mix them.
    pub(super) fn apply(&self, word: &str, mut own: Named) -> Named {
        if let (true, &[letter], Some(letters)) = (self.is_used, word.as_bytes(), self.whole()) {
            let stack = letters.iter().position(|&it| it == letter);
            own.stack
                .take_if(|_| self.with(Meaning::Clashing).count() > 0);
            own.stack = stack.map(|it| it as u16).or(own.stack);
        }
        own
    }
}
