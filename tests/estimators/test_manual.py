"""The examples in docs/python.md run, and print what the page says."""

import doctest
from pathlib import Path

import pytest


@pytest.mark.usefixtures("no_window")
def test_the_examples_run():
    page = Path(__file__).parents[2] / "docs" / "python.md"
    # To doctest, a closing fence would be one more line of output.
    text = page.read_text("utf-8").replace("```", "")
    failed, attempted = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    )
    assert attempted
    assert not failed
