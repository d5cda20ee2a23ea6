"""The job system by itself."""

import gc
import threading
from concurrent.futures import CancelledError

import pytest
from PySide6.QtCore import QObject

from artsim.core.errors import InputError
from artsim.gui.state.steps import finish, run_on_thread
from artsim.gui.state.worker import Pause, Worker, close_workers


@pytest.fixture
def worker(qtbot):
    owner = QObject()
    yield Worker(owner)
    close_workers(owner)
    assert Worker.all_idle()


@pytest.fixture
def wait(qtbot, worker):
    return lambda: qtbot.waitUntil(lambda: not worker.is_busy)


class Endless:
    """Work that goes on until it is cancelled."""

    def __init__(self):
        self.has_started = threading.Event()
        self.was_cancelled = False

    def __call__(self, progress):
        self.has_started.set()
        try:
            while True:
                progress(0.25, 3)
        except CancelledError:
            self.was_cancelled = True
            raise


def test_work_runs_on_another_thread_and_is_delivered_on_this_one(worker, wait):
    seen = []
    worker.submit(
        lambda _: threading.current_thread(), lambda ran: seen.append((ran, threading.current_thread()))
    )
    wait()
    ((ran, delivered),) = seen
    assert ran is not delivered is threading.main_thread()


def test_the_newest_request_stops_the_one_under_way_and_those_that_wait(worker, wait):
    results, endless = [], Endless()
    worker.submit(endless, results.append)
    endless.has_started.wait()
    worker.queue(lambda _: "waiting", results.append)
    worker.submit(lambda _: "newest", results.append)
    wait()
    assert (results, endless.was_cancelled) == (["newest"], True)


def test_queued_work_is_all_delivered_in_order(worker, wait):
    results = []
    for number in range(20):
        worker.queue(lambda _, number=number: number, results.append)
    wait()
    assert results == list(range(20))


def test_quick_work_is_delivered_at_once_to_a_caller_who_waits(worker):
    results = []
    worker.submit(lambda _: 7, results.append, wait_seconds=30)
    assert results == [7]


def test_progress_is_passed_on(worker, qtbot):
    with qtbot.waitSignal(worker.reported) as report:
        worker.submit(Endless(), print)
    assert report.args == [0.25, 3]


def test_nothing_is_delivered_after_a_cancel_even_if_it_was_done(worker, wait):
    results, is_done = [], threading.Event()
    worker.submit(lambda _: is_done.set(), results.append)
    is_done.wait()
    worker.cancel()
    wait()
    assert results == []


def test_a_stream_delivers_each_result_until_it_is_cancelled(worker, wait, qtbot):
    results = []

    def take(number):
        results.append(number)
        if number == 2:
            worker.cancel()

    worker.stream(lambda _: iter(range(50)), take)
    wait()
    qtbot.waitUntil(lambda: len(results) >= 3)
    assert results == [0, 1, 2]


def test_finishing_waits_for_the_work_and_takes_no_more(worker):
    results = []
    worker.queue(lambda _: "saved", results.append)
    worker.finish()
    worker.queue(lambda _: "late", results.append)
    assert (results, worker.is_busy) == (["saved"], False)


def test_garbage_is_not_collected_while_a_thread_works(worker, wait):
    results = []
    worker.submit(lambda _: gc.isenabled(), results.append)
    wait()
    assert (results, gc.isenabled()) == ([False], True)


def on_a_thread(worker, work, deliver):
    worker.submit(lambda _: work(), deliver)


def between_events(worker, work, deliver):
    def job():
        yield Pause(0.5)
        return work()

    worker.paint(job(), deliver)


@pytest.mark.parametrize("start", [on_a_thread, between_events])
@pytest.mark.parametrize(
    ("error", "message"),
    [(InputError("No."), "No."), (MemoryError(), "There is not enough memory for this.")],
)
def test_both_kinds_of_job_fail_alike_and_the_worker_goes_on(worker, wait, qtbot, start, error, message):
    def fail():
        raise error

    results = []
    with qtbot.waitSignal(worker.failed) as failure:
        start(worker, fail, results.append)
    start(worker, lambda: 7, results.append)
    wait()
    assert (failure.args, results) == ([message], [7])


@pytest.mark.parametrize("start", [on_a_thread, between_events])
def test_a_bug_in_a_job_is_raised_on_the_gui_thread(worker, wait, qtbot, start):
    with qtbot.captureExceptions() as caught:
        start(worker, lambda: 1 / 0, print)
        wait()
    assert [kind for kind, _, _ in caught] == [ZeroDivisionError]


@pytest.mark.parametrize("from_inside", [False, True])
def test_cancelling_a_job_that_paints_lets_it_clean_up(worker, wait, from_inside):
    events = []

    def job():
        try:
            yield Pause(0.5)
            if from_inside:
                worker.cancel()
            yield Pause(0.6)
            events.append("went on")
        finally:
            events.append("cleaned up")

    if not from_inside:
        worker.reported.connect(worker.cancel)
    worker.paint(job(), events.append)
    wait()
    assert events == ["cleaned up"]


def test_a_job_that_paints_can_hand_work_to_a_thread_and_run_without_a_window():
    shares = []
    assert finish(run_on_thread(threading.current_thread, 0.5), shares.append) is not threading.main_thread()
    assert set(shares) == {0.5}
