"""The register map, the Modbus TCP link, and a simulated PLC."""

import logging

# It would log every attempt to reconnect. A lost link has its own alarm.
logging.getLogger("pymodbus").setLevel(logging.CRITICAL)
