from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

from ringsight.devices.plc.registers import (
    Inputs,
    MachineBits,
    ResultCode,
    StationIn,
    StationOut,
    StatusBits,
)
from ringsight.line.handshake import Handshake, Result
from ringsight.line.tracker import Part, Ticket, Trigger


def live(**inputs):
    handshake = Handshake(heartbeat_timeout_s=1)
    handshake.receive(Inputs(heartbeat=1, **inputs), 0)
    handshake.receive(Inputs(heartbeat=2, **inputs), 0)
    return handshake


def say(handshake, now_s=0.0, **changes):
    return handshake.receive(replace(handshake.inputs, **changes), now_s)


def triggered(trigger, part_id=9):
    return (StationIn(trigger, 0, part_id),) + (StationIn(),) * 7


def outputs(handshake, now_s=0.0, beating=True):
    return handshake.outputs(now_s, [True], StatusBits.RUNNING, 1, beating)


def result(part_id, code=ResultCode.PASS):
    return Result(Part(part_id, None, 0), code, 0, 0)


def test_a_trigger_is_acknowledged_and_then_exposed():
    handshake = live()
    news = say(handshake, stations=triggered(1))
    assert (news.triggers, news.stale) == ([Trigger(9, 0)], False)
    ticket = Ticket(None, 0, 0)
    handshake.serve(ticket)
    assert outputs(handshake).stations[0] == StationOut(1, 0, 0, 0)
    handshake.armed(ticket)
    assert outputs(handshake).stations[0] == StationOut(1, 1, 0, 0)
    handshake.exposed(ticket, taken=True)
    assert outputs(handshake).stations[0] == StationOut(1, 1, 1, 0)


def test_a_frame_for_a_trigger_that_is_over_does_not_answer_the_next():
    handshake = live()
    say(handshake, stations=triggered(1))
    handshake.serve(old := Ticket(None, 0, 0))
    assert say(handshake, stations=triggered(2)).withdrawn == [old]
    handshake.serve(Ticket(None, 0, 0))
    handshake.exposed(old, taken=True)
    assert outputs(handshake).stations[0] == StationOut(1, 0, 0, 0)


def test_what_the_plc_set_before_our_start_is_not_acted_on():
    handshake = Handshake(1)
    news = handshake.receive(Inputs(1, MachineBits.START, stations=triggered(4)), 0)
    assert (news.triggers, news.pressed) == ([], 0)
    assert outputs(handshake).stations[0].missed == 4


def test_a_trigger_first_seen_after_a_break_is_stale():
    handshake = live()
    handshake.lose()
    assert say(handshake, heartbeat=3, stations=triggered(1)).stale
    assert not handshake.alive(0)
    say(handshake, heartbeat=4)
    assert handshake.alive(0)


def test_a_plc_that_answers_with_a_still_heartbeat_is_not_alive():
    handshake = live()
    say(handshake, 1.5, machine=1)
    assert not handshake.alive(1.5)


def test_our_heartbeat_stops_when_the_pipeline_stalls():
    handshake = live()
    beats = [outputs(handshake, now_s, beating=now_s < 3).heartbeat for now_s in range(1, 5)]
    assert beats == [1, 2, 2, 2]


def test_a_waiting_pass_turns_to_error_when_its_id_comes_round():
    handshake = live()
    handshake.results.append(waiting := result(3))
    assert outputs(handshake).verdict == ResultCode.PASS
    waiting.part.fault = "repeated"
    assert outputs(handshake).verdict == ResultCode.ERROR


@given(
    first_ack=st.sampled_from([0, 5, 32765, 32767, 65535]),
    steps=st.lists(st.sampled_from(["offer", "write", "read", "lose"]), max_size=80),
)
def test_the_plc_gets_each_result_once_in_order_and_with_its_own_id(first_ack, steps):
    handshake = live(result_ack=first_ack)
    ack, offered, taken = first_ack, [], []
    for step in steps + ["read", "write"] * (len(steps) + 1):
        if step == "offer":
            offered.append((len(offered), ResultCode(len(offered) % 3 + 1)))
            handshake.results.append(result(*offered[-1]))
        elif step == "write":
            written = outputs(handshake)
            if written.result_valid != ack:
                taken.append((written.part_id, written.verdict))
                ack = written.result_valid
        elif step == "read":
            say(handshake, result_ack=ack)
        else:
            handshake.lose()
    assert taken == offered
