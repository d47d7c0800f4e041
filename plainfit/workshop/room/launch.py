"""Switch the room on, before Streamlit starts."""

import os
import re
import socket
import threading
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import psutil

from mlcore import InputError
from plainfit.server import welcome
from plainfit.workshop import saving, show
from plainfit.workshop.room import state, storage

UPLOAD_MEGABYTES = 5
_URL_SETTING = "PLAINFIT_ROOM_URL"
# How the names of container, virtual machine and VPN interfaces begin. Phones seldom reach these.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "tun", "utun", "tailscale", "wg")


def prepare(port: int, url: str | None = None, *, resume: bool = True) -> list[str]:
    """Open a room in this process, print how to join it, and return the flags that Streamlit needs."""
    addresses, chosen = own_addresses(), _checked(url or os.environ.get(_URL_SETTING, ""))
    urls = [chosen] if chosen else [welcome.address(address, port) for address in addresses]
    room, file = state.Room(urls[0] if urls else welcome.address("localhost", port)), storage.path(port)
    if resumed := resume and port in storage.ports():
        saving.resume(file, room, show.of(room))
    saver = saving.Saver(file, room, show.of(room))
    saver.save()
    threading.Thread(target=saver.keep_fresh, daemon=True).start()
    state.current = room
    lines = [
        f"The room is open{' again, as you left it' * resumed}. Keep this window off the projector.\n",
        f"People join at    {room.url}",
        f"Room code         {room.code}",
        f"Presenter's key   {room.key}\n",
        "To present, choose “I am the presenter” in the browser.",
        "For an empty room with a new code, start with --room --new."
        if resumed
        else f"If Plainfit stops, start it again within {storage.HOURS_KEPT} hours and the room carries on.",
    ]
    if len(urls) > 1:
        lines.append(f"If phones cannot connect, start again with --room-url {' or '.join(urls[1:])}")
    elif not urls:
        lines.append("This computer is on no network, so nobody can join. Connect to one and start again.")
    print("", *(f"  {line}" for line in lines), "", sep="\n", flush=True)
    hosts = dict.fromkeys(["localhost", "127.0.0.1", urlsplit(room.url).hostname, *addresses])
    return [
        "--server.address=0.0.0.0",
        *(f"--server.allowedHosts={host}" for host in hosts),
        f"--server.maxUploadSize={UPLOAD_MEGABYTES}",
        "--server.maxWidgetStateSize=1",
    ]


def own_addresses() -> list[str]:
    """This computer's network addresses, likeliest first. They are read from the system: nothing is sent."""
    running = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda each: (each[0], each[1].is_link_local, not each[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]


def _checked(url: str) -> str:
    url = url.rstrip("/")
    if url and not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[\w./-]*)?", url, re.ASCII):
        raise InputError(f"--room-url or {_URL_SETTING} must be like https://example.org/room, not “{url}”.")
    return url
