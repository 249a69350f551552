"""Solves, judges and generates over Ray Data. Each worker process keeps one engine.

A data set's rows are those of a batch. A column named `text`, alone or beside `path`, holds rows as
JSON Lines, as `ray.data.read_text` gives them; `read_json` fails where a field is text in one row
and a list in another.

Results are added to the rows: a few fields as columns, and all of them as JSON in `result`. A
column that has one of those names already gets `input_` before it.
"""

from __future__ import annotations

import functools
import json
import re
from collections.abc import Iterator
from typing import Any

import pyarrow as pa
import ray.data

import disc_puzzles as disc

__all__ = ["check", "generate", "solve"]

_COLUMNS = {
    "solve": {"status": pa.string(), "length": pa.int64(), "optimal": pa.bool_()},
    "check": {"verdict": pa.string(), "accepted": pa.bool_(), "reward": pa.float64()},
}


def solve(rows: ray.data.Dataset, *, num_cpus: int = 1, **options: Any) -> ray.data.Dataset:
    """Adds `status`, `length`, `optimal` and `result`. The options are those of `solve_many`."""
    return _map("solve", rows, num_cpus, options)


def check(rows: ray.data.Dataset, *, num_cpus: int = 1, **options: Any) -> ray.data.Dataset:
    """Adds `verdict`, `accepted`, `reward` and `result`. The options are those of `check_many`."""
    return _map("check", rows, num_cpus, options)


def _map(task: str, rows: ray.data.Dataset, cpus: int, options: dict[str, Any]) -> ray.data.Dataset:
    # A bad option is told here, not by every worker.
    _many(task, [], options)
    work = functools.partial(_work, task=task, options={"threads": cpus, **options})
    # Whole blocks, so that the pieces of a line stay together.
    return rows.map_batches(work, batch_format="pyarrow", batch_size=None, num_cpus=cpus)


def _many(task: str, rows: list[Any], options: dict[str, Any]) -> list[Any]:
    return disc.solve_many(rows, **options) if task == "solve" else disc.check_many(rows, **options)


def _work(batch: Any, task: str, options: dict[str, Any]) -> Any:
    rows = batch.to_pylist()
    if set(batch.column_names) - {"path"} == {"text"}:
        lines = _rejoined(rows)
        batch = pa.Table.from_pylist(lines, batch.schema)
        rows = [_parsed(line["text"]) for line in lines]
    results = [
        _placeless(result.to_dict(), row, options)
        for result, row in zip(_many(task, rows, options), rows, strict=True)
    ]
    added = {
        name: pa.array([_fitted(result.get(name), kind) for result in results], kind)
        for name, kind in _COLUMNS[task].items()
    }
    added["result"] = pa.array(map(json.dumps, results), pa.string())
    batch = batch.rename_columns(
        [f"input_{name}" if name in added else name for name in batch.column_names]
    )
    for name, column in added.items():
        batch = batch.append_column(name, column)
    return batch


def _rejoined(lines: list[dict[str, str]]) -> list[dict[str, str]]:
    """Ray also ends a line at U+2028 and its like, which JSON allows inside a string."""
    whole: list[dict[str, str]] = []
    for line in lines:
        is_rest = not (line["text"].startswith("{") and isinstance(_parsed(line["text"]), dict))
        if whole and is_rest and _ends_in_a_string(whole[-1]["text"]):
            whole[-1]["text"] += "\u2028" + line["text"]
        else:
            whole.append(line)
    return whole


def _ends_in_a_string(line: str) -> bool:
    return re.sub(r"\\.", "", line).count('"') % 2 == 1


def _parsed(line: str) -> object:
    """What is no JSON stays text, for its result to say so."""
    try:
        return json.loads(line.removeprefix("\ufeff"))
    except ValueError:
        return [line]


def _placeless(result: dict[str, Any], row: object, options: dict[str, Any]) -> dict[str, Any]:
    """Without the row's number in its batch, which depends on how Ray cut the data."""
    column = (options.get("field") or {}).get("id", "id")
    if isinstance(result["id"], int) and not (
        isinstance(row, dict) and row.get(column) == result["id"]
    ):
        del result["id"]
    if "message" in result:
        result["message"] = re.sub(r"^row \d+: ", "", result["message"])
    return result


def _fitted(value: object, kind: Any) -> object:
    """A length past 2^53 is text, and only in `result`."""
    return None if isinstance(value, str) and kind != pa.string() else value


def generate(*, seed: int, parts: int = 16, num_cpus: int = 1, **options: Any) -> ray.data.Dataset:
    """A problem set, made in `parts` that do not overlap. The options are those of `generate`.

    The rows are those of `generate(shard=(1, parts))` to `generate(shard=(parts, parts))`, whatever
    the number of workers. Where problems are counted rather than drawn, that is the set without
    shards.
    """
    if parts < 1:
        raise ValueError("parts must be at least 1")
    make = functools.partial(
        _make, parts=parts, options={"threads": num_cpus, "seed": seed, **options}
    )
    numbers = ray.data.range(parts, override_num_blocks=parts)
    return numbers.map_batches(make, batch_format="pyarrow", batch_size=None, num_cpus=num_cpus)


def _make(batch: Any, parts: int, options: dict[str, Any]) -> Iterator[Any]:
    for number in batch["id"].to_pylist():
        problems = disc.generate(shard=(number + 1, parts), **options)
        if problems:
            yield pa.Table.from_pylist(problems)
