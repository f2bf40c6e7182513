from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tables.coach.solutions import solution
from tables.common.errors import problem
from tables.common.fields import number_in
from tables.history.matches import has_a_review
from tables.models import Contest, Table
from tables.odds.solver import Solution
from tables.play.viewer import viewer

from .chart import chance_chart
from .course import Course, course_of, deciding_table
from .lessons import COSTLIEST, lesson_from, mistakes_of, split_of


@require_safe
def review(request: HttpRequest, public_id: str) -> HttpResponse:
    """By a table's public id, or a result's. Only those who played are shown the table's link."""
    table = _table(public_id, viewer(request).player_id)
    if not has_a_review(table):
        advice = _("A match has one once it has been played to a result.")
        return problem(request, 404, _("This game has no review"), advice)
    context: dict[str, object] = {"table": table}
    course, solved = course_of(table), solution(table.rules)
    if course and solved:
        context |= _as_seen_by(request, course, solved)
    return render(request, "contests/review/page.html", context)


def _table(public_id: str, player_id: int | None) -> Table:
    """Of a result with several, the last at which this viewer played."""
    if table := Table.objects.filter(public_id=public_id).first():
        return table
    contest = Contest.objects.filter(result_id=public_id, tables__isnull=False).first()
    if not contest:
        raise Http404
    mine = contest.tables.filter(bankrolls__player=player_id or 0, bankrolls__rounds__gt=0)
    return mine.last() or deciding_table(contest)


def _as_seen_by(request: HttpRequest, course: Course, solved: Solution) -> dict[str, object]:
    me, slot = viewer(request).player_id, number_in(request.GET, "seat")
    own = [line for line in course.lines if line.person.player_id == me and not line.person.bot]
    own.sort(key=lambda line: line.person.slot)
    mine = next((line for line in own if line.person.slot == slot), own[0] if own else None)
    shown: dict[str, object] = {"course": course, "own": own, "mine": mine, "me": me}
    if not mine or mine.person.plays.filter(graded=False).exists():
        return shown | {"chart": chance_chart(course, mine, ()), "grading": bool(mine)}
    mistakes = mistakes_of(mine.person)
    lessons = [lesson_from(solved, course.match, mistake) for mistake in mistakes[:COSTLIEST]]
    return shown | {
        "chart": chance_chart(course, mine, {lesson.number for lesson in lessons}),
        "split": split_of(mine),
        "lessons": lessons,
        "other_mistakes": len(mistakes) - len(lessons),
        "session": mine.person.sittings.filter(player=me).last(),
        "is_older": mine.person.plays.filter(round__match__isnull=True).exists(),
    }
