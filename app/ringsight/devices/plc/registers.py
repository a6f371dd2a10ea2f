"""The register map: one block that the PLC writes and one that the line writes.

Events are counters, which are answered by echoing them. Unlike a bit, a counter cannot be taken
for the one before it when a write lands late.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from typing import Self

from ringsight.domain.recipe import MAX_STATIONS

_HEADER = 8
_STATION = 4
_STARTS = range(_HEADER, _HEADER + _STATION * MAX_STATIONS, _STATION)
MAX_PART_ID = 2**32 - 1
MAX_COUNTER = 32767
"""What a signed PLC word holds."""


class MachineBits(IntFlag):
    AUTO = 1
    START = 2
    RESET = 4
    EMERGENCY_STOP = 8
    TOWER_RED = 16
    TOWER_AMBER = 32
    TOWER_GREEN = 64


class StatusBits(IntFlag):
    RUNNING = 1
    FAULT = 2
    ALARM = 4


class ResultCode(IntEnum):
    NONE = 0
    PASS = 1
    FAIL = 2
    ERROR = 3
    MASTER = 4


def following(counter: int) -> int:
    """Counters run from 1. 0 means none yet."""
    return counter % MAX_COUNTER + 1


@dataclass(frozen=True, slots=True)
class StationIn:
    trigger: int = 0
    shot: int = 0
    part_id: int = 0


@dataclass(frozen=True, slots=True)
class StationOut:
    ready: int = 0
    trigger_ack: int = 0
    exposed: int = 0
    missed: int = 0


@dataclass(frozen=True, slots=True)
class Inputs:
    """From the PLC."""

    heartbeat: int = 0
    machine: int = 0
    recipe_request: int = 0
    result_ack: int = 0
    stations: tuple[StationIn, ...] = (StationIn(),) * MAX_STATIONS

    def encode(self, low_word_first: bool) -> list[int]:
        words = [
            self.heartbeat,
            int(self.machine),
            self.recipe_request,
            self.result_ack,
            0,
            0,
            0,
            0,
        ]
        for station in self.stations:
            words += [station.trigger, station.shot, *_split(station.part_id, low_word_first)]
        return words

    @classmethod
    def decode(cls, words: Sequence[int], low_word_first: bool) -> Self:
        stations = tuple(
            StationIn(words[at], words[at + 1], _join(words[at + 2 : at + 4], low_word_first))
            for at in _STARTS
        )
        return cls(words[0], words[1], words[2], words[3], stations)


@dataclass(frozen=True, slots=True)
class Outputs:
    """To the PLC."""

    heartbeat: int = 0
    status: int = 0
    recipe_echo: int = 0
    part_id: int = 0
    verdict: int = 0
    defect_code: int = 0
    result_valid: int = 0
    stations: tuple[StationOut, ...] = (StationOut(),) * MAX_STATIONS

    def encode(self, low_word_first: bool) -> list[int]:
        words = [self.heartbeat, int(self.status), self.recipe_echo]
        words += _split(self.part_id, low_word_first)
        words += [int(self.verdict), self.defect_code, self.result_valid]
        for station in self.stations:
            words += [station.ready, station.trigger_ack, station.exposed, station.missed]
        return words

    @classmethod
    def decode(cls, words: Sequence[int], low_word_first: bool) -> Self:
        stations = tuple(StationOut(*words[at : at + _STATION]) for at in _STARTS)
        part_id = _join(words[3:5], low_word_first)
        return cls(words[0], words[1], words[2], part_id, words[5], words[6], words[7], stations)


def signals(inputs: Inputs, outputs: Outputs, stations: int) -> dict[str, int]:
    """Every signal under the name that the manual gives it."""
    named = {"PlcHeartbeat": inputs.heartbeat}
    for bit in MachineBits:
        named[str(bit.name).title().replace("_", "")] = int(inputs.machine & bit.value > 0)
    named["Heartbeat"] = outputs.heartbeat
    for flag in StatusBits:
        named[str(flag.name).title()] = int(outputs.status & flag.value > 0)
    named |= {
        "RecipeRequest": inputs.recipe_request,
        "RecipeEcho": outputs.recipe_echo,
        "ResultPartId": outputs.part_id,
        "Verdict": int(outputs.verdict),
        "DefectCode": outputs.defect_code,
        "ResultValid": outputs.result_valid,
        "ResultAck": inputs.result_ack,
    }
    for n in range(1, stations + 1):
        asked, answered = inputs.stations[n - 1], outputs.stations[n - 1]
        named |= {
            f"Ready {n}": answered.ready,
            f"Trigger {n}": asked.trigger,
            f"PartId {n}": asked.part_id,
            f"Shot {n}": asked.shot,
            f"TriggerAck {n}": answered.trigger_ack,
            f"Exposed {n}": answered.exposed,
            f"Missed {n}": answered.missed,
        }
    return named


def _split(value: int, low_word_first: bool) -> list[int]:
    high, low = divmod(value, 2**16)
    return [low, high] if low_word_first else [high, low]


def _join(words: Sequence[int], low_word_first: bool) -> int:
    high, low = words[::-1] if low_word_first else words
    return high * 2**16 + low
