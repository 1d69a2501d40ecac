"""Run floorbots from this folder with nothing but Python 3.11 or later.

    python start.py play     the console; any other floorbots command works too
    python start.py test     the tests; pytest's flags may follow

The first use installs what is needed into .venv beside this file. It needs no admin rights.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    recipe = b"".join((HERE / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    fingerprint = hashlib.sha256(recipe + os.fsencode(HERE)).hexdigest()[:16]
    done = VENV / f"installed-{fingerprint}{extras}"
    if done.exists() and PYTHON.exists():
        return
    print("Installing floorbots. This takes a minute or two, once.", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", str(VENV)):
        sys.exit("Python cannot make an environment. On Debian or Ubuntu, install python3-venv.")
    pip = (str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    wanted = ("--only-binary", ":all:", "--editable", f".{extras}")
    # The tested versions first; an older Mac or a newer Python may need others.
    if not (succeeds(*pip, *wanted, "--constraint", "constraints.txt") or succeeds(*pip, *wanted)):
        sys.exit("The installation failed. Check the internet connection, then try again.")
    done.touch()


def succeeds(*command: str) -> bool:
    return subprocess.call(command, cwd=HERE, stdout=sys.stderr) == 0


def hand_over(*arguments: str) -> None:
    """Ctrl-C must reach floorbots, and leave it time to stop the robots."""
    command = [str(PYTHON), "-m", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run by whatever Python there is
        sys.exit("floorbots needs Python 3.11 or later. Install it from python.org.")
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(HERE)
        hand_over("pytest", *arguments[1:])
    else:
        install("")
        hand_over("floorbots", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
