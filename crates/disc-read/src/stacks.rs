//! Reads one stack by itself, as a cell of a log gives it.

use disc_core::Puzzle;

use crate::grammar::{Cursor, Form, Parsed, Peg};
use crate::lex::Lexer;
use crate::window::{Spot, Window};

/// The stacks that texts such as `B`, `2` and `left peg` stand for, each `None` if it is no stack.
pub fn stacks<'a>(
    texts: impl Iterator<Item = &'a str>,
    puzzle: &'a Puzzle,
    aliases: &'a [(String, String)],
) -> impl Iterator<Item = Option<Peg>> {
    let mut lexer = Lexer::new(puzzle, aliases);
    texts.map(move |text| {
        lexer.jump(Spot::START);
        lexer.read(text, text.len());
        let mut window = Window::default();
        window.buffer.extend(text.bytes());
        let mut parsed = Parsed::begin(Cursor::new(&lexer, &window, 0), Form::Fields);
        let stack = parsed.stack()?;
        parsed.is_sound().then_some(stack)
    })
}
