"""From where the rules put a robot to wheels that turn, safely."""
