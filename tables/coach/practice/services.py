"""What the drills remember. A player's row is locked, so a merge comes before or after."""

from django.utils import timezone

from tables.common import rates
from tables.common.transactions import lock_players, writing
from tables.engine.rules import Rules
from tables.models import Mistake, Player, Progress

from .memory import remember

QUICKEST = 5000  # milliseconds for a deck: any less, and a key was held down
SLOWEST = 3_600_000


def note_answer(
    *,
    player: Player,
    drill: str,
    game: str,
    rules: Rules,
    turn: int,
    fact: str,
    answer: str,
    right: bool,
    time: int,
) -> None:
    """`turn` is how many answers came before, so a second answer to one question is dropped."""
    with writing():
        if lock_players([player.pk])[player.pk].deleted:
            return
        rates.count_action(player.pk)
        progress = player.progress.get_or_create(game=game, drill=drill)[0]
        if progress.answers != turn:
            return
        remember(progress, fact, answer, right)
        if right and time >= QUICKEST:
            progress.best_time = min(time, progress.best_time or SLOWEST)
        progress.stored_rules, progress.practised_at = rules.to_json(), timezone.now()
        progress.save()


def note_retry(*, mistake: Mistake, right: bool) -> None:
    """A mistake made again goes to the back of the queue. Of two answers at once, one counts."""
    asked = Mistake.objects.filter(pk=mistake.pk, tried_at=mistake.tried_at)
    with writing():
        asked.update(learned=right, tried_at=timezone.now())


def hand_over(*, guest: Player, player: Player, **signal: object) -> None:
    """Of two records of one drill, the longer is kept, with the better time."""
    for theirs in guest.progress.all():
        mine = player.progress.filter(game=theirs.game, drill=theirs.drill).first()
        both = [theirs, mine] if mine else [theirs]
        kept = max(both, key=lambda progress: progress.answers)
        Progress.objects.filter(pk__in=[one.pk for one in both if one is not kept]).delete()
        kept.best_time = min((one.best_time for one in both if one.best_time), default=None)
        kept.player = player
        kept.save()
