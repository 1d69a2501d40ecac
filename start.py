"""Run floorbots from this folder with nothing but Python 3.11 or later.

    python start.py                      the console
    python start.py COMMAND              any floorbots command, such as doctor or shortcut
    python start.py test                 the tests; pytest's flags may follow
    python start.py wheels DIR           gather the packages for a computer with no internet
    python start.py bundle windows DIR   build a zip for a computer with no Python

The first use installs what is needed into .venv beside this file. It needs no admin rights. If a
folder called wheels is here too, everything comes from there.
"""

import argparse
import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
WHEELS = HERE / "wheels"
C_RUNTIME = "vcruntime140.dll"  # The sandbox needs it, and a new Windows has only Python's copy.
IN_VENV = "Scripts/python.exe" if os.name == "nt" else "bin/python"
PYTHON = VENV / IN_VENV
TYPED_PYTHON = "python" if os.name == "nt" else "python3"
PIP = ("-m", "pip", "--quiet", "--disable-pip-version-check")
TESTED = ("--constraint", "constraints.txt")
THIS_PYTHON = ".".join(platform.python_version_tuple()[:2])


class Target(NamedTuple):
    triple: str
    """What uv calls it."""
    wheel_tags: "list[str]"


def linux(processor: str, glibc: int) -> Target:
    tags = [f"manylinux_2_{it}" for it in range(glibc, 16, -1)] + ["manylinux2014"]
    return Target(f"{processor}-manylinux_2_{glibc}", [f"{it}_{processor}" for it in tags])


OLDEST_MACOS = "13.0"
TARGETS = {
    "windows": Target("x86_64-pc-windows-msvc", ["win_amd64"]),
    "mac": Target("aarch64-apple-darwin", ["macosx_13_0_arm64"]),
    "intel-mac": Target("x86_64-apple-darwin", ["macosx_13_0_x86_64"]),
    "linux": linux("x86_64", 35),  # Ubuntu 22.04
    "pi": linux("aarch64", 36),  # 64-bit Raspberry Pi OS, Bookworm
}


def this_target() -> str:
    is_arm = platform.machine().lower() in ("arm64", "aarch64")
    on_arm, on_intel = {"win32": ("windows", "windows"), "darwin": ("mac", "intel-mac")}.get(
        sys.platform, ("pi", "linux")
    )
    return on_arm if is_arm else on_intel


