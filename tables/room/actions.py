"""What players and watchers post from the table page. Each calls one service."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _

from tables.accounts.identity import current_player, player_or_guest
from tables.clubs import next_game
from tables.common.asking import must_ask
from tables.common.fields import ChatField, NameField, number_in, one_line, whole_number
from tables.common.replies import refused
from tables.common.routing import from_htmx
from tables.contests.matches import services
from tables.engine.side_bets import SIDE_BETS
from tables.models.names import answering_to
from tables.play.services import bots, chat, coaching, playing, seating, watching
from tables.play.snapshot import Snapshot, snapshot
from tables.play.viewer import viewer

from .controls import Typed, might_be
from .forms import running_count
from .panels import leaving_costs
from .posting import action, ask_at_table, by_decision, view_of
from .rendering import region
from .scene import scene
from .views import page, partial

take_back = by_decision(playing.take_back)
pick = by_decision(playing.pick)
rebuy = by_decision(playing.rebuy)
new_game = by_decision(playing.new_game)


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
        table = view_of(request, token)
        mine = table.seats_of(viewer(request).player_id)
        leaving = [own for own in mine if seat_id in ("", str(own.id))]
        if question := leaving_costs(table, leaving):
            return ask_at_table(request, token, question, _("Leave table"))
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
def say(request: HttpRequest, token: str) -> Snapshot:
    text, seat = ChatField().clean(request.POST.get("text")), request.POST.get("seat", "")
    return chat.say(token, player=current_player(request), text=text, seat_id=seat)


@action()
def plan(request: HttpRequest, token: str) -> Snapshot:
    decision, chosen = request.POST.get("decision", ""), request.POST.get("move", "")
    return playing.plan(token, player=current_player(request), decision=decision, move=chosen)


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
