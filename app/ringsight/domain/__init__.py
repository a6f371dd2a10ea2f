"""Frozen values and the rules that judge them. No I/O."""
