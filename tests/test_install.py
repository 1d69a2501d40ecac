"""Installing as users do. These download packages."""

import json
import os
import shutil
import sys

import pytest

from tests.support.command import EXAMPLES
from tests.support.installing import ROOT, built_wheel, run, uv
from tests.support.programs import require

pytestmark = pytest.mark.long


def git_url(folder):
    require("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_installed_outside_the_checkout_it_plays_a_simulated_game(tmp_path, source):
    uv("venv", "--python", sys.executable, "env", cwd=tmp_path)
    uv("pip", "install", "--python", "env", source(tmp_path), cwd=tmp_path)
    command = tmp_path / "env" / ("Scripts" if os.name == "nt" else "bin") / "floorbots"
    game = EXAMPLES / "polygon-3.yaml"
    out = run(command, "run", game, "--table", "sim", "--pace", "together", "--json", cwd=tmp_path)
    assert json.loads(out)["winners"] == ["Cleo"]


@pytest.mark.parametrize("python", ["3.11", "3.13"])
@pytest.mark.parametrize(
    "platform",
    [
        "x86_64-pc-windows-msvc",
        "x86_64-apple-darwin",
        "aarch64-apple-darwin",
        "aarch64-manylinux_2_36",  # 64-bit Raspberry Pi OS, Bookworm
    ],
)
def test_every_dependency_has_a_wheel(tmp_path, platform, python):
    resolved = uv(
        *("pip", "compile", ROOT / "pyproject.toml", "--only-binary", ":all:"),
        *("--python-platform", platform, "--python-version", python, "--python", sys.executable),
        cwd=tmp_path,
        MACOSX_DEPLOYMENT_TARGET="13.0",
    )
    assert "pyapriltags==" in resolved and "pydantic-monty-runtime==" in resolved


def test_start_py_installs_from_a_folder_of_wheels_with_no_index(tmp_path):
    folder = tmp_path / "Zoë's USB stick"
    unwanted = shutil.ignore_patterns(".*", "__pycache__", "tests", "docs", "wheels", "python")
    shutil.copytree(ROOT, folder, ignore=unwanted)
    run(sys.executable, "start.py", "wheels", "wheels", cwd=folder)

    nowhere = (tmp_path / "no-index").as_uri()
    offline = {"PIP_INDEX_URL": nowhere, "PIP_EXTRA_INDEX_URL": nowhere, "PIP_NO_CACHE_DIR": "1"}
    offline |= {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_COMPILE": "0"}  # pip reads 0 as "do not"
    start = (sys.executable, folder / "start.py")
    wheel = next(folder.glob("wheels/hatchling-*"))
    hidden = wheel.rename(tmp_path / "hidden")
    with pytest.raises(AssertionError, match="wheels wheels --for"):
        run(*start, "--version", cwd=tmp_path, **offline)
    hidden.rename(wheel)

    game = EXAMPLES / "polygon-3.yaml"
    out = run(*start, "run", game, "--json", cwd=tmp_path, **offline)
    assert json.loads(out)["winners"] == ["Cleo"]
    (folder / "wheels").rename(tmp_path / "gone")  # the second start installs nothing
    assert "version" in run(*start, "--version", cwd=tmp_path, **offline)


def test_wheels_for_windows_can_be_gathered_on_any_system(tmp_path):
    gather = (sys.executable, ROOT / "start.py", "wheels", "w", "--for", "windows")
    run(*gather, "--python", "3.13", cwd=tmp_path)
    names = [it.name for it in (tmp_path / "w").iterdir()]
    assert all(it.endswith(("win_amd64.whl", "any.whl")) for it in names)
    assert {"winrt_runtime", "hatchling", "editables"} <= {it.split("-")[0] for it in names}
