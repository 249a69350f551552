use disc_core::{
    Goal, IllegalMove, Move, Notation, PositionErrorKind, Problem, Puzzle, PuzzleReader, RuleSet,
    Rules, WrittenMove,
};

fn ball() -> PuzzleReader {
    PuzzleReader::new(RuleSet::Ball)
}

/// The start, with its colours as letters in the order in which they come.
fn shape(reader: &PuzzleReader, text: &str) -> String {
    let level = reader
        .read(text, "grouped")
        .unwrap_or_else(|error| panic!("{text:?}: {error}"));
    assert_eq!(
        Puzzle::from_id(&level.id()).map(|again| again.id()),
        Ok(level.id())
    );
    let letter = |&disc: &u16| {
        char::from(
            b'a' + level
                .kinds()
                .position(|kind| kind == level.kind(disc))
                .unwrap() as u8,
        )
    };
    let tubes: Vec<String> = level
        .start()
        .stacks()
        .map(|tube| tube.iter().map(letter).collect())
        .collect();
    format!("{} {}", tubes.join("/"), level.rules().capacity(0).unwrap())
}

#[test]
fn a_level_reads_the_same_in_every_form() {
    for text in [
        "AAB;BBA;;",
        "aab/bba//\n",
        "AAB|BBA|0|0",
        "112/221//",
        "AAB,BBA,,",
        "AAB;BBA;...;---",
        "red,red,light blue/light blue, light blue, red//",
        "red red blue; blue blue red; empty; Empty",
        "AAB\nBBA\n\n\n",
        "\r\n# level 3\r\nA A B\r\nB B A\r\n-\r\n\r\n_\r\n\r\n",
        "A\tA\tB\rB\tB\tA\r0\r0",
        "```\nTube 1: red, red, blue\nTube 2: blue, blue, red\nTube 3:\nTube 4: (empty)\n```",
        "1. red red blue\n2. blue blue red\n3. -\n4. -",
        "[red, red, blue]\n[blue, blue, red]\n[]\n[]",
        "|A|A|B|\n|B|B|A|\n| | | |\n| | | |",
        "#ff0000 #ff0000 #0000ff\n#0000ff #0000ff #ff0000\n-\n-",
        "🟥🟥❤️\n❤️❤️🟥\n\n\n",
        "👍🏽👍🏽👍/👍👍👍🏽//",
        r#"[["a","a","b"],["b","b","a"],[],[]]"#,
        "[\n [a, a, b],\n [b, b, a],\n [],\n [],\n]\n",
        r#"[["a","a","b"],["b","b","a"],["Empty","Empty","Empty"],["EMPTY",null,""]]"#,
        r#"[["a","a","b"],["b","b","a"],"Empty","Empty"]"#,
        r#"["AAB","BBA","",""]"#,
        r#"{"level": 3, "tubes": [["a","a","b"],["b","b","a"],[],[]], "name": "x y"}"#,
        r#"{"bottles": ["AAB","BBA","",""]}"#,
        r#"{"2": ["b","b","a"], "1": ["a","a","b"], "3": [], "4": []}"#,
        "[[1,1,2],[2,2,1],[0,0,0],[0,0,0]]",
        "[[0,0,1],[1,1,0],[],[]]",
        "[[0,0,1],[1,1,0],[-1,-1,-1],[-1,-1,-1]]",
        "Tubes:\nAAB\nBBA\n-\n-",
        "Level 5\n\nAAB # hard\nBBA #tricky\n-\n-",
        "Level 5: AAB;BBA;;",
        "My son is stuck here:\nTube #1: AAB\nTube #2: BBA\nTube #3:\nTube #4:",
        "Capacity: 3\nColours: 2\nTubes: 4\n\nAAB\nBBA\n\nEmpty tubes: 2\n",
        "Tube 1 (top to bottom): B A A\nTube 2 (top → bottom): A B B\nTube 3: -\nTube 4: -",
        "Bottles (top first):\n- BAA\n- ABB\n- empty\n-",
        "* Red red blue\n* BLUE blue RED\n* (empty)\n* (empty)",
        "AAB;\nBBA;\n-;\n-;\n",
        "AAB;BBA\n# spare\n-;-",
        r#"{"tubes": ["BAA","ABB"], "empty": 2, "top_first": true, "max_capacity": 3}"#,
        r#"{"tubes": ["AAB","BBA","",""], "numEmptyTubes": 2, "order": "bottom-to-top"}"#,
    ] {
        assert_eq!(shape(&ball(), text), "aab/bba// 3", "{text:?}");
    }
    for text in [
        "BAA;ABB;;",
        r#"[["Empty","b","a","a"],["a","b","b","Empty"],[],[]]"#,
    ] {
        assert_eq!(
            shape(&ball().with_top_first(true).with_height(3), text),
            "aab/bba// 3"
        );
    }
    assert_eq!(
        shape(&ball(), r#"{"capacity":5,"tubes":["AB","BA"]}"#),
        "ab/ba 5"
    );
    assert_eq!(shape(&ball(), "[[1,2,0],[2,1,0]]"), "ab/ba 3");
    assert_eq!(
        shape(&ball().with_height(2).with_uneven(true), "red/blue/red"),
        "a/b/a 2"
    );
}

#[test]
fn a_fault_is_named_and_placed() {
    let (free, hanoi) = (
        PuzzleReader::new(RuleSet::Free),
        PuzzleReader::new(RuleSet::Hanoi),
    );
    let bay = free.clone().with_height(3);
    let top_first = ball().with_top_first(true);
    for (reader, start, goal, message, place) in [
        (
            &ball(),
            "|AB|BA|",
            "grouped",
            "a frame or empty tubes",
            "|AB|BA|",
        ),
        (
            &ball(),
            "Tubes: 4\nAB\nBA",
            "grouped",
            "4 stacks are stated, but 2 are listed",
            "4",
        ),
        (
            &ball(),
            "Empty: 3\nAB\nBA\n-",
            "grouped",
            "3 empty stacks are stated, but 1",
            "3",
        ),
        (
            &ball(),
            "Height: 2\nCapacity: 3\nAB\nBA",
            "grouped",
            "contradicts",
            "3",
        ),
        (
            &ball(),
            "Tubes (left is top):\nAB\nBA",
            "grouped",
            "which end comes first",
            "Tubes (left is top)",
        ),
        (
            &top_first,
            "Order: bottom up\nAB\nBA",
            "grouped",
            "the options say the top",
            "bottom up",
        ),
        (
            &ball(),
            "AAB;BAA;;",
            "grouped",
            "holds 3, but there are 4 of A, 2 of B",
            "A",
        ),
        (
            &ball(),
            "red,blue/blue,lime/lime,tan/tan,rde/",
            "grouped",
            "there is 1 of red, 1 of rde",
            "red",
        ),
        (
            &ball(),
            "AB\n\nBC\n\nCA\n",
            "grouped",
            "spacing or empty tubes",
            "",
        ),
        (&ball(), "ABAB", "grouped", "between its tubes", "ABAB"),
        (&ball(), "a,,b/b,a", "grouped", "a comma needs", "a,,b"),
        (
            &ball(),
            "[[Empty,a],[a,a]]",
            "grouped",
            "above an empty cell",
            "a",
        ),
        (
            &ball(),
            r#"{"a":[[1]],"b":[[1]]}"#,
            "grouped",
            "more than one list",
            r#""b""#,
        ),
        (
            &ball().with_height(2),
            "ABA;B",
            "grouped",
            "has 3 discs, but holds 2",
            "A",
        ),
        (&bay, "2,red/1", "sorted", "needs numbered discs", "red"),
        (&bay, "2,1.5/1", "sorted", "neither a whole number", "1.5"),
        (
            &bay,
            "2,99999999999/1",
            "sorted",
            "at most 4294967295",
            "99999999999",
        ),
        (&bay, "221/13/3", "sorted", "one disc or several", "221"),
        (&free, "11000220", "grouped", "appears twice", "1"),
        (&free, "11000220", "22000110", "appears twice", "1"),
        (&free, "1,1/4/2,3", "4,5/0/2,3,1", "appears twice", "1"),
        (
            &free,
            "red,red/blue/",
            "red/blue/blue",
            "start has 1 of blue, but this position has 2",
            "blue",
        ),
        (&hanoi, "1,2,2//", "any-tower", "lies on the smaller", "2"),
        (
            &hanoi,
            "red,red//",
            "any-tower",
            "needs numbered discs",
            "red",
        ),
    ] {
        let error = reader.read(start, goal).unwrap_err();
        let text = if error.side() == disc_core::Side::Start {
            start
        } else {
            goal
        };
        assert!(error.to_string().contains(message), "{start}: {error}");
        assert_eq!(
            &text[error.fault().span().unwrap()],
            place,
            "{start}: {error}"
        );
    }
    assert_eq!(
        ball()
            .read("AAB;BAA;;", "grouped")
            .unwrap_err()
            .fault()
            .kind(),
        PositionErrorKind::Miscounted
    );
}

#[test]
fn ids_hold_everything() {
    let free = PuzzleReader::new(RuleSet::Free);
    let (bay, hanoi) = (
        free.clone().with_height(3),
        PuzzleReader::new(RuleSet::Hanoi),
    );
    for (reader, start, goal, id) in [
        (
            &free,
            "15040230",
            "45000231",
            "d1_f3.2.3_1.5-4-2.3_4.5-0-2.3.1",
        ),
        (
            &free.clone().with_top_first(true),
            "5,1/4/3,2",
            "04500132",
            "d1_f3.2.3_1.5-4-2.3_5.4-0-2.3.1",
        ),
        (&bay, "1,2/3", "2/3,1", "d1_f3.3_1.2-3_2-3.1"),
        (&bay, "4,01/12/4", "Sorted", "d2_free_3.3.3_4.1-12-4_sorted"),
        (&bay, "[[12],[5]]", "sorted", "d2_free_3.3_12-5_sorted"),
        (
            &hanoi,
            "321//",
            "any tower",
            "d2_hanoi_3_3.2.1-0-0_anytower",
        ),
        (
            &hanoi,
            "2211//",
            "//2211",
            "d2_hanoi_3_2.2.1.1-0-0_0-0-2.2.1.1",
        ),
        (
            &hanoi,
            "2r,1b/2b,1r/",
            "2r,1r/2b,1b/",
            "d2_hanoi_3_2r.1b-2b.1r-0_2r.1r-2b.1b-0",
        ),
        (&free, "RRB//", "B/R/R", "d2_free_3.2.3_R.R.B-0-0_B-R-R"),
        (
            &free,
            "any,any/tower/",
            "any/tower/any",
            "d2_free_3.2.3_any.any-tower-0_any-tower-any",
        ),
        (
            &PuzzleReader::new(RuleSet::WaterWhole),
            "AB;BA;",
            ";AA;BB",
            "d2_water-whole_2.2.2_A.B-B.A-0_0-A.A-B.B",
        ),
    ] {
        let puzzle = reader
            .read(start, goal)
            .unwrap_or_else(|error| panic!("{start}: {error}"));
        assert_eq!((puzzle.id().as_str(), id.parse()), (id, Ok(puzzle.clone())));
        assert_eq!(puzzle.to_problem(), Problem::from_id(id).ok());
        assert_eq!(
            puzzle
                .parse_position(&puzzle.names().format_position(puzzle.start()))
                .as_ref(),
            Ok(puzzle.start())
        );
    }
    let with_zero = Puzzle::new(
        Rules::pegs(2).unwrap(),
        RuleSet::Free,
        [[0, 1], [0, 3]],
        Goal::Sorted,
    )
    .unwrap();
    assert_eq!(
        (with_zero.id().as_str(), with_zero.names().number(1)),
        ("d2_free_2_00.1-00.3_sorted", Some(0))
    );
    assert_eq!(with_zero.id().parse(), Ok(with_zero));
}

#[test]
fn moves_follow_the_rule_set() {
    use IllegalMove::*;
    let after = |rule_set: RuleSet, written: WrittenMove| {
        let level = PuzzleReader::new(rule_set)
            .with_height(4)
            .read("baa/bba/b/a/", "grouped")
            .unwrap();
        let mut position = level.start().clone();
        let step = level.play(&mut position, written)?;
        let text = level.names().format_position(&position);
        level.undo(
            &mut position,
            step,
            level.apply(&mut level.start().clone(), step),
        );
        assert_eq!(position, *level.start());
        Ok(text)
    };
    let between = WrittenMove::between;
    for (rule_set, written, expected) in [
        (RuleSet::Ball, between(0, 3), Ok("b,a/b,b,a/b/a,a/0")),
        (RuleSet::Water, between(0, 3), Ok("b/b,b,a/b/a,a,a/0")),
        (RuleSet::Water, between(0, 1), Ok("b,a/b,b,a,a/b/a/0")),
        (RuleSet::WaterWhole, between(0, 1), Err(RunDoesNotFit)),
        (RuleSet::Ball, between(0, 2), Err(OtherKind)),
        (RuleSet::Free, between(0, 2), Ok("b,a/b,b,a/b,a/a/0")),
        (RuleSet::Ball, between(4, 0), Err(EmptySource)),
        (RuleSet::Ball, between(0, 5), Err(NoSuchStack)),
        (
            RuleSet::Ball,
            WrittenMove::disc_to(1, 4),
            Ok("b,a,a/b,b,a/0/a/b"),
        ),
        (
            RuleSet::Ball,
            WrittenMove::disc_to(2, 4),
            Err(AmbiguousDisc),
        ),
        (
            RuleSet::Ball,
            Move::new(2, 3, 4).into(),
            Ok("b,a,a/b,b,a/b/0/a"),
        ),
        (RuleSet::Ball, Move::new(1, 0, 4).into(), Err(NotOnTop)),
        (RuleSet::Ball, Move::new(1, 3, 4).into(), Err(WrongSource)),
        (RuleSet::Ball, Move::new(99, 3, 4).into(), Err(NoSuchDisc)),
    ] {
        assert_eq!(
            after(rule_set, written),
            expected.map(String::from),
            "{rule_set} {written:?}"
        );
    }
}

#[test]
fn numbers_that_are_not_1_to_n_are_written_and_read_as_numbers() {
    let bay = PuzzleReader::new(RuleSet::Free)
        .with_height(3)
        .read("7,30/7/", "sorted")
        .unwrap();
    let step = Move::new(2, 0, 2);
    assert_eq!(Notation::Triples.format_move(bay.names(), step), "[30,0,2]");
    assert_eq!(
        Notation::Triples.parse_move(bay.names(), "[30,0,2]"),
        Ok(step.into())
    );
}
