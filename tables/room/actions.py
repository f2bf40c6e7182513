"""Posts from the table page. Each calls one service."""

from collections.abc import Callable
from functools import wraps

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from tables.accounts.identity import current_player, player_or_guest
from tables.clubs import next_game
from tables.common import rates
from tables.common.asking import ask_first, must_ask
from tables.common.fields import ChatField, NameField, number_in, one_line, whole_number
from tables.common.refusals import Refusal, TooFast
from tables.common.replies import go_to, refused
from tables.common.routing import Pool, from_htmx, runs_in
from tables.contests.matches import services
from tables.engine.side_bets import SIDE_BETS
from tables.models.base import NAME_BYTES
from tables.models.names import answering_to
from tables.play.services import bots, chat, coaching, hosting, playing, seating, watching
from tables.play.snapshot import Snapshot, snapshot
from tables.play.view import View
from tables.play.viewer import viewer

from .controls import Typed, might_be, seat_in_hand
from .forms import running_count
from .panels import HostPanel, host_panel, leaving_costs
from .rendering import region
from .scene import scene, scene_of
from .views import acknowledge, page, partial

Handler = Callable[[HttpRequest, str], HttpResponse]
Action = Callable[[HttpRequest, str], Snapshot | str | HttpResponse]  # the table, or where to go


def action(field: str = "") -> Callable[[Action], Handler]:
    """Answer htmx with regions, and a plain form with a page. Bad text is shown beside `field`."""

    def decorate(act: Action) -> Handler:
        @runs_in(Pool.PLAY)
        @require_http_methods(["GET", "POST"])
        @wraps(act)
        def view(request: HttpRequest, token: str) -> HttpResponse:
            htmx = from_htmx(request)
            if request.method == "GET":  # a refused plain post leaves its address in the bar
                return redirect("table", token)
            try:
                if player := current_player(request):
                    rates.count_action(player.pk)
                result = act(request, token)
            except (Refusal, ValidationError) as error:
                return _refused(request, token, error, field)
            if isinstance(result, HttpResponse):
                return result
            if isinstance(result, str):
                return go_to(request, result)
            return acknowledge(request, scene_of(result)) if htmx else redirect("table", token)

        return view

    return decorate


def _view(request: HttpRequest, token: str) -> View:
    return snapshot(token).view_for(viewer(request).player_id)


def _host_panel(request: HttpRequest, token: str) -> HostPanel | None:
    table = _view(request, token)
    return host_panel(table, table.seats_of(viewer(request).player_id))


def _ask(request: HttpRequest, token: str, question: str, button: str) -> HttpResponse:
    return ask_first(request, question, button=button, back=reverse("table", args=[token]))


def _text(request: HttpRequest, field: str) -> str:
    return one_line(request.POST.get(field, "")[:NAME_BYTES])


def _refused(request: HttpRequest, token: str, error: Exception, field: str) -> HttpResponse:
    text = error.messages[0] if isinstance(error, ValidationError) else str(error)
    beside = bool(field) and isinstance(error, ValidationError | playing.BadBet)
    note, current = region("error" if beside else "toast", text), scene(token)
    if from_htmx(request):
        response = partial(request, current, note)
    else:
        sides = tuple((key, _text(request, key)) for key in SIDE_BETS)
        typed = Typed(_text(request, field), sides)
        seat = seat_in_hand(_view(request, token).seats_of(viewer(request).player_id))
        # What was typed belongs to the decision that it was typed for.
        same_form = request.POST.get("decision", "") == (seat.decision if seat else "")
        kept = typed if field in request.POST and same_form else None
        response = page(
            request, current, note, typed=kept, draft=one_line(request.POST.get("text", ""))
        )
    response.status_code = 429 if isinstance(error, TooFast) else 200
    return refused(response, error.code if isinstance(error, Refusal) else "bad_text")


def _by_decision(service: Callable[..., Snapshot]) -> Handler:
    def act(request: HttpRequest, token: str) -> Snapshot:
        decision = request.POST.get("decision", "")
        return service(token, player=current_player(request), decision=decision)

    return action()(act)


take_back = _by_decision(playing.take_back)
pick = _by_decision(playing.pick)
rebuy = _by_decision(playing.rebuy)
new_game = _by_decision(playing.new_game)
stand_for = _by_decision(hosting.stand_for)


