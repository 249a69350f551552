//! Reads an answer as people and language models write it. docs/judging.md has the rules.
//!
//! `source` cuts bytes into lines, `token` a line into tokens, `statement` finds the moves among
//! them with `grammar` and `layout`, and `lists` decides which list they belong to.

mod grammar;
mod keyed;
mod known;
mod layout;
mod list;
mod lists;
mod phrase;
mod source;
mod statement;
mod token;
mod vocabulary;

use std::borrow::Cow;
use std::io::Read;

use crate::deviation::Deviations;
use crate::oracle::Oracle;
use crate::{Deviation, GradeError, Pick, Place, Unreadable};
use grammar::{Grammar, Spelled};
use known::KnownLines;
use layout::Columns;
pub(crate) use list::List;
use lists::{Gap, Lists};
use source::{Ending, LineReader, MAX_PIECE_BYTES};
use statement::Statement;
use token::{Lexer, Token};
use vocabulary::{Kind, Vocabulary};

const MAX_NESTING: usize = 64;

/// A move whose brackets span lines, as in pretty-printed JSON, has at most so many.
const MAX_JOINED_LINES: usize = 24;

/// A shorter list gains nothing by remembering its lines.
const ROUTINE_FROM_MOVES: u64 = 32;

/// What an answer holds.
pub(crate) struct Reading<'a> {
    /// The list to judge, if there is one.
    pub(crate) list: Option<List<'a>>,
    /// Those outside any one list.
    pub(crate) deviations: Deviations,
    /// Where the first text is, unless the answer is blank.
    pub(crate) first_text: Option<Place>,
    /// A limit that was passed.
    pub(crate) refusal: Option<Unreadable>,
    pub(crate) oracle: Oracle<'a>,
}

/// A line, a piece of a long one, or a few joined.
struct Line<'a> {
    text: &'a str,
    number: u64,
    /// The characters in the line's earlier pieces.
    indent: usize,
    is_joined: bool,
}

impl Line<'_> {
    fn number_at(&self, offset: usize) -> u64 {
        self.number
            + if self.is_joined {
                self.text[..offset].matches('\n').count() as u64
            } else {
                0
            }
    }

    fn place(&self, offset: usize) -> Place {
        let start = self.text[..offset].rfind('\n').map_or(0, |end| end + 1);
        let place = Place::new(
            self.number_at(offset),
            self.text[start..].lines().next().unwrap_or(""),
            offset - start,
        );
        place.indented(if start == 0 { self.indent } else { 0 })
    }
}

/// What one line leaves for the next.
struct Context<'a> {
    lists: Lists<'a>,
    oracle: Oracle<'a>,
    deviations: Deviations,
    columns: Option<Columns>,
    /// The brackets still open in a position that is being passed over.
    position_depth: usize,
    /// Likewise in an item of a list that is no move.
    junk_depth: usize,
}

struct Reader<'a, 'v> {
    context: Context<'a>,
    lexer: Lexer<'v>,
    /// Inside a fence, the gap before it.
    fence: Option<Gap>,
    line: u64,
    indent: usize,
    /// Lines that wait for a bracket to close, and how many they are.
    joined: (String, usize),
    known: KnownLines,
    /// If the last line was a lone move, its ending.
    routine_ending: Option<&'static [u8]>,
    first_text: Option<Place>,
    refusal: Option<Unreadable>,
}

