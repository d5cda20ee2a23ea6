"""Check my working: what a student works out before each step, and the slip behind a wrong answer."""

from artsim.analysis.working.checking import Blank, Mark, mark
from artsim.analysis.working.tasks import Task, task_at

__all__ = ["Blank", "Mark", "Task", "mark", "task_at"]
