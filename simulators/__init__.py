"""The world on the far side of the wire: wheels, firmware, radio and camera."""
