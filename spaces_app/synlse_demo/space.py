"""Write and upload the Hugging Face Space."""

import re
import shutil
import sys
import tempfile
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path

from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.version import Version

from rulse.errors import UserError
from rulse.files.atomic import atomic_file
from synlse_data.hub import Upload, upload
from synlse_demo.wheel_file import DISTRIBUTION, write_wheel

WHEELS = f"{DISTRIBUTION}-*.whl"

_PACKAGE = Path(__file__).parent
# A wheel has these files inside the package; a checkout has them beside it.
_INSIDE = "space_files"
_SOURCES = _PACKAGE / _INSIDE if (_PACKAGE / _INSIDE).is_dir() else _PACKAGE.parent


def write_space(folder: Path) -> None:
    """Write into a new folder, or update an earlier Space. Its other files, such as .git, stay."""
    if not any(folder.glob(WHEELS)) and any(folder.glob("[!.]*")):
        raise UserError(f"{folder} holds files that are not a synLSE Space. Name a new or empty folder.")
    with tempfile.TemporaryDirectory() as temporary:
        made = _space_files(Path(temporary))
        for name, file in made.items():
            with atomic_file(folder / name) as target:
                shutil.copyfile(file, target)
    for wheel in folder.glob(WHEELS):
        if wheel.name not in made:
            wheel.unlink()


def push_space(repo_id: str, *, public: bool = False, dry_run: bool = False) -> Upload:
    with tempfile.TemporaryDirectory() as temporary:
        files = _space_files(Path(temporary))
        message = f"Upload the demo of synLSE {version(DISTRIBUTION)}"
        return upload(files, repo_id, "space", message=message, public=public, dry_run=dry_run, replaces=[WHEELS])


def _space_files(folder: Path) -> dict[str, Path]:
    """The wheel comes first: it marks a folder as ours, so an interrupted run can be repeated."""
    sources = {f"{_PACKAGE.name}/{_INSIDE}/{name}": _SOURCES / name for name in ("app.py", "README.md")}
    wheel = write_wheel(folder, sources)
    card, pins = folder / "README.md", folder / "requirements.txt"
    text = (_SOURCES / card.name).read_text(encoding="utf-8")
    for key, value in ("sdk", version("gradio")), ("python", f"{sys.version_info.major}.{sys.version_info.minor}"):
        text = re.sub(rf"(?m)^{key}_version: .*$", f'{key}_version: "{value}"', text)
    card.write_text(text, encoding="utf-8")
    pins.write_text("".join(f"{line}\n" for line in sorted(requirements("demo"))), encoding="utf-8")
    return {file.name: file for file in (wheel, _SOURCES / "app.py", card, pins)}


def requirements(extra: str) -> set[str]:
    """What an extra needs, at the versions that run here."""
    lines: set[str] = set()
    for requirement in map(Requirement, requires(DISTRIBUTION) or ()):
        if requirement.marker and not requirement.marker.evaluate({"extra": extra}):
            continue
        if requirement.name == DISTRIBUTION:
            lines.update(*map(requirements, requirement.extras))
            continue
        requirement.marker = None
        with suppress(PackageNotFoundError):
            requirement.specifier = SpecifierSet(f"=={Version(version(requirement.name)).public}")
        lines.add(str(requirement))
    return lines
