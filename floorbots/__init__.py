"""Unplugged coding games, played by real classroom robots under a camera."""

__all__: list[str] = []
