"""A room on the disk."""

import json
import os
import shutil
import stat
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlcore import InputError
from plainfit import ROOT
from plainfit.workshop import reading, saving
from plainfit.workshop.room import storage
from plainfit.workshop.room.state import Room
from plainfit.workshop.show import Show

SAMPLE = ROOT / "tests" / "stored" / "room_1.json"
ORDER = reading.own_order(json.loads(SAMPLE.read_bytes())["own_order"].encode())
_, POLL, GAME, SURVEY = ORDER.steps


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAINFIT_STATE_DIR", str(tmp_path / "plainfit"))
    return storage.path(8501)


@pytest.fixture
def live(file):
    room, show = Room(""), Show()
    saving.Saver(file, room, show)
    room.admit("ann", room.code)
    room.admit_presenter("trainer", room.key)
    show.start(ORDER)
    show.go(1)
    return room, show


def resumed(file):
    room, show = Room(""), Show()
    saving.resume(file, room, show)
    return room, show


def test_a_file_of_version_1_opens_whole():
    room, show = resumed(SAMPLE)
    _, poll, game, survey = show.moment.order.steps
    assert (room.code, room.key, room.names()) == ("ABC234", "AAAA-BBBB-CCCC", {1: "Sam", 2: "Player 2"})
    assert (show.moment.step, show.moment.revealed, show.started) == (survey, False, 1_800_000_000)
    assert show.answers(poll).tally(2) == [1, 1] and show.answers(poll).closed
    assert (show.answers(game).entries, show.answers(survey).entries) == ({1: (-5.5, 0.05)}, {2: (2.5, 10)})
    assert json.loads(json.dumps(saving.record(room, show))) == json.loads(SAMPLE.read_bytes())


def test_every_change_is_on_the_disk_when_it_returns(file, live):
    room, show = live
    changes = [
        lambda: show.vote(POLL, 1, 1),
        lambda: room.admit("bob", room.code),
        *[show.forward, show.back, show.reopen, show.reset, lambda: show.go(2)],
        lambda: show.enter(GAME, 1, (0.1, 0.2)),
        lambda: show.remove(GAME, 1),
        lambda: show.put_back(GAME, {1: (0.1, 0.2)}),
        lambda: show.start(reading.ready_made("30")),
    ]
    for change in changes:
        change()
        assert saving.record(*resumed(file)) == saving.record(room, show)


def test_so_is_each_of_many_votes_cast_at_once(file, live):
    def vote(seat):
        live[1].vote(POLL, seat, 0)
        return any(str(seat) in each["votes"] for each in json.loads(file.read_bytes())["answers"]["own"].values())

    with ThreadPoolExecutor(1 if sys.platform == "win32" else 16) as pool:  # Windows cannot replace an open file
        assert all(pool.map(vote, range(1, 101)))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows keeps a user's folder private by other means")
def test_only_its_owner_can_read_it(file, live):
    assert [stat.S_IMODE(each.stat().st_mode) for each in (file, file.parent)] == [0o600, 0o700]


def test_ending_deletes_it_until_another_workshop_starts(file, live):
    room, show = live
    show.end()
    room.admit("late", room.code)
    assert not list(file.parent.iterdir())
    show.start(ORDER)
    assert file.exists()


def test_it_expires_twelve_hours_after_the_app_stops(file, live):
    for port, hours in ((8502, 11.9), (8503, 12.1)):
        os.utime(shutil.copy(file, storage.path(port)), (time.time() - hours * 3600,) * 2)
    storage.delete_expired()
    assert storage.ports() == {8501, 8502}


@pytest.mark.parametrize("contents", ["", "[]", '{"version": 1}', '{"version": 2}'])
def test_a_file_that_cannot_be_read_is_kept_and_named(file, live, contents):
    file.write_text(contents)
    with pytest.raises(InputError, match=r"room-8501\.json.*--new"):
        resumed(file)
    assert file.read_text() == contents


def test_the_workshop_goes_on_where_nothing_can_be_saved(file, live):
    room, show = live
    shutil.rmtree(file.parent)
    file.parent.touch()
    show.vote(POLL, 1, 0)
    assert show.answers(POLL).votes and room.unsaved_because
