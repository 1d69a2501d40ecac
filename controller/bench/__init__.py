"""`floorbots bench`: each speed target, measured beside a baseline in the same run."""
