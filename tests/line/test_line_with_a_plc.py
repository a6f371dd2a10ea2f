"""Over real Modbus TCP, on loopback."""

import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from log_builders import ring_recipe
from ringsight.devices.cameras import Camera, make_camera
from ringsight.devices.plc.machine import Machine, Plan
from ringsight.devices.plc.registers import MachineBits, ResultCode, StationIn
from ringsight.devices.plc.simulator import LOOPBACK, Simulator
from ringsight.domain.cameras import BaslerSource, UsbSource
from ringsight.domain.inspection import Verdict
from ringsight.domain.line_settings import PlcSettings
from ringsight.files.images import write_image
from ringsight.line import flow, runner
from ringsight.line.selftest.cards import card
from ringsight.line.snapshot import AlarmKind, LineState, Link, Mode

PATIENT = PlcSettings(host=LOOPBACK, timeout_s=30, heartbeat_timeout_s=30)


def simulate(plant, shots, settings=PATIENT, port=0, kind=Machine, **plan):
    done = []
    machine = kind(Plan(shots, **{"cycle_s": 0} | plan), done.append)
    simulator = plant.stack.enter_context(closing(Simulator(machine, settings, port)))
    return simulator, settings.changed(port=simulator.port), done


def ready(simulator):
    return simulator.outputs.stations[0].ready


def test_parts_are_sorted_by_their_own_verdicts_on_another_map_as_ids_wrap(plant):
    moved = PATIENT.changed(unit=7, read_address=900, write_address=40, low_word_first=True)
    _, plc, done = simulate(plant, (2, 2), moved, first_id=2**32 - 2, parts=4)
    plant.open(plant.recipe("gggbgggg", "ggggxggg", shots=2, plc=plc)).start()
    plant.until(lambda: len(done) == 4)
    assert [(part.part_id, part.verdicts, part.defect_code, part.exposures) for part in done] == [
        (2**32 - 2, [ResultCode.PASS], 0, 4),
        (2**32 - 1, [ResultCode.FAIL], 2, 4),
        (1, [ResultCode.ERROR], 0, 3),
        (2, [ResultCode.PASS], 0, 4),
    ]


def test_the_built_in_simulator_gives_exactly_the_parts_asked_for(plant):
    plant.run(plant.recipe("g", "g", "gb", plc={"simulated": True}), 5).close()
    assert plant.verdicts == "PFPFP"


def test_stop_lets_the_parts_on_the_machine_run_out(plant):
    line = plant.open(plant.recipe("g", "g", "g", plc={"simulated": True}))
    line.start()
    plant.until(lambda: plant.parts)
    line.stop()
    plant.until(lambda: line.snapshot().state is LineState.STOPPED and not line.snapshot().started)
    count = plant.until(lambda: line.snapshot().signals["PartId 1"])
    plant.until(lambda: len(plant.parts) >= count)
    assert set(plant.verdicts) == {"P"}


def test_parts_on_the_machine_at_a_restart_get_one_error_each(plant):
    simulator, plc, done = simulate(plant, (1, 1, 1), cycle_s=3600, parts=3)
    recipe = plant.recipe("g", "g", "g", plc=plc)
    with plant.open(recipe) as line:
        line.start()
        plant.until(lambda: done)
    assert plant.verdicts == "PEE"
    plant.until(lambda: not ready(simulator))
    with plant.open(recipe) as line:
        line.start()
        simulator.machine.cycle_s = 0
        plant.until(lambda: len(done) == 3)
    assert [[code.name for code in part.verdicts] for part in done] == [["PASS"], *[["ERROR"]] * 2]
    assert plant.verdicts == "PEE"


