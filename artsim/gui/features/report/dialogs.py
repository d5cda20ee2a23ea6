"""Asking for a report, an exercise sheet or its versions, and writing it from the window."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from artsim.analysis.recognition import conditions_for
from artsim.analysis.variants import MOST_VARIANTS
from artsim.files.export_formats import REPORTS, SOLUTIONS
from artsim.files.solution.request import Request, written_paths
from artsim.gui.features.report import write_report
from artsim.gui.features.writing.writer import Writer
from artsim.gui.state.session import Session
from artsim.gui.state.settings import get_setting, set_setting
from artsim.gui.widgets.asking import Button, message_box
from artsim.gui.widgets.controls import chooser
from artsim.gui.widgets.dialogs import FormDialog, number_box
from artsim.sim.frame import Frame

_USUAL_VERSIONS = 20
_LARGEST_SEED = 999_999


class Reports:
    def __init__(self, session: Session, writer: Writer, owner: QWidget) -> None:
        self._session = session
        self._writer = writer
        self._owner = owner

    def ask_for_report(self, frame: Frame) -> None:
        title = QLineEdit(placeholderText="Worked solution")
        author = QLineEdit(get_setting("author", str))
        remark = (
            "The problem, the working, the figures and the test results, as PDF or HTML. "
            "Markdown, LaTeX and CSV have no figures."
        )
        dialog = FormDialog(
            self._owner, "Export Report", {"Title": title, "Your name": author}, "Export…", remark
        )

        def go_on() -> None:
            set_setting("author", author.text())
            self._ask_path(frame, "report", Request(title=title.text().strip(), author=author.text().strip()))

        dialog.accepted.connect(go_on)
        dialog.open()

    def ask_for_sheet(self, frame: Frame) -> None:
        problem = chooser("Problem")
        problem.addItems(["This problem", "Versions for a class"])
        count = number_box(_USUAL_VERSIONS, 1, MOST_VARIANTS)
        seed = number_box(0, 0, _LARGEST_SEED)
        remark = (
            "A sheet with blank tables to fill in, and its answers. Each version has these rules, other "
            "rows, and a reset in it. The same seed gives the same versions."
        )
        fields = {"Problem": problem, "Versions": count, "Seed": seed}
        dialog = FormDialog(self._owner, "Export Exercise Sheet", fields, "Export…", remark)
        for box in (count, seed):
            box.setEnabled(False)
            problem.currentIndexChanged.connect(box.setEnabled)

        def go_on() -> None:
            if problem.currentIndex():
                self._ask_path(frame, "versions", Request(True, count.value(), seed.value()))
            else:
                self._ask_path(frame, "exercise", Request(exercise=True))

        dialog.accepted.connect(go_on)
        dialog.open()

    def _ask_path(self, frame: Frame, name: str, request: Request) -> None:
        self._writer.ask_path(name, REPORTS | SOLUTIONS, partial(self._check_answers, frame, request))

    def _check_answers(self, frame: Frame, request: Request, path: Path) -> None:
        """The file dialog has asked only about the sheet."""
        write = partial(self._write, frame, request, path)
        answers = written_paths(path, request)[-1]
        if answers == path or not os.path.exists(answers):  # noqa: PTH110  Path.exists raises in a forbidden folder
            write()
            return
        question = f"The answers go to {answers.name}, which exists. Replace it?"
        box = message_box(self._owner.window(), question, "", Button.Yes | Button.No)
        box.button(Button.Yes).clicked.connect(lambda: write())
        box.open()

    def _write(self, frame: Frame, request: Request, path: Path) -> None:
        """With the numbers and the tests as the window shows them."""
        view = self._session.view
        conditions = view.test_conditions
        if view.tab == "accuracy":
            conditions = conditions_for(frame.experiment, conditions)
        request = replace(request, fractions=view.weights_form == "Fractions", conditions=conditions)
        job = write_report(frame.run, path, request, view)
        self._writer.paint(job, path, answers=written_paths(path, request)[1:])
