"""The acceptance test: the real line, on emulated cameras and a simulated PLC, under faults."""
