"""A Gymnasium environment, registered as `disc_puzzles/Disc-v0`."""

from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import Game, generate, play
from ._option_table import Limits
from ._options import Position

__all__ = ["DiscEnv"]

_Observation = dict[str, NDArray[np.int64]]


class DiscEnv(gymnasium.Env[_Observation, np.int64]):
    """Any puzzle, a move at a time.

    >>> env = DiscEnv(hanoi=2)
    >>> observation, info = env.reset()
    >>> info["distance"], info["action_mask"].tolist()
    (3, [0, 1, 1, 0, 0, 0, 0, 0, 0])

    The options of `play` give one puzzle. Without a puzzle, those of `generate` give a new one at
    each reset.

    With n stacks, action `n * source + target` is a move. An illegal one changes nothing. The
    reward is 1 at the goal and 0 elsewhere, and an episode also ends once the goal is out of reach.

    `position` and `goal` have a row for each stack, with its discs' numbers from the bottom up and
    then zeros. A goal that is a condition is all zeros. A goal of facts has a row for each disc:
    what must be under it and on it, with 0 for the table or nothing, and -1 for anything.

    In `info`, `distance` is the fewest moves to the goal. It is -1 if there is no way, and -2 if a
    limit came first.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        start: Position = None,
        goal: Position = None,
        *,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in (None, "ansi"):
            raise ValueError(f"bad render_mode: {render_mode!r} is not ansi")
        self.render_mode = render_mode
        if unused := sorted(options.keys() & {"prompt", "seed", "count", "all"}):
            raise ValueError(
                f'there is no option "{unused[0]}" here; reset(seed=…) chooses one puzzle'
            )
        self._start, self._goal, self._options = start, goal, options
        self._is_fixed = "moves" not in options and (
            start is not None or bool(options.keys() & {"hanoi", "bay", "pddl"})
        )
        self._game = self._new_game(seed=0)
        state = self._game._state
        stacks, capacities = state.numbers(), state.capacities()
        discs = [disc for stack in stacks for disc in stack]
        self._shape = len(stacks), max(capacities or [len(discs), 1])
        self.action_space = spaces.Discrete(len(stacks) ** 2)
        most = max([len(discs), 1, *discs])
        self.observation_space = spaces.Dict(  # type: ignore[assignment]
            {
                name: spaces.Box(-1, most, part.shape, np.int64)
                for name, part in self._observe().items()
            }
        )

    def _new_game(self, seed: int) -> Game:
        if self._is_fixed:
            return play(self._start, self._goal, **self._options)
        problem = generate(
            start=self._start, goal=self._goal, **{**self._options, "seed": seed, "count": 1}
        )
        limits: dict[str, Any] = {name: self._options.get(name) for name in Limits.__annotations__}
        return play(problem[seed % len(problem)], **limits)

    def _grid(self, stacks: list[list[int]]) -> NDArray[np.int64]:
        grid = np.zeros(self._shape, np.int64)
        for row, stack in zip(grid, stacks, strict=False):
            row[: len(stack)] = stack
        return grid

    def _observe(self) -> _Observation:
        state = self._game._state
        stacks, facts = state.numbers(), state.goal_facts()
        if facts is None:
            return {"position": self._grid(stacks), "goal": self._grid(state.goal_numbers() or [])}
        numbers = [0, *sorted(disc for stack in stacks for disc in stack)]
        goal = np.full((len(numbers), 2), -1, np.int64)
        for upper, lower in facts:
            goal[upper, 0], goal[lower, 1] = numbers[lower], numbers[upper]
        return {"position": self._grid(stacks), "goal": goal[1:]}

    def action_masks(self) -> NDArray[np.int8]:
        """1 for each legal action. Maskable agents look for this name."""
        count = self._shape[0]
        mask = np.zeros(count * count, np.int8)
        mask[[count * source + target for source, target in self._game.legal_moves()]] = 1
        return mask

    def _info(self) -> dict[str, Any]:
        way = self._game.hint()
        distance = way.length if way.optimal else -1 if way.status == "unreachable" else -2
        return {"action_mask": self.action_masks(), "distance": distance}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[_Observation, dict[str, Any]]:
        """Begins an episode. `info` also has the `puzzle`'s id."""
        super().reset(seed=seed)
        self._game = self._new_game(int(self.np_random.integers(1 << 62)))
        return self._observe(), {**self._info(), "puzzle": self._game._state.id()}

    def step(self, action: np.int64) -> tuple[_Observation, float, bool, bool, dict[str, Any]]:
        """Makes a move. `info` also says whether it was `legal`."""
        if not self.action_space.contains(action):
            raise ValueError(f"there is no action {action!r}")
        move = divmod(int(action), self._shape[0])
        is_legal = move in self._game.legal_moves()
        if is_legal:
            self._game.move(*move)
        info = {**self._info(), "legal": is_legal}
        is_solved = self._game.is_solved
        return self._observe(), float(is_solved), is_solved or info["distance"] == -1, False, info

    def render(self) -> Any:
        """With `render_mode="ansi"`: the position beside the goal, as text."""
        return self._game.picture().text if self.render_mode else None


gymnasium.register("disc_puzzles/Disc-v0", "disc_puzzles.gym:DiscEnv", max_episode_steps=1000)
