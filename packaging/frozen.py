"""Where the frozen bundle starts."""

import multiprocessing
import os
import sys

if __name__ == "__main__":
    # The bundle's libraries would break the desktop's programs, such as the PDF viewer that the
    # console opens. This process has read the path already, and a child of ours sets it anew.
    os.environ.pop("LD_LIBRARY_PATH", None)
    if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = original
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"

    from ringsight.cli.main import main

    multiprocessing.freeze_support()  # Training's loader processes start here, unless forked.
    sys.exit(main())
