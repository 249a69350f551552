//! A planner's actions: those of blocks world, in PDDL or in English, and PDDL's `(move …)`.
//!
//! ```text
//! action = ["("] verb block [["from" | "on" | "to"] place [["to"] place]] | block arrow place
//! ```

use disc_core::Disc;

use super::cursor::{Cursor, narrow};
use super::{Expected, Form, Parsed, Peg, Spelled};
use crate::read::lex::Kind;

const TABLE: Peg = Peg::Named(0);

/// No action has more tokens.
const LONGEST: usize = 28;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    PickUp,
    Unstack,
    PutDown,
    Stack,
    /// A whole move, or where a block is held its second half.
    Move,
}

/// A block or the table, with the preposition before it.
type Place = (u16, Option<Kind>);

impl<'t> Cursor<'t> {
    fn says(&self, words: &[&str]) -> bool {
        !self.token().is_value()
            && words.iter().any(|word| {
                self.text(self.token())
                    .eq_ignore_ascii_case(word.as_bytes())
            })
    }

    fn verb(self) -> Option<Verb> {
        let is_down = || {
            (1..6)
                .any(|ahead| self.ahead(ahead).says(&["down"]) && !self.peek(ahead - 1).ends_line())
        };
        self.is(&[Kind::Verb]).then_some(())?;
        Some(match () {
            () if self.says(&["pick", "pickup", "attack"]) => Verb::PickUp,
            () if self.says(&["unstack", "feast"]) => Verb::Unstack,
            () if self.says(&["putdown", "succumb"]) || (self.says(&["put"]) && is_down()) => {
                Verb::PutDown
            }
            () if self.says(&["stack", "overcome"]) => Verb::Stack,
            () => Verb::Move,
        })
    }

    /// The blocks that follow a verb, up to the first word that is no part of an action.
    fn places(mut self, in_brackets: bool) -> (Vec<Place>, Self) {
        let (mut places, mut link, mut end, mut is_call) = (Vec::new(), None, self, false);
        for _ in 0..LONGEST {
            let token = self.token();
            match (token.named.stack, token.kind) {
                // "A" may be an article.
                (Some(_), _)
                    if places.is_empty()
                        && self.text(token) == b"a"
                        && self.peek(1).kind == Kind::Disc
                        && !in_brackets => {}
                (Some(place), _)
                    if places.is_empty()
                        || link.is_some()
                        || in_brackets
                        || is_call
                        || self.ahead(1).token().ends_line() =>
                {
                    places.push((place, link.take()));
                    end = self.ahead(1);
                }
                (None, Kind::From | Kind::On | Kind::To | Kind::Arrow) if !places.is_empty() => {
                    _ = link.get_or_insert(token.kind)
                }
                (None, Kind::Disc) if self.at == end.at => end = self.ahead(1),
                (None, Kind::Open) if places.is_empty() => is_call = true,
                // As in "the yellow block (Y)".
                (None, Kind::Open)
                    if link.is_none()
                        && self.at == end.at
                        && self.peek(1).bytes == 1
                        && self.peek(2).kind == Kind::Close =>
                {
                    self.at += 2;
                    end = self.ahead(1);
                }
                // As in `Stack(a) on b`.
                (None, Kind::Close)
                    if is_call
                        && places.len() == 1
                        && self.ahead(1).is(&[Kind::From, Kind::On]) =>
                {
                    (is_call, end) = (false, self.ahead(1))
                }
                (None, Kind::Close) if is_call => return (places, self.ahead(1)),
                (None, Kind::Comma)
                    if (is_call || in_brackets)
                        && places.iter().all(|(_, link)| link.is_none()) => {}
                (None, Kind::Dash | Kind::Colon) if places.is_empty() => {}
                (None, Kind::Filler | Kind::Disc | Kind::Peg | Kind::Hash) => {}
                _ if self.says(&["up", "down", "_"])
                    || ((link.is_some() || places.is_empty())
                        && self.says(&["now", "-", "clear"])) => {}
                _ if self.says(&["off"]) => link = Some(Kind::From),
                _ if self.says(&["atop", "upon", "over", "using"]) => {
                    link = link.or(Some(Kind::On))
                }
                _ => break,
            }
            self.at += 1;
        }
        // A preposition that leads nowhere is kept in view, unless it begins a reason: "to free it".
        let is_dangling = places.len() == 1 && link.is_some_and(|link| link != Kind::To);
        (places, if is_dangling { self } else { end })
    }

