//! A game in the terminal: keys in, screens out.

mod question;
mod view;

use std::time::Duration;

use anyhow::Result;
use crossterm::event::KeyCode;
use disc_api::{Action, Advice, Engine, Game, Puzzle};

use crate::pictures::{Input, Screen, StyleOptions};
use question::Question;
use view::Remark;

/// How often a search's answer, or a signal, is looked for.
const GLANCE: Duration = Duration::from_millis(50);

/// Plays until the player quits, and returns the score.
pub fn run(puzzle: &Puzzle, engine: Engine, style: &StyleOptions) -> Result<String> {
    // The minimum and a hint may be searched for at once.
    let engine = engine.with_memory_shares(2);
    let (mut game, minimum) = (
        Game::new(puzzle.clone()),
        Question::ask(&engine, puzzle.clone()),
    );
    // One question about the current position serves for the hint and for the warning.
    let (mut outlook, mut wants_hint, mut refusal) = (None::<Question>, false, None);
    let mut screen = Screen::open()?;
    loop {
        let may_be_stuck = game.moves_used() > 0 && puzzle.facts().has_tubes;
        if outlook.is_none() && (wants_hint || may_be_stuck) {
            outlook = Some(Question::ask(
                &engine,
                puzzle.with_start(game.position().clone())?,
            ));
        }
        let remark = match (refusal, outlook.as_ref().and_then(Question::advice)) {
            (Some(refusal), _) => Remark::Refused(refusal),
            (None, Some(Advice::Unreachable))
                if may_be_stuck && minimum.advice() != Some(Advice::Unreachable) =>
            {
                Remark::Hopeless
            }
            (None, advice) if wants_hint => Remark::Hint(advice),
            (None, _) => Remark::None,
        };
        screen.draw(&view::screen(&game, minimum.advice(), remark, style)?)?;
        match screen.wait(GLANCE)? {
            Input::Quit => return Ok(view::score(&game, minimum.advice())),
            Input::Key(KeyCode::Char('h' | 'H' | '?')) => (refusal, wants_hint) = (None, true),
            Input::Key(key) => {
                let before = game.position().clone();
                refusal = action(key, &game.stacks()).and_then(|action| game.act(action).err());
                if *game.position() != before {
                    (outlook, wants_hint) = (None, false);
                }
            }
            Input::Nothing => {}
        }
    }
}

fn action(key: KeyCode, stacks: &[usize]) -> Option<Action> {
    Some(match key {
        KeyCode::Char(digit @ '1'..='9') => {
            let index = digit as usize - '1' as usize;
            // On a table, every column past the towers is the table.
            let beyond = stacks
                .last()
                .filter(|&&last| last == 0)
                .map_or(index, |&table| table);
            Action::Choose(stacks.get(index).copied().unwrap_or(beyond))
        }
        KeyCode::Char(' ') | KeyCode::Enter | KeyCode::Up | KeyCode::Down => Action::ChoosePointed,
        KeyCode::Left => Action::Left,
        KeyCode::Right => Action::Right,
        KeyCode::Esc => Action::PutBack,
        KeyCode::Char('u' | 'U') | KeyCode::Backspace => Action::Undo,
        KeyCode::Char('r' | 'R') => Action::Redo,
        KeyCode::Char('s' | 'S') => Action::Restart,
        _ => return None,
    })
}
