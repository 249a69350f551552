"""Input as users hold it, good and bad."""

import collections
import json
import shlex

import disc_puzzles as disc
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

BAY = "3 9\n3 4 1 6\n3 2 5 3\n3 7 9 8\n"


@pytest.mark.parametrize(
    "start",
    [
        "2,1/3/0",
        ((2, 1), (3,), ()),
        {"L": [2, 1], "M": [3], "R": []},
        np.array([[2, 1, 0], [3, 0, 0], [0, 0, 0]]),
        [np.array([2.0, 1.0]), [np.int8(3)], np.array([])],
        [collections.deque([2, 1]), range(3, 4), []],
        pd.Series([[2, 1], [3], []]),
    ],
)
def test_a_position_may_be_any_kind_of_sequence(start):
    result = disc.solve(
        start, [[1, 2, 3], [], []], board=np.array([3, 2, 1]), threads=np.int64(1), count=np.False_
    )
    assert result == disc.solve("2,1/3/0", "1,2,3/0/0", board="london")
    assert result.length == 5


def test_a_file_may_be_named_or_given_as_text(tmp_path):
    file = tmp_path / "bay (1).dat"
    file.write_text(BAY, encoding="utf-16")
    for bay in [BAY, file, str(file)]:
        assert disc.solve(bay=bay, height=5).length == 10
    assert disc.solve_many([{"bay": file}], height=5)[0].length == 10
    file.write_text("A to C\r\n", encoding="utf-16")
    assert disc.check(file, hanoi=1).verdict == "optimal"
    with pytest.raises(FileNotFoundError):
        disc.solve(bay="missing.dat", height=5)


def test_rows_may_be_any_kind_of_table(tmp_path, command):
    problems = disc.generate(discs=4, moves=(2, 4), count=2, seed=1, prompt="plain")
    rows = [
        {**problem, "answer": problem.solution[: 20 * index]}
        for index, problem in enumerate(problems)
    ]
    frame, file = pd.DataFrame(rows), tmp_path / "rows.csv"
    frame.to_csv(file, index=False)
    expected = command(
        "check", "--batch", "-", "--keep", "minimum", text="\n".join(map(json.dumps, rows))
    )
    assert len({row["verdict"] for row in expected}) > 1
    tables = [
        rows,
        iter(rows),
        frame,
        frame.convert_dtypes(),
        frame.itertuples(),
        frame.to_dict("list"),
        frame.to_records(),
    ]
    for table in [*tables, pl.DataFrame(rows), pa.Table.from_pylist(rows)]:
        assert [result.to_dict() for result in disc.check_many(table, keep=["minimum"])] == expected
    for named in [file, str(file), [file]]:
        assert [result.verdict for result in disc.check_many(named)] == [
            row["verdict"] for row in expected
        ]
    assert disc.check(rows[1]["answer"], frame.iloc[1]).verdict == expected[1]["verdict"]
    assert list(pd.DataFrame(disc.check_many(frame)).verdict) == [
        row["verdict"] for row in expected
    ]


def test_a_missing_value_is_no_value():
    frame = pd.DataFrame(
        [{"discs": 3, "pegs": 4}, {"discs": 3}, {"start": "15040230", "goal": "45000231"}]
    )
    for table in [frame, frame.convert_dtypes()]:
        assert [result.length for result in disc.solve_many(table)] == [5, 7, 6]


def test_a_bad_row_fails_alone():
    good, bad, _ = disc.check_many([{"discs": 1, "answer": "A to C"}, {"discs": 1}, 7])
    assert (good.verdict, bad.status, bad.id) == ("optimal", "error", 2)
    with pytest.raises(AttributeError, match="row 2: the row has no"):
        _ = bad.verdict


