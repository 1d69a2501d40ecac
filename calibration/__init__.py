"""Frames and models: poses, the mat, the camera, and how a robot moves."""
