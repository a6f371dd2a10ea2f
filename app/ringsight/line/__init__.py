"""The running line: triggers, part tracking, verdicts and their way to the log and the PLC."""

from ringsight.line.line import Line

__all__ = ["Line"]
