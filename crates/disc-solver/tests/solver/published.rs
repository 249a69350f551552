use disc_solver::{Rules, Solver};

use crate::*;

/// Fimbel, Lauzon and Rainville 2009.
#[test]
fn the_tower_of_london_graph() {
    let space = Solver::new().space(&Rules::london(), 3).unwrap();
    assert_eq!(
        (
            space.position_count(),
            space.edge_count(),
            space.diameter(),
            space.is_connected()
        ),
        (36, 54, 8, true)
    );
    assert_eq!(
        space.pairs_by_distance(),
        [36, 108, 168, 216, 174, 168, 186, 174, 66]
    );
}

/// The problems and minima are Shallice's (1982); the counts were computed by BFS.
#[test]
fn shallices_twelve_problems() {
    for (goal, minimum, count) in [
        ("/32/1", 2, 1),
        ("2/1/3", 2, 1),
        ("23/1/", 3, 2),
        ("2/13/", 3, 1),
        ("12/3/", 4, 2),
        ("3/12/", 4, 1),
        ("13//2", 4, 1),
        ("/13/2", 4, 1),
        ("123//", 5, 2),
        ("132//", 5, 1),
        ("32/1/", 5, 1),
        ("3/1/2", 5, 2),
    ] {
        let problem = Problem::parse(Rules::london(), "21/3/", goal).unwrap();
        let all = Solver::new()
            .all_shortest(&problem)
            .unwrap()
            .solved()
            .unwrap();
        assert_eq!(
            (all.length(), all.count()),
            (minimum, Some(count)),
            "{goal}"
        );
    }
}

#[test]
fn known_spaces() {
    assert_eq!(
        Solver::new()
            .space(&Rules::board(&[4, 4, 4]).unwrap(), 8)
            .unwrap()
            .diameter(),
        27
    );
    let six = Solver::new().space(&Rules::default(), 6).unwrap();
    assert!(!six.is_connected());
    assert_eq!(
        30 * six.pairs_by_distance().iter().sum::<u128>(),
        u128::from(six.position_count()).pow(2)
    );
}
