import pytest


@pytest.fixture(autouse=True)
def nothing_of_the_users(monkeypatch, tmp_path):
    """No test reaches this machine's Bluetooth, saved games or calibration."""
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={tmp_path / 'no-bus'}")
    monkeypatch.setenv("FLOORBOTS_HOME", str(tmp_path / "home"))
