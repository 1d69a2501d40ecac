"""The mat in each of its layouts, and what lies loose on it."""
