"""Operating-system defaults that do not suit a server with a thread and several open files for each visitor."""

import ctypes
import platform
import sys

OPEN_FILES = 8192
_M_ARENA_MAX = -8  # from malloc.h
_GLIBC = ctypes.CDLL(None) if sys.platform == "linux" and platform.libc_ver()[0] == "glibc" else None


def allow_open_files() -> None:
    """Each visitor takes four, so the usual limit of 256 on a Mac would turn people away after about fifty."""
    if sys.platform != "win32":
        import resource

        limits = resource.getrlimit(resource.RLIMIT_NOFILE)
        now, most = (OPEN_FILES if limit == resource.RLIM_INFINITY else limit for limit in limits)
        if now < min(most, OPEN_FILES):
            resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, OPEN_FILES), limits[1]))


def share_one_heap() -> None:
    """With a heap for each of many threads, what one run frees is of no use to the next, and the process only grows."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def return_free_memory() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
