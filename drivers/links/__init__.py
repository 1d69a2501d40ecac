"""Byte pipes to robots: BLE and serial."""
