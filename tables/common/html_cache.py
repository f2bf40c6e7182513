"""Caches of rendered HTML, which keep languages apart, and empty when a template is edited."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar, cast

from django.utils.autoreload import file_changed
from django.utils.translation import get_language

F = TypeVar("F", bound=Callable[..., Any])

_caches: list[Any] = []


def kept(most: int) -> Callable[[F], F]:
    """For a function whose arguments include the language, or whose result has no words."""

    def decorate(render: F) -> F:
        _caches.append(lru_cache(most)(render))
        return cast(F, _caches[-1])

    return decorate


def kept_by_language(most: int) -> Callable[[F], F]:
    def decorate(render: F) -> F:
        @kept(most)
        def cached(language: str | None, *args: Hashable, **named: Hashable) -> Any:
            return render(*args, **named)

        @wraps(render)
        def in_this_language(*args: Hashable, **named: Hashable) -> Any:
            return cached(get_language(), *args, **named)

        return cast(F, in_this_language)

    return decorate


def forget(**signal: Any) -> None:
    for cache in _caches:
        cache.cache_clear()


file_changed.connect(forget)
