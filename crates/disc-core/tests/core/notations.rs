use disc_core::{Move, Names, Notation, Problem, Rules};
use proptest::prelude::*;

#[test]
fn each_notation_has_its_spelling() {
    let names = Names::for_rules(&Rules::hanoi(3).unwrap());
    let moves = [Move::new(1, 0, 1), Move::new(2, 0, 2)];
    for (name, text) in [
        ("arrow", "1->B\n2->C\n2 moves needed\n"),
        (
            "recipe",
            "Disc 1 from A to B\nDisc 2 from A to C\n2 moves needed\n",
        ),
        (
            "sentence",
            "Move disc 1 from pole A to pole B.\nMove disc 2 from pole A to pole C.\n2 moves needed\n",
        ),
        ("pairs", "[(\"A\", \"B\"), (\"A\", \"C\")]\n"),
        ("tuple", "(2,[\"1->B\",\"2->C\"])\n"),
        ("triples", "[[1,0,1],[2,0,2]]\n"),
        ("numbers", "1 2\n1 3\n"),
        (
            "pegs",
            "Move disk 1 from Peg 1 to Peg 2\nMove disk 2 from Peg 1 to Peg 3\n",
        ),
    ] {
        assert_eq!(
            name.parse::<Notation>().unwrap().format(&names, moves),
            text
        );
    }
    assert_eq!(Notation::Tuple.format(&names, &moves[..0]), "(0,[])\n");
    assert_eq!(Notation::Pairs.format(&names, &moves[..0]), "[]\n");
}

#[test]
fn a_departure_has_a_place() {
    let names = Names::for_rules(&Rules::default());
    for (notation, text, offset) in [
        (Notation::Arrow, "5->X", 3),
        (Notation::Arrow, "4->R 5->M", 5),
        (Notation::Arrow, "4->\nR", 3),
        (Notation::Numbers, "1 2 3", 4),
    ] {
        assert_eq!(
            notation.parse_move(&names, text).unwrap_err().offset(),
            offset,
            "{text}"
        );
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn every_notation_round_trips(choices in prop::collection::vec(0..60usize, 0..12), named: bool) {
        let text = if named { "r\"ed,r/a to b\\/" } else { "1,2/3/" };
        let mut problem = Problem::parse(Rules::default(), text, text).unwrap();
        if named {
            problem = problem.with_stack_names(["左", "x", "x \"y\""]).unwrap();
        }
        let (rules, names) = (problem.rules(), problem.names());
        let mut position = problem.start().clone();
        let moves: Vec<Move> = choices.iter().map(|choice| {
            let legal: Vec<Move> = position.legal_moves(rules).collect();
            position.play(rules, legal[choice % legal.len()]).unwrap()
        }).collect();
        for notation in Notation::ALL {
            let read = |&step| notation.parse_move(names, &notation.format_move(names, step)).unwrap();
            let mut position = problem.start().clone();
            let replayed: Vec<Move> = moves.iter().map(read).map(|step| position.play(rules, step).unwrap()).collect();
            prop_assert_eq!(&replayed, &moves);
        }
    }

    #[test]
    fn any_text_parses_or_points_into_itself(text in r#"([0-9LMR,é \n\[\]()"]|->|Disc ){0,12}"#) {
        for notation in Notation::ALL {
            if let Err(error) = notation.parse_move(&Names::for_rules(&Rules::default()), &text) {
                prop_assert!(text.is_char_boundary(error.offset()));
            }
        }
    }
}
