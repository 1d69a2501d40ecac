"""What can go wrong between the laptop and a robot. Messages name the cause and the cure."""


class RobotError(Exception):
    """A robot cannot be used until something changes."""


class LinkUnavailable(RobotError):
    """The link could not be opened: no such port, no Bluetooth, no robot in range."""


class LinkLost(RobotError):
    """The link dropped, or the robot went silent. Connecting again may mend it."""
