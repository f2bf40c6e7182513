import logging

from tables.common.transactions import give_way, writing
from tables.engine.rules import Rules
from tables.models import Mistake, Play, Report

from . import grades
from .grades import Grade
from .solutions import solution

log = logging.getLogger(__name__)

BATCH = 20  # small, so that no move waits long behind one
LOOKED_AT = 5 * BATCH  # so that rules which are not yet solved hold up no others


def grade_some() -> int:
    """Grade the oldest plays that wait for it, and say how many. Only the saving takes a lock."""
    waiting = Play.objects.filter(graded=False).prefetch_related("round").order_by("pk")
    graded: dict[int, tuple[Play, list[Grade] | None]] = {}
    for play in waiting[:LOOKED_AT]:
        if len(graded) == BATCH:
            break
        give_way()
        try:
            rules = Rules.from_json(play.round.record["rules"])
            if solved := solution(rules, for_play=True):
                graded[play.pk] = play, grades.grades(solved, play.round, play.place)
        except (KeyError, TypeError, ValueError):  # a damaged round must not hold up the rest
            log.exception("Play %s cannot be graded", play.pk)
            graded[play.pk] = play, None
    if graded:
        _save(graded)
    return len(graded)


def _save(graded: dict[int, tuple[Play, list[Grade] | None]]) -> None:
    with writing():
        # Another process may have graded some of these meanwhile.
        still = Play.objects.filter(pk__in=graded, graded=False).order_by("pk")
        owners = dict(still.select_for_update(no_key=True).values_list("pk", "player"))
        plays = [(play, made) for pk, (play, made) in graded.items() if pk in owners]
        reports = Report.objects.in_bulk({play.sitting_id for play, _ in plays})
        mistakes = []
        for play, made in plays:
            if made is not None:
                report = reports.setdefault(play.sitting_id, Report(sitting_id=play.sitting_id))
                grades.add(report, play, made)
                whose = {"play": play, "sitting_id": play.sitting_id, "player_id": owners[play.pk]}
                mistakes += [Mistake(move=g.move, cost=g.cost, **whose) for g in made if g.mistake]
        totals = ["rounds", "wagered", "net", "decisions", "mistakes", "cost"]
        Report.objects.bulk_create(
            reports.values(), update_conflicts=True, unique_fields=["sitting"], update_fields=totals
        )
        Mistake.objects.bulk_create(mistakes)
        Play.objects.filter(pk__in=owners).update(graded=True)
