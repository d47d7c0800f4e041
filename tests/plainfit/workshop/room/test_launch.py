import socket
from types import SimpleNamespace

import psutil
import pytest

from mlcore import InputError
from plainfit.workshop.room import launch, state


@pytest.fixture(autouse=True)
def interfaces(monkeypatch, tmp_path):
    """A made-up computer, on which opening any socket is an error."""
    found = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.9", "wlan0": "192.168.1.20"}
    monkeypatch.setattr(state, "current", None)
    monkeypatch.setenv("PLAINFIT_STATE_DIR", str(tmp_path))
    monkeypatch.delenv("PLAINFIT_ROOM_URL", raising=False)
    monkeypatch.setattr(socket, "socket", None)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {name: SimpleNamespace(isup=name != "eth0") for name in found})
    monkeypatch.setattr(
        psutil,
        "net_if_addrs",
        lambda: {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in found.items()},
    )
    return found


def test_it_prints_the_likeliest_address_the_code_and_the_key(capsys):
    flags, room, printed = launch.prepare(8600), state.current, capsys.readouterr().out
    assert room.url == "http://192.168.1.20:8600"
    assert all(each in printed for each in (room.url, room.code, room.key, "http://172.17.0.1:8600"))
    assert {"--server.maxUploadSize=5", "--server.allowedHosts=192.168.1.20"} < set(flags)
    assert room.key not in " ".join(flags)


def test_with_no_network_it_says_so(interfaces, capsys):
    del interfaces["docker0"], interfaces["wlan0"]
    launch.prepare(8600)
    assert "on no network" in capsys.readouterr().out


def test_a_proxys_address_can_be_given(monkeypatch):
    monkeypatch.setenv("PLAINFIT_ROOM_URL", "https://example.org/room/")
    assert "--server.allowedHosts=example.org" in launch.prepare(8600)
    assert state.current.url == "https://example.org/room"
    launch.prepare(8600, "https://example.org/by-flag")
    assert state.current.url == "https://example.org/by-flag"


def test_each_port_resumes_its_own_room():
    def code(port, **options):
        launch.prepare(port, **options)
        return state.current.code

    first, second = code(8600), code(8601)
    assert (code(8600), code(8601)) == (first, second)
    assert len({first, second, code(8600, resume=False)}) == 3


@pytest.mark.parametrize("url", ["example.org", "http://", "http://[oops"])
def test_a_bad_address_is_refused(monkeypatch, url):
    monkeypatch.setenv("PLAINFIT_ROOM_URL", url)
    with pytest.raises(InputError, match="PLAINFIT_ROOM_URL"):
        launch.prepare(8600)
    assert state.current is None
