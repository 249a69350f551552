"""The functions for many puzzles."""

from __future__ import annotations

import json
import pathlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, SupportsIndex, TypeVar

from . import _errors, _native
from ._option_table import (
    BoardOptions,
    CheckOptions,
    PuzzleOptions,
    ScoringOptions,
    SetOptions,
    SolveOptions,
)
from ._options import Path, Rows, only
from ._puzzles import style_text
from ._results import Audit, Check, Describe, Failure, Participant, Problem, Trial
from ._solutions import Solve, open_table
from ._values import source

if TYPE_CHECKING:
    from typing_extensions import Unpack

_Kind = TypeVar("_Kind")


def _listed(names: Sequence[str] | None) -> list[str]:
    return names.split(",") if isinstance(names, str) else list(names or ())


def _batch(
    task: str,
    kind: Callable[[str], _Kind],
    rows: Rows,
    fields: Mapping[str, str] | None,
    keep: Sequence[str] | None,
    options: Mapping[str, object],
    table: Path | None = None,
) -> list[_Kind | Failure]:
    texts, failures, notes = _native.batch(
        task, source(rows), dict(fields or {}), _listed(keep), open_table(table), options
    )
    results: list[_Kind | Failure] = list(map(kind, texts))
    for index in failures:
        results[index] = Failure(texts[index])
    _errors.tell(notes, depth=2)
    return results


def check_many(
    rows: Rows,
    *,
    field: Mapping[str, str] | None = None,
    keep: Sequence[str] | None = None,
    **options: Unpack[CheckOptions],
) -> list[Check | Failure]:
    """Judges each row's `answer` on all cores, and returns the results in order.

    >>> rows = [{"discs": 1, "reply": "A to C"}, {"discs": 1, "reply": "A to B"}]
    >>> [result.verdict for result in check_many(rows, field={"answer": "reply"})]
    ['optimal', 'unfinished']

    `field` reads a field from another column, and `keep` copies columns into the results. Other
    keywords hold wherever a row does not say otherwise. A row that cannot be used gives a
    `Failure`.
    """
    return _batch("check", Check, rows, field, keep, only(options, CheckOptions))


def solve_many(
    rows: Rows,
    *,
    field: Mapping[str, str] | None = None,
    keep: Sequence[str] | None = None,
    table: Path | None = None,
    **options: Unpack[SolveOptions],
) -> list[Solve | Failure]:
    """Solves each row, as `check_many` judges them.

    >>> [result.length for result in solve_many({"discs": [3, 4]}, count=True)]
    [7, 15]
    """
    return _batch("solve", Solve, rows, field, keep, only(options, SolveOptions), table)


def describe_many(
    rows: Rows,
    *,
    field: Mapping[str, str] | None = None,
    keep: Sequence[str] | None = None,
    **options: Unpack[PuzzleOptions],
) -> list[Describe | Failure]:
    """Describes each row, as `check_many` judges them.

    >>> describe_many(["d1_h3_2.1-0-0_0-0-2.1"])[0].minimum
    3
    """
    return _batch("describe", Describe, rows, field, keep, only(options, PuzzleOptions))


def audit(
    rows: Rows,
    *,
    field: Mapping[str, str] | None = None,
    keep: Sequence[str] | None = None,
    **options: Unpack[BoardOptions],
) -> list[Audit | Failure]:
    """Checks each row's `minimum`, and whether an earlier row has the same problem.

    >>> [row.status for row in audit([{"discs": 3, "minimum": 8}, {"discs": 3, "minimum": 7}])]
    ['wrong_minimum', 'duplicate']
    """
    return _batch("audit", Audit, rows, field, keep, only(options, BoardOptions))


def score(
    logs: Rows,
    *,
    by: str = "trial",
    practice: bool = False,
    field: Mapping[str, str] | None = None,
    keep: Sequence[str] | None = None,
    **options: Unpack[ScoringOptions],
) -> list[Trial] | list[Participant]:
    """Scores an experiment's logs: a file, a folder, a list of those, or rows.

    >>> score([{"start": "21/3/0", "goal": "2/3/1", "moves": "L-M M-R"}], board="london")[0].excess
    1

    `by="participant"` gives each one's totals. A trial that cannot be scored has a `message`, and
    gives a warning.
    """
    if by not in ("trial", "participant"):
        raise ValueError(f"bad by: {by!r} is not trial or participant")
    if isinstance(logs, list | tuple):
        logs = [pathlib.Path(log) if isinstance(log, str) else log for log in logs]
    request = only(options, ScoringOptions)
    texts, notes = _native.score(
        source(logs), dict(field or {}), _listed(keep), by != "trial", practice, request
    )
    _errors.tell(notes, depth=1)
    return list(map(Trial, texts)) if by == "trial" else list(map(Participant, texts))


def generate(
    *,
    moves: SupportsIndex | range | tuple[int, int] | str | None = None,
    where: Sequence[str] | None = None,
    cross: Mapping[str, Iterable[object]] | Sequence[str] | None = None,
    prompt: Path | None = None,
    exclude: Rows = (),
    shard: tuple[int, int] | str | None = None,
    **options: Unpack[SetOptions],
) -> list[Problem]:
    """Makes distinct problems whose minima are proved: `count` for each number of `moves`.

    >>> problems = generate(discs=3, moves=range(4, 7), count=5, board="london", seed=1)
    >>> len(problems), problems[0].minimum
    (15, 4)

    `moves` is a number, a `range`, or the least and the greatest as `(4, 6)` or `"4-6"`. `prompt`
    adds a `prompt` and a `solution` in that style, and `exclude` leaves out some rows' problems.
    Only a `seed` makes a set repeatable.

    `cross` gives the factors of a design, each with its levels. `count` is then for each cell of
    each of the `forms`.

    >>> design = generate(discs=3, moves=4, board="london", cross={"search_depth": [1, 2]}, forms=2)
    >>> [(problem.form, problem.search_depth) for problem in design]
    [(1, 1), (1, 2), (2, 1), (2, 2)]

    Raises `ValueError` if too few problems qualify, and `GaveUpError` at a limit.
    """
    part = shard if shard is None or isinstance(shard, str) else "/".join(map(str, shard))
    style = None if prompt is None else style_text(prompt)
    request = {**only(options, SetOptions), "moves": _span(moves), "shard": part}
    repeated = [("where", text) for text in _listed(where)]
    repeated += [("cross", text) for text in _factors(cross or ())]
    texts, notes, error = _native.generate(
        request, repeated, style, source(() if exclude is None else exclude)
    )
    problems = [Problem(json.loads(text)) for text in texts]
    _errors.tell([note for note in notes if not note.startswith("the seed is")], depth=1)
    if isinstance(error, _errors.GaveUpError):
        error.problems = problems
    if error:
        raise error
    return problems


def _factors(cross: Mapping[str, Iterable[object]] | Sequence[str]) -> list[str]:
    if not isinstance(cross, Mapping):
        return [cross] if isinstance(cross, str) else list(cross)
    return [f"{name}={_levels(levels)}" for name, levels in cross.items()]


def _levels(levels: object) -> str:
    levels = _span(levels) if isinstance(levels, range) else levels
    if isinstance(levels, Iterable) and not isinstance(levels, str):
        return ",".join(map(str, levels))
    return str(levels)


def _span(moves: object) -> object:
    if isinstance(moves, range) and moves.step == 1 and moves:
        return f"{moves[0]}-{moves[-1]}"
    if isinstance(moves, tuple) and len(moves) == 2:
        return f"{moves[0]}-{moves[1]}"
    return moves
