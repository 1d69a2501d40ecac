"""The zip's folder `licences`: each package's own texts, and an index."""

import re
from collections.abc import Iterable

from bundle.contents import Content, Package, windows_text
from bundle.download import CannotBuild

# Their wheels hold no licence, so bundle/windows/INDEX.txt gives their notices.
_NOTICE_IN_INDEX = {
    "micropython-microbit-fs",
    "pydantic-monty",
    "pydantic-monty-client",
    "pyserial",
}


def licences(packages: Iterable[Package]) -> dict[str, Content]:
    files: dict[str, Content] = {}
    entries = []
    for package in sorted(packages, key=_folder_name):
        folder, texts = _folder_name(package), _texts(package)
        if not texts and folder not in _NOTICE_IN_INDEX:
            raise CannotBuild(
                f"The package {package.name} holds no licence. Add its notice to "
                "bundle/windows/INDEX.txt, and its name to bundle/licences.py."
            )
        files |= {f"licences/{folder}/{name}": text for name, text in texts.items()}
        lines = [
            f"{package.name} {package.version}",
            package.licence,
            package.address,
            f"Texts: {folder}\\" if texts else "Its notice is above.",
        ]
        entries.append("\n" + "\n    ".join(filter(None, lines)) + "\n")
    return files | {"licences/INDEX.txt": windows_text("INDEX.txt", "".join(entries))}


def _folder_name(package: Package) -> str:
    return package.name.lower().replace("_", "-")


def _texts(package: Package) -> dict[str, bytes]:
    """Each text once, under a name that Windows opens with a double click."""
    texts: dict[str, bytes] = {}
    by_name = (
        (re.sub(r".*\.dist-info/(licenses/)?", "", path).replace("/", "-"), file)
        for path, file in package.licence_files.items()
    )
    for name, file in sorted(by_name, key=lambda it: len(it[0])):
        if (text := file.read_bytes()) not in texts.values():
            texts[name if name.lower().endswith((".txt", ".rtf", ".docx")) else f"{name}.txt"] = (
                text
            )
    return texts
