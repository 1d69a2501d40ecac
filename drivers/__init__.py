"""Robots' wire protocols. Drivers know millimetres and degrees, never cells."""
