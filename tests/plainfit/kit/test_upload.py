from streamlit.runtime.uploaded_file_manager import DeletedFile

from plainfit.kit import upload


def test_a_zone_that_is_sent_again_after_its_file_was_dropped_hands_over_nothing(monkeypatch):
    monkeypatch.setattr(upload.st, "session_state", {"sheet.0": DeletedFile("gone")})
    monkeypatch.setattr(upload.st, "file_uploader", lambda label, key, on_change: on_change())
    assert upload.take("Your spreadsheet", "sheet") is None
