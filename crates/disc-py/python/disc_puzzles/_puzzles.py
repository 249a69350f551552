"""The functions for one puzzle."""

from __future__ import annotations

import json
import os
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from . import _native
from ._option_table import CheckOptions, HanoiOptions, PuzzleOptions, SolveOptions
from ._options import Path, Position, ShowOptions, only
from ._picture import Picture, drawn
from ._results import Check, Describe, judged
from ._solutions import Solve, Tower, solved
from ._values import read_text, request, told

if TYPE_CHECKING:
    from typing_extensions import Unpack


_ROW_OPTIONS = ("aliases", "peg_base", "pick", "strict", "any_length")


def solve(
    start: Position = None,
    goal: Position = None,
    *,
    table: Path | None = None,
    **options: Unpack[SolveOptions],
) -> Solve:
    """Finds a shortest solution.

    >>> solve("15040230", "45000231")
    Solve(status='solved', length=6, optimal=True)
    >>> solve([["a", "c"], ["b"]], "a on b, b on c", rules="blocks").moves[0]
    {'disc': 'c', 'from': 'a', 'to': 'table'}
    >>> solve([[4, 1, 6], [2, 5, 3], [7, 9, 8]], "sorted", height=5).length
    10

    `start` may also be a puzzle id, or a row such as `generate` makes. At a limit the status is
    `gave_up`, with a lower bound and the best solution found.
    """
    return solved((request(start, goal, only(options, SolveOptions)), False, table))


def check(
    answer: object, start: Position = None, goal: Position = None, **options: Unpack[CheckOptions]
) -> Check:
    """Judges an answer by replaying it. A bad answer is no error.

    >>> check("Sure! Move A to B, then A to C, then B to C.", hanoi=2).verdict
    'optimal'
    >>> check([("A", "C"), ("A", "C")], hanoi=2).first_illegal.reason
    'larger_on_smaller'

    The answer is text, a list of moves, or a file's `Path`.
    """
    if type(answer) is not str:
        answer = _as_answer(answer)
    merged = request(start, goal, only(options, CheckOptions))
    if "row" in merged:
        # As in a batch, a row's own options come first.
        own = {name: start[name] for name in _ROW_OPTIONS if name in start}
        merged.update(
            {name: value for name, value in own.items() if _native.encode(value) != "null"}
        )
    return judged(answer, merged)


def _as_answer(answer: object) -> object:
    if isinstance(answer, os.PathLike):
        with open(answer, "rb") as file:
            return file.read()
    return answer.moves if isinstance(answer, Solve) else answer


def hanoi(discs: SupportsIndex, **options: Unpack[HanoiOptions]) -> Tower:
    """Moves a whole tower. No move is made until it is asked for.

    >>> tower = hanoi(64)
    >>> tower.length
    18446744073709551615
    >>> tower[10**12]
    {'disc': 1, 'from': 'C', 'to': 'A'}
    >>> [move.to for move in hanoi(2)]
    ['B', 'C', 'C']
    """
    return Tower({**only(options, HanoiOptions), "discs": discs})


def describe(
    start: Position = None, goal: Position = None, **options: Unpack[PuzzleOptions]
) -> Describe:
    """Says what makes a problem hard.

    >>> describe("15040230", "45000231").shortest_paths
    2
    """
    return Describe(*_native.ask("describe", request(start, goal, only(options, PuzzleOptions))))


def show(start: Position = None, goal: Position = None, **options: Unpack[ShowOptions]) -> Picture:
    """Draws a position, or a start beside its goal.

    >>> show([["red", "green"], ["blue"], []], board="london").svg[:4]
    '<svg'
    """
    return drawn(_native.show(told(request(start, goal, only(options, ShowOptions)))))


def style_text(style: Path) -> str:
    """A style's name, or a template's text."""
    if isinstance(style, str) and ("{" in style or "." not in style):
        return style
    text = read_text(style)
    if "{" not in text:
        raise ValueError("the template has no {start}, so it would not show the puzzle")
    return text


def prompt(
    start: Position = None,
    goal: Position = None,
    *,
    style: Path = "plain",
    **options: Unpack[PuzzleOptions],
) -> str:
    """Puts a puzzle into words, with all its rules.

    >>> prompt(hanoi=2).splitlines()[0]
    'There are 3 pegs with 2 discs. Each peg is listed from the bottom up.'

    `style` is `plain`, `triples`, `tagged`, a template, or a template's file.
    """
    return _native.ask(
        "prompt", told(request(start, goal, only(options, PuzzleOptions))), style_text(style)
    )[1]


def solution(
    start: Position = None,
    goal: Position = None,
    *,
    style: Path = "plain",
    **options: Unpack[PuzzleOptions],
) -> str:
    """A shortest solution, written as the `prompt` of that style asks.

    >>> solution(hanoi=2, style="triples")
    '[[1,0,1],[2,0,2],[1,1,2]]'

    Raises `GaveUpError` if a limit comes before the proof.
    """
    return _native.ask(
        "solution", told(request(start, goal, only(options, PuzzleOptions))), style_text(style)
    )[1]


class Pddl(NamedTuple):
    domain: str
    problem: str


def pddl(start: Position = None, goal: Position = None, **options: Unpack[PuzzleOptions]) -> Pddl:
    """The texts of domain.pddl and problem.pddl.

    >>> domain, problem = pddl("a,c/b", "a on b", rules="blocks")
    >>> solve(pddl=problem).actions
    4
    """
    return Pddl(*_native.ask("pddl", told(request(start, goal, only(options, PuzzleOptions)))))


def schema(reply: str | None = None) -> dict[str, Any]:
    """The JSON Schema of one kind of result, or of any.

    >>> "verdict" in schema("check")["properties"]
    True
    """
    described: dict[str, Any] = json.loads(_native.schema(reply))
    return described
