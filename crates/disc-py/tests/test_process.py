"""Threads, forks and Ctrl-C."""

import multiprocessing
import os
import random
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import disc_puzzles as disc
import pytest

needs_unix = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs Unix")

ORDER = random.Random(1).sample(range(1, 41), 40)
ENDLESS = {
    "start": [list(range(n, n + 5)) for n in range(1, 41, 5)],
    "goal": [ORDER[n : n + 5] for n in range(0, 40, 5)],
    "board": [7] * 8,
}


def test_threads_get_their_own_verdicts():
    problems = disc.generate(
        discs=7, board=[4, 4, 4], moves=(5, 12), count=60, seed=1, prompt="plain"
    )
    work = [(problem.solution[: index % 300], problem) for index, problem in enumerate(problems)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda pair: disc.check(*pair), work)) == [
            disc.check(*pair) for pair in work
        ]


def test_python_runs_on_during_a_search():
    began, ended, turns = threading.Event(), threading.Event(), 0

    def search():
        began.set()
        disc.solve(**ENDLESS, time_limit=0.5)
        ended.set()

    threading.Thread(target=search).start()
    began.wait()
    while not ended.wait(0.01):
        turns += 1
    assert turns > 3


def parallel_work(seed):
    problems = disc.generate(discs=11, board=[4] * 4, moves=14, count=4, seed=seed, threads=2)
    bay = [[25, 7, 23, 1, 22], [6, 5, 21, 15, 10], [8, 2, 4, 19, 17], [9, 20, 13, 11, 24]]
    return (
        disc.solve_many(problems),
        disc.solve(bay, "sorted", height=9, threads=2),
        disc.space(7, board=[4, 4, 4]),
    )


@needs_unix
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_has_threads_of_its_own():
    expected = [parallel_work(seed) for seed in range(2)]
    busy = threading.Thread(target=lambda: disc.check("A to B", **ENDLESS, time_limit=1))
    busy.start()
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(parallel_work, range(2)).get(120) == expected
    busy.join()


@needs_unix
@pytest.mark.parametrize(
    "call",
    [
        "solve(**ENDLESS)",
        "check('A to B', **ENDLESS, time_limit=1000)",
        "solve_many([ENDLESS] * 1000)",
        "generate(discs=30, board=[7] * 8, moves=55, seed=1)",
        "space(20, rules='hanoi', pegs=4, from_='tower')",
    ],
)
def test_ctrl_c_interrupts(call):
    script = f"""
import os, signal, threading, disc_puzzles as disc
ENDLESS = {ENDLESS}
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
try:
    disc.{call}
except KeyboardInterrupt:
    print(disc.solve("15040230", "45000231").length)
"""
    assert subprocess.check_output([sys.executable, "-c", script], timeout=60, text=True) == "6\n"


@needs_unix
def test_the_command_keeps_its_results_at_ctrl_c():
    arguments = [sys.executable, "-m", "disc_puzzles", "solve", "--batch", "-"]
    restore = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # noqa: E731
    with subprocess.Popen(
        arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, preexec_fn=restore
    ) as running:
        print('{"discs": 2}', file=running.stdin, flush=True)
        assert '"length":3' in running.stdout.readline()
        running.send_signal(signal.SIGINT)
        assert running.wait(60) == 3


def test_no_optional_package_is_imported():
    script = "import sys, disc_puzzles.rewards; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"numpy", "pandas", "typing_extensions", "ray", "gymnasium"} & set(loaded)
