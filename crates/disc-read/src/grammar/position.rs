//! A position among the moves or in place of them: `[[2], [1], []]`, `A: 2  B: 1  C:` or `2/1/0`.

use disc_core::{Disc, Position};

use super::Cursor;
use crate::lex::{Kind, Kind::*, Token, has};

/// Something in the form of a position, and the position if it is one of the problem's.
pub(crate) type Seen<'t> = (Option<Position>, Cursor<'t>);

const BETWEEN_STACKS: &[Kind] = &[Comma, Semicolon, Pipe, Slash, Break, Dash, Bullet];

impl<'t> Cursor<'t> {
    /// Past a stack's name and its colon, as in `Peg A:`, with the stack if the name is no number.
    pub(crate) fn stack_label(self) -> Option<(Option<u16>, Self)> {
        let name = self.past(&[PegNoun]);
        if !name.is_stack() && !name.is_number() {
            return None;
        }
        let mut after = name.next().past(&[PegNoun]);
        // As in `Peg A (source):`.
        after.at += 3 * usize::from(after.is(&[Open]) && after.ahead(2).opens(&[Close, Colon]));
        let is_label = after.eat(&[Colon])
            || ((name.at > self.at || name.is_stack()) && after.first == b'[')
            || (after.next().kind == Open && after.eat(&[Is, Arrow]));
        is_label.then_some((name.named.stack, after))
    }

    /// The discs from here on, up to the next stack's label.
    pub(super) fn discs(&mut self) -> Vec<Disc> {
        let (mut discs, in_brackets) = (Vec::new(), self.eat(&[Open]));
        let gaps = &[Comma, Break][..if in_brackets { 2 } else { 1 }];
        while let Some(disc) = self.past(gaps).disc()
            && (in_brackets || self.past(gaps).stack_label().is_none())
        {
            discs.push(disc);
            *self = self.past(gaps).next();
        }
        // A word or a sign for an empty stack.
        if discs.is_empty() && self.stack_label().is_none() {
            self.eat(&[Word, Dash, Symbol]);
        }
        if in_brackets {
            *self = self.past(gaps);
        }
        discs
    }