    /// A move of blocks, or half of one.
    pub(super) fn action(self) -> Option<Parsed<'t>> {
        let in_brackets = self.is(&[Kind::Open]) && self.token().first == b'(';
        let mut at = self.ahead(usize::from(in_brackets));
        // As in "Action: pick up a".
        at.at += 2 * usize::from(
            at.is(&[Kind::Verb]) && at.peek(1).kind == Kind::Colon && at.peek(2).kind == Kind::Verb,
        );
        let (verb, first) = (at.verb(), at);
        // As in `move-b-to-t`, whose letters are no blocks.
        let handless = (at.peek(1).kind == Kind::Dash && at.peek(4).kind == Kind::To)
            .then(|| [2, 6].map(|ahead| at.peek(ahead).first.eq_ignore_ascii_case(&b't')));
        if verb.is_some() {
            at.at += if handless.is_some() { 7 } else { 1 };
        } else if !at.is(&[Kind::Disc])
            && (at.token().named.disc.or(at.token().named.stack).is_none()
                || at.peek(1).kind != Kind::Arrow)
        {
            return None;
        }
        let (places, mut end) = at.places(in_brackets);
        let is_open_ended = matches!(
            end.previous().kind,
            Kind::From | Kind::On | Kind::To | Kind::Arrow
        ) || (end.at > at.at
            && end.previous().kind == Kind::Filler
            && !end.previous().is_value());
        let &(block, _) = places
            .first()
            .filter(|&&(block, _)| block != 0 || places.len() > 1)?;
        let has_link = |kinds: &[Kind]| {
            places
                .iter()
                .any(|(_, link)| link.is_some_and(|link| kinds.contains(&link)))
        };
        if verb.is_none() && !has_link(&[Kind::To, Kind::Arrow]) {
            return None;
        }
        let is_from = |index: usize| places[index].1 == Some(Kind::From);
        let ends = match (
            verb.unwrap_or(Verb::Move),
            &places
                .iter()
                .skip(1)
                .map(|&(place, _)| Peg::Named(place))
                .collect::<Vec<Peg>>()[..],
        ) {
            _ if block == 0 || is_open_ended => None,
            (Verb::PickUp, [] | [TABLE]) => Some((Some(TABLE), Peg::Hand)),
            (Verb::PickUp, [_]) | (Verb::Unstack, [TABLE]) => {
                Some((Some(Peg::WrongVerb), Peg::Hand))
            }
            (Verb::Unstack, &[under]) => Some((Some(under), Peg::Hand)),
            (Verb::Unstack, []) if !first.says(&["feast"]) => {
                Some((Some(Peg::AnyBlock), Peg::Hand))
            }
            (Verb::PutDown, [] | [TABLE]) => Some((Some(Peg::Hand), TABLE)),
            (Verb::PutDown, [_]) | (Verb::Stack, [TABLE]) => {
                Some((Some(Peg::Hand), Peg::WrongVerb))
            }
            (Verb::Stack, &[under]) => Some((Some(Peg::Hand), under)),
            (Verb::Move, &[place]) => match handless {
                Some([true, _]) => Some((Some(TABLE), place)),
                Some(_) => Some((Some(place), TABLE)),
                None if is_from(1) => {
                    Some((Some(place), Peg::Hand)).filter(|_| first.says(&["take"]))
                }
                None => Some((None, place)),
            },
            (Verb::Move, &[to, from]) if is_from(2) => Some((Some(from), to)),
            (Verb::Move, &[from, to]) => Some((Some(from), to)),
            _ => None,
        };
        if in_brackets && !end.eat(&[Kind::Close]) {
            return None;
        }
        let mut it = Parsed {
            values: 2,
            has_verb: verb.is_some(),
            has_noun: true,
            ..Parsed::begin(end, Form::Words)
        };
        match ends {
            Some((from, to)) => {
                it.spelled = Spelled {
                    disc: Some(block),
                    from,
                    to,
                }
            }
            None => it.refuse(
                if is_open_ended { end.at } else { self.at },
                if is_open_ended {
                    Expected::Stack
                } else {
                    Expected::Move
                },
            ),
        }
        Some(it)
    }

    /// `(move d1 d2 peg3)`, which names what the disc leaves and lands on. On a board, levels follow.
    pub(super) fn pddl_move(self) -> Option<Parsed<'t>> {
        (self.token().first == b'(' && self.ahead(1).says(&["move"])).then_some(())?;
        let mut at = self.ahead(2);
        let mut object = || -> Option<Result<Disc, Peg>> {
            let noun = at.is(&[Kind::Disc, Kind::Peg]).then(|| at.kind());
            at.at += 1 + usize::from(noun.is_some());
            let (token, name) = (
                at.previous(),
                Cursor {
                    at: at.at - 1,
                    ..at
                },
            );
            match noun {
                Some(Kind::Disc) => name.disc().map(Ok),
                Some(_) => token
                    .number
                    .map(|number| Err(Peg::Numbered(narrow(number)))),
                None => token
                    .named
                    .disc
                    .map(Ok)
                    .or(token.named.stack.map(|stack| Err(Peg::Named(stack)))),
            }
        };
        let (disc, from, to) = (object()?.ok()?, object()?, object()?);
        let [from, to] = [from, to].map(|place| place.map_or_else(|peg| peg, Peg::On));
        let has_levels =
            at.token().first.eq_ignore_ascii_case(&b'n') && at.peek(1).number.is_some();
        let end = self
            .past_group()
            .filter(|end| end.at == at.at + 1 || has_levels)?;
        Some(Parsed {
            spelled: Spelled {
                disc: Some(disc),
                from: Some(from),
                to,
            },
            values: 3,
            has_verb: true,
            ..Parsed::begin(end, Form::Words)
        })
    }
}
