"""The frozen bundle. `python3 packaging/bootstrap.py bundle` builds it into dist/ringsight."""

# PyInstaller defines Analysis, PYZ, EXE, COLLECT and SPECPATH.
# ruff: noqa: F821

import shutil
import sys
from importlib import metadata
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs, copy_metadata

sys.path.append(SPECPATH)
from licences import write_licences

import ringsight  # The analysis imports libraries, and inherits the telemetry switches from here.

ROOT = Path(SPECPATH).parent
PACKAGE = Path(ringsight.__file__).parent
LIBRARIES = ["*.dll", "*.so", "*.so.*"]
# These look for their plug-ins beside their own library, and a link to it would mislead them.
SELF_LOCATING = ("openvino", "pypylon")
# Basler's separately licensed vTools, and what OpenVINO needs for other processors.
UNUSED = ("dataprocessing", "intel_gpu_plugin", "intel_npu_plugin")


def modules(name):
    """All of a package, for those that import their parts by name."""
    root = PACKAGE.parent if name == "ringsight" else metadata.distribution(name).locate_file("")
    files = (path.relative_to(root).with_suffix("") for path in Path(root, name).rglob("*.py"))
    return [".".join(file.parts).removesuffix(".__init__") for file in files]


def wanted(entry):
    target, source, kind = entry
    misleading = kind == "SYMLINK" and source.startswith(SELF_LOCATING)
    return not misleading and not any(word in target.lower() for word in UNUSED)


analysis = Analysis(
    [str(ROOT / "packaging/frozen.py")],
    pathex=[str(PACKAGE.parent)],
    hiddenimports=[
        *modules("ringsight"),
        *(name for name in modules("ultralytics") if ".solutions" not in name),
        *(name for name in modules("openvino") if ".benchmark" not in name),
        "sqlalchemy.dialects.sqlite",
    ],
    # They are loaded by name, so no link leads the analysis to them.
    binaries=[
        library
        for package in ("openvino", "torchvision", "nvidia")
        for library in collect_dynamic_libs(package, search_patterns=LIBRARIES)
    ],
    datas=[
        (str(ROOT / "resources"), "ringsight/_bundled/resources"),
        (str(ROOT / "models"), "ringsight/_bundled/models"),
        *copy_metadata("ringsight", recursive=True),
    ],
    # Alembic reads the migrations as files, torch.jit and nncf read source, and the AGPL asks
    # that Ringsight's own go along.
    module_collection_mode=dict.fromkeys(("ringsight", "nncf", "openvino"), "pyz+py"),
    excludes=["_pytest", "hypothesis", "mypy", "polars", "pytest", "sahi", "tkinter", "triton"],
    hooksconfig={"matplotlib": {"backends": ["Agg", "pdf"]}},
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    [("X utf8", None, "OPTION")],
    exclude_binaries=True,
    name="ringsight",
    icon=str(ROOT / "packaging/ringsight.ico") if sys.platform == "win32" else None,
    hide_console="hide-early" if sys.platform == "win32" else None,
)
files = list(filter(wanted, [*analysis.binaries, *analysis.datas]))
bundle = Path(COLLECT(program, files, name="ringsight").name)

code = [source for target, source, _ in [*files, *analysis.pure] if ".dist-info" not in target]
write_licences(bundle / "licences", code)
shutil.copytree(ROOT / "docs", bundle / "docs")
for name in ("README.md", "LICENSE"):
    shutil.copy(ROOT / name, bundle)