    /// One group of discs for each stack.
    pub(crate) fn position(self) -> Option<Seen<'t>> {
        let inner = self.next().past(&[Break]);
        let is_wrapped = self.is(&[Open]) && (inner.is(&[Open]) || inner.stack_label().is_some());
        let (count, discs) = (self.stack_count(), self.puzzle.disc_count());
        let (mut stacks, mut labels) = (Vec::new(), Vec::new());
        let (mut at, mut end) = (if is_wrapped { inner } else { self }, self);
        let (mut is_named, mut is_one_line, mut cells) = (false, true, 0);
        while stacks.len() < count + usize::from(is_wrapped || !at.follows(&[Break]))
            && cells <= 2 * discs + count * discs.min(16)
            && !self.has_table()
        {
            let label = at.stack_label();
            let has_name = matches!(label, Some((Some(_), _)));
            let is_unlike = !stacks.is_empty() && label.is_some() == labels.is_empty();
            // The number in "After move 1:" is no label, if named stacks follow it.
            if is_unlike || (has_name && labels == [None]) {
                break;
            }
            is_named |= has_name || (label.is_some() && at.is(&[PegNoun]));
            let mut next = label.map_or(at, |(_, after)| after);
            let in_brackets = next.is(&[Open]);
            if !in_brackets && label.is_none() {
                break;
            }
            let stack = next.discs();
            // Stacks without labels stand all on one line, or each on its own.
            let is_on_a_new_line = !stacks.is_empty() && at.start.line > end.back(1).start.line;
            let is_row = is_one_line && stacks.len() > 1 && label.is_none() && !is_wrapped;
            if (in_brackets && !next.eat(&[Close])) || (is_row && is_on_a_new_line) {
                break;
            }
            is_one_line &= !is_on_a_new_line;
            labels.extend(label.map(|(stack, _)| stack));
            cells += stack.len();
            stacks.push(stack);
            (end, at) = (next, next.past(BETWEEN_STACKS));
        }
        if is_wrapped {
            end = end.past(&[Break, Comma]);
        }
        if stacks.len() < 2 || (is_wrapped && !end.eat(&[Close])) {
            return None;
        }
        let is_sparse = cells <= discs + 2 && stacks.iter().any(|stack| stack.len() < 2);
        let is_like_one = (is_named && stacks.len() == count)
            || (is_sparse && (is_wrapped || is_one_line) && labels.is_empty());
        if !labels.is_empty() && labels.iter().all(Option::is_some) {
            let mut sorted: Vec<_> = labels.into_iter().zip(stacks).collect();
            sorted.sort();
            stacks = sorted.into_iter().map(|(_, stack)| stack).collect();
        }
        let position = self.position_of(stacks);
        (position.is_some() || is_like_one).then_some((position, end))
    }

    /// Whether the rest of the tokens could be the first part of a position.
    pub(crate) fn is_part_of_position(self) -> bool {
        let signs = [Open, Colon, Close, Comma, PegNoun, Break];
        let is_part = |it: &Token| it.is_value() || it.is(&signs);
        let (rest, first) = (self.rest(), self.next().past(&[Break]).any_move());
        let is_sound = self.past_group().is_some() || first.is_some_and(|it| it.is_sound());
        let is_of_moves = self.is_move() || (is_sound && self.opening().is_some());
        rest.len() < 256 && rest.iter().all(is_part) && has(rest, &[Open, Colon]) && !is_of_moves
    }

    /// Past the problem itself, as in `15040230 -> 45000231`.
    pub(crate) fn past_problem(self) -> Option<Self> {
        let text = |at: Self| str::from_utf8(at.text()).unwrap_or_default();
        let shown = |at: Self| self.puzzle.parse_position(text(at)).ok();
        let are_numbers = self.bytes > 2 && self.is_number() && self.ahead(2).is_number();
        let is_problem = (are_numbers && self.next().is(&[Arrow, To]))
            && shown(self)? == *self.puzzle.start()
            && shown(self.ahead(2))? == *self.puzzle.goal().position()?;
        is_problem.then(|| self.ahead(3))
    }

    /// Zeros at either end of a stack are its empty cells.
    pub(super) fn position_of(self, mut stacks: Vec<Vec<Disc>>) -> Option<Position> {
        let (rules, discs) = (self.puzzle.rules(), self.puzzle.disc_count());
        for (stack, index) in stacks.iter_mut().zip(0..) {
            if stack.len() <= 1 || stack.len() == rules.capacity(index).unwrap_or(discs) {
                while stack.pop_if(|disc| *disc == 0).is_some() {}
                stack.drain(..stack.iter().take_while(|&&disc| disc == 0).count());
            }
        }
        let shown: usize = stacks.iter().map(Vec::len).sum();
        let has_all = shown == discs || self.puzzle.facts().has_departures;
        let fits = has_all && stacks.len() == self.stack_count();
        self.puzzle.arrange(fits.then_some(stacks)?).ok()
    }

    /// A line that is a position as the command takes it, with slashes or as a digit string.
    pub(crate) fn position_line(self) -> Option<Seen<'t>> {
        let is_bar = |token: &Token| matches!(token.first, b'/' | b'|');
        let is_part = |token: &&Token| token.is_value() || token.kind == Comma || is_bar(token);
        let length = self.rest().iter().take_while(is_part).count();
        let (line, end) = (&self.rest()[..length], self.ahead(length));
        let cells = || Some(self.puzzle.rules().capacities()?.iter().sum());
        let is_digits = length == 1 && self.bytes > 2 && cells() == Some(usize::from(self.bytes));
        if self.has_table() || !end.ends_line() || !(is_digits || line.iter().any(is_bar)) {
            return None;
        }
        let text = str::from_utf8(self.site(end).text()).ok()?;
        let position = self.puzzle.parse_position(text).ok();
        let has_stacks = text.contains('/') && line.iter().any(Token::is_value);
        let is_like_one = is_digits || (has_stacks && self.kind != Comment);
        (position.is_some() || is_like_one).then_some((position, end))
    }
}
