"""What the host posts from the table page. Each calls one service."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tables.accounts.identity import current_player
from tables.clubs import next_game
from tables.common.asking import must_ask
from tables.common.fields import number_in
from tables.contests.matches import services
from tables.play.services import bots, hosting
from tables.play.snapshot import Snapshot, snapshot
from tables.play.viewer import viewer

from .panels import HostPanel, host_panel
from .posting import action, ask_at_table, by_decision, view_of


def _host_panel(request: HttpRequest, token: str) -> HostPanel | None:
    table = view_of(request, token)
    return host_panel(table, table.seats_of(viewer(request).player_id))


stand_for = by_decision(hosting.stand_for)


@action()
def add_bots(request: HttpRequest, token: str) -> Snapshot:
    position = number_in(request.POST, "position") or None
    level = request.POST.get("level", "")
    return bots.fill_seats(token, player=current_player(request), position=position, level=level)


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
                return ask_at_table(request, token, other.before_removing, _("Remove"))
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
        return ask_at_table(request, token, panel.before_closing, _("Close table"))
    return hosting.close(token, player=current_player(request))


@action()
def start(request: HttpRequest, token: str) -> Snapshot:
    return services.start(token, player=current_player(request))


@action()
def give_hints(request: HttpRequest, token: str) -> Snapshot:
    seat, on = request.POST.get("seat", ""), "on" in request.POST
    return services.give_hints(token, player=current_player(request), seat_id=seat, on=on)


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
