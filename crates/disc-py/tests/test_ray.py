"""Ray asks cloud metadata addresses who it is, so it runs only in a network of its own."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest


def test_ray_gives_the_results_of_one_process():
    unshare = (
        ["unshare", "-n"]
        if getattr(os, "geteuid", None) and os.geteuid() == 0
        else ["unshare", "-rn"]
    )
    if not shutil.which("unshare") or subprocess.run([*unshare, "true"], check=False).returncode:
        pytest.skip("Ray needs a network namespace (unshare -n)")
    # Ray's sockets need a short path.
    with tempfile.TemporaryDirectory() as home:
        Path(home, "ray_bootstrap_config.yaml").write_text("{}")
        settings = {
            "HOME": home,
            "RAY_TMPDIR": home,
            "RAY_USAGE_STATS_ENABLED": "0",
            "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
            "RAY_worker_niceness": "0",
        }
        script = Path(__file__).with_name("on_ray.py")
        subprocess.run(
            [*unshare, sys.executable, script],
            env={**os.environ, **settings},
            cwd=home,
            timeout=600,
            check=True,
        )
