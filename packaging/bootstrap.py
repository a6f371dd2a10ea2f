"""Sets up a checkout and runs it. It needs nothing but Python 3.11 or later.

python3 packaging/bootstrap.py run [ARGUMENTS]    open the console, or run a ringsight command
python3 packaging/bootstrap.py test [ARGUMENTS]   run the tests
python3 packaging/bootstrap.py bundle             build dist/ringsight, for a PC without Python
python3 packaging/bootstrap.py install            only set up
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
VERSION = f"python3.{sys.version_info.minor}"
COMMANDS = {
    "run": ["ringsight"],
    "test": ["pytest"],
    "bundle": ["PyInstaller", "--noconfirm", "packaging/ringsight.spec"],
    "install": [],
}

# What Qt needs on Linux, with the Debian and Ubuntu package of each.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}
# Wanted but not needed: a font with Chinese, and the programs of tests that skip without them.
CHINESE_FONT = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")
TEST_PROGRAMS = {"Xvfb": "xvfb", "xauth": "xauth", "mbpoll": "mbpoll"}


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(action: str) -> None:
    needed = [package for library, package in LIBRARIES.items() if not loads(library)]
    if not PYTHON.exists() and not importlib.util.find_spec("ensurepip"):
        needed.append(f"{VERSION}-venv")
    if action == "bundle":
        needed += [] if shutil.which("objdump") else ["binutils"]
        if sys.base_prefix == "/usr" and not loads(f"lib{VERSION}.so.1.0"):
            needed.append(f"lib{VERSION}")
    packages = needed + ([] if CHINESE_FONT.exists() else ["fonts-wqy-microhei"])
    if action in ("test", "install"):
        packages += [package for name, package in TEST_PROGRAMS.items() if not shutil.which(name)]
    line = f"sudo apt-get update && sudo apt-get install -y {' '.join(packages)}"
    if packages and os.geteuid() == 0 and shutil.which("apt-get"):
        call("apt-get", "update", "-qq")
        call("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)
    elif needed:
        sys.exit(f"System packages are missing. On Debian or Ubuntu, run this first:\n  {line}")


def install_environment() -> None:
    stamp = ENVIRONMENT / "ringsight-installed"
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {ENVIRONMENT}. The first time takes some minutes.", file=sys.stderr)
    call(sys.executable, "-m", "venv", str(ENVIRONMENT))
    call(str(PYTHON), "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}[dev]")
    stamp.write_text(wanted)


def call(*command: str) -> None:
    """Set-up talks on stderr, which leaves stdout to the command that the user asked for."""
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    if subprocess.call(command, stdout=sys.stderr, env=environment):
        sys.exit(f"Set-up failed at: {' '.join(command)}")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Ringsight needs Python 3.11 or later.")
    action, *arguments = sys.argv[1:] or [""]
    if action not in COMMANDS:
        sys.exit(__doc__)
    if sys.platform == "linux":
        install_system_packages(action)
    install_environment()
    if words := COMMANDS[action]:
        if action != "run":
            os.chdir(ROOT)
        command = [str(PYTHON), "-P", "-m", *words, *arguments]
        if os.name == "nt":  # There, exec would hand the terminal back at once.
            sys.exit(subprocess.call(command))
        os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
