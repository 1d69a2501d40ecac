import struct

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.base import Alarm
from drivers.mbot import codec as mbot
from drivers.root import codec as root
from tests.drivers.golden import FROM_MBOT, FROM_ROOT, TO_MBOT, TO_ROOT
from tests.drivers.packets import seeded

MBOT_REPLIES = {
    FROM_MBOT["ack"]: mbot.Ack(),
    FROM_MBOT["version"]: mbot.Reading(1, "06.01.009"),
    FROM_MBOT["button"]: mbot.Reading(2, 0),
    b"\xff\x55\x03\r\n": mbot.Reading(3, None),
    b"\xff\x55\x04\x02\r\n\r\n\r\n": mbot.Reading(4, struct.unpack("<f", b"\r\n\r\n")[0]),
    b"\xff\x55\x05\x02\xff\x55\r\n\r\n": mbot.Reading(5, struct.unpack("<f", b"\xff\x55\r\n")[0]),
}
REPLIES = {mbot: list(MBOT_REPLIES), root: list(FROM_ROOT.values())}


@pytest.mark.parametrize(
    ("name", "command", "packet_id"),
    [
        ("stop", root.STOP_AND_RESET, 0),
        ("versions", root.GET_VERSIONS, 1),
        ("forward_160", root.drive(160), 2),
        ("back_160", root.drive(-160), 3),
        ("right_90", root.rotate(-90), 4),
        ("left_90", root.rotate(90), 5),
        ("orange", root.light((255, 128, 0)), 7),
        ("note", root.note(440, 0.25), 8),
        ("battery", root.GET_BATTERY, 9),
    ],
)
def test_root_commands_are_the_makers(name, command, packet_id):
    assert root.encode(command, packet_id) == TO_ROOT[name]


def test_root_checksum():
    assert root.crc8(b"123456789") == 0xF4
    assert all(root.crc8(packet[:19]) == packet[19] for packet in TO_ROOT.values())


def test_root_replies_are_read():
    packets = done, battery, *_ = root.Decoder().feed(b"".join(FROM_ROOT.values()))
    assert (done.topic, done.id) == (root.Topic.DRIVE, 2)
    assert root.battery_percent(battery) == 80
    assert [root.alarm(packet) for packet in packets] == [None, None, Alarm.BUMP, Alarm.STALL]


@pytest.mark.parametrize(
    ("topic", "state", "alarm"),
    [
        (root.Topic.OLD_STALL_EVENT, b"\x00\x01", Alarm.STALL),
        (root.Topic.STALL_EVENT, b"\x00\x00", None),
        (root.Topic.STALL_EVENT, b"\x02\x01", None),
        (root.Topic.TOUCH_EVENT, b"\x80\x00", None),
    ],
)
def test_only_a_stalled_wheel_is_a_stall(topic, state, alarm):
    assert root.alarm(root.Packet(topic, 0, bytes(4) + state + bytes(10))) is alarm


def test_root_refuses_any_flipped_bit_and_runs_of_zeros():
    packet = int.from_bytes(FROM_ROOT["battery"])
    for bit in range(160):
        assert root.Decoder().feed((packet ^ 1 << bit).to_bytes(20)) == []
    assert root.Decoder().feed(bytes(60)) == []


@pytest.mark.parametrize(
    ("name", "frame"),
    [
        ("version", mbot.get_version(1)),
        ("forward_100", mbot.wheels(100, 100)),
        ("spin_left_100", mbot.wheels(-100, 100)),
        ("stop", mbot.wheels(0, 0)),
        ("header_inside", mbot.wheels(85, 85)),
        ("dim_green", mbot.light((0, 20, 0))),
        ("tone", mbot.tone(440, 0.5)),
    ],
)
def test_mbot_commands_are_what_the_firmware_took(name, frame):
    assert frame == TO_MBOT[name]


def test_mbot_replies_are_read_by_type_after_the_banner():
    stream = b"Version: 06.01.009\r\n" + b"".join(MBOT_REPLIES)
    assert mbot.Decoder().feed(stream) == list(MBOT_REPLIES.values())


def test_no_mbot_query_is_answered_like_an_acknowledgement():
    assert 0x0D not in mbot.QUERY_INDEXES


def decode_in_pieces(codec, stream, data):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(stream)))))
    decoder = codec.Decoder()
    pieces = (stream[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True))
    return [reply for piece in pieces for reply in decoder.feed(piece)]


@pytest.mark.parametrize("codec", REPLIES)
@seeded
@given(data=st.data())
def test_splitting_and_merging_change_nothing(codec, data):
    replies = data.draw(st.lists(st.sampled_from(REPLIES[codec])))
    one_by_one = [codec.Decoder().feed(reply)[0] for reply in replies]
    assert decode_in_pieces(codec, b"".join(replies), data) == one_by_one


@pytest.mark.parametrize("codec", REPLIES)
@seeded
@given(data=st.data())
def test_noise_and_cut_replies_cost_at_most_two_replies(codec, data):
    whole = st.sampled_from(REPLIES[codec])
    cut = st.builds(lambda reply, end: reply[:end], whole, st.integers(1, 19))
    noise = b"".join(data.draw(st.lists(st.binary() | cut)))
    reply = REPLIES[codec][0]
    decoded = decode_in_pieces(codec, noise + 5 * reply, data)
    assert decoded[-3:] == 3 * codec.Decoder().feed(reply)
