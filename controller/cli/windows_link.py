"""A Windows shortcut file, in the format that Microsoft publishes as MS-SHLLINK.

The usual way to make one, a script for WScript.Shell, is forbidden on many school laptops and
garbles paths outside the system's code page.
"""

import struct
from uuid import UUID

_SHELL_LINK = UUID("00021401-0000-0000-c000-000000000046")
_HAS_NAME, _HAS_FOLDER, _HAS_ARGUMENTS, _HAS_ICON = 0x4, 0x10, 0x20, 0x40
_IS_UNICODE, _NO_LINK_INFO, _HAS_PATH_BLOCK, _PREFER_PATH_BLOCK = 0x80, 0x100, 0x200, 0x2000000
_NORMAL_WINDOW = 1
_PATH_BLOCK = 0xA0000001
_MOST_PATH = 260  # with its closing zero

_HEADER = struct.Struct("<I16sI36xI12x")
_BLOCK = struct.Struct(f"<II{_MOST_PATH}s{2 * _MOST_PATH}s")


def windows_link(program: str, arguments: str, folder: str, icon: str, comment: str) -> bytes:
    """Raises ValueError if the program's path is too long for Windows."""
    wide = program.encode("utf-16-le")
    if len(wide) >= 2 * _MOST_PATH:
        raise ValueError("floorbots lies too deep in folders; move it higher up")
    flags = _HAS_NAME | _HAS_FOLDER | _HAS_ARGUMENTS | _HAS_ICON | _IS_UNICODE
    flags |= _NO_LINK_INFO | _HAS_PATH_BLOCK | _PREFER_PATH_BLOCK
    return b"".join(
        [
            _HEADER.pack(_HEADER.size, _SHELL_LINK.bytes_le, flags, _NORMAL_WINDOW),
            *map(_counted, (comment, folder, arguments, icon)),
            _BLOCK.pack(_BLOCK.size, _PATH_BLOCK, program.encode("ascii", "replace"), wide),
            bytes(4),  # no more blocks
        ]
    )


def _counted(text: str) -> bytes:
    wide = text.encode("utf-16-le")
    return struct.pack("<H", len(wide) // 2) + wide
