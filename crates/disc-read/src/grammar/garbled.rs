//! Text that is no move, but was meant as one.

use super::Cursor;
use crate::lex::{Kind::*, Token, count, has};

impl Cursor<'_> {
    /// Whether a sentence orders a disc about, with no stack to go to: "Move disk 1 back".
    pub(crate) fn is_vague_order(self) -> bool {
        if self.has_table() || !self.next().is(&[DiscNoun, Discs]) || !self.ahead(2).is_value() {
            return false;
        }
        let words = self.until(10, &[Stop]);
        let values = words.iter().filter(|word| word.is_value()).count();
        let kinds = [Verb, DiscNoun, Discs, PegNoun, From, On, Filler, Then];
        let glue = count(words, &kinds) + count(words, &[Word]).min(1);
        // "Swap disks 1 and 2" moves them, where "Free disk 2" and "Leave disk 2 on C" do not.
        let is_order = self.is(&[Verb]) || (self.is(&[Word]) && values == 2 && !has(words, &[On]));
        is_order && words.len() < 10 && words.len() <= values + glue
    }

    /// Whether it is a move that stops at its arrow or its "to".
    pub(crate) fn is_half_a_move(self) -> bool {
        let ends = self.ahead(2).ends_line() || self.ahead(2).is(&[Close, Comma, Stop]);
        self.is_value() && self.next().is(&[Arrow, To]) && ends
    }

    /// Whether a sentence that is no move has enough of one to be a slip of the pen.
    pub(crate) fn is_garbled(self) -> bool {
        let words = self.until(14, &[Stop, Comma, Open]);
        let (end, has_verb) = (self.ahead(words.len()), self.is(&[Verb]));
        let link = words.iter().position(|it| it.is(&[From, To, Arrow]));
        let names_a_disc = self.is(&[DiscNoun]) && self.next().is_value();
        let is_terse = link == Some(1) && self.is_value() && words.len() <= 4;
        if !(has_verb || names_a_disc || is_terse) || words.len() == 14 {
            return false;
        }
        // "Move discs 1 and 2" is a move that cannot be made, where "2 discs" and "the 2-disk stack" make a plan.
        let is_plan = |at: Self| {
            (at.is(&[Discs]) && !at.next().is_value()) || at.opens(&[Dash, DiscNoun, PegNoun])
        };
        // "Move the whole tower"
        let is_tower = self.next().past(&[Filler, Word]).is(&[PegNoun]);
        // "Disk 1 cycles A -> B -> C"
        let is_route = names_a_disc && self.ahead(2).is(&[Word]) && count(words, &[Arrow]) > 1;
        let is_talk =
            count(words, &[Word, Symbol]) > 2 || has(words, &[Is, Modal, Hypothetical, Moves]);
        let has_value = |from: usize| words[from..].iter().any(Token::is_value);
        let is_whole = match link {
            Some(link) => has_value(link) || has_verb || link + 2 >= words.len(),
            None => words.len() <= 3 && end.back(1).is_value(),
        };
        let is_other = is_talk || is_tower || is_route || end.follows(&[Colon]);
        is_whole && has_value(0) && !is_other && !self.up_to(end).any(is_plan)
    }
}
