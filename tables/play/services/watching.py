"""Watchers can give a name, chat, and queue for a seat."""

from django.utils.translation import gettext as _

from tables.common import rates
from tables.common.refusals import Refusal, Stale
from tables.models import Bankroll, Player, Watcher
from tables.models.names import answering_to, name_key, numbered
from tables.play import members
from tables.play.feed import MOST_WATCHERS
from tables.play.game import Act, Game
from tables.play.steps import checks, queue, seats

from .changes import table_service


@table_service
def watch(game: Game, *, player: Player, name: str, queued: bool) -> None:
    """With no name, they keep the one that they gave."""
    table = game.table
    checks.allowed(game, Act.HAVE_COMPANY)
    queue.seat_the_queue(game, player.pk)
    access = checks.access(game, player.pk)
    known = access.known
    if game.seats_of(player.pk):
        return
    if not (name := name or known.watching):
        raise Stale
    own = answering_to(name, [*known.names, known.watching])
    label = own or numbered(name, seats.free_number(game, name, Bankroll(player=player)))
    checks.allow(access.to_watch(label))
    if queued and label not in known.names:
        checks.allow(access._replace(late=False).to_join(label))
    if table.watchers.filter(away=False).exclude(player=player).count() >= MOST_WATCHERS:
        raise Refusal(_("The limit is 50 named watchers. You can still watch."), code="crowded")
    watcher = table.watchers.filter(player=player).last() or Watcher(table=table, player=player)
    if watcher.name not in ("", label):
        rates.spend(rates.CHAT, player.pk)  # a name is a way to talk, too
    watcher.name, watcher.name_key = label, name_key(label)
    watcher.seen_at, watcher.away = game.now, False
    watcher.queued_at = (watcher.queued_at or game.now) if queued else None
    watcher.save()
    if table.club_id:
        members.membership(table.club_id, player.pk)  # so that a host can mute or remove them
    table.queued |= queued
    table.feed_version += 1
