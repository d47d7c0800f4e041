import pytest

from plainfit.workshop.room import gate, state
from tests.support import open_page


@pytest.mark.parametrize(("url", "has_code"), [("http://192.168.1.20:8501", True), ("http://127.0.0.1:8501", False)])
def test_a_qr_code_is_offered_only_for_an_address_that_a_phone_can_reach(monkeypatch, url, has_code):
    monkeypatch.setattr(state, "current", state.Room(url))
    monkeypatch.setattr(gate, "is_open", lambda room: True)
    app = open_page("chance", part="dice")
    app.session_state["share"] = True
    markup = " ".join(each.proto.body for each in app.run().get("html"))
    assert f"<code>{url}/chance?part=dice&amp;room={state.current.code}</code>" in markup
    assert ('class="pf-qr"' in markup) == has_code
