"""The link to the PLC, its handshake, and the simulated PLC where the recipe asks for one."""

from collections.abc import Callable, Iterator
from functools import partial

from ringsight.devices.plc.link import ModbusLink
from ringsight.devices.plc.machine import Machine, Plan
from ringsight.devices.plc.registers import Inputs, MachineBits, Outputs, StatusBits, signals
from ringsight.devices.plc.simulator import LOOPBACK, Simulator
from ringsight.domain.recipe import Recipe
from ringsight.line.alarms import Key
from ringsight.line.handshake import Handshake, News
from ringsight.line.snapshot import AlarmKind, Link, Tower

_PATIENCE_S = 30.0
"""The simulated PLC shares this process, so a busy computer slows it down too."""
_SIMULATED_POLL_MS = 25


class PlcSide:
    """The line thread owns it. `post` carries the link's news to that thread."""

    def __init__(
        self,
        recipe: Recipe,
        first_id: int,
        clock: Callable[[], float],
        post: Callable[[Callable[[], None]], None],
        on_news: Callable[[News], None],
    ) -> None:
        settings = recipe.plc
        assert settings is not None
        self._simulator = None
        if settings.simulated:
            shots = tuple(station.shots for station in recipe.stations)
            machine = Machine(Plan(shots, recipe.line.cycle_s, first_id=first_id))
            self._simulator = Simulator(machine, settings)
            settings = settings.changed(
                host=LOOPBACK,
                port=self._simulator.port,
                poll_ms=_SIMULATED_POLL_MS if recipe.line.cycle_s >= 0.5 else settings.poll_ms,
                timeout_s=_PATIENCE_S,
                heartbeat_timeout_s=_PATIENCE_S,
            )
        self.handshake = Handshake(settings.heartbeat_timeout_s)
        self._clock = clock
        self._on_news = on_news
        self._closed = False
        self._problem: str | None = None
        self._connecting_until_s = clock() + settings.heartbeat_timeout_s
        self._outputs = Outputs()
        self._link = ModbusLink(
            settings,
            lambda inputs: post(partial(self._received, inputs)),
            lambda problem: post(partial(self._lost, problem)),
        )

    @property
    def link(self) -> Link:
        now_s = self._clock()
        if self.handshake.alive(now_s):
            return Link.OK
        return Link.CONNECTING if now_s < self._connecting_until_s else Link.LOST

    @property
    def emergency_stop(self) -> bool:
        return self.handshake.machine_has(MachineBits.EMERGENCY_STOP)

    @property
    def manual(self) -> bool:
        return self.link is Link.OK and not self.handshake.machine_has(MachineBits.AUTO)

    @property
    def tower(self) -> Tower:
        lamps = (MachineBits.TOWER_RED, MachineBits.TOWER_AMBER, MachineBits.TOWER_GREEN)
        return Tower(*map(self.handshake.machine_has, lamps))

    def signals(self, stations: int) -> dict[str, int]:
        return signals(self.handshake.inputs, self._outputs, stations)

    def faults(self) -> Iterator[tuple[Key, str]]:
        if self.link is Link.LOST:
            yield (AlarmKind.PLC, None), self._problem or "The PLC's heartbeat has stopped"
        if self.emergency_stop:
            yield (AlarmKind.EMERGENCY_STOP, None), "The emergency stop is pressed"

    def send(self, ready: list[bool], status: StatusBits, recipe: int, beating: bool) -> None:
        self._outputs = self.handshake.outputs(self._clock(), ready, status, recipe, beating)
        self._link.send(self._outputs)

    def pace(self, cycle_s: float) -> None:
        if self._simulator:
            self._simulator.machine.cycle_s = cycle_s

    def close(self) -> None:
        self._closed = True
        self._link.close()
        if self._simulator:
            self._simulator.close()

    def _received(self, inputs: Inputs) -> None:
        if self._closed:
            return
        news = self.handshake.receive(inputs, self._clock())
        if self.handshake.alive(self._clock()):
            self._problem, self._connecting_until_s = None, 0.0
        self._on_news(news)

    def _lost(self, problem: str) -> None:
        self.handshake.lose()
        self._problem, self._connecting_until_s = problem, 0.0
