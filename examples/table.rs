//! Building a table, saving it, and answering from the file: `cargo run --example table`.

use std::error::Error;

use disc_solver::{Position, Rules, Solver, Table};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::temp_dir().join(format!("444-{}.dtab", std::process::id()));
    Solver::new()
        .build_table(&Rules::board(&[4, 4, 4])?, 8)?
        .save(&path)?;

    let table = Table::open(&path)?;
    std::fs::remove_file(&path)?;
    let start = Position::parse(table.rules(), "1234/5678/0")?;
    let goal = Position::parse(table.rules(), "1243/5678/0")?;
    match table.distance(&start, &goal)? {
        Some(moves) => println!("{moves} moves"),
        None => println!("unreachable"),
    }
    Ok(())
}
