"""Running a pupil's Python in a sandbox, and saying in a child's words what is wrong with it."""
