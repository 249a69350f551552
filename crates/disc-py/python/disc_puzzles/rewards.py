"""Reward functions that TRL and verl can call as they are. No reply raises an error."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

# verl loads this file by its path, where a relative import would fail.
from disc_puzzles import Check, Failure, _native, check, check_many
from disc_puzzles._options import CheckOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Reward", "compute_score", "optimal", "reward"]

# The columns that say what a puzzle is. Any other may mean something else in a data set.
_PUZZLE = ("start", "discs", "hanoi", "bay", "pddl")
_DETAILS = (
    "id",
    "goal",
    "board",
    "pegs",
    "height",
    "headroom",
    "rules",
    "links",
    "names",
    "top_first",
    "from",
    "to",
    "spare",
    "aliases",
)


class Reward:
    """A reward function for TRL, with the options of `check`.

    >>> marked = Reward(pick="marked")
    >>> marked(completions=["<answer>A to C</answer>", "A to C"], discs=[1, 1])
    [1.0, 0.0]

    A row's puzzle comes from the data set's columns, as `generate` makes them; its `id` is enough.
    A row with no puzzle gets `None`, so tasks can be mixed. With `binary`, an accepted answer gets
    1 and any other 0.
    """

    def __init__(
        self, name: str = "disc_reward", *, binary: bool = False, **options: Unpack[CheckOptions]
    ) -> None:
        # TRL logs a reward under this name.
        self.__name__ = name
        self._binary, self._options = binary, options

    def __call__(
        self,
        prompts: object = None,
        completions: Sequence[object] = (),
        completion_ids: object = None,
        **columns: Any,
    ) -> list[float | None]:
        known = {
            name: list(columns[name])
            for name in _PUZZLE + _DETAILS
            if columns.get(name) is not None
        }
        if not {"id", *_PUZZLE} & {*known, *self._options}:
            raise ValueError(
                "the data set names no puzzle: it needs the column id, or start and goal, or discs"
            )
        for name, values in known.items():
            if len(values) != len(completions):
                raise ValueError(f"the column {name} must have one value for each completion")
        rows = {
            index: {**row, "answer": _text(completion)}
            for index, completion in enumerate(completions)
            if (row := self._puzzle({name: known[name][index] for name in known})) is not None
        }
        rewards: list[float | None] = [None] * len(completions)
        for (index, row), result in zip(
            rows.items(), check_many(rows.values(), **self._options), strict=True
        ):
            if isinstance(result, Failure):
                # Alone, a reply may have any length, and a faulty puzzle raises its own error.
                result = check(row.pop("answer"), {"id": None, **row}, **self._options)
            rewards[index] = self._score(result)
        return rewards

    def _puzzle(self, row: dict[str, object]) -> dict[str, object] | None:
        # A table marks a missing value with NaN.
        row = {name: value for name, value in row.items() if _native.encode(value) != "null"}
        if "hanoi" in self._options or row.keys() & _PUZZLE:
            return row
        if str(row.get("id")).startswith(("d1_", "d2_")):
            return {name: row[name] for name in ("id", "names", "aliases") if name in row}
        return None

    def _score(self, result: Check) -> float:
        return float(result.accepted) if self._binary else result.reward


reward = Reward()
"""For TRL: the judge's `reward`, from 0 to 1."""

optimal = Reward("disc_optimal", binary=True)
"""For TRL: 1 for an optimal answer, and 0 for any other."""


def compute_score(
    data_source: object,
    solution_str: object,
    ground_truth: object,
    extra_info: object = None,
    **kwargs: Any,
) -> float:
    """For verl: the judge's `reward`, from 0 to 1.

    >>> compute_score("disc", "A to B, A to C, B to C", "d1_h3_2.1-0-0_0-0-2.1")
    1.0

    `ground_truth` is a puzzle id, or a row as a dict or as JSON. Among the keywords, those of
    `check` count.
    """
    if isinstance(ground_truth, str) and ground_truth.lstrip().startswith("{"):
        ground_truth = json.loads(ground_truth)
    options = {
        name: value for name, value in kwargs.items() if name in CheckOptions.__annotations__
    }
    return check(_text(solution_str), ground_truth, **options).reward


def _text(completion: object) -> str:
    """Of a conversation, the assistant's last message. Of a message in parts, its text."""
    if isinstance(completion, Mapping):
        is_text = completion.get("type") in (None, "text", "output_text")
        return (
            _text(completion.get("content", completion.get("text")))
            if is_text or "role" in completion
            else ""
        )
    if isinstance(completion, list | tuple):
        messages = [item for item in completion if isinstance(item, Mapping) and "role" in item]
        if not messages:
            return "\n".join(map(_text, completion))
        texts = [_text(message) for message in messages if message["role"] == "assistant"]
        return texts[-1] if texts else ""
    if isinstance(completion, bytes):
        return completion.decode(errors="replace")
    return completion if isinstance(completion, str) else ""
