"""Results are the command's JSON, and behave as Python's own values do."""

import copy
import itertools
import json
import pickle
import shlex
from xml.etree import ElementTree

import disc_puzzles as disc
import pytest

SLOTS = ("15040230", "45000231")
ANSWER = "A to C, A to C"
CALLS = {
    "solve 15040230 45000231": lambda: disc.solve(*SLOTS),
    "solve 15040230 45000231 --all": lambda: disc.solve(*SLOTS, all=True),
    "solve 15040230 45000231 --count": lambda: disc.solve(*SLOTS, count=True),
    "solve 12345600 21345600": lambda: disc.solve("12345600", "21345600"),
    "solve --rules water a,b,b/b,a,a/": lambda: disc.solve(
        [["a", "b", "b"], ["b", "a", "a"], []], rules="water"
    ),
    "solve --height 5 4,1,6/2,5,3/7,9,8 sorted": lambda: disc.solve(
        [[4, 1, 6], [2, 5, 3], [7, 9, 8]], "sorted", height=5
    ),
    "solve --rules blocks a,c/b 'a on b'": lambda: disc.solve(
        "a,c/b", {"on": [("a", "b")]}, rules="blocks"
    ),
    "hanoi 3 --from B --to A": lambda: disc.hanoi(3, from_="B", to="A"),
    "hanoi 70 --skip 100000000000000000000 --take 2": lambda: disc.hanoi(70, skip=10**20, take=2),
    "check --hanoi 2 --moves": lambda: disc.check(ANSWER, hanoi=2, moves=True),
    "check --hanoi 99": lambda: disc.check(ANSWER, hanoi=99),
    "describe 15040230 45000231": lambda: disc.describe(*SLOTS),
    "space --board 3,2,1 --discs 3": lambda: disc.space(discs=3, board=(3, 2, 1)),
    "space --board london --from 2,1/3/0": lambda: disc.space(board="london", from_="2,1/3/0"),
}


@pytest.mark.parametrize("arguments", CALLS)
def test_a_result_is_the_commands_json(arguments, command):
    [expected] = command(*shlex.split(arguments), "--json", text=ANSWER)
    result = CALLS[arguments]()
    assert json.dumps(result.to_dict()) == json.dumps(expected)
    for name, value in expected.items():
        assert getattr(result, name) == (int(value) if str(value).isdigit() else value)
    for twin in [pickle.loads(pickle.dumps(result)), copy.deepcopy(result)]:
        assert (type(twin), twin, repr(twin), str(twin)) == (
            type(result),
            result,
            repr(result),
            str(result),
        )


@pytest.mark.parametrize(
    ("kind", "reply"),
    [
        (disc.Solve, "solve"),
        (disc.Check, "check"),
        (disc.Describe, "describe"),
        (disc.Audit, "audit"),
        (disc.TableInfo, "table"),
        (disc.Problem, "generate"),
    ],
)
def test_every_field_is_declared(kind, reply):
    assert disc.schema(reply)["properties"].keys() <= {
        *kind.__annotations__,
        *dir(kind),
        *disc.Result.__annotations__,
    }


def test_a_field_that_does_not_apply_is_none_and_a_typo_is_an_error():
    result = disc.solve("12345600", "21345600")
    assert (result.status, result.length, result.moves) == ("unreachable", None, None)
    assert not hasattr(result, "lenght")


def test_a_check_is_true_if_it_is_accepted():
    assert disc.check("A to C", hanoi=1)
    assert not disc.check("A to B, B to C", hanoi=1)
    assert disc.check("A to B, B to C", hanoi=1, any_length=True)


def recursive(discs, source="A", destination="C", spare="B"):
    if discs:
        yield from recursive(discs - 1, source, spare, destination)
        yield source, destination
        yield from recursive(discs - 1, spare, destination, source)


