//! A move in words or with an arrow, as in "Move disc 1 from A to C" and `4->R`.

use disc_core::{Disc, Notation};

use super::grammar::{Attempt, Expected, Form, Grammar, MAX_FILLERS, Spelled};
use super::vocabulary::Kind;

impl Grammar<'_> {
    pub(super) fn phrase(&self, start: usize) -> Attempt {
        let has_verb = self.kind(start) == Kind::Verb && !self.is_atom(start);
        let mut at = if has_verb {
            self.skip(start + 1, &[Kind::Colon, Kind::Article])
        } else {
            start
        };
        at += usize::from(self.kind(at) == Kind::Article && self.kind(at + 1) == Kind::Disc);
        let (disc, is_spelled_out, after) = self.subject(at);
        at = after;
        let has_from = self.kind(at) == Kind::From;
        let is_link = |at: usize| matches!(self.kind(at), Kind::To | Kind::Arrow);
        let source = self
            .stack(at + usize::from(has_from))
            .filter(|_| !is_link(at));
        let first = at;
        let is_begun = (is_spelled_out && (has_verb || has_from || is_link(at)))
            || (has_from && has_verb && source.is_some());
        let fail = |at: usize, expected: Expected, is_begun: bool| {
            if is_begun {
                Attempt::Broken(at, expected)
            } else {
                Attempt::Nothing
            }
        };
        match source {
            // As in "from A and put it on B".
            Some((_, after)) if has_from => {
                at = self.skip(
                    after,
                    &[Kind::Comma, Kind::LeadIn, Kind::Verb, Kind::Article],
                )
            }
            Some((_, after)) => at = after,
            None if has_from => return fail(at + 1, Expected::Stack, is_begun),
            None if disc.is_none() => return Attempt::Nothing,
            None => {}
        }
        let by_dash = self.kind(at) == Kind::Dash && source.is_some();
        if !(is_link(at) || by_dash) {
            return fail(at, Expected::Destination, is_begun);
        }
        let Some((to, mut end)) = self.stack(at + 1) else {
            let is_arrow = self.kind(at) == Kind::Arrow;
            return fail(
                at + 1,
                Expected::Stack,
                is_begun || is_arrow || (!by_dash && at + 2 >= self.tokens.len()),
            );
        };
        let (mut disc, mut from) = (disc, source.map(|(peg, _)| peg));
        if disc.is_none() && at == first + 1 && self.is_disc_before(first, to) {
            (disc, from) = (self.disc(first), None);
        }
        if let Some((peg, after)) = self
            .stack(end + 1)
            .filter(|_| from.is_none() && self.kind(end) == Kind::From)
        {
            (from, end) = (Some(peg), after);
        }
        // "A to C is illegal", "3 to 5 moves" and "8 - 1 = 7" are prose.
        match self.kind(end) {
            Kind::Is | Kind::Modal | Kind::Moves | Kind::Discs => return Attempt::Nothing,
            Kind::Word if self.is_word(end, "or") && self.stack(end + 1).is_some() => {
                return Attempt::Broken(end, Expected::Move);
            }
            Kind::Colon | Kind::Word | Kind::Symbol if by_dash && !self.is_atom(end) => {
                return Attempt::Nothing;
            }
            Kind::Arrow
                if self.is_atom(end + 1)
                    && !matches!(self.kind(end + 2), Kind::Colon | Kind::Open) =>
            {
                return Attempt::Broken(end, Expected::Move);
            }
            _ => {}
        }
        let mut spelled = Spelled::new(disc, from, to, Form::Phrase);
        if has_verb && spelled.notation == Notation::Recipe {
            spelled.notation = Notation::Sentence;
        }
        Attempt::Move(spelled, end)
    }

    /// The disc that a phrase names before its stacks, whether with the word "disc", and the token
    /// after it.
    fn subject(&self, mut at: usize) -> (Option<Disc>, bool, usize) {
        let by_size = self.disc_by_size(at);
        at += usize::from(by_size.is_some());
        let has_noun = self.kind(at) == Kind::Disc && !self.is_atom(at);
        if has_noun {
            at = self.skip(at + 1, &[Kind::Hash, Kind::Article]);
            at += usize::from(self.kind(at) == Kind::Open && self.kind(at + 1) == Kind::Disc) * 2;
        }
        let mut after = at + 1;
        if self.kind(after) == Kind::Open && !self.is_atom(after + 1) {
            // A remark, as in "disc 1 (the smallest)".
            after = (after..after + MAX_FILLERS)
                .find(|&at| self.kind(at) == Kind::Close)
                .map_or(after, |close| close + 1);
        }
        let fillers = [
            Kind::Disc,
            Kind::Colon,
            Kind::Comma,
            Kind::Pipe,
            Kind::Dash,
            Kind::Close,
            Kind::Is,
            Kind::Verb,
            Kind::Moves,
        ];
        after = self.skip(
            after,
            if has_noun {
                &fillers
            } else {
                &[Kind::Disc, Kind::Colon, Kind::Pipe]
            },
        );
        let is_followed = self.kind(at + 1) == Kind::Disc
            || self.kind(after) == Kind::From
            || self.stack(after).is_some();
        match self.disc(at) {
            Some(disc) if has_noun || is_followed || self.peg(at).is_none() => {
                (Some(disc), has_noun, after)
            }
            _ => (
                by_size.filter(|_| self.problem.rules().has_size_rule()),
                false,
                at,
            ),
        }
    }

    /// The disc that a word for a size means, where it can mean only one.
    fn disc_by_size(&self, at: usize) -> Option<Disc> {
        let discs = self.problem.start().disc_count() as Disc;
        let is_any = |words: &[&str]| words.iter().any(|word| self.is_word(at, word));
        match self.kind(at) {
            _ if self.is_atom(at) => None,
            Kind::Smallest => Some(1),
            Kind::Largest => Some(discs),
            Kind::Word if self.kind(at + 1) == Kind::Disc => match discs {
                2 if is_any(&["small", "smaller"]) => Some(1),
                2 if is_any(&["large", "larger", "big", "bigger"]) => Some(2),
                3 if is_any(&["small"]) => Some(1),
                3 if is_any(&["medium"]) => Some(2),
                3 if is_any(&["large", "big"]) => Some(3),
                _ => None,
            },
            _ => None,
        }
    }
}
