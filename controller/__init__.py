"""The application: rules, motion, matches, files and commands."""
