import configparser
import sys

import pytest

from artsim.files.launcher import install_launcher


@pytest.mark.skipif(sys.platform != "linux", reason="a Linux launcher")
def test_the_entry_starts_this_installation_and_claims_its_files(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(sys, "executable", "/my $env/100%/python")
    install_launcher()
    entry = configparser.RawConfigParser()
    entry.read(tmp_path / "applications/artsim.desktop")
    assert entry["Desktop Entry"]["Exec"] == r'"/my \\$env/100%%/python" -m artsim open %f'
    assert "application/x-artsim;" in entry["Desktop Entry"]["MimeType"]
    assert "*.artsim" in (tmp_path / "mime/packages/artsim.xml").read_text()
