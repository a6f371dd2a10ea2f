"""A real Modbus server, on loopback only, in front of the simulated machine."""

import asyncio
import threading
import time
from concurrent.futures import Future
from typing import Any

from pymodbus.server import ModbusTcpServer
from pymodbus.simulator import DataType, SimData, SimDevice

from ringsight.devices.plc.machine import Machine
from ringsight.devices.plc.registers import Outputs
from ringsight.domain.errors import RingsightError
from ringsight.domain.line_settings import BLOCK_REGISTERS, PlcSettings

LOOPBACK = "127.0.0.1"
_SCAN_S = 0.05


class Simulator:
    """Serves from the moment it is built. The machine runs on its thread.

    `settings` gives the register map. Port 0 takes any free one.
    """

    def __init__(self, machine: Machine, settings: PlcSettings, port: int = 0) -> None:
        self.machine = machine
        self.outputs = Outputs()
        self._settings = settings
        self._silent_until_s = 0.0
        self._closing = threading.Event()
        bound: Future[int] = Future()
        self._thread = threading.Thread(
            target=lambda: asyncio.run(self._serve(port, bound)), name="simulator", daemon=True
        )
        self._thread.start()
        self.port = bound.result()

    def fall_silent(self, duration_s: float) -> None:
        """Holds back every answer. Writes that were sent meanwhile land late."""
        self._silent_until_s = time.monotonic() + duration_s

    def close(self) -> None:
        self._closing.set()
        self._thread.join(5)

    async def _serve(self, port: int, bound: Future[int]) -> None:
        settings = self._settings
        blocks = [
            SimData(address, count=BLOCK_REGISTERS, values=0, datatype=DataType.REGISTERS)
            for address in sorted((settings.read_address, settings.write_address))
        ]
        try:
            device = SimDevice(id=settings.unit, simdata=blocks, action=self._on_request)
            server: Any = ModbusTcpServer(device, address=(LOOPBACK, port))
            await server.serve_forever(background=True)
            bound.set_result(server.transport.sockets[0].getsockname()[1])
        except Exception:
            problem = f"Cannot serve on {LOOPBACK}:{port}; choose a free port above 1023"
            bound.set_exception(RingsightError(problem))
            return
        try:
            while not self._closing.is_set():
                self.machine.scan(self.outputs, time.monotonic())
                await asyncio.sleep(_SCAN_S)
        finally:
            await server.shutdown()

    async def _on_request(
        self,
        function: int,
        first_address: int,
        address: int,
        count: int,
        registers: list[int],
        values: list[int] | list[bool] | None,
    ) -> None:
        """Scans for each request too, so that the machine adds no delay to what is measured."""
        if (silence_s := self._silent_until_s - time.monotonic()) > 0:
            await asyncio.sleep(silence_s)
        settings = self._settings
        if values:
            registers[address - first_address : address - first_address + count] = values
            at = settings.write_address - first_address
            words = registers[at : at + BLOCK_REGISTERS]
            self.outputs = Outputs.decode(words, settings.low_word_first)
        inputs = self.machine.scan(self.outputs, time.monotonic())
        at = settings.read_address - first_address
        registers[at : at + BLOCK_REGISTERS] = inputs.encode(settings.low_word_first)
