use disc_core::IllegalMove::*;
use disc_core::{Links, Move, Position, Rules, WrittenMove};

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
