"""From a box of robots to a saved table."""
