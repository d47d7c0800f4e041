"""Set up a private environment in .venv, then start Plainfit (`python run.py`) or test it (`python run.py test`)."""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TOOLS = {
    "test": [["pytest", "-n", "2", "--dist", "loadfile"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]],
    "benchmark": [["benchmarks"]],
}


def install(extra: str) -> None:
    """Install the project, with its `extra` if one is named, unless this pyproject.toml has been installed already."""
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    stamp = ENVIRONMENT / f"installed-{fingerprint}{extra}"
    if stamp.exists():
        return
    print("Setting up. This takes a minute or two, once.", file=sys.stderr, flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    target = f".[{extra}]" if extra else "."
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--editable", target], cwd=ROOT):
        sys.exit("Setting up failed; the message above says why.")
    stamp.touch()


def main(arguments: list[str]) -> int:
    tool = TOOLS.get(arguments[0]) if arguments else None
    install("dev" if tool else "meaning" if arguments[:1] == ["download"] else "")
    if tool is None:
        return subprocess.call([PYTHON, "-m", "plainfit", *arguments])
    return max(subprocess.call([PYTHON, "-m", *command, *arguments[1:]], cwd=ROOT) for command in tool)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything checks the version)
        sys.exit("Plainfit needs Python 3.11 or newer.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
