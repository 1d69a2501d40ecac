"""How the facilitator likes games to be played. Settings outlast a game."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from controller.motion.schedule import Pace

Entry = Literal["paper", "pass", "devices", "camera"]
Speed = Annotated[float, Field(ge=0.25, le=50)]
CallSeconds = Annotated[float, Field(ge=0, le=60)]


@dataclass(frozen=True)
class Settings:
    entry: Entry = "pass"
    preview: bool = True
    hints: bool = True
    pieces: bool = True
    """Whether the pages say where loose pieces belong, and when to lift or lay one."""
    call_s: CallSeconds = 5.0  # a guess at hearing a call, taking two steps and standing still
    """For each call to a child whom no camera watches. With 0, each waits to be confirmed."""
    speed: Speed = 1.0
    pace: Pace = Pace.TURNS