pub(crate) fn read<'a>(
    answer: impl Read,
    oracle: Oracle<'a>,
    pick: Pick,
) -> Result<Reading<'a>, GradeError> {
    let (answer, decoded) = source::decode(answer)?;
    let deviations = Deviations(
        decoded
            .into_iter()
            .map(|deviation| (deviation, Place::new(1, "", 0)))
            .collect(),
    );
    let (vocabulary, lists) = (
        Vocabulary::of(oracle.problem),
        Lists::new(oracle.problem, pick),
    );
    let mut reader = Reader {
        context: Context {
            lists,
            oracle,
            deviations,
            columns: None,
            position_depth: 0,
            junk_depth: 0,
        },
        lexer: Lexer {
            vocabulary: &vocabulary,
            in_code: false,
            tokens: Vec::new(),
            dropped: Vec::new(),
            lower_case: String::new(),
        },
        fence: None,
        line: 1,
        indent: 0,
        joined: (String::new(), 0),
        known: KnownLines::default(),
        routine_ending: None,
        first_text: None,
        refusal: None,
    };
    source::read_lines(answer, &mut reader)?;
    if reader.joined.1 > 0 {
        reader.parse(b"", Ending::LineFeed)?;
    }
    let Reader {
        context:
            Context {
                lists,
                oracle,
                deviations,
                ..
            },
        first_text,
        refusal,
        ..
    } = reader;
    Ok(Reading {
        list: lists.finish(),
        deviations,
        first_text,
        refusal,
        oracle,
    })
}

impl LineReader for Reader<'_, '_> {
    fn take(&mut self, bytes: &[u8], ending: Ending) -> Result<bool, GradeError> {
        if ending == Ending::Return {
            self.context.deviations.note(Deviation::LineEndings, || {
                Place::new(self.line, &source::text_of(bytes), bytes.len())
            });
        }
        self.parse(bytes, ending)?;
        Ok(self.refusal.is_none())
    }

    fn skim(&mut self, text: &[u8]) -> Result<usize, GradeError> {
        let Context { lists, oracle, .. } = &mut self.context;
        let Some((list, ending)) = lists.current.as_mut().zip(self.routine_ending) else {
            return Ok(0);
        };
        let (mut rest, mut likely) = (text, 0);
        while let Some((known, length)) = self.known.opening(rest, ending, likely) {
            list.replay(
                &known.moves,
                self.line,
                || Place::new(self.line, &source::text_of(&rest[..length]), known.offset),
                oracle,
            )?;
            (rest, likely) = (&rest[length + ending.len()..], length);
            self.line += 1;
        }
        Ok(text.len() - rest.len())
    }
}

impl Reader<'_, '_> {
    fn parse(&mut self, bytes: &[u8], ending: Ending) -> Result<(), GradeError> {
        let own = source::text_of(bytes);
        let (mut waiting, earlier) = std::mem::take(&mut self.joined);
        if earlier > 0 {
            waiting.push_str(&own);
        }
        let text = if earlier > 0 { &waiting } else { &*own };
        let line = Line {
            text,
            number: self.line - earlier as u64,
            indent: self.indent,
            is_joined: earlier > 0,
        };
        let is_whole = ending != Ending::Cut && self.indent == 0;
        (self.line, self.indent) = if ending == Ending::Cut {
            (self.line, self.indent + own.chars().count())
        } else {
            (self.line + 1, 0)
        };
        self.routine_ending = None;

        self.tokenise(&line);
        if matches!(own, Cow::Owned(_)) {
            self.context
                .deviations
                .note(Deviation::Encoding, || line.place(0));
        }
        let tokens = std::mem::take(&mut self.lexer.tokens);
        if let Some((offset, reason)) = past_a_limit(&tokens, ending) {
            self.refusal = Some(Unreadable {
                place: line.place(offset),
                reason,
            });
        } else if is_whole
            && earlier < MAX_JOINED_LINES
            && !own.trim().is_empty()
            && ends_inside_a_move(&tokens, text)
        {
            self.joined = (format!("{text}\n"), earlier + 1);
        } else if let Some((spelled, offset)) = self.interpret(&line, &tokens)?
            && is_whole
            && earlier == 0
            && self.context.columns.is_none()
            && self
                .context
                .lists
                .current
                .as_ref()
                .is_some_and(|list| list.length > ROUTINE_FROM_MOVES)
        {
            self.known.add(
                self.context.lists.begun,
                bytes,
                list::written(spelled),
                offset,
            );
            self.routine_ending = Some(if ending == Ending::Return {
                b"\r\n"
            } else {
                b"\n"
            });
        }
        self.lexer.tokens = tokens;
        Ok(())
    }

