"""Which files go into the zip, and under what names."""

from collections.abc import Iterable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

import start

PYTHON_VERSION = "3.13"
SITE_PACKAGES = "Lib/site-packages"
PROGRAMS = ("bin/monty.exe", "Scripts/monty.exe")
"""Of wheels, wherever uv puts them. Pupils' Python runs in this one."""

Content = Path | bytes

# Patterns for paths below the zip's folder `python`. A `*` also matches a `/`.
_NEEDED = (
    *("python.exe", "python3*.dll", "zlib.dll", "vcruntime140.dll", "vcruntime140_1.dll"),
    *("DLLs/*.pyd", "Lib/*", "Library/bin/lib*.dll", "Library/bin/ffi-*.dll"),
)
_UNUSED_IN_PYTHON = (
    *("DLLs/*test*", "DLLs/xx*", "DLLs/_tkinter.pyd", "DLLs/_sqlite3.pyd", "Lib/turtle*"),
    *(f"Lib/{it}/*" for it in ("ensurepip", "idlelib", "sqlite3", "test", "tkinter", "venv")),
    *("Lib/pydoc_data/*", "*/__pycache__/*"),
)
_UNUSED_IN_PACKAGES = (
    *("*/tests/*", "*.pyi", "*.pxd", "*.pyx", "*.h", "*.lib", "*.a", "*.whl", "share/*"),
    *("PIL/_avif.*", "font_source_sans_pro/*.otf"),
    *(f"scipy/{it}/*" for it in ("integrate", "interpolate", "io", "ndimage", "signal", "stats")),
    "reportlab/fonts/*",  # One is under the GPL, and most name no licence.
    "*.dist-info/licenses/*",  # They are in the zip's folder `licences`.
    *("bin/*", "Scripts/*", "*.dist-info/direct_url.json"),  # They hold this computer's paths.
    "*.dist-info/uv_*.json",
)
_UNUSED = (*_UNUSED_IN_PYTHON, *(f"{SITE_PACKAGES}/{it}" for it in _UNUSED_IN_PACKAGES))


@dataclass(frozen=True)
class Package:
    """One of conda-forge's packages, or one wheel."""

    name: str
    version: str
    licence: str
    """Its short name."""
    address: str
    files: dict[str, Path]
    """Those that are shipped, by their paths below the folder `python`."""
    licence_files: dict[str, Path]
    """By their paths in the package."""


def is_shipped(path: str) -> bool:
    """Windows 10 has its own `ucrtbase.dll`, and would ignore ours."""
    return _matches(path, _NEEDED) and not _matches(path, _UNUSED)


def runtime(packages: Iterable[Package]) -> dict[str, Content]:
    files: dict[str, Content] = {
        f"python/{name}": path for it in packages for name, path in sorted(it.files.items())
    }
    # Windows looks for a program's libraries beside it, and the sandbox's is in Scripts.
    if library := files.get(f"python/{start.C_RUNTIME}"):
        files[f"python/Scripts/{start.C_RUNTIME}"] = library
    # With this file, Python looks for modules only here, whatever the registry or PYTHONPATH says.
    search_path = ["DLLs", "Lib", SITE_PACKAGES.replace("/", "\\"), ""]
    name = f"python/python{PYTHON_VERSION.replace('.', '')}._pth"
    return files | {name: "\r\n".join(search_path).encode("ascii")}


def ours() -> dict[str, Content]:
    """The read-me, the manual and its examples."""
    files: dict[str, Content] = {"README.txt": windows_text("README.txt")}
    for pattern in "CHANGELOG.md", "docs/**/*", "examples/*", "examples/own-driver/*":
        for path in sorted(start.HERE.glob(pattern)):
            if path.is_file() and not path.name.startswith("."):
                files[path.relative_to(start.HERE).as_posix()] = path
    return files


def windows_text(name: str, more: str = "") -> bytes:
    """One of the texts in bundle/windows, with Windows' line ends."""
    text = (Path(__file__).with_name("windows") / name).read_text("utf-8") + more
    return text.replace("\n", "\r\n").encode("utf-8")


def _matches(path: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(path, it) for it in patterns)
