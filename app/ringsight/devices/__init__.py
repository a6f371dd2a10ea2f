"""Cameras, the PLC link and the part renderer."""
