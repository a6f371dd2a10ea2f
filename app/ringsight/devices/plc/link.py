"""The Modbus TCP client that carries the two blocks."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pymodbus.client import ModbusTcpClient
from pymodbus.pdu import ModbusPdu

from ringsight.devices.plc.registers import Inputs, Outputs
from ringsight.domain.errors import RingsightError
from ringsight.domain.line_settings import BLOCK_REGISTERS, PlcSettings

_RETRY_S = 0.2


class ModbusLink:
    """Polls on its own thread, which also makes both callbacks, and reconnects by itself."""

    def __init__(
        self,
        settings: PlcSettings,
        on_inputs: Callable[[Inputs], None],
        on_lost: Callable[[str], None],
    ) -> None:
        self._settings = settings
        self._on_inputs = on_inputs
        self._on_lost = on_lost
        self._outputs = Outputs()
        self._wake = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="plc", daemon=True)
        self._thread.start()

    def send(self, outputs: Outputs) -> None:
        """Writes them at once, without waiting for the next poll."""
        if outputs != self._outputs:
            self._outputs = outputs
            self._wake.set()

    def close(self) -> None:
        """Drops Ready on the way out, if the PLC still listens."""
        self._closing.set()
        self._wake.set()
        self._thread.join(2)

    def _run(self) -> None:
        settings = self._settings
        while not self._closing.is_set():
            # A retry would send a write twice, and keep a dead link from being noticed.
            client = ModbusTcpClient(
                str(settings.host), port=settings.port, timeout=settings.timeout_s, retries=0
            )
            try:
                self._exchange(client)
            except RingsightError as error:
                self._on_lost(str(error))
            except Exception:
                self._on_lost(f"The PLC at {settings.host}:{settings.port} does not answer")
            finally:
                with suppress(Exception):
                    client.close()
            self._closing.wait(_RETRY_S)

    def _exchange(self, client: ModbusTcpClient) -> None:
        settings = self._settings
        read: list[int] = []
        written = None
        while not self._closing.is_set():
            self._wake.clear()
            # Reading comes first on a new connection, as what was to be written may be stale.
            if read and (outputs := self._outputs) is not written:
                self._write(client, outputs)
                written = outputs
            reply = client.read_holding_registers(
                settings.read_address, count=BLOCK_REGISTERS, device_id=settings.unit
            )
            self._check(reply, "read_address", settings.read_address)
            if (words := list(reply.registers)) != read:
                read = words
                self._on_inputs(Inputs.decode(read, settings.low_word_first))
            self._wake.wait(settings.poll_ms / 1000)
        stations = tuple(replace(station, ready=0) for station in self._outputs.stations)
        self._write(client, replace(self._outputs, status=0, stations=stations))

    def _write(self, client: ModbusTcpClient, outputs: Outputs) -> None:
        settings = self._settings
        words = outputs.encode(settings.low_word_first)
        reply = client.write_registers(settings.write_address, words, device_id=settings.unit)
        self._check(reply, "write_address", settings.write_address)

    def _check(self, reply: ModbusPdu, key: str, address: int) -> None:
        if reply.isError():
            raise RingsightError(
                f"The PLC refuses {BLOCK_REGISTERS} registers at {key} {address} "
                f"of unit {self._settings.unit}"
            )
