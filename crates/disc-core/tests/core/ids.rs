use disc_core::{Links, Problem, Rules};
use proptest::prelude::*;

#[test]
fn an_id_holds_rules_positions_and_names() {
    let linked = |links| Rules::hanoi(4).unwrap().with_links(links).unwrap();
    let cases = [
        (
            Rules::default(),
            "15040230",
            "45000231",
            "d1_f3.2.3_1.5-4-2.3_4.5-0-2.3.1",
        ),
        (Rules::pegs(2).unwrap(), "/", "/", "d1_f2_0-0_0-0"),
        (
            Rules::london(),
            "grün,a b/x_1/",
            "/x_1,a b/grün",
            "d1_f3.2.1_gr%C3%BCn.a%20b-x%5F1-0_0-x%5F1.a%20b-gr%C3%BCn",
        ),
        (
            Rules::london().with_size_rule(true),
            "21//",
            "/21/",
            "d1_h3.2.1_2.1-0-0_0-2.1-0",
        ),
        (
            linked(Links::Custom(vec![(3, 0), (0, 1), (1, 2), (2, 3)])),
            "1///",
            "///1",
            "d1_h4_1-0-0-0_0-0-0-1_cycle",
        ),
        (
            linked(Links::Custom(vec![(3, 0), (0, 3)])),
            "1///",
            "///1",
            "d1_h4_1-0-0-0_0-0-0-1_1-4.4-1",
        ),
        (
            linked(Links::Custom(vec![])),
            "1///",
            "///1",
            "d1_h4_1-0-0-0_0-0-0-1_none",
        ),
    ];
    for (rules, start, goal, id) in cases {
        let problem = Problem::parse(rules, start, goal).unwrap();
        assert_eq!(
            (problem.id().as_str(), Problem::from_id(id)),
            (id, Ok(problem))
        );
    }
}

#[test]
fn a_bad_id_is_refused_with_its_place() {
    let cases = [
        ("d3_new", "d3", "newer"),
        ("d2_ball_2.2_a-a_grouped", "d2", "not a problem"),
        ("d1_f3.2.1_1-0-0", "d1_f3.2.1_1-0-0", "not a puzzle id"),
        ("d1_x3_1-0-0_1-0-0", "x3", "f or h"),
        ("d1_f3.0_1-0_1-0", "f3.0", "capacity"),
        ("d1_h3_1.2-0-0_2.1-0-0", "2", "smaller"),
        ("d1_f3_1-0-0_%FF-0-0", "%FF", "escapes"),
        ("d1_f3_%1B-0-0_%1B-0-0", "%1B", "control"),
        ("d1_f3_1-0-0_1-0-0_1-4", "1-4", "lacks"),
        ("d1_f3_1-0-0_1-0-0_row_x", "x", "goes on"),
    ];
    for (id, place, cause) in cases {
        let error = Problem::from_id(id).unwrap_err();
        assert_eq!(&id[error.span()], place, "{error}");
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn disc_names_that_would_not_read_back_are_refused() {
    let problem = Problem::parse(Rules::london(), "1/2/", "2/1/").unwrap();
    for names in [
        &["a"][..],
        &["a", "a"],
        &["a", "0"],
        &["2", "1"],
        &["a", "\n"],
    ] {
        assert!(
            problem
                .clone()
                .with_disc_names(names.iter().copied())
                .is_err(),
            "{names:?}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn any_names_come_back(first in "\\PC{1,8}", second in "\\PC{1,8}") {
        let problem = Problem::parse(Rules::london(), "1/2/", "/2,1/").unwrap();
        if let Ok(problem) = problem.with_disc_names([first, second]) {
            prop_assert_eq!(Problem::from_id(&problem.id()), Ok(problem));
        }
    }
}
