"""Switch the room on, before Streamlit starts."""

import os
import re
import socket
from ipaddress import IPv4Address
from urllib.parse import urlsplit

import psutil

from mlcore import InputError
from plainfit.workshop.room import state

UPLOAD_MEGABYTES = 5
_URL_SETTING = "PLAINFIT_ROOM_URL"
# How the names of container, virtual machine and VPN interfaces begin. Phones seldom reach these.
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vbox", "tun", "utun", "tailscale", "wg")


def prepare(port: int) -> list[str]:
    """Open a room in this process, print how to join it, and return the flags that Streamlit needs."""
    addresses = own_addresses()
    chosen, local = _chosen_url(), f"http://localhost:{port}"
    urls = [chosen] if chosen else [f"http://{address}:{port}" for address in addresses]
    room = state.current = state.Room(urls[0] if urls else local)
    lines = [
        "The room is open. Keep this window off the projector.\n",
        f"People join at    {room.url}",
        f"Room code         {room.code}",
        f"Presenter's key   {room.key}\n",
        f"To present, open {chosen or local} and choose “I am the presenter”.",
    ]
    if len(urls) > 1:
        lines.append(f"If phones cannot connect, start again with {_URL_SETTING} set to {' or '.join(urls[1:])}")
    elif not urls:
        lines.append("This computer is on no network, so nobody can join. Connect to one and start again.")
    print("", *(f"  {line}" for line in lines), "", sep="\n", flush=True)
    hosts = dict.fromkeys(["localhost", "127.0.0.1", urlsplit(room.url).hostname, *addresses])
    return [
        "--server.address=0.0.0.0",
        f"--server.port={port}",  # or Streamlit would move to a free port, and the printed address would be wrong
        *(f"--server.allowedHosts={host}" for host in hosts),
        f"--server.maxUploadSize={UPLOAD_MEGABYTES}",
        "--server.maxWidgetStateSize=1",
        "--logger.hideWelcomeMessage=true",  # the message asks an outside service for this computer's address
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


def _chosen_url() -> str:
    url = os.environ.get(_URL_SETTING, "").rstrip("/")
    if url and not re.fullmatch(r"https?://[\w.-]+(:\d+)?(/[\w./-]*)?", url, re.ASCII):
        raise InputError(f"{_URL_SETTING} must be an address such as https://example.org/room, not “{url}”.")
    return url
