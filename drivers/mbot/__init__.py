"""Makeblock mBot on stock firmware: wheel efforts only. Not yet tried on a physical robot."""