def _take_a_seat(request: HttpRequest, token: str, holding: int) -> Snapshot:
    if (earlier := one_line(request.POST.get("earlier", ""))) and (me := current_player(request)):
        return seating.sit(token, player=me, name=earlier, holding=holding, returning=True)
    name = NameField().clean(request.POST.get("name"))
    snapshot(token)  # no guest is made for a table that does not exist
    return seating.sit(token, player=player_or_guest(request, name), name=name, holding=holding)


def _ask_a_namesake(request: HttpRequest, token: str) -> HttpResponse | None:
    """Once, before someone who has only changed browsers joins as their own double."""
    if "ask" not in request.POST or "told" in request.POST:
        return None
    name, table = NameField().clean(request.POST.get("name")), scene(token)
    others = might_be(table.snapshot.public, viewer(request).at(table.snapshot))
    if not (seated := answering_to(name, others)):
        return None
    note = region("error", seated, token, "namesake")
    if from_htmx(request):
        response = partial(request, table, note)
    else:
        response = page(request, table, note, typed=Typed(name))
    return refused(response, "namesake")


@action("name")
def sit(request: HttpRequest, token: str) -> str | HttpResponse:
    if question := _ask_a_namesake(request, token):
        return question
    _take_a_seat(request, token, holding=0)
    return reverse("table", args=[token])  # afresh, so that the stream knows who is watching


@action()
def add_player(request: HttpRequest, token: str) -> Snapshot:
    return _take_a_seat(request, token, whole_number(request.POST.get("holding", "")))


@action()
def leave(request: HttpRequest, token: str) -> Snapshot | str | HttpResponse:
    player, seat_id = current_player(request), request.POST.get("seat", "")
    if must_ask(request):
        table = _view(request, token)
        mine = table.seats_of(viewer(request).player_id)
        leaving = [own for own in mine if seat_id in ("", str(own.id))]
        if question := leaving_costs(table, leaving):
            return _ask(request, token, question, _("Leave table"))
    after = seating.leave(token, player=player, seat_id=seat_id)
    table = after.public
    if table.score or (player and table.seats_of(player.pk)):  # a contest is still worth watching
        return after
    return reverse("summary", args=[token])


def _amount(text: str) -> int | str:
    """Whole chips, or what is wrong with the text."""
    try:
        return whole_number(text)
    except ValidationError as error:
        return error.messages[0]


@action("bet")
def bet(request: HttpRequest, token: str) -> Snapshot:
    data = request.POST
    return playing.place_bet(
        token,
        player=current_player(request),
        decision=data.get("decision", ""),
        amount=_amount(data.get("bet", "")),
        side_bets={key: _amount(text) for key in SIDE_BETS if (text := data.get(key, "").strip())},
        seed=data.get("seed", ""),
        commitment=data.get("commitment", ""),
    )


@action()
def move(request: HttpRequest, token: str) -> Snapshot:
    decision, chosen = request.POST.get("decision", ""), request.POST.get("move", "")
    return playing.move(token, player=current_player(request), decision=decision, move=chosen)


@action()
def sit_out(request: HttpRequest, token: str) -> Snapshot:
    seat, out = request.POST.get("seat", ""), "on" in request.POST
    return seating.sit_out(token, player=current_player(request), seat_id=seat, out=out)


@action()
def rename(request: HttpRequest, token: str) -> Snapshot:
    seat, name = request.POST.get("seat", ""), NameField().clean(request.POST.get("name"))
    return seating.rename(token, player=current_player(request), seat_id=seat, name=name)


@action()
def counting(request: HttpRequest, token: str) -> Snapshot:
    on = "on" in request.POST
    return coaching.practise_counting(token, player=current_player(request), on=on)


@action()
def corrections(request: HttpRequest, token: str) -> Snapshot:
    on = "on" in request.POST
    return coaching.point_out_mistakes(token, player=current_player(request), on=on)


@action()
def quiz(request: HttpRequest, token: str) -> Snapshot:
    on = "on" in request.POST
    return coaching.ask_for_the_count(token, player=current_player(request), on=on)


@action()
def give_count(request: HttpRequest, token: str) -> Snapshot:
    count, asked = running_count(request.POST.get("count", "")), number_in(request.POST, "round")
    player = current_player(request)
    return coaching.give_the_count(token, player=player, after_round=asked, count=count)


