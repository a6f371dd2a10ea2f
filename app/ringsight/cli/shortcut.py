"""`ringsight shortcut`: a menu entry, and the kiosk at log-in, on a Linux desktop."""

import argparse
import os
import re
import sys

import platformdirs

from ringsight.domain.errors import RingsightError
from ringsight.files.atomic import write_atomically
from ringsight.paths import bundled, home, program

_ENTRY = "ringsight.desktop"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--kiosk", action="store_true", help="also open the kiosk whenever this user logs in")
    add("--remove", action="store_true", help="take both away again; no data is deleted")


def run(arguments: argparse.Namespace) -> int:
    if sys.platform != "linux":
        raise RingsightError(
            "This works on Linux only. On Windows, make a shortcut to ringsight.exe; for the "
            "kiosk, add --kiosk to its target and put it in the folder shell:startup"
        )
    menu = platformdirs.user_data_path() / "applications" / _ENTRY
    autostart = platformdirs.user_config_path() / "autostart" / _ENTRY
    if arguments.remove:
        for path in (menu, autostart):
            path.unlink(missing_ok=True)
        print("Ringsight is no longer in the menu, and does not open at log-in.")
        return 0
    write_atomically(menu, _entry())
    print(f"Ringsight is in the menu: {menu}")
    if arguments.kiosk or autostart.exists():  # It may name a program that has since moved.
        write_atomically(autostart, _entry("--kiosk"))
        print(f"The kiosk opens when this user logs in: {autostart}")
    return 0


def _entry(*options: str) -> bytes:
    # A desktop does not read the shell's profile, and would open another, empty data folder.
    setting = ["env", f"RINGSIGHT_HOME={home().absolute()}"] * ("RINGSIGHT_HOME" in os.environ)
    fields = {
        "Type": "Application",
        "Name": "Ringsight",
        "Comment": "Inspect bearing rings and gears",
        "Comment[zh_CN]": "检测轴承套圈和齿轮",
        "Exec": " ".join(map(_quoted, [*setting, *program(), *options])),
        "Icon": str(bundled("resources", "icons", "ringsight.svg")),
        "Categories": "Science;Engineering;",
        "StartupWMClass": "ringsight",
    }
    text = "".join(f"{key}={value}\n" for key, value in fields.items())
    return os.fsencode("[Desktop Entry]\n" + text.replace("\\", "\\\\"))


def _quoted(word: str) -> str:
    """As the Desktop Entry Specification quotes, which is not as a shell does."""
    if re.fullmatch(r"[\w/.=-]+", word):
        return word
    return '"' + re.sub(r'(["`$\\])', r"\\\1", word).replace("%", "%%") + '"'
