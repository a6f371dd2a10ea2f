"""On PYTHONPATH, this guards every Python process, and so the children of a tested one too.

An attempt is refused, and is also written down, since a library may well swallow the error.
"""

import os
import sys

_HOST_AT = {"socket.getaddrinfo": 0, "socket.gethostbyname": 0, "socket.gethostbyaddr": 0}
_ADDRESS_AT = {"socket.connect": 1, "socket.sendto": 1, "socket.sendmsg": 1, "socket.bind": 1}


def note(text):
    with open(os.environ["NETWORK_LOG"], "a", encoding="utf-8") as log:  # noqa: PTH123
        print(text, file=log)


def refuse(event, arguments):
    host = None
    if event in _HOST_AT:
        host = arguments[_HOST_AT[event]]
    elif event in _ADDRESS_AT and isinstance(address := arguments[_ADDRESS_AT[event]], tuple):
        host = address[0]
    if host not in (None, "127.0.0.1", "::1"):
        note(f"attempt {event} {host!r}")
        raise OSError("This test allows no network")


note(f"started {sys.orig_argv[1:]!r}")
sys.addaudithook(refuse)
