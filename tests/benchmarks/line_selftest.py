"""The line's targets: `python tests/benchmarks/line_selftest.py [PARTS]`. It takes some minutes."""

import json
import logging
import sys
import time

from ringsight.line.selftest.trial import run_selftest

if __name__ == "__main__":
    logging.disable(logging.ERROR)
    started_s = time.monotonic()
    report = run_selftest(int(sys.argv[1]) if sys.argv[1:] else 10_000, 0, lambda done: None)
    print(json.dumps(report.as_dict() | {"seconds": round(time.monotonic() - started_s)}, indent=1))
    sys.exit(not report.sound)
