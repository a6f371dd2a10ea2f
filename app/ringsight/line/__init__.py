"""The running line: triggers, part tracking, verdicts and recording."""
