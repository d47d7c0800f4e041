import os
import subprocess
import sys

import pytest

from data.embed import texts
from plainfit import ROOT, language_model
from plainfit.command.download import download
from plainfit.lessons.search import results
from tests.support import model

# Refuses Python's own connections before they are made, and asks the system about those of compiled libraries.
WATCHED_VISIT = """
import sys, psutil
tried = []
def watch(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo", "socket.gethostbyname", "socket.sendto"):
        tried.append(arguments)
        raise OSError("no network")
sys.addaudithook(watch)
from tests.support import open_page, words_on
assert "1. The vehicle exemption" in words_on(open_page("search", question="can I hang on to my automobile"))
assert "onnxruntime" in sys.modules and "huggingface_hub" not in sys.modules
assert not tried and not psutil.Process().net_connections("inet"), tried
"""


def test_every_example_has_a_shipped_vector():
    assert list(results.shipped_vectors()) == texts()


def test_the_shipped_vectors_are_the_models():
    embed = model()
    assert min(embed(text) @ vector for text, vector in list(results.shipped_vectors().items())[::20]) > 0.97


def test_texts_are_near_by_meaning():
    embed = model()
    weather = embed("The weather is lovely today.")
    assert weather @ embed("It's so sunny outside!") > 0.6
    assert weather @ embed("He drove to the stadium.") < 0.2


def test_using_the_model_makes_no_request_and_starts_no_telemetry(tmp_path):
    model()
    settings = {name: value for name, value in os.environ.items() if not name.startswith(("ORT_", "XDG_"))}
    settings |= {"HOME": str(tmp_path), language_model.SETTING: str(language_model.folder())}
    subprocess.run([sys.executable, "-c", WATCHED_VISIT], cwd=ROOT, env=settings, check=True)
    # ONNX Runtime's telemetry begins by writing a device's name and a queue of events here.
    assert not [path for path in tmp_path.rglob("*") if "onnxruntime" in str(path)]


@pytest.fixture
def source(tmp_path, monkeypatch):
    """Where the model really is. The app looks in an empty folder."""
    model()
    real = language_model.folder()
    monkeypatch.setenv(language_model.SETTING, str(tmp_path / "model"))
    return real


def test_a_copy_from_a_folder_works_without_a_restart(source):
    with pytest.raises(language_model.NoModel, match="plainfit download"):
        language_model.load()
    assert download(["--from", str(source)]) == 0
    assert language_model.load()("rent").shape == (384,)


def test_a_damaged_copy_is_named_and_replaced(source):
    download(["--from", str(source)])
    (language_model.folder() / language_model.NETWORK).write_bytes(b"cut short")
    with pytest.raises(language_model.NoModel, match="damaged"):
        language_model.load()
    assert download(["--from", str(source)]) == 0
    assert not language_model.faulty(language_model.folder())


def test_a_folder_without_the_model_is_refused(source, tmp_path, capsys):
    assert download(["--from", str(tmp_path)]) == 1
    assert "tokenizer.json must be there" in capsys.readouterr().err


def test_a_failed_download_says_what_else_to_do(source, monkeypatch, capsys):
    def fail(*arguments, **options):
        raise ConnectionError("no route")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", fail)
    assert download([]) == 1
    assert "--from FOLDER" in capsys.readouterr().err


def test_missing_libraries_are_named(monkeypatch, capsys):
    monkeypatch.setattr(language_model, "has_libraries", lambda: False)
    assert download([]) == 1
    assert "python run.py download" in capsys.readouterr().err