def install(extras: str) -> None:
    recipe = b"".join((HERE / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    fingerprint = hashlib.sha256(recipe + os.fsencode(HERE)).hexdigest()[:16]
    done = VENV / f"installed-{fingerprint}{extras}"
    if done.exists() and works(PYTHON, "-S", "-c", ""):
        return
    print("Installing floorbots. This takes a minute or two, once.", file=sys.stderr)
    if not works(PYTHON, *PIP, "--version"):  # new, half made, or brought from another computer
        make_environment(VENV)
    offline = WHEELS.is_dir() and not extras  # the folder holds no test tools
    source = ("--no-index", "--find-links", WHEELS.name) if offline else ()
    pip = (PYTHON, *PIP, "install", *source, "--only-binary", ":all:", "--editable", f".{extras}")
    if not with_tested_versions(*pip):
        sys.exit(why_not_installed(offline))
    for library in Path(sys.base_prefix).glob(C_RUNTIME):
        shutil.copyfile(library, PYTHON.with_name(C_RUNTIME))
    done.touch()


def make_environment(folder: Path) -> None:
    if not succeeds(base_python(), "-m", "venv", "--clear", folder):
        sys.exit(
            f"Python cannot make an environment in {folder}. Move floorbots to a folder that you "
            "may write in. On Debian or Ubuntu, install python3-venv."
        )


def environment_with_uv(folder: Path) -> Path:
    """Returns its Python."""
    make_environment(folder)
    python = folder / IN_VENV
    if not succeeds(python, *PIP, "install", "--only-binary", ":all:", *TESTED, "uv"):
        sys.exit("Nothing can be downloaded. Check the internet connection, then try again.")
    return python


def base_python() -> str:
    """The shortcut runs this file with the environment's own Python."""
    return str(getattr(sys, "_base_executable", sys.executable))


def why_not_installed(offline: bool) -> str:
    if sysconfig.get_platform() in ("win32", "win-arm64"):
        return "The installation failed. On Windows, floorbots needs the 64-bit (x86-64) Python."
    if offline:
        return (
            "The folder 'wheels' lacks something that this computer needs. Delete it to install "
            "from the internet, or run this on a connected computer and copy the folder here:\n"
            f"  python start.py wheels wheels --for {this_target()} --python {THIS_PYTHON}"
        )
    return (
        "The installation failed. Check the internet connection, then try again. If the school's "
        "network forbids it, see 'With no internet' in docs/teachers/install.md."
    )


def gather_wheels(arguments: "list[str]") -> None:
    parser = argparse.ArgumentParser(
        "python start.py wheels", description="Gather the packages for a computer with no internet."
    )
    parser.add_argument("folder", metavar="DIR", type=Path)
    parser.add_argument("--for", dest="targets", nargs="+", action="extend", choices=TARGETS)
    parser.add_argument("--python", nargs="+", action="extend", help="its version, such as 3.13")
    given = parser.parse_args(arguments)
    folder = given.folder.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        python = environment_with_uv(Path(scratch))
        for target in given.targets or [this_target()]:
            for version in given.python or [THIS_PYTHON]:
                print(f"Gathering for {target} with Python {version}.", file=sys.stderr)
                if not download(python, TARGETS[target], version, folder, Path(scratch)):
                    sys.exit(
                        f"The packages for {target} with Python {version} cannot be saved in "
                        f"{folder}. Check that version, the folder and the internet connection."
                    )
    print(f"Copy {folder} beside start.py on the other computer, under the name 'wheels'.")


def download(python: Path, target: Target, version: str, folder: Path, scratch: Path) -> bool:
    """uv makes the list, since pip would choose what this system needs and not the other."""
    import tomllib

    project = tomllib.loads((HERE / "pyproject.toml").read_text("utf-8"))
    builders, chosen = scratch / "builders.in", scratch / "chosen.txt"
    builders.write_text("\n".join([*project["build-system"]["requires"], "editables"]), "utf-8")
    chosen.unlink(missing_ok=True)  # or uv would keep to the last target's versions
    os.environ["MACOSX_DEPLOYMENT_TARGET"] = OLDEST_MACOS
    common = ("--only-binary", ":all:", "--python-version", version)
    choose = (
        *(python, "-m", "uv", "pip", "compile", "--quiet", "pyproject.toml", str(builders)),
        *(*common, "--python", str(python), "--python-platform", target.triple, "-o", str(chosen)),
    )
    platforms = [f"--platform={tag}" for tag in target.wheel_tags]
    fetch = (python, *PIP, "download", "--no-deps", *common, *platforms, "-r", chosen, "-d", folder)
    return with_tested_versions(*choose) and succeeds(*fetch)


def with_tested_versions(*command: object) -> bool:
    """The tested OpenCV needs macOS 15, so its pin goes first. A newer Python may need all to."""
    if works(*command, *TESTED):
        return True
    pins = (HERE / "constraints.txt").read_text("utf-8").splitlines()
    with tempfile.TemporaryDirectory() as scratch:
        others = Path(scratch, "constraints.txt")
        others.write_text("\n".join(it for it in pins if not it.startswith("opencv")), "utf-8")
        return works(*command, "--constraint", others) or succeeds(*command)


def succeeds(*command: object) -> bool:
    return subprocess.call(list(map(str, command)), cwd=HERE, stdout=sys.stderr) == 0


def works(*command: object) -> bool:
    """Silently, for what has a second way."""
    try:
        done = subprocess.run(list(map(str, command)), cwd=HERE, capture_output=True, check=False)
    except OSError:
        return False
    return done.returncode == 0


def hand_over(*arguments: str) -> None:
    """Ctrl-C must reach floorbots, and leave it time to stop the robots.

    When its window is closed, Windows tells each process in turn. floorbots outlives this one, so
    waiting here could only delay the stop.
    """
    command = [str(PYTHON), "-m", *arguments]
    if sys.platform == "win32":
        for number in signal.SIGINT, signal.SIGBREAK:
            signal.signal(number, lambda number, frame: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is run by whatever Python there is
        sys.exit(
            "floorbots needs Python 3.11 or later. docs/teachers/install.md says how to get it."
        )
    if arguments[:1] == ["test"]:
        install("[test]")
        os.chdir(HERE)
        hand_over("pytest", *(arguments[1:] or ["--numprocesses=auto", "--maxprocesses=4"]))
    elif arguments[:1] == ["wheels"]:
        gather_wheels(arguments[1:])
    elif arguments[:1] == ["bundle"]:
        from bundle import build

        build.main(arguments[1:])
    else:
        install("")
        os.environ["FLOORBOTS_STARTER"] = f"{TYPED_PYTHON} start.py"
        hand_over("floorbots", *(arguments or ["play"]))


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        print("Stopped. Start it again to finish.", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
