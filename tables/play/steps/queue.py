from tables.common.transactions import lock_players
from tables.models.names import answering_to
from tables.play.game import Game

from . import checks, seats


def seat_the_queue(game: Game, *also: int) -> None:
    """Call before anything that may settle a round, since it locks players, and those `also`."""
    if not game.has_a_seat_for_the_queue:
        return
    queue = game.table.watchers.filter(queued_at__isnull=False)
    waiting = list(queue.filter(away=False).select_related("player").order_by("queued_at", "pk"))
    lock_players([*also, *(w.player_id for w in waiting), *(s.player_id for s in game.seats)])
    for watcher in waiting:
        may = checks.access(game, watcher.player_id)
        earlier = answering_to(watcher.name, may.known.names)
        barred = may.to_return() if earlier else may.to_join(watcher.name)
        if barred or game.format.is_too_late(game, watcher.player_id):
            queue.filter(pk=watcher.pk).update(queued_at=None)
            game.table.feed_version += 1
        elif position := seats.make_room(game):
            seats.take(game, watcher.player, earlier or watcher.name, position)
        else:
            return
    game.table.queued = False
