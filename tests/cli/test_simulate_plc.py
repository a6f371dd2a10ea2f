import json
import re
import shutil
import subprocess
import sys
import time

import pytest

from ringsight.cli.main import main


@pytest.mark.skipif(not shutil.which("mbpoll"), reason="Debian's mbpoll is not installed")
def test_an_independent_client_can_play_the_line_by_the_documented_map():
    words = ["simulate-plc", "--stations", "1", "--port", "0", "--parts", "1", "--json"]
    command = [sys.executable, "-m", "ringsight", *words]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as plc:
        try:
            port = re.search(r"127\.0\.0\.1:(\d+)", plc.stderr.readline())[1]

            def mbpoll(address, *values, kind="4"):
                options = ["-0", "-1", "-B", "-o", "10", "-t", kind, "-p", port, "-r", str(address)]
                words = ["mbpoll", *options, "127.0.0.1", *map(str, values)]
                text = subprocess.run(words, capture_output=True, text=True, check=True).stdout
                return values or int(re.search(rf"\[{address}\]:\s+(\d+)", text)[1])

            beat = mbpoll(0)
            time.sleep(0.15)
            assert mbpoll(0) != beat
            assert (mbpoll(1) & 1, mbpoll(8)) == (1, 0)
            mbpoll(108, 1)
            assert (mbpoll(8), mbpoll(9), mbpoll(10, kind="4:int")) == (1, 0, 1)
            mbpoll(109, 1, 1)
            mbpoll(103, 0, 1, 2, 5, 1)
            sorted_part = json.loads(plc.communicate(timeout=60)[0])
        finally:
            plc.kill()
    assert sorted_part == {"part_id": 1, "verdict": "FAIL", "defect_code": 5}


@pytest.mark.parametrize("words", [["--port", "70000"], ["--stations", "9"], ["--cycle", "nan"]])
def test_a_wrong_option_is_a_message(words, capsys):
    assert main(["simulate-plc", *words]) == 2
    assert capsys.readouterr().err.startswith("ringsight: ")
