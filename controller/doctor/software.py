"""Python, the packages, and the floorbots folder."""

import platform
import shutil
import tempfile
from collections.abc import Iterator
from importlib import import_module
from importlib.metadata import version

from controller.core.phrase import Phrase
from controller.doctor.computer import System
from controller.doctor.context import CheckContext
from controller.doctor.finding import Finding, Severity
from controller.storage.home import home
from controller.storage.installation import bundle_folder

_MODULES = (
    *("numpy", "scipy.optimize", "cv2", "pyapriltags", "PIL.Image", "reportlab", "yaml"),
    *("pydantic", "bleak", "serial", "starlette", "uvicorn", "websockets", "segno", "rich"),
    "pydantic_monty",
)
_CAMERA_MODULES = {System.WINDOWS: ["cv2_enumerate_cameras"], System.MAC: ["AVFoundation"]}
_LEAST_FREE_MB = 50  # a term's games and a few print kits


def check_software(context: CheckContext) -> Iterator[Finding]:
    faults = []
    for module in (*_MODULES, *_CAMERA_MODULES.get(context.computer.system, ())):
        try:
            import_module(module)
        except Exception as error:  # a damaged package raises anything
            faults.append(_broken(module, error, context.computer.system))
    yield from faults
    if not faults:
        say = Phrase(
            "floorbots {version} is installed, on Python {python}.",
            version=version("floorbots"),
            python=platform.python_version(),
        )
        yield Finding(Severity.FINE, say)
        yield from _plug_ins()


def _plug_ins() -> Iterator[Finding]:
    from drivers import plugins, registry  # noqa: F401 (the registry is what looks for them)

    for model, package, fault in plugins.FOUND:
        if fault is None:
            say = Phrase("The package {name} adds the robot {model}.", name=package, model=model)
            yield Finding(Severity.FINE, say)
        else:
            say = Phrase("The robot {model} is left out ({reason}).", model=model, reason=fault)
            cure = Phrase("Update or uninstall the package {name}.", name=package)
            yield Finding(Severity.WARNING, say, cure)


def _broken(module: str, error: Exception, system: System) -> Finding:
    say = Phrase("The package {name} does not load ({reason}).", name=module, reason=error)
    if system is System.WINDOWS and "DLL" in str(error):
        cure = Phrase(
            "Ask whoever looks after this computer to let programs run from floorbots' folder. "
            "Windows may also need the Visual C++ Redistributable or the Media Feature Pack."
        )
    elif bundle_folder():
        cure = Phrase("Unpack floorbots' zip file again into a new folder, and start it there.")
    else:
        cure = Phrase("Delete the folder .venv beside start.py, then start floorbots again.")
    return Finding(Severity.FAULT, say, cure)


def check_folder(context: CheckContext) -> Iterator[Finding]:
    folder = home()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=folder, buffering=0) as file:
            file.write(b"floorbots")
        free_mb = shutil.disk_usage(folder).free // 1_000_000
    except OSError as error:
        reason = error.strerror or error
        say = Phrase("Nothing can be saved in {folder} ({reason}).", folder=folder, reason=reason)
        cure = Phrase("Use this command to choose a folder that you may write in.")
        setting = (
            r'setx FLOORBOTS_HOME "%USERPROFILE%\floorbots-data"'
            if context.computer.system is System.WINDOWS
            else 'export FLOORBOTS_HOME="$HOME/floorbots-data"'
        )
        yield Finding(Severity.FAULT, say, cure, setting)
        return
    if free_mb < _LEAST_FREE_MB:
        say = Phrase("The disk has only {size} MB free.", size=free_mb)
        yield Finding(Severity.WARNING, say, Phrase("Delete files that you do not need."))
    else:
        say = Phrase("Games and tables are saved in {folder}.", folder=folder)
        yield Finding(Severity.FINE, say)
