//! Writes or checks the tables that `disc-solver` embeds.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use disc_solver::{Rules, Solver};

pub fn run(folder: &Path, check: bool) -> Result<()> {
    let solver = Solver::new();
    for discs in 3..=5 {
        let table = solver.build_table(&Rules::default(), discs)?;
        solver.verify_table(&table)?;
        let name = format!("323-{discs}.dtab");
        let path = folder.join(&name);
        if fs::read(&path).is_ok_and(|bytes| bytes == table.as_bytes()) {
            println!("{name} is up to date");
        } else if check {
            bail!("{name} is missing or differs from a fresh build; run `cargo xtask tables`");
        } else {
            fs::create_dir_all(folder)?;
            table
                .save(&path)
                .with_context(|| format!("cannot write {}", path.display()))?;
            println!("{name} written");
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn missing_and_damaged_tables_fail_the_check_and_are_mended() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path().join("tables");
        assert!(run(&folder, true).is_err());
        run(&folder, false).unwrap();
        run(&folder, true).unwrap();

        let path = folder.join("323-4.dtab");
        let mut bytes = fs::read(&path).unwrap();
        bytes[200] ^= 1;
        fs::write(&path, bytes).unwrap();
        assert!(run(&folder, true).is_err());
        run(&folder, false).unwrap();
        run(&folder, true).unwrap();
    }
}
