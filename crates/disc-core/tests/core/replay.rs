use disc_core::IllegalMove::*;
use disc_core::{Links, Move, Position, Problem, Rules, ValidationError, WrittenMove, validate};

#[test]
fn each_illegal_move_has_its_reason_and_changes_nothing() {
    let rules = Rules::board(&[3, 1, 3, 3])
        .unwrap()
        .with_size_rule(true)
        .with_links(Links::Star)
        .unwrap();
    let before = Position::parse(&rules, "4,2/3/1/0").unwrap();
    for (written, reason) in [
        (WrittenMove::between(0, 4), NoSuchStack),
        (WrittenMove::between(4, 0), NoSuchStack),
        (WrittenMove::disc_to(5, 3), NoSuchDisc),
        (WrittenMove::between(3, 0), EmptySource),
        (Move::new(1, 0, 3).into(), WrongSource),
        (Move::new(4, 0, 3).into(), NotOnTop),
        (WrittenMove::disc_to(4, 3), NotOnTop),
        (WrittenMove::between(0, 0), SameStack),
        (WrittenMove::between(2, 3), NotLinked),
        (WrittenMove::between(0, 1), StackFull),
        (WrittenMove::between(0, 2), LargerOnSmaller),
    ] {
        let mut position = before.clone();
        assert_eq!(position.play(&rules, written), Err(reason));
        assert_eq!(position, before);
    }
    let legal: Vec<Move> = before.legal_moves(&rules).collect();
    assert_eq!(legal, [Move::new(2, 0, 3), Move::new(1, 2, 0)]);
}

#[test]
fn validate_checks_each_part_of_the_claim() {
    use ValidationError::*;
    let problem = Problem::parse(Rules::default(), "15040230", "45000231").unwrap();
    let shortest = ["4->R", "5->M", "1->M", "4->L", "1->R", "5->L"];
    let longer = [&shortest[..], &["5->M", "5->L"]].concat();
    assert_eq!(validate(&problem, 6, &shortest, 6), Ok(()));
    assert!(matches!(
        validate(&problem, 5, &shortest, 6),
        Err(WrongCount {
            count: 5,
            length: 6,
            ..
        })
    ));
    assert!(matches!(
        validate(&problem, 8, &longer, 6),
        Err(NotMinimum {
            length: 8,
            minimum: 6,
            ..
        })
    ));
    assert!(matches!(
        validate(&problem, 6, &shortest, 7),
        Err(NotMinimum {
            length: 6,
            minimum: 7,
            ..
        })
    ));
    assert!(matches!(
        validate(&problem, 1, &["1->M"], 6),
        Err(Illegal {
            number: 1,
            reason: NotOnTop,
            ..
        })
    ));
    assert!(matches!(
        validate(&problem, 5, &shortest[..5], 5),
        Err(Unfinished { .. })
    ));
    assert!(matches!(
        validate(&problem, 2, &["4->R", "5-M"], 6),
        Err(Unreadable { number: 2, .. })
    ));
}
