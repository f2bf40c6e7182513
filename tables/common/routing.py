"""What a view says about how it is served."""

from collections.abc import Callable
from enum import Enum, auto
from typing import TypeVar

from django.http import HttpRequest, QueryDict
from django.views.decorators.http import require_http_methods

V = TypeVar("V", bound=Callable[..., object])

form_page = require_http_methods(["GET", "HEAD", "POST"])


class Pool(Enum):
    PLAY = auto()
    PAGES = auto()  # unless a view says otherwise
    DOWNLOADS = auto()


def runs_in(pool: Pool) -> Callable[[V], V]:
    """Which of the router's thread pools serves this view."""

    def mark(view: V) -> V:
        vars(view)["pool"] = pool
        return view

    return mark


def from_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]


def posted(request: HttpRequest) -> QueryDict | None:
    """For a form, which is bound only by a post."""
    return request.POST if request.method == "POST" else None
