"""Building and installing floorbots as users do."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def run(*command, cwd, **environment):
    done = subprocess.run(
        [str(part) for part in command],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def uv(*arguments, cwd, **environment):
    return run(sys.executable, "-m", "uv", *arguments, cwd=cwd, **environment)


def built_wheel(folder):
    uv("build", "--out-dir", folder, ROOT, cwd=folder)  # by way of the source archive
    return next(folder.glob("*.whl"))
