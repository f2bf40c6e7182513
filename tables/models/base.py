import secrets
from functools import cache
from typing import Any, Self

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models import F, Q

# Limits on text count characters as a reader sees them, so a family emoji is one.
CHARACTER_BYTES = 40  # the most that one may take in UTF-8. The longest emoji takes 35
NAME_LENGTH = 24
NAME_BYTES = NAME_LENGTH * CHARACTER_BYTES


def random_id() -> str:
    """Unguessable (99 bits), and safe from chat apps, which drop a link's last - or _."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(20))


def check(name: str, condition: Q) -> models.CheckConstraint:
    return models.CheckConstraint(name=name, condition=condition)


class Tracked(models.Model):
    """A row that knows which of its fields have changed, even in place."""

    _saved: dict[str, Any]

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:  # the rest of the row may be out of date, its version included
            kwargs.setdefault("update_fields", [field.name for field in self.changed_fields()])
        super().save(*args, **kwargs)
        self.mark_saved()

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        row = super().from_db(*args, **kwargs)
        row.mark_saved()
        return row

    def mark_saved(self) -> None:
        self._saved = self._values()

    def refresh_from_db(
        self, using: Any = None, fields: Any = None, *args: Any, **kwargs: Any
    ) -> None:
        super().refresh_from_db(using, fields, *args, **kwargs)
        read = self._values()
        self._saved = self._saved | {n: read[n] for n in fields if n in read} if fields else read

    def _values(self) -> dict[str, Any]:
        values = vars(self) | {"_saved": None}
        for name in _json_fields(type(self)):
            values[name] = repr(values.get(name))
        return values

    def changed_fields(self) -> list[Any]:
        now, saved = self._values(), self._saved
        if now == saved:  # as most rows are, after most changes
            return []
        return [field for name, field in _fields(type(self)) if now.get(name) != saved.get(name)]

    def save_changes(self) -> None:
        now, changed = vars(self), self.changed_fields()
        if not changed:
            return
        # By hand, since building the query costs the ORM several times what running it does.
        database = connections[DEFAULT_DB_ALIAS]
        columns = ", ".join(f'"{field.column}" = %s' for field in changed)
        values = [field.get_db_prep_save(now[field.attname], database) for field in changed]
        with database.cursor() as cursor:
            cursor.execute(
                f"UPDATE {self._meta.db_table} SET {columns} WHERE id = %s", [*values, self.pk]
            )
        self.mark_saved()


@cache
def _fields(model: type[Tracked]) -> list[tuple[str, Any]]:
    return [(field.attname, field) for field in model._meta.concrete_fields]


@cache
def _json_fields(model: type[Tracked]) -> list[str]:
    return [name for name, field in _fields(model) if isinstance(field, models.JSONField)]


class Totals(Tracked):
    """Running totals, so that no page adds up rounds. A round is won or lost by its net."""

    SUMMED = ("rounds", "wins", "losses", "pushes", "naturals", "net")  # all but `biggest_win`

    rounds = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    losses = models.PositiveIntegerField(default=0)
    pushes = models.PositiveIntegerField(default=0)
    naturals = models.PositiveIntegerField(default=0)
    net = models.BigIntegerField(default=0)
    biggest_win = models.PositiveBigIntegerField(default=0)

    class Meta:
        abstract = True
        constraints = [
            check("%(class)s_rounds_add_up", Q(rounds=F("wins") + F("losses") + F("pushes")))
        ]

    def tally(self, net: int, natural: bool) -> None:
        self.rounds += 1
        self.wins += net > 0
        self.losses += net < 0
        self.pushes += net == 0
        self.naturals += natural
        self.net += net
        self.biggest_win = max(self.biggest_win, net)
