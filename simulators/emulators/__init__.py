"""Robots' firmware, byte for byte. Each decodes with its own code, never a driver's."""
