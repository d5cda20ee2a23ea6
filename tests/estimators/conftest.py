import pytest


@pytest.fixture
def no_window(monkeypatch):
    """`artsim.show` returns the experiment that it would have opened."""
    monkeypatch.setattr("artsim.gui.app.application.show", lambda experiment: experiment, raising=False)