def test_a_tower_is_a_lazy_sequence():
    pairs = lambda moves: [(move.from_, move.to) for move in moves]  # noqa: E731
    tower, expected = disc.hanoi(12), list(recursive(12))
    assert pairs(tower) == disc.hanoi_pairs(12) == expected
    for part in [slice(5, 9), slice(-3, None), slice(None, None, -500), slice(9, 2)]:
        assert pairs(tower[part]) == expected[part]
    assert pairs(disc.hanoi(12, skip=7, take=2000)[3:]) == expected[10:2007]
    with pytest.raises(IndexError):
        tower[len(expected)]
    tall = disc.hanoi(20_000)
    assert tall.length == 2**20_000 - 1
    assert tall[2**19_999 - 1].disc == 20_000
    assert pairs(itertools.islice(tall, 3)) == list(recursive(2))
    assert "6021 digits" in repr(pickle.loads(pickle.dumps(tall)))


def test_a_solution_too_long_to_list_still_has_its_length():
    result = pickle.loads(pickle.dumps(disc.solve(hanoi=60)))
    assert result.length == 2**60 - 1
    assert result.position_after(1)[1] == [1]
    with pytest.raises(ValueError, match="take="):
        result.to_dict()


def test_the_first_two_puzzles():
    count, moves = disc.move_discs(*SLOTS)
    assert count == 6
    assert disc.check(moves, *SLOTS).verdict == "optimal"
    assert disc.hanoi_pairs(3, "甲", "丙", "乙") == list(recursive(3, "甲", "丙", "乙"))
    assert disc.hanoi_recipe(4) == f"{disc.hanoi(4)}\n"


def test_notebooks_get_pictures_in_which_names_stay_text(tmp_path):
    start, goal = [["<b>"], ["&"], []], [[], [], ["&", "<b>"]]
    things = [
        disc.show(start, goal),
        disc.solve(start, goal),
        disc.check("M to M", start, goal),
        disc.play(start, goal),
    ]
    for thing in things + pickle.loads(pickle.dumps(things)):
        assert "<b>" in "".join(ElementTree.fromstring(thing._repr_svg_()).itertext())
    assert disc.generate(discs=3, moves=2, seed=1)[0]._repr_svg_().startswith("<svg")
    assert disc.hanoi(64)._repr_svg_() is None
    things[0].save(tmp_path / "start.svg")
    assert (tmp_path / "start.svg").read_text(encoding="utf-8") == things[0].svg


def test_a_game_follows_its_hints_to_the_goal():
    game = disc.play(*SLOTS)
    with pytest.raises(ValueError, match="illegal"):
        game.move("L", "L")
    game.move(0, 1)
    game.undo()
    while not game.is_solved:
        [move] = game.hint().moves
        game.move(move.from_, move.to)
    assert (game.moves_used, game.position) == (6, [[4, 5], [], [2, 3, 1]])


def test_tables(tmp_path):
    file, problem = tmp_path / "444.dtab", ("1234/56/0", "654/0/321")
    assert disc.build_table(file, board=[4, 4, 4], discs=6) == disc.table_info(file)
    assert disc.verify_table(file)["status"] == "exact"
    found = disc.solve(*problem, table=file)
    assert (found.method, found.length) == (
        "table",
        disc.solve(*problem, board="4,4,4", method="bfs").length,
    )


def test_what_was_assumed_is_in_the_result():
    with pytest.warns(UserWarning, match="can only be A"):
        result = disc.solve("?AB;BBA;", rules="ball")
    assert (result.length, result.notes) == (3, ["by the counts, ? can only be A"])
    assert disc.solve("AAB;BBA;", rules="ball").notes is None


def test_a_hidden_level_has_moves_and_no_minimum():
    result = disc.solve("?AB;?BA;;", rules="water")
    assert (result.status, result.optimal, bool(result.moves)) == ("hidden", None, True)


def test_an_option_of_another_job_is_refused():
    with pytest.raises((TypeError, ValueError), match="strict"):
        disc.solve(hanoi=2, strict=True)
