"""Reviewing folders and logged parts, and correcting the machine."""