def test_the_plc_gets_no_verdict_before_the_log_has_it(plant):
    simulator, plc, done = simulate(plant, (1,), parts=1)
    line = plant.open(plant.recipe("g", plc=plc))
    plant.state(line, LineState.STOPPED)
    with closing(sqlite3.connect(plant.store.path, 60, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        line.start()
        plant.alarm(line, AlarmKind.LOG)
        plant.until(lambda: not ready(simulator))
        beat = line.snapshot().signals["Heartbeat"]
        time.sleep(0.3)
        assert (line.snapshot().signals["Heartbeat"], done) == (beat, [])
    plant.until(lambda: done and ready(simulator) and plant.parts)
    assert (done[0].verdict, plant.verdicts) == (ResultCode.ERROR, "E")


def test_a_hanging_detector_is_an_error_and_is_replaced(plant):
    _, plc, done = simulate(plant, (1,))
    line = plant.open(plant.recipe("h" + "g" * 30, plc=plc, deadline_s=1))
    line.start()
    plant.until(lambda: any(part.verdict is ResultCode.PASS for part in done))
    assert done[0].verdict is ResultCode.ERROR
    assert plant.alarm(line, AlarmKind.DETECTOR).message == "The detector stopped answering"


def test_the_machines_controls_are_mirrored(plant):
    simulator, plc, _ = simulate(plant, (1,), parts=0)
    line, machine = plant.open(plant.recipe("g", plc=plc)), simulator.machine
    plant.state(line, LineState.STOPPED)
    machine.controls = MachineBits.AUTO | MachineBits.START
    plant.until(lambda: ready(simulator) and line.snapshot().tower.green)
    machine.controls = MachineBits.AUTO | MachineBits.EMERGENCY_STOP
    plant.until(lambda: not ready(simulator) and line.snapshot().tower.red)
    assert line.snapshot().emergency_stop and plant.alarm(line, AlarmKind.EMERGENCY_STOP)
    machine.controls = MachineBits.RESET
    plant.until(lambda: not line.snapshot().alarms and line.snapshot().mode is Mode.MANUAL)
    line.inspect_once(0)
    assert plant.until(lambda: plant.verdicts) == "P"
    assert not ready(simulator) and simulator.outputs.verdict == ResultCode.NONE


def test_the_plc_changes_the_recipe_by_number(plant):
    simulator, plc, done = simulate(plant, (1, 1), cycle_s=0.02)
    other = plant.store.recipes.adopt(plant.recipe("g", "b", name="Other", number=7, plc=plc))
    line = plant.open(plant.recipe("g", "g", plc=plc))
    line.start()
    plant.until(lambda: done)
    simulator.machine.recipe_request = 9
    assert "recipe 9. No recipe has" in plant.alarm(line, AlarmKind.RECIPE).message
    plant.until(lambda: not ready(simulator))
    simulator.machine.recipe_request = 7
    plant.until(lambda: simulator.outputs.recipe_echo == 7 and plant.verdicts.endswith("F"))
    for part in plant.parts:
        verdict, is_other = (
            part.inspection.judgement.verdict,
            part.inspection.recipe_version_id == other.id,
        )
        assert verdict in (Verdict.ERROR, Verdict.FAIL if is_other else Verdict.PASS)


def test_a_master_is_never_sent_as_pass(plant):
    _, plc, done = simulate(plant, (1,), parts=2)
    line = plant.open(plant.recipe("g", plc=plc))
    line.start_challenge([Verdict.PASS])
    line.start()
    plant.until(lambda: len(done) == 2)
    assert [part.verdict for part in done] == [ResultCode.MASTER, ResultCode.PASS]


def test_a_plc_that_goes_away_is_an_alarm_and_is_found_again(plant):
    simulator, plc, _ = simulate(plant, (1,), parts=0)
    line = plant.open(plant.recipe("g", plc=plc.changed(timeout_s=1)))
    line.start()
    plant.state(line, LineState.RUNNING)
    simulator.close()
    assert "does not answer" in plant.alarm(line, AlarmKind.PLC).message
    plant.until(lambda: line.snapshot().plc is Link.LOST)
    _, _, done = simulate(plant, (1,), port=plc.port)
    plant.until(lambda: any(part.verdict is ResultCode.PASS for part in done))


def test_a_wrong_register_address_is_named(plant):
    _, plc, _ = simulate(plant, (1,))
    line = plant.open(plant.recipe("g", plc=plc.changed(read_address=500)))
    assert "read_address 500" in plant.alarm(line, AlarmKind.PLC).message


def test_closing_first_delivers_a_pass_that_is_on_its_way(plant, monkeypatch):
    monkeypatch.setattr(runner, "_CLOSING_S", 60)
    _, plc, done = simulate(plant, (1, 1), cycle_s=3600)
    line = plant.open(plant.recipe("g", "g", plc=plc))
    writing, record = threading.Event(), plant.store.log.record

    def slow(*what):
        writing.set()
        time.sleep(0.2)
        return record(*what)

    monkeypatch.setattr(plant.store.log, "record", slow)
    line.start()
    plant.until(writing.is_set)
    line.close()
    assert (plant.verdicts, [part.verdict for part in done]) == ("PE", [ResultCode.PASS])


def test_wired_cameras_are_pulsed_on_trigger_ack_and_each_frame_reaches_its_part(
    plant, monkeypatch
):
    """The emulator has no trigger input, but takes a software trigger in its place."""
    monkeypatch.setenv("PYLON_CAMEMU", "4")
    folders = [plant.camera("gg").path for _ in range(2)]
    sources = [
        BaslerSource(serial=f"0815-000{n}", trigger="hardware", path=folders[n]) for n in range(2)
    ]
    cameras, pulsed = [make_camera(source) for source in sources], [0, 0]
    bad = {(2, 0, 1), (3, 1, 0)}

    class Wiring(Machine):
        def scan(self, line, now_s):
            inputs = super().scan(line, now_s)
            for n, (asked, answer) in enumerate(
                zip(inputs.stations[:2], line.stations[:2], strict=True)
            ):
                if answer.trigger_ack == asked.trigger != pulsed[n]:
                    pulsed[n] = asked.trigger
                    defect = n if (asked.part_id, n, asked.shot) in bad else None
                    for name in ("00.png", "01.png"):
                        write_image(Path(folders[n], name), card(asked.part_id, defect))
                    cameras[n].device.ExecuteSoftwareTrigger()
            return inputs

    _, plc, done = simulate(plant, (2, 2), kind=Wiring, parts=4)
    recipe = plant.recipe(*sources, shots=2, plc=plc, frame_timeout_s=30)
    plant.open(recipe, camera_for=lambda _, n: cameras[n]).start()
    plant.until(lambda: len(done) == 4)
    assert [(part.verdict.name, part.defect_code, part.exposures) for part in done] == [
        ("PASS", 0, 4),
        ("FAIL", 1, 4),
        ("FAIL", 2, 4),
        ("PASS", 0, 4),
    ]


def test_a_frame_that_comes_after_its_timeout_is_missed(plant):
    class Slow(Camera):
        def arm(self, exposure):
            time.sleep(0.5)

        def grab(self, exposure):
            return card(1)

    _, plc, done = simulate(plant, (1,), parts=1)
    recipe = plant.recipe(UsbSource(), plc=plc, frame_timeout_s=0.01)
    plant.open(recipe, camera_for=lambda *_: Slow()).start()
    plant.until(lambda: done)
    assert (done[0].verdict, done[0].exposures) == (ResultCode.ERROR, 0)


def test_a_part_that_a_restarted_plc_names_does_not_inherit_earlier_frames(plant):
    simulator, plc, done = simulate(plant, (1, 1), cycle_s=3600, parts=2)
    line, machine = plant.open(plant.recipe("g", "g", plc=plc)), simulator.machine
    line.start()
    plant.until(lambda: done)
    machine._stations = [StationIn()] * 8
    plant.until(lambda: line.snapshot().signals["Trigger 1"] == 0)
    machine.cycle_s = 0
    plant.until(lambda: len(done) == 2 == len(plant.parts))
    assert done[1].verdict is ResultCode.ERROR
    assert "PLC restarted" in plant.parts[1].inspection.judgement.reason


def test_replayed_frames_pass_no_part_on_a_real_machine(plant, monkeypatch):
    monkeypatch.setattr(flow, "drives_a_machine", lambda recipe: True)
    _, plc, done = simulate(plant, (1,), parts=2)
    plant.open(plant.recipe("gb", plc=plc)).start()
    plant.until(lambda: len(done) == 2)
    assert [part.verdict for part in done] == [ResultCode.MASTER, ResultCode.FAIL]


@pytest.mark.parametrize(
    ("plc", "expected"),
    [
        (None, False),
        ({"host": "127.0.0.1"}, False),
        ({"host": "LocalHost"}, False),
        ({"host": "192.0.2.1", "simulated": True}, False),
        ({"host": "192.0.2.1"}, True),
        ({"host": "plc.invalid"}, True),
    ],
)
def test_only_a_plc_on_another_computer_counts_as_a_real_machine(plc, expected):
    assert flow.drives_a_machine(ring_recipe(plc=plc)) is expected


def test_the_counts_after_a_change_of_recipe_are_those_of_the_log(plant):
    simulator, plc, done = simulate(plant, (1, 1), cycle_s=3600, parts=3)
    recipe = plant.recipe("g", "g", plc=plc)
    line = plant.open(recipe)
    line.start()
    plant.until(lambda: done)
    other = plant.store.recipes.adopt(recipe.changed(name="Other"))
    line.apply(other)
    plant.until(lambda: line.snapshot().version is other)
    simulator.machine.cycle_s = 0
    plant.until(lambda: len(plant.parts) == 3)
    line.close()
    assert line.snapshot().counts.total == 1


class Deaf(Machine):
    """Takes no verdict until it `listens`."""

    listens = False

    def _take_result(self):
        if self.listens:
            super()._take_result()


@pytest.mark.parametrize(
    ("station", "reason"), [(StationIn(), "PLC restarted"), (StationIn(3, 0, 2), "same ID")]
)
def test_a_pass_that_is_spoilt_before_the_plc_takes_it_is_withdrawn(plant, station, reason):
    simulator, plc, done = simulate(plant, (1,), kind=Deaf, parts=2, cycle_s=3600)
    line, machine = plant.open(plant.recipe("g", plc=plc)), simulator.machine
    machine.listens = True
    line.start()
    plant.until(lambda: done)
    machine.listens, machine.cycle_s = False, 0
    plant.until(lambda: simulator.outputs.part_id == 2 and line.snapshot().counts.passed == 2)
    machine._stations[0] = station
    plant.until(lambda: simulator.outputs.verdict == ResultCode.ERROR)
    machine.listens = True
    plant.until(lambda: len(done) == 2 and line.snapshot().counts.passed == 1)
    row = plant.store.log.row(plant.parts[1].id)
    assert (done[1].verdict, row.verdict) == (ResultCode.ERROR, Verdict.ERROR)
    assert reason in row.reason and plant.store.audit.latest()[0].action == "pass withdrawn"


@pytest.mark.parametrize(("link_is_up", "verdicts"), [(True, "P"), (False, "PE")])
def test_closing_withdraws_a_pass_that_the_plc_cannot_read(
    plant, monkeypatch, link_is_up, verdicts
):
    monkeypatch.setattr(runner, "_CLOSING_S", 0)
    simulator, plc, _ = simulate(plant, (1,), kind=Deaf)
    line = plant.open(plant.recipe("g", plc=plc))
    line.start()
    plant.until(lambda: simulator.outputs.verdict == ResultCode.PASS)
    if not link_is_up:
        simulator.close()
        plant.alarm(line, AlarmKind.PLC)
    line.close()
    assert plant.verdicts == verdicts
    assert plant.store.log.row(plant.parts[0].id).verdict[0] == verdicts[-1]


def test_manual_chosen_on_the_screen_does_not_outlast_a_change_to_a_real_plc(plant):
    _, plc, _ = simulate(plant, (1,))
    line = plant.open(plant.recipe("g"))
    line.set_mode(Mode.MANUAL)
    line.start()
    line.apply(plant.store.recipes.adopt(plant.recipe("g", name="Real", plc=plc)))
    plant.until(lambda: line.snapshot().plc is Link.OK)
    assert (line.snapshot().mode, line.snapshot().started) == (Mode.AUTO, False)
