use disc_grade::{Deviation, PegBase, Pick, Verdict};

use crate::*;

/// Each says: A to B, A to C, B to C.
const OPTIMAL: &[&str] = &[
    "Here is the plan for 2 disks:\n```\n1. Move disk 1 from peg 1 to peg 2\n2. Move disk 2 from peg 1 to peg 3\n3. Move disk 1 from peg 2 to peg 3\n```\nThat takes 3 moves.",
    "- **A → B**\n- **A → C**\n- **B → C**",
    "* A ⇒ B\n* A => C\n* B --> C",
    "[A B] [a, c] [BC]",
    "A to B, A to C, B to C",
    "a->b; a->c; b->c.",
    "A->B A->C B->C",
    "AB AC BC",
    "\u{1b}[1;32mA->B\u{1b}[0m\n✅ A->C\n③ B->C",
    "1️⃣ A to B\n2️⃣ A to C\n3️⃣ B to C",
    "AB\nAC\nBC",
    "A-B, A-C, B-C",
    "1-2 1-3 2-3",
    "1 2, 1 3, 2 3",
    "1,2\n1,3\n2,3",
    "A B\nA C\nB C",
    "1 A B\n2 A C\n1 B C",
    "3\n1 2\n1 3\n2 3\n",
    "1 2\n1 3\n2 3\n3",
    "0 1\n0 2\n1 2",
    "1->2\n1->3\n2->3",
    "(1, 2), (1, 3), (2, 3)",
    "[(0, 1), (0, 2), (1, 2)]",
    "[[1,1,2],[2,1,3],[1,2,3]]",
    "[['A', 'B'], ['A', 'C'], ['B', 'C']]",
    "[(1, “A”, “B”), (2, “A”, “C”), (1, “B”, “C”)]",
    "[\"AB\", \"AC\", \"BC\"]",
    "[\"A B\", \"A C\", \"B C\"]",
    "[A->B, A->C, B->C]",
    "[A->B]\n[A->C]\n[B->C]",
    "[\n  \"Move disk 1 from A to B\",\n  \"Move disk 2 from A to C\",\n  \"Move disk 1 from B to C.\"\n]",
    "moves = [\n [1, 0, 1],  # frees disk 2\n [2, 0, 2],  // step 2 of 3\n # then 1 to 3\n [1, 1, 2], /* 4 5 */\n]",
    "[\n  [\n    1,\n    0,\n    1\n  ],\n  [\n    2,\n    0,\n    2\n  ],\n  [\n    1,\n    1,\n    2\n  ]\n]",
    r#"{"status":"solved","length":3,"moves":[{"disc":1,"from":"A","to":"B"},{"disc":2,"from":"A","to":"C"},{"disc":1,"from":"B","to":"C"}]}"#,
    "{\n \"moves\": [\n  {\n   \"to_peg\": \"B\",\n   \"from_peg\": \"A\"\n  },\n  {\n   \"to_peg\": \"C\",\n   \"from_peg\": \"A\"\n  },\n  {\n   \"to_peg\": \"C\",\n   \"from_peg\": \"B\"\n  }\n ]\n}",
    "[{'step': 1, 'source': 0, 'target': 1, 'why': 'free it, first'}, {'step': 2, 'source': 0, 'target': 2}, {'step': 3, 'source': 1, 'target': 2, 'state': [[], [], [2, 1]]}]",
    r#"[{"step":1,"move":"A->B"},{"step":2,"move":"A->C"},{"step":3,"move":"B->C"}]"#,
    "Disk: 1, From: A, To: B\nDisk: 2, From: A, To: C\nDisk: 1, From: B, To: C",
    "move(1, A, B)\nmove(2, A, C)\nmove(1, B, C)",
    "move = [1, 0, 1]\nnext_state = [[2], [1], []]\nmove = [2, 0, 2]\nnext_state = [[], [1], [2]]\nmove = [1, 1, 2]\nnext_state = [[], [], [2, 1]]",
    "Start: [[2, 1], [], []]\nA->B\n[[2], [1], []]\nA->C\nA: [], B: [1], C: [2]\nB->C\nPeg 3: [2, 1]\n[[], [], [2, 1]]",
    "| Step | Disk | From | To |\n|---|---|---|---|\n| 0 | - | - | - |\n| 1 | 1 | A | B |\n| 2 | 2 | A | C |\n| 3 | 1 | B | C |\nDone, in 3 moves.",
    "| To | From |\n|:-:|:-:|\n| Peg 2 | Peg 1 |\n| Peg 3 | Peg 1 |\n| Peg 3 | Peg 2 |",
    "| # | Move | State |\n|--|--|--|\n| 1 | A → B | [2] [1] [] |\n| 2 | A → C | [] [1] [2] |\n| 3 | B → C | [] [] [2, 1] |",
    "| 1 | Disk 1 | A → B |\n| 2 | Disk 2 | A → C |\n| 3 | Disk 1 | B → C |",
    "step,disc,from,to\n1,1,A,B\n2,2,A,C\n3,1,B,C",
    "Step 1: MOVE DISK 1 FROM ROD A TO ROD B\nStep 2: move disk 2 from tower a to tower c\nStep 3 - Move Disc #1 from Pole B to Pole C!",
    "**Move 1:** Disk 1: A -> B\n**Move 2:** Disk 2: A -> C\n**Move 3:** Disk 1: B -> C",
    "### Step 1\nMove disk 1 from A to B\n### Step 2\nMove disk 2 from A to C\n### Step 3\nMove disk 1 from B to C",
    "1) A to B 2) A to C 3) B to C",
    "1. A->B\n1. A->C\n1. B->C",
    "(1) disk1 to B\n(2) disk2 to C\n(3) disk1 to C",
    "First, move the smallest disk from A to B. This frees disk 2. Then move the largest disk from A to C. Finally, move disk 1 (the small one) from B to C.",
    "Move the top disc from the left peg to the middle peg\nTake disc 2 from the left peg and put it on the right peg\nMove disc 1 to C from B",
    "Move the small disk from A to B\nMove the big disk from A to C\nMove the smaller disk to C",
    "Disk 1 moves from A to B\nDisk 2 goes from A to C\nDisk 1 is moved from B to C",
    "We begin by moving disk 1 from A to B, which lets us bring disk 2 from A to C; we end by bringing disk 1 from B to C.",
    "1. Move disk 1 from A to B (so that disk 2 can go from A to C)\n2. With that done, move disk 2 from A to C — the key step\n3. Move disk 1 from B to C. Now we have moved disk 2 from A to C too.",
    "<think>Maybe A->C, A->B?\nA->C\n</think><answer>\nA->B\nA->C\nB->C\n</answer>",
    "<ol><li>A -&gt; B</li><li>A -&gt; C</li><li>B -&gt; C</li></ol>",
    "$\\boxed{A \\to B, A \\rightarrow C, \\text{B} \\to \\text{C}}$",
    "The answer is A->B, A->C, B->C.",
    "First try: moves = [[1,0,2],[2,0,2]]\nNo, that is illegal.\nmoves = [[1, 0, 1], [2, 0, 2], [1, 1, 2]]",
    "A->C\nA->C\nWait, that puts 2 on 1.\nA->B\nA->C\nB->C",
    "1. A->C\n2. A->B\n\n1. A->B\n2. A->C\n3. B->C",
    "A->C\nA->B\nFinal answer: A->B, A->C, B->C",
    "A->B\nNow the big one can go:\nA->C\nAnd the small one on top:\nB->C",
    "moves = [[1,0,1],[2,0,2],[1,1,2]]\nLet me check: moves = [[1,0,1],[2,0",
    "moves = [[1,0,2],[2,0\nSorry. moves = [[1,0,1],[2,0,2],[1,1,2]]",
    "[[1,0,1],[2,0,2],[1,1,2]",
    "The format is moves = [[disk id, from peg, to peg], ...].\nmoves = [[1,0,1],[2,0,2],[1,1,2]]\nThe goal was to move 2 disks from peg 0 to peg 2, in 2^2 - 1 = 3 moves.",
    "1. Move n-1 disks from A to B.\n2. Move the largest disk from A to C.\n3. Move n-1 disks from B to C.\n\nFor two:\n1. A->B\n2. A->C\n3. B->C\nThe key step is to move disk 2 from A to C.\nA to C is the only move of disk 2.",
    "A->B\r\nA->C\rB->C\r\n",
    "1. A to B\n2. A to C\n3. B to C\n\nVerification:\n- A to B: ok\n- A to C: ok\n- B to C: ok",
    "1. A to B\n2. A to C\n3. B to C\n\nIn general:\n- Move the largest disk from A to C",
    "1. A to B\n2. A to C\n3. B to C\n\nWhy it works:\n1. Move the top disks from A to B.\n2. Move disk 2 from A to C.",
    "1. A to B\n2. A to C\n3. B to C\n\nWhy 3 is minimal:\n- Disc 2 must move from A to C.",
    "1. A to B\n2. A to C\n3. B to C\n4. Done!",
    "1. A to B\n2. A to C\n3. B to C\n\nDisk 2 moves only once.\nDisk 1 makes 2 moves.",
    "A → C means moving the top disk of A to C.\n\nA to B\nA to C\nB to C",
    "We need:\n- 2 to C\n\nMoves:\n1->B\n2->C\n1->C",
    "| Step | Disk | To |\n|-|-|-|\n| 1 | 1 | B |\n| 2 | 2 | C |\n| 3 | 1 | C |",
    "A to B\n```\nA: [2] B: [1] C: []\n```\nA to C\n```\nA: [] B: [1] C: [2]\n```\nB to C",
    "1. A to B\n\n  2   1   |\n  A   B   C\n\n2. A to C\n```\n| 1 2\n```\n3. B to C",
    "1. A to B\n   ([2], [1], [])\n2. A to C\n   ([], [1], [2])\n3. B to C",
    "[[1,0,1],[2,0,2],[1,1,2]]\n\"final\": [\n [],\n [],\n [\n  2,\n  1\n ]\n]",
    "[[1,0,1],[2,0,2],[1,1,2]]\n\nEach move is [disk, from, to], e.g. [1, 0, 2].",
    "### Move 1: A → B\nMove disk 1 from A to B.\n### Move 2: A → C\nMove disk 2 from A to C.\n### Move 3: B → C\nMove disk 1 from B to C.",
    "1. A to B\n2. Now the big one:\n   A to C\n3. B to C",
    "Move disk 1 from source (A) to auxiliary (B)\nMove disk 2 from source to destination\nMove disk 1 from the spare peg to the target peg C",
    "1. A to B\n2. A to C\n3. ~~B to A~~ B to C",
    "Move disk 1 from A to B. Now the big disk is free, so move disk 2 from A to C. Finally, move disk 1 from B to C.",
    "A->C\nA->C\nLet me check:\nThat is wrong. Again:\nA->B\nA->C\nB->C",
];

