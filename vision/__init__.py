"""Frames in, timed poses on the mat out."""
