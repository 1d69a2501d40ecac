"""Fetching Windows' Python and the wheels, on any system. Nothing that is fetched is run."""

import json
import re
from importlib.metadata import Distribution, PackageMetadata, distributions
from pathlib import Path

import start
from bundle.contents import PROGRAMS, PYTHON_VERSION, SITE_PACKAGES, Package, is_shipped

_LICENCE_FILE = re.compile(r"(?i)\.dist-info/licenses/|(^|/)(licen[cs]e|copying|notice)[^/]*$")
_SHORT_NAME = 30  # Some wheels put the whole licence in the field for its name.


class CannotBuild(Exception):
    """The message gives the cause and the cure."""


def conda_packages(micromamba: str, scratch: Path) -> list[Package]:
    prefix = scratch / "python"
    if not start.succeeds(
        *(micromamba, "create", "--yes", "--quiet", "--prefix", prefix, "--platform", "win-64"),
        *("--override-channels", "--channel", "conda-forge", f"python={PYTHON_VERSION}"),
    ):
        raise CannotBuild(
            "micromamba cannot fetch Python from conda-forge. Check the internet connection and "
            "the free disk, then try again."
        )
    packages = (_conda_package(prefix, it) for it in sorted(prefix.glob("conda-meta/*.json")))
    return [it for it in packages if it.files and it.name != "pip"]


def _conda_package(prefix: Path, record_path: Path) -> Package:
    record = json.loads(record_path.read_text("utf-8"))
    info = Path(record["extracted_package_dir"], "info")
    about = json.loads((info / "about.json").read_text("utf-8"))
    names = (it.replace("\\", "/") for it in record["files"])
    texts = sorted(it for it in (info / "licenses").rglob("*") if it.is_file())
    return Package(
        name=record["name"],
        version=record["version"],
        licence=record.get("license", ""),
        address=about.get("home", ""),
        files={it: prefix / it for it in names if is_shipped(it)},
        licence_files={it.relative_to(info / "licenses").as_posix(): it for it in texts},
    )


def wheels(scratch: Path) -> list[Package]:
    """Ours, and those that it needs, in exactly the tested versions."""
    python = start.environment_with_uv(scratch / "tools")
    uv, built, site = (python, "-m", "uv", "--quiet"), scratch / "wheel", scratch / "site"
    if not (
        start.succeeds(*uv, "build", "--python", python, "--wheel", "--out-dir", built)
        and start.succeeds(
            *(*uv, "pip", "install", "--python", python, "--target", site, *start.TESTED),
            *("--python-platform", start.TARGETS["windows"].triple),
            *("--python-version", PYTHON_VERSION, "--only-binary", ":all:", *built.glob("*.whl")),
        )
    ):
        raise CannotBuild(
            "The packages for Windows cannot be fetched. Check the internet connection and the "
            "free disk, then try again."
        )
    return [_wheel(it, site) for it in distributions(path=[str(site)])]


def _wheel(wheel: Distribution, site: Path) -> Package:
    names = [it.as_posix() for it in wheel.files or ()]
    shipped = {path: site / it for it in names if is_shipped(path := f"{SITE_PACKAGES}/{it}")}
    shipped |= {f"Scripts/{Path(it).name}": site / it for it in names if it in PROGRAMS}
    return Package(
        name=wheel.name,
        version=wheel.version,
        licence=_licence_name(wheel.metadata),
        address=_address(wheel.metadata),
        files=shipped,
        licence_files={it: site / it for it in sorted(names) if _LICENCE_FILE.search(it)},
    )


def _licence_name(about: PackageMetadata) -> str:
    classifiers = [it for it in about.get_all("Classifier", []) if it.startswith("License ::")]
    names = [
        *about.get_all("License-Expression", []),
        *(it for it in about.get_all("License", []) if len(it) <= _SHORT_NAME),
        *(it.rpartition(":: ")[2] for it in classifiers),
    ]
    return str(names[0]) if names else ""


def _address(about: PackageMetadata) -> str:
    """That of the source code, or else of the project."""
    links = [it.partition(",") for it in about.get_all("Project-URL", [])]
    addresses = [
        *(url for label, _, url in links if re.match(r"(?i)source|repo|code|github", label)),
        *about.get_all("Home-page", []),
        *(url for label, _, url in links if re.match(r"(?i)home", label)),
        *(url for _, _, url in links),
    ]
    return str(addresses[0]).strip() if addresses else ""
