"""Gathers the licence texts of everything in a bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
_LEGAL = re.compile(r"licen[cs]|copying|notice|third.party", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi", ".h", ".so", ".dll", ".pyd")


def write_licences(folder: Path, sources: Iterable[str]) -> None:
    """`sources` are the files that went into the bundle, where they lie on this computer."""
    bundled = {Path(source) for source in sources}
    index = []
    for package in sorted(metadata.distributions(), key=lambda package: package.name.lower()):
        files = {Path(file.locate()): file for file in package.files or ()}
        if package.name == "ringsight" or bundled.isdisjoint(files):
            continue
        index.append(f"{package.name} {package.version}: {_terms(package)}\n")
        for path, file in files.items():
            if _LEGAL.search(str(file)) and path.suffix not in _CODE and ".." not in file.parts:
                _copy(path, folder / package.name / file.as_posix().split("/", 1)[-1])
    for name in _debian_packages(bundled):
        index.append(f"{name} (Debian): see debian/{name}.txt\n")
        _copy(Path("/usr/share/doc", name, "copyright"), folder / "debian" / f"{name}.txt")
    # Qt's wheel and Debian's notices name the GNU licences without holding their texts.
    for path in Path("/usr/share/common-licenses").glob("*"):
        _copy(path, folder / "common" / path.name)
    for place in (sysconfig.get_path("stdlib"), sys.base_prefix):
        _copy(Path(place, "LICENSE.txt"), folder / "Python.txt")
    _copy(ROOT / "resources/fonts/OFL.txt", folder / "Inter.txt")
    (folder / "index.txt").write_text("".join(index), "utf-8")


def _terms(package: metadata.Distribution) -> str:
    fields = package.metadata
    kinds = [c.split(" :: ")[-1] for c in fields.get_all("Classifier", []) if c.startswith("Licen")]
    stated = fields["License-Expression"] or ", ".join(kinds) or fields["License"]
    return (stated or "not stated").strip().splitlines()[0]


def _debian_packages(bundled: set[Path]) -> Iterator[str]:
    """The owners of the system's libraries. dpkg knows some under /lib and some under /usr/lib."""
    paths = [str(path.resolve()) for path in bundled if path.parts[1:2] in (("usr",), ("lib",))]
    libraries = [path.removeprefix("/usr") for path in paths if ".so" in path]
    if libraries and shutil.which("dpkg-query"):
        command = ["dpkg-query", "--search", *libraries, *(f"/usr{path}" for path in libraries)]
        found = subprocess.run(command, capture_output=True, text=True).stdout
        yield from sorted(set(re.findall(r"(?m)^([a-z0-9.+-]+):", found)))


def _copy(source: Path, target: Path) -> None:
    if source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