    fn tokenise(&mut self, line: &Line<'_>) {
        self.lexer.in_code = self.fence.is_some() || self.context.lists.open().is_some();
        self.lexer.tokens.clear();
        self.lexer.read(line.text);
        if line.text.contains('\\') {
            token::drop_latex_braces(&mut self.lexer.tokens, line.text);
        }
        for (deviation, offset) in self.lexer.dropped.drain(..) {
            self.context
                .deviations
                .note(deviation, || line.place(offset));
        }
        if self.first_text.is_none() {
            self.first_text = line
                .text
                .find(|c: char| !c.is_whitespace())
                .map(|offset| line.place(offset));
        }
    }

    /// Returns the line's move and its first byte, if there is nothing else on it.
    fn interpret(
        &mut self,
        line: &Line<'_>,
        tokens: &[Token],
    ) -> Result<Option<(Spelled, usize)>, GradeError> {
        let mut lone_move = None;
        if tokens.is_empty() {
            self.context.lists.after_blank = true;
            self.context.position_depth = 0;
        }
        for part in tokens.split_inclusive(|token| token.kind == Kind::Boundary) {
            let boundary = part.last().filter(|token| token.kind == Kind::Boundary);
            let part = &part[..part.len() - usize::from(boundary.is_some())];
            if !part.is_empty() {
                let grammar = Grammar {
                    tokens: part,
                    text: line.text,
                    problem: self.context.oracle.problem,
                };
                let mut statement = Statement {
                    grammar,
                    line,
                    context: &mut self.context,
                    number: None,
                    moves: 0,
                    has_mention: false,
                    lone_move: None,
                };
                statement.read()?;
                lone_move = statement.lone_move.filter(|_| part.len() == tokens.len());
            }
            if let Some(boundary) = boundary {
                self.cross(&line.text[boundary.span.clone()]);
            }
        }
        Ok(lone_move)
    }

    /// Passes a fence, or a tag that encloses a list.
    fn cross(&mut self, boundary: &str) {
        let lists = &mut self.context.lists;
        self.context.position_depth = 0;
        if lists.open().is_some() {
            lists.end();
        }
        if boundary.starts_with("</think") {
            lists.discard();
        } else if boundary.starts_with('<') {
            (lists.gap, lists.in_aside) = (Gap::Boundary, false);
        } else if let Some(before) = self.fence.take() {
            // A block with no move in it, such as a picture, does not end the list around it.
            lists.gap = if lists.gap >= Gap::Fence {
                before.max(Gap::Prose)
            } else {
                Gap::Fence
            };
        } else {
            self.fence = Some(lists.gap);
            lists.widen_gap(Gap::Fence);
        }
    }
}

fn past_a_limit(tokens: &[Token], ending: Ending) -> Option<(usize, String)> {
    if ending == Ending::TooLong {
        return Some((
            0,
            format!(
                "a line goes on for {} KiB with no space or comma",
                MAX_PIECE_BYTES >> 11
            ),
        ));
    }
    let mut depth = 0usize;
    let deepest = tokens.iter().find(|token| {
        depth = (depth + usize::from(token.kind == Kind::Open))
            .saturating_sub(usize::from(token.kind == Kind::Close));
        depth > MAX_NESTING
    })?;
    Some((
        deepest.span.start,
        format!("brackets are nested more than {MAX_NESTING} deep"),
    ))
}

/// Whether the last bracket is an open one with no more after it than the start of a move.
fn ends_inside_a_move(tokens: &[Token], text: &str) -> bool {
    let Some(open) = tokens
        .iter()
        .rposition(|token| matches!(token.kind, Kind::Open | Kind::Close | Kind::Boundary))
    else {
        return false;
    };
    let rest = &tokens[open + 1..];
    let is_atoms = rest.len() <= 6
        && rest
            .iter()
            .all(|token| token.is_atom() || token.kind == Kind::Comma);
    tokens[open].kind == Kind::Open
        && tokens.len() < 256
        && (is_atoms || &text[tokens[open].span.clone()] == "{")
}
