"""The docstrings' examples, the manual's Python, the stubs and the example."""

import doctest
import importlib
import os
import pkgutil
import re
import runpy
import subprocess
import sys
from pathlib import Path

import disc_puzzles as disc
import pytest

MANUAL = Path(os.environ.get("DISC_MANUAL", Path(__file__).parents[3]))
PACKAGE = MANUAL / "crates/disc-py"
MODULES = [
    disc.__name__,
    *(module.name for module in pkgutil.iter_modules(disc.__path__, "disc_puzzles.")),
]
PAGES = [
    PACKAGE / "README.md",
    MANUAL / "README.md",
    *sorted(MANUAL.glob("docs/*.md")),
]


def test_the_docstrings_examples_run():
    outcomes = [doctest.testmod(importlib.import_module(name)) for name in MODULES]
    assert sum(outcome.failed for outcome in outcomes) == 0
    assert sum(outcome.attempted for outcome in outcomes) > 30


def test_the_manuals_python_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    ran = 0
    for page in PAGES:
        names = {}
        for block in re.findall(
            r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S
        ):
            exec(compile(block, page.name, "exec"), names)
            ran += 1
    assert ran > 3


def test_the_stubs_match_the_binding(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "mypy.stubtest", "disc_puzzles._native"], cwd=tmp_path, check=True
    )


@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        (lambda gold: gold, "optimal"),
        (
            lambda gold: gold.replace("</answer>", gold.splitlines()[-2] + "\n</answer>"),
            "reasoning slip",
        ),
        (lambda gold: re.sub("</?answer>", "", gold), "format slip"),
        (lambda gold: "I like towers.", "no answer"),
    ],
)
def test_the_manuals_program_tells_slips_apart(reply, outcome):
    example = runpy.run_path(str(PACKAGE / "examples/evaluate.py"))
    training, test = example["make_sets"](2)
    assert not {problem.id for problem in training} & {problem.id for problem in test}
    counts = example["evaluate"](test, [reply(problem.solution) for problem in test])
    assert counts == {minimum: {outcome: 2} for minimum in range(1, 6)}
