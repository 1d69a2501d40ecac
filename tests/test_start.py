"""start.py and its starters, with nothing installed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import start


def test_alone_it_means_play(monkeypatch):
    steps = []
    monkeypatch.setattr(start, "install", steps.append)
    monkeypatch.setattr(start, "hand_over", lambda *arguments: steps.append(arguments))
    start.main([])
    assert steps == ["", ("floorbots", "play")]


@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
def test_the_mac_starter_makes_the_shortcut_once_with_a_python_beside_it(tmp_path):
    folder = tmp_path / "Zoë's floorbots"
    (folder / "python/bin").mkdir(parents=True)
    (folder / "python/bin/python3").symlink_to(os.path.realpath(sys.executable))
    starter = shutil.copy(Path(start.HERE, "start-mac.command"), folder)
    stand_in = "import os, sys; os.makedirs('.venv', exist_ok=True); print(sys.argv[1:])"
    (folder / "start.py").write_text(stand_in, "utf-8")

    def double_click():
        return subprocess.check_output(["sh", starter], cwd=tmp_path, encoding="utf-8").split()

    assert double_click() == ["['--version']", "['shortcut']", "[]"]
    assert double_click() == ["[]"]
