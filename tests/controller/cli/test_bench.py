import math

import pytest

from tests.rigs.command import floorbots
from tests.rigs.programs import require


@pytest.mark.long
@pytest.mark.parametrize("screen", ["Chromium", "no browser"])
def test_every_figure_is_measured_beside_its_baseline(capfd, monkeypatch, screen):
    require("chromium") if screen == "Chromium" else monkeypatch.setenv("PATH", "")
    figures = floorbots(capfd, "bench", "--quick", "--json").json["figures"]
    assert screen in figures[0]["name"]
    assert all(0 < it["ratio"] < math.inf for it in figures)
