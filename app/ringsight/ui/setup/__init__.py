"""The Set-up page: cameras, views, scales, checks and the PLC, without editing a file."""
