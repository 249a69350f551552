import json
import subprocess
import sys

import pytest


@pytest.fixture
def command():
    """Runs the package's `disc` command, and returns its lines of JSON."""

    def run(*arguments, text=""):
        done = subprocess.run(
            [sys.executable, "-m", "disc_puzzles", *arguments],
            input=text,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        assert done.stdout, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run
