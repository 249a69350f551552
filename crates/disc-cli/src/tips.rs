//! Tells a newcomer what they probably meant to type.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use disc_api::{Puzzle, printable};

use crate::terminal;

/// Prints what clap would, with a tip where there is one, and returns the exit status.
pub fn report(error: &clap::Error, arguments: &[OsString]) -> u8 {
    let arguments: Vec<String> = arguments
        .iter()
        .skip(1)
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    // If the output is closed, there is nobody to tell.
    let _ = error.print();
    if let Some(tip) = tip(error, &arguments) {
        terminal::tell(&format!("\nTry: {}", printable(&tip)));
    }
    if error.use_stderr() { 2 } else { 0 }
}

fn tip(error: &clap::Error, arguments: &[String]) -> Option<String> {
    let first = arguments.first()?.as_str();
    let is_number = |text: &str| text.parse::<u8>().is_ok();
    let is_position = |text: &str| {
        text.contains(['/', '[', '|'])
            || text.bytes().all(|byte| byte.is_ascii_digit())
            || Puzzle::from_id(text).is_ok()
    };
    let unknown = error
        .get(ContextKind::InvalidArg)
        .map(ToString::to_string)
        .unwrap_or_default();
    let example = match (error.kind(), first) {
        (ErrorKind::InvalidSubcommand, _) if is_number(first) => {
            return Some(format!("disc hanoi {}", arguments.join(" ")));
        }
        (ErrorKind::InvalidSubcommand, _) if is_position(first) => {
            return Some(format!("disc solve {}", arguments.join(" ")));
        }
        (ErrorKind::InvalidSubcommand, "london") => "solve --board london 2,1/3/0 3/1/2",
        (ErrorKind::InvalidSubcommand, "grade" | "judge" | "verify" | "validate") => {
            "check --hanoi 3 answer.txt"
        }
        (ErrorKind::InvalidSubcommand, "draw" | "render") => "show 15040230 45000231",
        (ErrorKind::UnknownArgument, "hanoi")
            if unknown.starts_with("--dis") || unknown == "-n" =>
        {
            "hanoi 4"
        }
        (ErrorKind::UnknownArgument, "solve") if ["--start", "--goal"].contains(&&*unknown) => {
            "solve 15040230 45000231"
        }
        (ErrorKind::UnknownArgument, "solve") if unknown == "--hanoi" => "hanoi 4",
        (ErrorKind::UnknownArgument, "audit") if unknown == "--batch" => "audit problems.csv",
        (ErrorKind::MissingRequiredArgument, "solve" | "show" | "describe") => {
            return Some(format!("disc {first} 15040230 45000231"));
        }
        (ErrorKind::MissingRequiredArgument, "hanoi") => "hanoi 4",
        (ErrorKind::MissingRequiredArgument, "space") => "space --board london --discs 3",
        (ErrorKind::MissingRequiredArgument, "generate") => {
            "generate --discs 5 --moves 8 --count 10"
        }
        _ => return None,
    };
    Some(format!("disc {example}"))
}
