"""Bytes that came from outside this project.

Root's were framed by iRobot's Python SDK 0.6.0. mBot's were exchanged with Makeblock's firmware
images in an AVR emulator.
"""


def _bytes(**texts):
    return {name: bytes.fromhex(text) for name, text in texts.items()}


TO_ROOT = _bytes(
    stop="00 03 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 7e",
    versions="00 00 01 a5 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 43",
    forward_160="01 08 02 00 00 00 a0 00 00 00 00 00 00 00 00 00 00 00 00 92",
    back_160="01 08 03 ff ff ff 60 00 00 00 00 00 00 00 00 00 00 00 00 cf",
    right_90="01 0c 04 00 00 03 84 00 00 00 00 00 00 00 00 00 00 00 00 96",
    left_90="01 0c 05 ff ff fc 7c 00 00 00 00 00 00 00 00 00 00 00 00 f6",
    wheels_50_minus_50="01 04 06 00 00 00 32 ff ff ff ce 00 00 00 00 00 00 00 00 a3",
    orange="03 02 07 01 ff 80 00 00 00 00 00 00 00 00 00 00 00 00 00 48",
    note="05 00 08 00 00 01 b8 00 fa 00 00 00 00 00 00 00 00 00 00 7e",
    battery="0e 01 09 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 00 0c",
    wheels_100_100="01 04 00 00 00 00 64 00 00 00 64 00 00 00 00 00 00 00 00 d1",
)
FROM_ROOT = _bytes(
    drive_done="01 08 02 00 00 2e e0 00 00 00 00 00 00 00 a0 03 84 00 00 99",
    battery="0e 01 09 00 00 3a 98 0f 3c 50 00 00 00 00 00 00 00 00 00 7c",
    left_bumper="0c 00 00 00 00 3e 80 80 00 00 00 00 00 00 00 00 00 00 00 ab",
    right_stall="01 1d 01 00 00 42 68 01 03 00 00 00 00 00 00 00 00 00 00 44",
)
TO_MBOT = _bytes(
    version="FF 55 03 01 01 00",
    forward_100="FF 55 07 00 02 05 9C FF 64 00",
    spin_left_100="FF 55 07 00 02 05 64 00 64 00",
    stop="FF 55 07 00 02 05 00 00 00 00",
    left_motor="FF 55 06 00 02 0A 09 9C FF",
    header_inside="FF 55 07 00 02 05 AB FF 55 00",
    out_of_range="FF 55 07 00 02 05 00 FE 00 02",
    dim_green="FF 55 09 00 02 08 07 02 00 00 14 00",
    tone="FF 55 07 00 02 22 B8 01 F4 01",
    button="FF 55 05 02 01 23 07 00",
    reset="FF 55 02 00 04",
    cut_frame="FF 55 07 00 02 05 9C FF",
)
FROM_MBOT = _bytes(
    ack="FF 55 0D 0A",
    version="FF 55 01 04 09 30 36 2E 30 31 2E 30 30 39 0D 0A",
    button="FF 55 02 01 00 0D 0A",
)
