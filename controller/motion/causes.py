"""What drivers and cameras report by code, as a cause and a cure that can be translated."""

from collections.abc import Mapping

from calibration.sheets import LayoutError, Muddle
from controller.core.phrase import Phrase, Wording
from drivers.base import Alarm
from drivers.errors import RobotError
from vision.advice import Advice
from vision.errors import Reason


def link_words(robot: str, error: RobotError) -> Phrase:
    return Phrase.of(error.reason.words, robot=robot, port=error.port)


_ALARM_WORDS = {
    Alarm.BUTTON: Wording("{robot} stopped: its button was pressed. Please see to it."),
    Alarm.BUMP: Wording("{robot} stopped: it bumped into something. Please see to it."),
    Alarm.STALL: Wording("{robot} stopped: a wheel is stuck. Please see to it."),
    Alarm.CLIFF: Wording(
        "{robot} stopped: it is at an edge, or has been picked up. Please see to it."
    ),
}


def alarm_words(robot: str, alarm: Alarm) -> Phrase:
    return Phrase.of(_ALARM_WORDS[alarm], robot=robot)


def unseen_words(robot: str) -> Phrase:
    return Phrase(
        "The camera cannot see {robot}. Put it on the mat and uncover its tag.", robot=robot
    )


CAMERA_WORDS: Mapping[Reason, Phrase] = {reason: Phrase.of(reason.words) for reason in Reason}

ADVICE_WORDS: Mapping[Advice, Phrase] = {
    Advice.DARK: Phrase("The picture is too dark. Switch on more lights, or open the blinds."),
    Advice.BLUR: Phrase(
        "The picture is blurred. Keep the camera still, wipe its lens, and let it focus."
    ),
    Advice.NO_TAGS: Phrase("The camera sees no tags. Aim it at the mat, or bring it closer."),
    Advice.OUT_LEFT: Phrase(
        "The mat is cut off on the left of the picture. Turn the camera that way, or move it back."
    ),
    Advice.OUT_RIGHT: Phrase(
        "The mat is cut off on the right of the picture. Turn the camera that way, or move it back."
    ),
    Advice.OUT_TOP: Phrase(
        "The mat is cut off at the top of the picture. Turn the camera that way, or move it back."
    ),
    Advice.OUT_BOTTOM: Phrase(
        "The mat is cut off at the bottom of the picture. Turn the camera that way, or move it "
        "back."
    ),
    Advice.TAGS_SMALL: Phrase(
        "The tags look too small. Bring the camera closer, or use a sharper camera."
    ),
    Advice.GLARE: Phrase(
        "A lamp or the sun is shining off the mat. Move the camera to one side, or close the "
        "blinds."
    ),
    Advice.TWO_MATS: Phrase("The camera sees parts of two mats. Take the spare pages away."),
    Advice.LABEL_UNSEEN: Phrase(
        "The camera cannot read the mat's size yet. Uncover the tags around its edge, and move "
        "robots away from them."
    ),
    Advice.MIRRORED: Phrase("The picture was mirrored. floorbots has turned it the right way."),
}

_LAYOUT_WORDS = {
    Muddle.TOO_FEW: Wording("The camera needs at least three sheets. Lay one near each corner."),
    Muddle.UNSEEN: Wording("The camera cannot see sheet {sheet}. Uncover it."),
    Muddle.SAME_CELL: Wording(
        "Sheet {sheet} has the same cell as another sheet. Tap its own cell."
    ),
    Muddle.IN_LINE: Wording("The sheets lie in one line. Lay one near each corner."),
    Muddle.MIRRORED: Wording(
        "The tapped cells are a mirror image of the sheets on the floor. Swap left and right, and "
        "tap them again."
    ),
    Muddle.WRONG_CELL: Wording(
        "Sheet {sheet} does not lie in the cell that was tapped. Tap its cell again, or move it to "
        "the middle of its cell."
    ),
    Muddle.NO_FIT: Wording(
        "The sheets do not lie in the cells that were tapped. Count the cells, and tap them again."
    ),
}


def layout_words(error: LayoutError) -> Phrase:
    return Phrase.of(_LAYOUT_WORDS[error.reason], sheet=str(error.tag))
