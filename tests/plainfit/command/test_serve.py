"""Starting the app: its port, its words, its browser, and the settings that a user's own cannot change."""

import json
import os
import socket
import subprocess
import sys
import time

import pytest
from streamlit import config

from harness.driver import free_port, serve
from mlcore import InputError
from plainfit import ROOT
from plainfit.server import ports

COMMAND = [sys.executable, "-m", "plainfit"]
PRINT_SETTINGS = """
import json, sys
from streamlit import config
from plainfit.command.serve import serve
from plainfit.server import internals
internals.run_streamlit = lambda *_: print(json.dumps({k: v.value for k, v in config.get_config_options().items()}))
serve([])
"""
UNSAFE = {
    "server.enableCORS": False,
    "server.enableXsrfProtection": False,
    "server.enableAgentApi": True,
    "server.enableStaticServing": True,
    "browser.gatherUsageStats": True,
    "server.corsAllowedOrigins": ["https://elsewhere.invalid"],
    "theme.fontFaces": [],
}


@pytest.mark.parametrize("where", ["file", "environment"])
def test_a_users_own_streamlit_settings_cannot_undo_the_privacy_ones(tmp_path, where):
    options = config._config_options_template
    (theme := tmp_path / "elsewhere.invalid.toml").write_text('[theme]\nprimaryColor = "red"')
    theirs = UNSAFE | {
        name: "Face:https://elsewhere.invalid/a.css" for name in options if name.lower().endswith("font")
    }
    theirs |= {"theme.base": str(theme), "theme.fontFaces": '[{"family": "Face", "url": "https://elsewhere.invalid"}]'}
    theirs["server.port"] = free_port()
    env = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path), "PYTHONPATH": str(ROOT)}
    if where == "file":
        sections = {}
        for name, value in theirs.items():
            section, _, key = name.rpartition(".")
            sections[section] = sections.get(section, f"[{section}]\n") + f"{key} = {json.dumps(value)}\n"
        (tmp_path / ".streamlit").mkdir()
        (tmp_path / ".streamlit/config.toml").write_text("".join(sections.values()))
    else:
        env |= {options[name].env_var: str(value) for name, value in theirs.items()}
    printed = subprocess.check_output([sys.executable, "-c", PRINT_SETTINGS], env=os.environ | env, cwd=tmp_path)
    assert b"elsewhere.invalid" not in printed
    settings = json.loads(printed)
    assert [name for name, value in theirs.items() if settings[name] == value] == ["server.port"]


@pytest.mark.skipif(sys.platform == "win32", reason="The stand-in for a browser is a POSIX command")
def test_it_prints_two_lines_and_opens_the_browser(tmp_path):
    opened, terminal = tmp_path / "opened", tmp_path / "terminal"
    env = {"STREAMLIT_SERVER_HEADLESS": "", "BROWSER": f"sh -c 'echo %s > {opened}'"}
    with terminal.open("w") as stdout, serve(COMMAND, env=env, stdout=stdout) as server:
        deadline = time.monotonic() + 30
        while not (opened.exists() and opened.read_text()) and time.monotonic() < deadline:
            time.sleep(0.05)
        again = subprocess.run([*COMMAND, "--room", f"--port={server.port}"], capture_output=True, text=True)
    first, second = terminal.read_text().splitlines()
    assert opened.read_text().strip() == server.url
    assert first.endswith(server.url) and "Ctrl+C" in second
    assert again.returncode and not again.stdout and f"Port {server.port} is in use" in again.stderr


def test_a_busy_port_is_passed_over_unless_it_was_asked_for():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        free = ports.choose(port, exactly=False)
        assert free > port
        assert ports.choose(port, exactly=False, preferred=range(free + 1, 2**16)) > free
        with pytest.raises(InputError, match="in use"):
            ports.choose(port, exactly=True)
    assert ports.choose(port, exactly=True) == port


@pytest.mark.parametrize("held", ["127.0.0.1", "0.0.0.0", "::1"])
def test_a_port_is_busy_whichever_address_has_it(monkeypatch, held):
    """As on Windows and macOS, where only the very same address is refused."""
    monkeypatch.setattr(ports, "_is_taken", lambda address, family, port: (address, port) == (held, 8501))
    assert ports.choose(8501, exactly=False) == 8502