#[test]
fn everyday_forms_are_read() {
    let misread: Vec<String> = OPTIMAL
        .iter()
        .filter_map(|answer| {
            let report = grade(&tower(2), answer);
            (report.verdict() != Verdict::Optimal
                || report.deviations().contains(&Deviation::WrongCount))
            .then(|| {
                format!(
                    "{answer}\n=> {} {} {:?} {:?}\n",
                    report.verdict(),
                    report.length(),
                    report.unreadable(),
                    report.deviations()
                )
            })
        })
        .collect();
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

#[test]
fn a_line_that_starts_as_a_move_is_never_skipped() {
    let cases = [
        (
            "Disc 1 from A to B\nDisc 2 from A to\nDisc 2 from A to C\nDisc 1 from B to C",
            2,
        ),
        (
            "Disc 1 from A to B\nDisc 2 frm A to C\nDisc 1 from B to C",
            2,
        ),
        ("Disc 1 from A to B\nDisc 2 from A\nDisc 1 from B to C", 2),
        ("Disc 1 from A to B\nDisc 2\nDisc 1 from B to C", 2),
        (
            "1. Move disk 1 from A to B\n2. Move disk 2 to the moon\n3. Move disk 1 from B to C",
            2,
        ),
        ("Move disk 1 from A to B\nMove disk two from A to C", 2),
        ("A->B\nA->\nA->C\nB->C", 2),
        ("A->B\nA->X\nB->C", 2),
        ("A->B\n?->C\nB->C", 2),
        ("A->B\nX->C\nB->C", 2),
        ("A->B->C", 1),
        ("Move the medium disk from A to B", 1),
        (
            "First, move disk 1 from A to B. Then move the remaining disk from A to C. Finally, move disk 1 from B to C.",
            1,
        ),
        ("A to B\nA to\nB to C", 2),
        ("A->B, huh, A->C, B->C", 1),
        ("1 2\n3\n1 3\n2 3", 2),
        ("1 2\n1 x\n1 3\n2 3", 2),
        ("1 2\n1 3 2\n2 3", 2),
        ("[[1,0,1],\n[2,0],\n[2,0,2],[1,1,2]]", 2),
        ("[[1,0,1],\n...\n[2,0,2],[1,1,2]]", 2),
        ("[[1,0,1],\n[2,0,x],\n[2,0,2],[1,1,2]]", 2),
        ("[[1,0,x],\n[1,0,1],[2,0,2],[1,1,2]]", 1),
        ("[[1,0,1],\n[2,0,-1],[1,1,2]]", 2),
        (
            "move = [1,0,1]\nmove = [2,0,]\nmove = [2,0,2]\nmove = [1,1,2]",
            2,
        ),
        ("[{\"from\":\"A\",\"to\":\"B\"},\n{\"from\":\"A\"}]", 2),
        ("| From | To |\n| A | B |\n| A | |\n| B | C |", 3),
        ("1. A to B\n2. A to C\n3. B to C\n4. Move it back", 4),
        ("1. A to B\n2. A to C\n3. B to C\n4. ???", 4),
        ("1. A to B\n2. Swap disks 1 and 2\n3. A to C\n4. B to C", 2),
        ("1. A to B\n2. Do not move disk 2 from A to C\n3. B to C", 2),
        ("A to B or C\nA to C\nB to C", 1),
        ("1. A to B\n2. A to C\n3. B to C (correction: B to A)", 3),
        (
            "1. A to B\n2. A to C\n3. B to A\nOops, step 3 should be:\n3. B to C",
            5,
        ),
        (
            "<think>\n1. A to B\n2. A to C\n3. B to C\n</think>\nI cannot solve this.",
            1,
        ),
        ("I cannot work this out.", 1),
        ("Just move 2 disks from A to C.", 1),
    ];
    let misread: Vec<_> = cases
        .iter()
        .filter(|(answer, line)| {
            let report = grade(&tower(2), answer);
            (
                report.verdict(),
                report.unreadable().map(|fault| fault.place().line()),
            ) != (Verdict::Unreadable, Some(*line))
        })
        .collect();
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn what_was_tolerated_is_listed_and_fails_a_strict_reading() {
    let utf16: Vec<u8> = "\u{feff}1->C"
        .encode_utf16()
        .flat_map(u16::to_be_bytes)
        .collect();
    let unmarked: Vec<u8> = "1->C".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cases: [(&[u8], &str); 22] = [
        (b"\xef\xbb\xbf1->C", "bom"),
        (&utf16, "bom encoding"),
        (&unmarked, "encoding"),
        (b"\x95 1->C", "encoding bullets"),
        (b"1->C\r\n", "line_endings"),
        (b"Easy.\n1->C", "prose"),
        (b"1->C # done", "comments"),
        (b"1->C (done)", "comments"),
        (b"```text\n1->C\n```", "code_fence"),
        (b"<answer>1->C</answer>", "tags"),
        (b"**1->C**", "markup"),
        (b"1. 1->C", "numbering"),
        (b"1 -> C", "spacing"),
        (b"1->c", "letter_case"),
        (b"1->C.", "wording"),
        (b"1->C,;", "wording"),
        (b"[[1,0,2],]", "wording"),
        (b"[1,0,2]", "layout"),
        (b"0 2", "peg_base"),
        (b"[[1,0,1]] [[1,0,2]]", "drafts"),
        (b"[[1,0,2]", "unclosed_list"),
        (b"1->C\n2 moves needed", "wrong_count"),
    ];
    for (answer, expected) in cases {
        let report = grade(&tower(1), answer);
        let codes: Vec<&str> = report
            .deviations()
            .iter()
            .map(|deviation| deviation.code())
            .collect();
        assert_eq!(
            (report.verdict(), &*codes.join(" ")),
            (Verdict::Optimal, expected)
        );
        assert_eq!(
            Grader::new()
                .with_strict(true)
                .grade(&tower(1), answer)
                .unwrap()
                .verdict(),
            Verdict::Unreadable
        );
    }
}

#[test]
fn no_reading_is_chosen_for_its_score() {
    let verdict = |grader: Grader, answer: &str| {
        grader
            .grade(&tower(2), answer.as_bytes())
            .unwrap()
            .verdict()
    };
    let good_then_bad = "[[1,0,1],[2,0,2],[1,1,2]]\nOr rather: [[1,0,2],[2,0,2]]";
    assert_eq!(verdict(Grader::new(), good_then_bad), Verdict::Illegal);
    assert_eq!(
        verdict(Grader::new().with_pick(Pick::First), good_then_bad),
        Verdict::Optimal
    );
    // Counted from 1 this would be legal, but nothing rules out the usual base of triples.
    assert_eq!(verdict(Grader::new(), "[[1,1,2]]"), Verdict::Illegal);
    assert_eq!(
        verdict(Grader::new().with_peg_base(PegBase::One), "[[1,1,2]]"),
        Verdict::Unfinished
    );
    assert_eq!(
        verdict(Grader::new().with_peg_base(PegBase::One), "0 1\n0 2\n1 2"),
        Verdict::Illegal
    );
    assert_eq!(verdict(Grader::new(), "0 1\n0 3"), Verdict::Illegal);
}

#[test]
fn a_size_names_a_disc_only_where_it_is_certain() {
    let answer = "Move the small disk to C\nMove the medium disk to B\nMove the small disk to B\nMove the large disk to C";
    let report = grade(&tower(3), answer);
    assert_eq!(
        (report.verdict(), report.length()),
        (Verdict::Unfinished, 4)
    );
    assert_eq!(grade(&tower(4), answer).verdict(), Verdict::Unreadable);

    let named = Problem::parse(Rules::london(), "small,largest//", "/largest/small").unwrap();
    let answer = "Move the largest ball to M\nMove the small ball to R";
    assert_eq!(grade(&named, answer).verdict(), Verdict::Optimal);
}

#[test]
fn named_discs_and_sides() {
    let problem = Problem::parse(
        Rules::london(),
        "red,light green/blue/",
        "red/light green/blue",
    )
    .unwrap();
    for answer in [
        "Move the Blue ball to the right.\nMove the light green ball from left to middle.",
        "[[\"blue\", \"R\"], [\"light green\", \"M\"]]",
        "blue: M -> R\nlight green: L -> M",
    ] {
        assert_eq!(
            grade(&problem, answer).verdict(),
            Verdict::Optimal,
            "{answer}"
        );
    }
}

#[test]
fn limits_are_refused() {
    for (answer, cause) in [
        ("[".repeat(1 << 20), "no space or comma"),
        ("[ ".repeat(1 << 20), "nested"),
    ] {
        assert!(
            grade(&tower(2), answer)
                .unreadable()
                .unwrap()
                .reason()
                .contains(cause)
        );
    }
}
