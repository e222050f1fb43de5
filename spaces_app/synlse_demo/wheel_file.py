"""A wheel of the synLSE that is running, be it a checkout or an installed copy. It needs no build tools or network."""

from collections.abc import Iterator
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path

from wheel.wheelfile import WheelFile

DISTRIBUTION = "synlse"
PACKAGES = ("rulse", "synlse_data", "synlse_model", "synlse_demo")
_WHEEL = "Wheel-Version: 1.0\nGenerator: synlse-demo\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def write_wheel(folder: Path, more_files: dict[str, Path]) -> Path:
    installed = distribution(DISTRIBUTION)
    path = folder / f"{DISTRIBUTION}-{installed.version}-py3-none-any.whl"
    with WheelFile(path, "w") as wheel:
        for name, file in sorted((dict(_package_files()) | more_files).items()):
            wheel.write(str(file), name)
        for name in ("METADATA", "entry_points.txt", "licenses/LICENSE"):
            if text := installed.read_text(name):
                wheel.writestr(f"{wheel.dist_info_path}/{name}", text)
        wheel.writestr(f"{wheel.dist_info_path}/WHEEL", _WHEEL)
    return path


def _package_files() -> Iterator[tuple[str, Path]]:
    for package in PACKAGES:
        root = Path(str(files(package)))
        for path in root.rglob("*"):
            name = path.relative_to(root.parent)
            if path.is_file() and not any(part.startswith((".", "__pycache__")) for part in name.parts):
                yield name.as_posix(), path
