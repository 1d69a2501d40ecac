"""A whole class: the ladder of missions, each child's progress, and the queue for the robots."""
