"""Polygon: robots tidy a planet. After the coding game of base1's Makerkoffer."""