@action()
def add_bots(request: HttpRequest, token: str) -> Snapshot:
    position = number_in(request.POST, "position") or None
    level = request.POST.get("level", "")
    return bots.fill_seats(token, player=current_player(request), position=position, level=level)


@action()
def say(request: HttpRequest, token: str) -> Snapshot:
    text, seat = ChatField().clean(request.POST.get("text")), request.POST.get("seat", "")
    return chat.say(token, player=current_player(request), text=text, seat_id=seat)


@action()
def free_seat(request: HttpRequest, token: str) -> Snapshot:
    seat = request.POST.get("seat", "")
    return hosting.free_seat(token, player=current_player(request), seat_id=seat)


@action()
def remove(request: HttpRequest, token: str) -> Snapshot | HttpResponse:
    seat = request.POST.get("seat", "")
    if must_ask(request) and (panel := _host_panel(request, token)):
        for other in panel.others:
            if str(other.id) == seat:
                return _ask(request, token, other.before_removing, _("Remove"))
    return hosting.remove(token, player=current_player(request), seat_id=seat)


@action()
def mute(request: HttpRequest, token: str) -> Snapshot:
    seat, muted = request.POST.get("seat", ""), "on" in request.POST
    return hosting.mute(token, player=current_player(request), seat_id=seat, muted=muted)


@action()
def lock(request: HttpRequest, token: str) -> Snapshot:
    return hosting.lock(token, player=current_player(request), locked="on" in request.POST)


@action()
def show_chances(request: HttpRequest, token: str) -> Snapshot:
    return hosting.show_chances(token, player=current_player(request), on="on" in request.POST)


@action()
def deal_now(request: HttpRequest, token: str) -> Snapshot:
    return hosting.deal_now(token, player=current_player(request))


@action()
def close(request: HttpRequest, token: str) -> Snapshot | HttpResponse:
    if must_ask(request) and (panel := _host_panel(request, token)):
        return _ask(request, token, panel.before_closing, _("Close table"))
    return hosting.close(token, player=current_player(request))


@action()
def plan(request: HttpRequest, token: str) -> Snapshot:
    decision, chosen = request.POST.get("decision", ""), request.POST.get("move", "")
    return playing.plan(token, player=current_player(request), decision=decision, move=chosen)


@action()
def start(request: HttpRequest, token: str) -> Snapshot:
    return services.start(token, player=current_player(request))


@action()
def give_hints(request: HttpRequest, token: str) -> Snapshot:
    seat, on = request.POST.get("seat", ""), "on" in request.POST
    return services.give_hints(token, player=current_player(request), seat_id=seat, on=on)


@action()
def play_on(request: HttpRequest, token: str) -> Snapshot:
    number = number_in(request.POST, "round") or None
    return services.play_on(token, player=current_player(request), number=number)


@action()
def rematch(request: HttpRequest, token: str) -> str:
    player = current_player(request)
    if named := request.POST.get("level"):
        game = next_game.play_next_level(token, player=player, level=bots.level_named(named))
    else:
        game = next_game.play_next(token, player=player)
    return game.get_absolute_url()


@action()
def make_a_tournament(request: HttpRequest, token: str) -> str:
    return next_game.make_a_tournament(token, player=current_player(request)).get_absolute_url()


@action()
def add_seat(request: HttpRequest, token: str) -> Snapshot:
    wanted = number_in(request.POST, "seats") or snapshot(token).public.limits.seat_count + 1
    return hosting.add_seat(token, player=current_player(request), seats_wanted=wanted)


@action()
def lift_removal(request: HttpRequest, token: str) -> Snapshot:
    chosen = number_in(request.POST, "player")
    return hosting.lift_removal(token, player=current_player(request), player_id=chosen)


@action("name")
def watch(request: HttpRequest, token: str) -> Snapshot | str | HttpResponse:
    if question := _ask_a_namesake(request, token):
        return question
    known, typed = current_player(request), request.POST.get("name", request.POST.get("watcher"))
    name = "" if known and typed is None else NameField().clean(typed)
    snapshot(token)  # no guest is made for a table that does not exist
    player, queued = player_or_guest(request, name), "queue" in request.POST
    after = watching.watch(token, player=player, name=name, queued=queued)
    return after if known else reverse("table", args=[token])  # as after sitting down
