"""Which of this computer's calibrations belong to a table's robots."""

from calibration.motion import Calibration, Mount
from controller.storage.calibration import CalibrationStore, calibrations
from controller.storage.table_file import TableConfig
from controller.storage.table_robots import Entry, RobotEntry


class TableCalibrations:
    def __init__(self, config: TableConfig, store: CalibrationStore | None = None) -> None:
        self.config = config
        self.store = store or (None if config.simulated else calibrations(config.practice_room))

    def can_calibrate(self, entry: Entry) -> bool:
        """An emulator must not overwrite what was learned about the robot it stands in for."""
        return entry.simulated == self.config.simulated

    def calibration_of(self, entry: RobotEntry) -> Calibration | None:
        store = self.store if self.can_calibrate(entry) else None
        return store.load(entry.model, entry.tag.tag) if store else None

    def mount_of(self, entry: Entry) -> Mount:
        """How its tag sits, as far as this computer has calibrated it."""
        known = self.calibration_of(entry) if isinstance(entry, RobotEntry) else None
        return (known and known.mount) or Mount()
