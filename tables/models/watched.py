"""Rows that processes keep in memory. A write from outside the table services, as from a shell,
raises its table's version, so that every process reads the table again."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import reduce
from typing import Any, ClassVar, TypeVar

from django.apps import apps
from django.db import models, transaction
from django.db.models import F

from .base import Tracked

M = TypeVar("M", bound="Watched")

in_a_service: ContextVar[bool] = ContextVar("in_a_service", default=False)


def outdate(table_ids: Iterable[int]) -> None:
    """Call inside a transaction."""
    tables = apps.get_model("tables", "Table")._base_manager.filter(pk__in=list(table_ids))
    list(tables.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    tables.update(version=F("version") + 1, feed_version=F("feed_version") + 1)


@contextmanager
def _outdating(table_ids: Iterable[int]) -> Iterator[None]:
    if in_a_service.get():  # it holds the lock, and raises the version itself
        yield
        return
    with transaction.atomic(savepoint=False):
        outdate(table_ids)
        yield


class Outdating(models.QuerySet[M]):
    def _tables(self) -> Iterable[int]:
        return self.order_by().values_list(self.model.TABLE_ID, flat=True).distinct()

    def update(self, **changes: Any) -> int:
        with _outdating(self._tables()):
            return super().update(**changes)

    def delete(self) -> Any:
        with _outdating(self._tables()):
            return super().delete()

    delete.queryset_only = True  # type: ignore[attr-defined]

    def bulk_create(self, objs: Iterable[M], *args: Any, **kwargs: Any) -> list[M]:
        rows = list(objs)
        with _outdating(table for row in rows for table in row.tables()):
            return super().bulk_create(rows, *args, **kwargs)


class Watched(models.Model):
    TABLE_ID: ClassVar[str] = "table_id"  # the path to it

    objects = Outdating.as_manager()

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if isinstance(self, Tracked) and not self._state.adding:
            # The rest of the row may be out of date, its version included.
            kwargs.setdefault("update_fields", [field.name for field in self.changed_fields()])
        with _outdating(self.tables()):
            super().save(*args, **kwargs)

    def save_changes(self) -> None:
        if in_a_service.get():
            super().save_changes()  # type: ignore[misc]
        else:
            self.save()

    def delete(self, *args: Any, **kwargs: Any) -> Any:
        with _outdating(self.tables()):
            return super().delete(*args, **kwargs)

    def tables(self) -> Iterator[int]:
        if table_id := reduce(getattr, self.TABLE_ID.split("__"), self):
            yield table_id  # type: ignore[misc]
