"""Some of what a page shows comes from the solver's process, a little after the rest."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import TypeVar

from django.dispatch import Signal

from tables.coach.chance_jobs import Urgency
from tables.coach.solutions import work_out
from tables.play.view import View

T = TypeVar("T")

answered = Signal()  # sent from the solver's thread, with the table's `token`


def ask(table: View, topic: Hashable, work: Callable[..., T], *position: Hashable) -> T | None:
    """None until the answer is known. A table's next question on a topic replaces its last."""
    tell = partial(answered.send, None, token=table.token)
    topic = table.token, topic
    return work_out(Urgency.LIVE, work, table.rules, *position, topic=topic, then=tell)
