"""Find a port that nothing else answers on."""

import errno
import os
import socket
from collections.abc import Container

from mlcore import InputError

_PORTS_TRIED = 20
# Windows and macOS let one program listen on every address while another has the same port on one of them.
_ADDRESSES = {"127.0.0.1": socket.AF_INET, "0.0.0.0": socket.AF_INET, "::1": socket.AF_INET6, "::": socket.AF_INET6}


def choose(port: int, *, exactly: bool, preferred: Container[int] = ()) -> int:
    """`port` or, unless `exactly`, the first free one after it. Those that are `preferred` are tried first."""
    if not 0 < port < 2**16:
        raise InputError(f"A port is a number from 1 to 65535, not {port}.")
    candidates = range(port, min(port + (1 if exactly else _PORTS_TRIED), 2**16))
    for candidate in sorted(candidates, key=lambda each: each not in preferred):
        if not any(_is_taken(address, family, candidate) for address, family in _ADDRESSES.items()):
            return candidate
    raise InputError(f"Port {port} is in use, perhaps by another Plainfit. Stop that, or choose another with --port.")


def _is_taken(address: str, family: socket.AddressFamily, port: int) -> bool:
    try:
        with socket.socket(family) as probe:
            if os.name != "nt":  # or the closed connections of an app that has just stopped would count
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((address, port))
    except OSError as problem:  # any other says that this computer has no such address
        return problem.errno in (errno.EADDRINUSE, errno.EACCES)
    return False
