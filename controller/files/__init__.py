"""What users store: games, boards, tables and calibration."""
