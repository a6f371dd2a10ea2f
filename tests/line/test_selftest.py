import json
from dataclasses import replace

import pytest

from ringsight.cli.main import main
from ringsight.devices.cameras.basler import BaslerCamera
from ringsight.domain.judging import judge
from ringsight.domain.line_settings import LineSettings
from ringsight.line import flow
from ringsight.line.selftest import trial
from ringsight.line.selftest.script import Fault, Truth, write_script
from ringsight.store.log import Log


@pytest.fixture
def selftest(capsys, monkeypatch):
    monkeypatch.setenv("PYLON_CAMEMU", "8")

    def run(parts, script=None):
        if script:
            monkeypatch.setattr(trial, "write_script", lambda *_: script * parts)
            monkeypatch.setattr(trial, "_LINE", LineSettings(frame_timeout_s=30))
            patient = trial._PLC.changed(timeout_s=30, heartbeat_timeout_s=30)
            monkeypatch.setattr(trial, "_PLC", patient)
        status = main(["selftest", "--parts", str(parts), "--seed", "1", "--json"])
        return status, json.loads(capsys.readouterr().out)

    return run


def test_the_line_survives_every_kind_of_fault(selftest, home):
    status, found = selftest(70)
    assert set(found["faults"]) == set(Fault)
    assert found["pass"] + found["fail"] + found["error"] == found["logged"] == 70
    assert (status, found["uninspected_passed"], found["wrong_verdicts"]) == (0, 0, 0)
    assert found["pass"] and found["fail"] and found["error"] >= 8
    assert not (home / "log.db").exists()


def test_a_full_run_has_over_500_faults():
    assert sum(truth.fault is not None for truth in write_script(10_000, 0)) >= 500


def test_it_catches_a_line_that_passes_what_it_could_not_inspect(selftest, monkeypatch):
    monkeypatch.setattr(
        flow,
        "judge",
        lambda shots, standard: judge([replace(s, error=None) for s in shots], standard),
    )
    status, found = selftest(4, [Truth(1, fault=Fault.DARK_FRAME)])
    assert status == 1
    assert found["uninspected_passed"] == found["pass"] > 0


def test_it_catches_a_line_that_gives_a_part_the_frame_before(selftest, monkeypatch):
    grab = BaslerCamera.grab

    def lagging(camera, exposure):
        frame = grab(camera, exposure)
        before, camera.before = getattr(camera, "before", frame), frame
        return before

    monkeypatch.setattr(BaslerCamera, "grab", lagging)
    status, found = selftest(10, [Truth(0), Truth(0, defect=0)])
    assert status == 1
    assert found["wrong_verdicts"] > 0


def test_it_catches_a_line_that_does_not_log(selftest, monkeypatch):
    monkeypatch.setattr(Log, "record", lambda *_: 1)
    status, found = selftest(3, [Truth(0)])
    assert (status, found["logged"], found["unlogged"]) == (1, 0, 3)
