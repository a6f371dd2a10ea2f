"""The `ringsight` command.

A command's module has `add_arguments(parser)` and `run(arguments) -> int`. Only the chosen one
is imported, and it imports what is slow inside `run`, so that `--help` answers at once.
"""

import argparse
import importlib
import io
import os
import sys
from collections.abc import Sequence

from ringsight import __version__
from ringsight.domain.errors import RingsightError

COMMANDS = {
    "inspect": "judge image files and folders",
    "run": "run the line without a window",
    "tune": "suggest a defect standard from labelled images",
    "train": "train a model on labelled images",
    "evaluate": "measure a model on labelled images",
    "import-model": "make a model folder from an Ultralytics .pt file",
    "report": "write a shift or lot report as a PDF",
    "export": "write the log as CSV or XLSX",
    "backup": "copy the log, also while the line runs",
    "render": "draw simulated parts with known defects",
    "simulate-plc": "serve a simulated PLC on this computer",
    "selftest": "run the line against injected faults",
    "bench": "time a recipe on this computer",
    "shortcut": "put the console in the desktop's menu, or start it at log-in",
}
_LIBRARIES = (
    "On Debian and Ubuntu: sudo apt-get install "
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon0"
)


def main(argv: Sequence[str] | None = None) -> int:
    """Exit status 2 means a wrong call or an error; it is never taken for a verdict's 0 or 1."""
    words = list(sys.argv[1:] if argv is None else argv)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if words and words[0] in COMMANDS:
        name = words.pop(0)
        parser = argparse.ArgumentParser(f"ringsight {name}", description=COMMANDS[name])
    else:
        name, parser = "window", _window_parser()
    command = importlib.import_module(f"ringsight.cli.{name.replace('-', '_')}")
    command.add_arguments(parser)
    arguments = parser.parse_args(words)
    try:
        return int(command.run(arguments))
    except RingsightError as error:
        print(f"ringsight: {error}", file=sys.stderr)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if isinstance(error, ImportError) and "cannot open shared object" in str(error):
            print(f"ringsight: Cannot load a library ({error}). {_LIBRARIES}", file=sys.stderr)
        else:
            sys.excepthook(*sys.exc_info())
    return 2


def _window_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "ringsight",
        usage="ringsight [options]\n       ringsight COMMAND [--help] ...",
        description="Inspect bearing rings and gears. Without a command, it opens the console.",
        epilog="commands:\n" + "\n".join(f"  {n:14}{text}" for n, text in COMMANDS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"ringsight {__version__}")
    return parser
