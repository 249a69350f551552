use disc_solver::{Rules, Solver, Table, TableError};

use crate::*;

fn london() -> Vec<u8> {
    Solver::new()
        .build_table(&Rules::london(), 3)
        .unwrap()
        .as_bytes()
        .to_vec()
}

fn mend_checksums(bytes: &mut [u8]) {
    let entries = crc32fast::hash(&bytes[96..]);
    bytes[88..92].copy_from_slice(&entries.to_le_bytes());
    let header = crc32fast::hash(&bytes[..92]);
    bytes[92..96].copy_from_slice(&header.to_le_bytes());
}

#[test]
fn a_file_keeps_its_rules() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("table.dtab");
    for rules in [
        Rules::pegs(4).unwrap(),
        Rules::board(&[300, 2, 1, 2]).unwrap(),
    ]
    .into_iter()
    .flat_map(with_each_links)
    {
        let table = Solver::new().build_table(&rules, 3).unwrap();
        table.save(&path).unwrap();
        let opened = Table::open(&path).unwrap();
        assert_eq!(
            (opened.rules(), opened.as_bytes()),
            (&rules, table.as_bytes())
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn every_cut_and_every_flipped_bit_is_named() {
    let bytes = london();
    for length in 1..bytes.len() {
        assert!(matches!(
            Table::from_bytes(&bytes[..length]),
            Err(TableError::Truncated { .. })
        ));
    }
    for bit in 0..8 * bytes.len() {
        let mut changed = bytes.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        match (bit, Table::from_bytes(&changed).unwrap_err()) {
            (..64, TableError::Foreign) | (65..96, TableError::Newer { .. }) => {}
            (64 | 96.., TableError::Altered { .. }) => {}
            (_, error) => panic!("bit {bit}: {error}"),
        }
    }
    assert!(matches!(Table::from_bytes(&[]), Err(TableError::Foreign)));
    assert!(matches!(
        Table::from_bytes(&[&bytes[..], &[0]].concat()),
        Err(TableError::Altered { .. })
    ));
}

#[test]
fn a_forged_entry_fails_verification_and_never_gives_illegal_moves() {
    let (rules, bytes) = (Rules::london(), london());
    let positions = all_positions(&rules, 3);
    for entry in 96..bytes.len() {
        for value in [0, bytes[entry] + 1, 254, 255]
            .into_iter()
            .filter(|&value| value != bytes[entry])
        {
            let mut forged = bytes.clone();
            forged[entry] = value;
            mend_checksums(&mut forged);
            let table = Table::from_bytes(&forged).unwrap();
            assert!(matches!(
                Solver::new().verify_table(&table),
                Err(TableError::Inexact { .. })
            ));
            for (start, goal) in one_of_each_shape(&positions)
                .flat_map(|goal| positions.iter().map(move |start| (start, goal)))
            {
                if let Ok(Some(moves)) = table.solve(start, goal) {
                    assert_replays(&problem(&rules, start, goal), moves);
                }
            }
        }
    }
}

#[test]
fn a_forged_header_is_refused_or_harmless() {
    let bytes = london();
    for (place, value) in
        (12..88).flat_map(|place| [0, 1, 13, 16, 17, 255].map(|value| (place, value)))
    {
        let mut forged = bytes.clone();
        forged[place] = value;
        mend_checksums(&mut forged);
        if let Ok(table) = Table::from_bytes(&forged) {
            let fresh = Solver::new()
                .build_table(table.rules(), table.disc_count())
                .unwrap();
            assert_eq!(
                Solver::new().verify_table(&table).is_ok(),
                fresh.as_bytes()[96..] == forged[96..]
            );
        }
    }
}