def test_what_was_mended_is_told():
    with pytest.warns(UserWarning, match="leading zeros") as told:
        disc.solve_many([{"start": 12300, "goal": 12300000}])
    assert told[0].filename == __file__


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (
            "--board london --discs 3 --moves 4-5 --where shortest_paths=1",
            {"board": "london", "discs": 3, "moves": range(4, 6), "where": "shortest_paths=1"},
        ),
        ("--discs 5 --moves 6 --shard 2/2", {"discs": 5, "moves": 6, "shard": (2, 2)}),
        (
            "--rules water --colours 4 --prompt tagged",
            {"rules": "water", "colours": 4, "prompt": "tagged"},
        ),
        (
            "--rules blocks --discs 6 --goal partial",
            {"rules": "blocks", "discs": 6, "goal": "partial"},
        ),
    ],
)
def test_a_set_is_the_commands(arguments, options, command):
    problems = disc.generate(count=4, seed=3, **options)
    assert problems == command("generate", "--count=4", "--seed=3", *shlex.split(arguments))
    assert [disc.solve(problem).length for problem in problems] == [
        problem.minimum for problem in problems
    ]
    others = disc.generate(count=4, seed=3, exclude=problems, **options)
    assert not {problem.id for problem in problems} & {problem.id for problem in others}


def endless():
    stacks = []
    stacks.append(stacks)
    return stacks


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: disc.solve("10540230", "45000231"), r"above an empty cell\n  10540230\n    \^"),
        (lambda: disc.solve(), "start is missing"),
        (lambda: disc.solve(endless(), "sorted"), "nests"),
        (lambda: disc.solve(hanoi=3, rule="hanoi"), 'no option "rule"'),
        (lambda: disc.solve(hanoi=2, board="london", pegs=3), "give board or pegs"),
        (lambda: disc.generate(discs=3, moves=2, all=True, count=2), "give all or count"),
        (lambda: disc.solve("1/0/0", "0/0/1", hanoi=2), "give a start or hanoi"),
        (lambda: disc.solve(hanoi=2.5), "bad hanoi"),
        (lambda: disc.solve(hanoi=3, time_limit=-1), "time_limit"),
        (lambda: disc.solve(hanoi=3, threads=0), "threads"),
        (lambda: disc.solve(hanoi=3, memory_limit="lots"), "memory_limit"),
        (lambda: disc.hanoi(-1), "discs"),
        (lambda: disc.hanoi(10**5000), "discs"),
        (lambda: disc.hanoi_pairs(64), "64"),
        (lambda: disc.hanoi_recipe(-1), "discs"),
        (lambda: disc.move_discs("12345600", "21345600"), "cannot be reached"),
        (lambda: disc.generate(moves=3), "`discs` is missing"),
        (lambda: disc.generate(discs=2, moves=2, count=10**6), "too few"),
        (lambda: disc.generate(discs=4, moves=range(2, 9, 2)), "bad moves"),
        (lambda: disc.prompt(hanoi=2, style="fancy"), "plain, triples or tagged"),
        (lambda: disc.check_many({"discs": 1, "answer": "A to C"}), "in a list"),
    ],
)
def test_bad_input_is_a_value_error(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_a_limit_is_told_apart_from_bad_input():
    with pytest.raises(disc.GaveUpError) as stopped:
        disc.generate(discs=8, board=[4, 4, 4], moves=18, count=10**7, seed=1, time_limit=0.3)
    assert stopped.value.limit == "time"
    assert all(problem.minimum == 18 for problem in stopped.value.problems)


def test_logs_are_scored_as_by_the_command(tmp_path, command):
    frame = pd.DataFrame(
        {
            "subject": [1, 1, 2],
            "start": "21/3/0",
            "goal": "2/3/1",
            "moves": ["L-R", "L-M M-R", "L-M"],
            "rt": [5500.5, 7000, None],
        }
    )
    frame.to_csv(tmp_path / "log.csv", index=False)
    for by in ["trial", "participant"]:
        expected = command("score", str(tmp_path), "--board=london", f"--by={by}")
        for logs in [
            frame.set_index("subject"),
            [frame[:1], frame[1:]],
            tmp_path,
            [str(tmp_path / "log.csv")],
        ]:
            assert [row.to_dict() for row in disc.score(logs, board="london", by=by)] == expected
    assert [row["optimal"] for row in expected] == [1, 0]
    with pytest.warns(UserWarning, match="`board` london"):
        assert disc.score(frame)[0].solved is None


def test_a_row_is_judged_alone_as_in_a_batch():
    row = {
        "start": "a/b",
        "goal": "a on b",
        "rules": "blocks",
        "aliases": {"a": "red"},
        "pick": None,
    }
    [in_batch] = disc.check_many([{**row, "answer": "red -> b"}])
    assert disc.check("red -> b", row).verdict == in_batch.verdict == "optimal"
