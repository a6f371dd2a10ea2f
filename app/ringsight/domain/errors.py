"""The one exception whose text is meant for the user."""


class RingsightError(Exception):
    """Bad input or a failed device. The message names the cause, and any cure."""
