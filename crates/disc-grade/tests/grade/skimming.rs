//! Repeated lines are looked up and played on a board of their own, unless a trace is asked for.

use disc_core::Move;
use disc_grade::Verdict;

use crate::outlines::written;
use crate::replies::shortest;
use crate::*;

/// The report, which must be the same whether the lines are skimmed or parsed.
fn compare(grader: &Grader, problem: &Problem, answer: &str) -> Report {
    let [skimmed, parsed] = [false, true].map(|trace| {
        let grader = grader.clone().with_moves(true).with_trace(trace);
        grader.grade(problem, answer.as_bytes()).unwrap()
    });
    let facts = |it: &Report| {
        let illegal = it
            .first_illegal()
            .map(|it| (it.place().clone(), it.reason()));
        let reading = (
            it.span(),
            it.unreadable().cloned(),
            it.deviations().to_vec(),
        );
        (
            it.verdict(),
            it.length(),
            illegal,
            reading,
            it.moves().unwrap().to_vec(),
            it.position().clone(),
        )
    };
    assert_eq!(facts(&skimmed), facts(&parsed), "{answer}");
    skimmed
}

#[test]
fn skimmed_lines_fare_as_parsed_ones() {
    let cycle = Rules::board(&[4, 2, 3, 4])
        .unwrap()
        .with_links(disc_core::Links::Cycle)
        .unwrap();
    let boards = [
        (Rules::hanoi(3).unwrap(), "4,3,2,1//"),
        (
            Rules::board(&[4, 2, 3]).unwrap().with_size_rule(true),
            "4,3,2,1//",
        ),
        (Rules::pegs(3).unwrap(), "été,b/c/"),
        (cycle, "1,2/3/4,5/6"),
    ];
    let (grader, mut seed) = (Grader::new().only_playing(), 1usize);
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345);
        (seed >> 16) % below
    };
    for (rules, start) in boards {
        let problem = Problem::parse(rules, start, start).unwrap();
        let (rules, stacks) = (problem.rules(), problem.rules().stack_count());
        for notation in disc_core::Family::Free
            .facts()
            .notations
            .iter()
            .filter(|notation| !notation.is_list())
            .cycle()
            .take(40)
        {
            let (mut position, mut moves) = (problem.start().clone(), Vec::new());
            while moves.len() < 1500 {
                let legal: Vec<Move> = position.legal_moves(rules).collect();
                moves.push(position.play(rules, legal[random(legal.len())]).unwrap());
            }
            // A line that has been legal elsewhere, or any move at all.
            let stray = [
                moves[random(1000)],
                Move::new(1, random(stacks), random(stacks)),
            ][random(2)];
            moves.insert(1000 + random(500), stray);
            let lines = moves
                .iter()
                .map(|&step| notation.format_move(problem.names(), step));
            let plain: String = lines.clone().map(|line| line + "\n").collect();
            let numbered: String = lines
                .zip(1..)
                .map(|(line, number)| format!("{number}. {line}\n"))
                .collect();
            for text in [plain, numbered] {
                let span = compare(&grader, &problem, &text).span().unwrap();
                assert_eq!(span.end_line(), 1501, "{notation} from {start}");
                assert!(
                    text.chars()
                        .skip(span.end() as usize)
                        .all(|c| ".\n".contains(c))
                );
            }
        }
    }
}

/// The shortest solution for nine discs, a line each.
fn lines(form: &str) -> Vec<String> {
    let line = |(step, number): (Move, usize)| {
        written(form, step).replace("{N}", &number.to_string()) + "\n"
    };
    shortest(9).into_iter().zip(1..).map(line).collect()
}

#[test]
fn whatever_follows_a_long_run_is_read_as_if_no_line_were_skimmed() {
    let grader = Grader::new();
    for form in [
        "{F}{T}",
        "{N}. {F} → {T}",
        "- Move disk {D} from {F} to {T}",
    ] {
        let lines = lines(form);
        for at in [255, 256, 384, 511] {
            let (head, last, tail) = (lines[..at].concat(), &lines[at - 1], lines[at..].concat());
            for between in [
                format!("\n{last}"),
                format!("  {last}"),
                last.to_lowercase(),
                last.replace("disk", "disc"),
                "Part 3 – Move top 8 from B to C\n".to_owned(),
                "Final answer:\n".to_owned(),
                "Source (S), Auxiliary (A), Destination (D)\nS to D\n".to_owned(),
            ] {
                compare(&grader, &tower(9), &format!("{head}{between}{tail}"));
            }
        }
    }
}

#[test]
fn a_long_run_hides_neither_the_end_of_thinking_nor_a_heading() {
    let lines = lines("- Disc {D} from {F} to {T}");
    let [head, tail] = [&lines[..256], &lines[256..]].map(<[String]>::concat);
    for answer in [
        format!("<details type=\"reasoning\">\n{head}</details>\n{head}{tail}"),
        format!("```thinking\n{head}```\n{head}{tail}"),
        format!("{head}Part 3 – Move top 8 from B to C\n{tail}"),
    ] {
        let report = compare(&Grader::new(), &tower(9), &answer);
        assert_eq!(report.verdict(), Verdict::Optimal, "{answer}");
    }
}

#[test]
fn reading_ends_once_a_search_has_failed() {
    let hidden = "red,?,blue/?,?,red/blue,?,green//";
    let level = disc_grade::Puzzle::parse(disc_grade::RuleSet::Ball, hidden, "grouped").unwrap();
    let answer = "1 4\n".to_owned() + &"4 5\n5 4\n".repeat(1 << 18);
    let mut unread = answer.as_bytes();
    assert!(Grader::new().grade_puzzle(&level, &mut unread).is_err());
    assert!(unread.len() > answer.len() / 2);
}
