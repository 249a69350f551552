"""Reward functions that TRL and verl can call as they are. No reply raises an error."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

# verl loads this file by its path, where a relative import would fail.
from disc_puzzles import Check, Failure, _completions, _native, check, check_many
from disc_puzzles._option_table import PUZZLE_COLUMNS, CheckOptions
from disc_puzzles._options import only

if TYPE_CHECKING:
    from typing_extensions import Unpack

__all__ = ["Reward", "compute_score", "optimal", "reward", "score_and_accuracy"]

# The columns that say what a puzzle is. Any other may mean something else in a data set.
_PUZZLE = ("start", "discs", "hanoi", "bay", "pddl")
_DETAILS = ("id", "aliases", *(name for name in PUZZLE_COLUMNS if name not in _PUZZLE))

_PUZZLE_ID = re.compile(r"\s*(d\d+_|shallice-\d+\s*$)", re.IGNORECASE)

# What verl's reward managers pass beside the user's own keywords.
_OF_VERL = (
    "reward_router_address",
    "reward_model_tokenizer",
    "sandbox_fusion_url",
    "concurrent_semaphore",
    "memory_limit_mb",
)


class Reward:
    """A reward function for TRL, with the options of `check`.

    >>> marked = Reward(pick="marked")
    >>> marked(completions=["<answer>A to C</answer>", "A to C"], discs=[1, 1])
    [1.0, 0.0]

    A row's puzzle comes from the data set's columns, as `generate` makes them; its `id` is enough.
    A row with no puzzle gets `None`, so tasks can be mixed. With `binary`, an accepted answer gets
    1 and any other 0.

    Some chat templates open the thinking in the prompt, so that a completion begins inside it. Give
    the trainer's `tokenizer`, from which that is seen, or say `open_thinking=True`. The tokenizer
    also brings back the marks of thinking that the trainer's decoding has dropped.
    """

    def __init__(
        self,
        name: str | None = None,
        *,
        binary: bool = False,
        tokenizer: Any = None,
        **options: Unpack[CheckOptions],
    ) -> None:
        only(options, CheckOptions)
        settings = [f"{option}_{value}" for option, value in sorted(options.items())]
        own_name = "_".join(["disc_optimal" if binary else "disc_reward", *settings])
        # TRL logs a reward under this name.
        self.__name__ = name or re.sub(r"\W+", "_", own_name)
        self._binary, self._tokenizer, self._options = binary, tokenizer, options

    def __call__(
        self,
        prompts: Sequence[object] | None = None,
        completions: Sequence[object] = (),
        completion_ids: Sequence[Sequence[int]] | None = None,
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
        rows = {}
        for index, completion in enumerate(completions):
            row = _puzzle({name: known[name][index] for name in known}, self._options)
            if row is not None:
                prompt = prompts[index] if prompts is not None and index < len(prompts) else None
                ids = None if completion_ids is None else completion_ids[index]
                rows[index] = {**row, **self._answer(prompt, completion, ids)}
        rewards: list[float | None] = [None] * len(completions)
        for (index, row), result in zip(
            rows.items(), check_many(rows.values(), **self._options), strict=True
        ):
            if isinstance(result, Failure):
                # Alone, a reply may have any length, and a faulty puzzle raises its own error.
                options: Any = {**self._options, "open_thinking": row.pop("open_thinking")}
                result = check(row.pop("answer"), {"id": None, **row}, **options)
            rewards[index] = self._score(result)
        return rewards

    def _answer(
        self, prompt: object, completion: object, ids: Sequence[int] | None
    ) -> dict[str, object]:
        """The text to judge, and whether it begins inside the thinking."""
        if _completions.has_reasoning_apart(completion):
            return {"answer": _completions.text(completion), "open_thinking": False}
        answer = _completions.text(completion)
        if self._tokenizer is not None:
            if isinstance(prompt, list):
                prompt = self._tokenizer.apply_chat_template(
                    prompt, tokenize=False, add_generation_prompt=True
                )
            is_one_turn = not isinstance(completion, list) or (
                len(completion) == 1 and not completion[0].get("tool_calls")
            )
            if ids is not None and is_one_turn:
                ends = (self._tokenizer.eos_token_id, self._tokenizer.pad_token_id)
                answer = self._tokenizer.decode([token for token in ids if token not in ends])
        is_open = isinstance(prompt, str) and _completions.opens_thinking(prompt)
        return {"answer": answer, "open_thinking": self._options.get("open_thinking", is_open)}

    def _score(self, result: Check) -> float:
        return float(result.accepted) if self._binary else result.reward


def _puzzle(row: Mapping[str, object], options: Mapping[str, object]) -> dict[str, object] | None:
    """The columns that say what a row's puzzle is, unless the row is another task's."""
    # A table marks a missing value with NaN.
    given = {name: value for name, value in row.items() if _native.encode(value) != "null"}
    if "hanoi" in options or given.keys() & {*_PUZZLE, "start_state"}:
        return given
    if _PUZZLE_ID.match(str(given.get("id"))):
        return {name: given[name] for name in ("id", "names", "aliases") if name in given}
    return None


reward = Reward()
"""For TRL: the judge's `reward`, from 0 to 1."""

optimal = Reward(binary=True)
"""For TRL: 1 for an optimal answer, and 0 for any other."""


def score_and_accuracy(
    data_source: object,
    solution_str: object,
    ground_truth: object,
    extra_info: object = None,
    *,
    binary: bool = False,
    **kwargs: Any,
) -> dict[str, float]:
    """For verl: the judge's `reward` as `score`, and in `acc` whether the answer is accepted.

    >>> score_and_accuracy("disc", "A to B", "d1_h3_2.1-0-0_0-0-2.1")
    {'score': 0.125, 'acc': 0.0}

    `ground_truth` is a puzzle id, or a row as a dict or as JSON. Anything else is another task's,
    and gets 0. The keywords are those of `check`, and `binary` makes the score equal to `acc`.
    """
    options: Any = {name: value for name, value in kwargs.items() if name not in _OF_VERL}
    only(options, CheckOptions)
    row = ground_truth if isinstance(ground_truth, Mapping) else {"id": ground_truth}
    if isinstance(ground_truth, str) and re.match(r'\s*\{\s*"', ground_truth):
        row = json.loads(ground_truth)
    if _puzzle(row, options) is not None:
        result = check(_completions.text(solution_str), {"id": None, **row}, **options)
    elif isinstance(ground_truth, str) and options.get("rules") is not None:
        # Under the rules of a level, its start is a whole puzzle.
        result = check(_completions.text(solution_str), ground_truth, **options)
    else:
        return {"score": 0.0, "acc": 0.0}
    accuracy = float(result.accepted)
    return {"score": accuracy if binary else result.reward, "acc": accuracy}


def compute_score(
    data_source: object,
    solution_str: object,
    ground_truth: object,
    extra_info: object = None,
    **kwargs: Any,
) -> float:
    """The `score` of `score_and_accuracy` alone, which verl then also reports as accuracy.

    >>> compute_score("disc", "A to B, A to C, B to C", "d1_h3_2.1-0-0_0-0-2.1")
    1.0
    """
    scores = score_and_accuracy(data_source, solution_str, ground_truth, extra_info, **kwargs)
    return scores["score"]
