"""`plainfit download`: the one command that makes an outside request."""

import argparse
import os
import shutil
import sys
from pathlib import Path

from mlcore import InputError
from plainfit import language_model
from plainfit.language_model import NAME, REVISION, SETTING, SHA256


def download(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="plainfit download",
        description=f"Fetch {NAME} (23 MB, Apache 2.0 licence) from the Hugging Face hub. With it, the search lesson "
        "can search by meaning for questions that you type, and in your own passages.",
        epilog=f"The model is kept in {language_model.folder()}. To use another folder, set {SETTING}.",
    )
    parser.add_argument("--from", dest="source", type=Path, metavar="FOLDER", help="copy it from here, with no network")
    source, place = parser.parse_args(arguments).source, language_model.folder()
    try:
        if not language_model.has_libraries():
            raise InputError(
                "The model's libraries are not installed. Use “python run.py download”, or install Plainfit again "
                'with its “meaning” extra: pip install ".[meaning]" in its folder.'
            )
        if source:
            _check(source.expanduser())
        for name in language_model.faulty(place):
            (place / name).parent.mkdir(parents=True, exist_ok=True)
            if source:
                shutil.copyfile(source.expanduser() / name, place / name)
            else:
                _fetch(name, place)
        _check(place)
    except (InputError, OSError) as refusal:
        print(refusal, file=sys.stderr)
        return 1
    print(f"The model is ready, in {place}. Search by meaning now takes any question, and your own passages.")
    return 0


def _check(place: Path) -> None:
    if faulty := language_model.faulty(place):
        raise InputError(f"{place} does not hold {NAME}: {' and '.join(faulty)} must be there, unchanged.")


def _fetch(name: str, place: Path) -> None:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(NAME, name, revision=REVISION, local_dir=place, force_download=True, token=False)
    except Exception as error:  # the client passes on the errors of whichever HTTP library it uses
        raise InputError(
            f"The model could not be fetched from the Hugging Face hub: {error}\nCheck the connection, or copy "
            f"{' and '.join(SHA256)} from another computer and use: plainfit download --from FOLDER"
        ) from error
