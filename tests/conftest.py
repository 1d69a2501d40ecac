import pytest

from tests.rigs.computers import FakeComputer


@pytest.fixture(autouse=True)
def nothing_of_the_users(monkeypatch, tmp_path):
    """No test reaches this machine's Bluetooth, saved games or calibration."""
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path / 'no-bus'}")
    monkeypatch.setenv("FLOORBOTS_HOME", str(tmp_path / "home"))


@pytest.fixture(autouse=True)
def computer(monkeypatch, tmp_path):
    """What the doctor examines, in place of this machine."""
    fake = FakeComputer(tmp_path / "computer")
    monkeypatch.setattr("controller.doctor.examination.Computer", lambda: fake)
    return fake
