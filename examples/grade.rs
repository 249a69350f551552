//! Grading a language model's reply: `cargo run --example grade`.

use std::error::Error;

use disc_grade::{Grader, Problem, Rules};

const REPLY: &str = "Sure! Here are the moves:

1. Move disk 1 from A to C.
2. Move disk 2 from A to C.
";

fn main() -> Result<(), Box<dyn Error>> {
    let problem = Problem::parse(Rules::hanoi(3)?, "2,1//", "//2,1")?;
    let report = Grader::new().grade(&problem, REPLY.as_bytes())?;

    println!("verdict: {}", report.verdict());
    println!("score: {}", u8::from(report.is_accepted()));
    if let Some(illegal) = report.first_illegal() {
        println!("line {}: {}", illegal.place().line(), illegal.reason());
    }
    Ok(())
}
