import logging
import time
from typing import NamedTuple

from tables.common.transactions import give_way, writing
from tables.engine.rules import Rules
from tables.models import Mistake, Play, Report

from . import grades
from .match_grades import mistakes_in_a_match
from .solutions import solution

log = logging.getLogger(__name__)

BATCH = 20  # small, so that no move waits long behind one
LOOKED_AT = 5 * BATCH  # so that what waits for the solver holds up nothing else


class Graded(NamedTuple):
    moves: int
    mistakes: list[Mistake]  # not yet saved


def grade_some(wait: float = 0) -> int:
    """Grade the oldest plays that wait for it, and say how many. Only the saving takes a lock.
    `wait` is how many seconds, in all, a match's win chances may take."""
    waiting = Play.objects.filter(graded=False).prefetch_related("round").order_by("pk")
    graded: dict[int, tuple[Play, Graded | None]] = {}
    until = time.monotonic() + wait
    held_up = set()  # a report covers a session's first rounds, with no gap
    for play in waiting[:LOOKED_AT]:
        if len(graded) == BATCH:
            break
        give_way()
        try:
            made = _grade(play, max(until - time.monotonic(), 0))
        except (KeyError, TypeError, ValueError):  # a damaged round must not hold up the rest
            log.exception("Play %s cannot be graded", play.pk)
            graded[play.pk] = play, None
            continue
        if made and play.sitting_id not in held_up:
            graded[play.pk] = play, made
        else:
            held_up.add(play.sitting_id)
    if graded:
        _save(graded)
    return len(graded)


def _grade(play: Play, wait: float) -> Graded | None:
    if not (solved := solution(Rules.from_json(play.round.record["rules"]), for_play=True)):
        return None
    by_chart = grades.grades(solved, play.round, play.place)
    if not play.round.match:
        return Graded(len(by_chart), grades.mistakes_among(by_chart))
    mistakes = mistakes_in_a_match(play, by_chart, wait)
    return None if mistakes is None else Graded(len(by_chart), mistakes)


def _save(graded: dict[int, tuple[Play, Graded | None]]) -> None:
    with writing():
        # Another process may have graded some of these meanwhile.
        still = Play.objects.filter(pk__in=graded, graded=False).order_by("pk")
        owners = dict(still.select_for_update(no_key=True).values_list("pk", "player"))
        plays = [(play, made) for pk, (play, made) in graded.items() if made and pk in owners]
        reports = Report.objects.in_bulk({play.sitting_id for play, _ in plays})
        for play, made in plays:
            report = reports.setdefault(play.sitting_id, Report(sitting_id=play.sitting_id))
            grades.add(report, play, made.moves, made.mistakes)
            for mistake in made.mistakes:
                mistake.play, mistake.sitting_id = play, play.sitting_id
                mistake.player_id = owners[play.pk]
        totals = ["rounds", "wagered", "net", "decisions", "mistakes", "cost", "bets", "given_up"]
        totals += ["side_wagered", "side_net"]
        Report.objects.bulk_create(
            reports.values(), update_conflicts=True, unique_fields=["sitting"], update_fields=totals
        )
        Mistake.objects.bulk_create(mistake for _, made in plays for mistake in made.mistakes)
        Play.objects.filter(pk__in=owners).update(graded=True)
