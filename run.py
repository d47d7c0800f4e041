"""Set up a private environment in .venv, then start Plainfit (`python run.py`) or test it (`python run.py test`)."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
UNFINISHED = ENVIRONMENT / "unfinished"  # left by a set-up whose window was closed
ADVICE = """Try these, and then start Plainfit again:
- Connect to the internet, which only the set-up needs. An office network may block it, so ask your IT staff.
- Move this folder to somewhere you can save files, such as Documents.
- Install Python 3.13 from python.org, and start with that. The very newest Python often lacks some libraries."""
TOOLS = {
    "test": [["pytest", "-n", "2", "--dist", "loadfile"]],
    "lint": [["ruff", "check"], ["ruff", "format", "--check"], ["mypy"]],
    "benchmark": [["benchmarks"]],
}


def install(extra: str) -> None:
    """Install the project, with its `extra` if one is named, unless this pyproject.toml has been installed already."""
    fingerprint = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()[:16]
    stamp = ENVIRONMENT / f"installed-{fingerprint}{extra}"
    if stamp.exists() and _runs(PYTHON):
        return
    print("Setting up. This takes a minute or two, once.", file=sys.stderr, flush=True)
    is_new = UNFINISHED.exists() or not _runs(PYTHON)
    # Users get only ready-built libraries, so that none of them needs a compiler.
    wheels = "--prefer-binary" if extra == "dev" else "--only-binary=:all:"
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check", wheels]
    try:
        if is_new:
            venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt")
            UNFINISHED.touch()
            subprocess.run([PYTHON, "-m", "ensurepip"], check=True, stdout=subprocess.DEVNULL)
        subprocess.run([*pip, "--editable", f".[{extra}]" if extra else "."], cwd=ROOT, check=True)
        stamp.touch()
        UNFINISHED.unlink(missing_ok=True)
    except (OSError, subprocess.CalledProcessError) as problem:
        cause = f": {problem}" if isinstance(problem, OSError) else "; the lines above say why"
        sys.exit(f"\nSetting up failed{cause}.\n{ADVICE}" + f"\n- Delete {ENVIRONMENT}" * (not is_new))
    finally:
        if is_new and not stamp.exists():
            shutil.rmtree(ENVIRONMENT, ignore_errors=True)


def _runs(python: Path) -> bool:
    """It does not once the Python that it was made from has been removed."""
    return python.exists() and subprocess.call([python, "-c", ""], stderr=subprocess.DEVNULL) == 0


def main(arguments: list[str]) -> int:
    tool = TOOLS.get(arguments[0]) if arguments else None
    install("dev" if tool else "meaning" if arguments[:1] == ["download"] else "")
    if tool is None:
        return subprocess.call([PYTHON, "-m", "plainfit", *arguments])
    return max(subprocess.call([PYTHON, "-m", *command, *arguments[1:]], cwd=ROOT) for command in tool)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this script runs before anything checks the version)
        sys.exit("Plainfit needs Python 3.11 or newer. Install it from python.org, and start again.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
