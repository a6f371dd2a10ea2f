"""The register map, the Modbus TCP link, and a simulated PLC."""
