"""A task and a scorer for Inspect: `inspect eval disc_puzzles/puzzles -T discs=4 -T moves=3-8`."""

from __future__ import annotations

import functools
from typing import Any

from anyio import to_thread
from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.scorer import (
    CORRECT,
    INCORRECT,
    Score,
    Scorer,
    Target,
    accuracy,
    grouped,
    scorer,
    stderr,
)
from inspect_ai.solver import TaskState

from . import Problem, check, generate

__all__ = ["judge", "puzzles", "sample"]


def sample(problem: Problem) -> Sample:
    """A problem that was generated with a `prompt`, as a sample for `judge`."""
    if "prompt" not in problem:
        raise ValueError("the problem has no prompt; generate it with prompt=")
    puzzle = {name: value for name, value in problem.items() if name not in ("prompt", "solution")}
    return Sample(
        input=problem["prompt"], target=problem["solution"], id=problem["id"], metadata=puzzle
    )


@scorer(metrics=[accuracy(), stderr()])
def judge(any_length: bool = False, pick: str = "last") -> Scorer:
    """Counts an optimal answer as correct, or with `any_length` any solution.

    The puzzle is the sample's metadata, or else its id. The score's metadata is the whole verdict.
    """

    async def score(state: TaskState, target: Target) -> Score:
        reply, puzzle = state.output.completion, {"id": state.sample_id, **state.metadata}
        result = await to_thread.run_sync(
            functools.partial(check, reply, puzzle, any_length=any_length, pick=pick)
        )
        return Score(
            value=CORRECT if result.accepted else INCORRECT,
            answer=reply[result.span.start : result.span.end] if result.span else None,
            explanation=str(result),
            metadata=result.to_dict(),
        )

    return score


@task
def puzzles(
    prompt: str = "tagged",
    any_length: bool = False,
    pick: str = "last",
    seed: int = 1,
    **options: Any,
) -> Task:
    """Generated puzzles, with accuracy for each minimum. The options are those of `generate`.

    Without any, they are five Hanoi problems of four discs for each minimum from 3 to 8.
    """
    if not options.keys() & {"rules", "board", "pegs", "stacks", "goal", "start"}:
        options = {"rules": "hanoi", "discs": 4, "moves": "3-8", "count": 5, **options}
    problems = generate(prompt=prompt, seed=seed, **options)
    return Task(
        dataset=MemoryDataset([sample(problem) for problem in problems]),
        scorer=judge(any_length, pick),
        metrics=[accuracy(), stderr(), grouped(accuracy(), "minimum", all=False)],
    )
