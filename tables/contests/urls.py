from django.urls import include, path

from . import views
from .challenges import actions
from .challenges import views as challenge
from .review.views import review
from .routing import by_kind
from .tournaments import actions as posts
from .tournaments import views as tournament

at_either = [
    path(route, by_kind(challenge=one, tournament=other), name=name)
    for route, name, one, other in (
        ("", "contest", challenge.challenge, tournament.tournament),
        ("board/", "board", challenge.board, tournament.board),
        ("results.json", "contest_results", challenge.results, tournament.results),
        ("enter/", "enter", actions.enter, posts.enter),
        ("start/", "start_contest", actions.start, posts.start),
        ("close/", "close_contest", actions.close, posts.close),
        ("lock/", "lock_contest", actions.lock, posts.lock),
    )
]

at_tournament = [
    path("table/", tournament.my_table, name="my_table"),
    path("pause/", posts.pause, name="pause"),
    path("back/", posts.back, name="back"),
    path("bots/", posts.add_bot, name="tournament_bots"),
    path("free/", posts.free, name="tournament_free"),
    path("remove/", posts.remove, name="tournament_remove"),
    path("let-back/", posts.lift_removal, name="tournament_let_back"),
    path("mute/", posts.mute, name="tournament_mute"),
]

at_challenge = [
    path("door/", challenge.admission, name="admission"),
    path("rounds/", challenge.compare, name="compare"),
    path("proof.json", challenge.proof, name="challenge_proof"),
    path("let-in/", actions.let_in, name="let_in"),
    path("drop/", actions.drop, name="drop"),
]

urlpatterns = [
    path("c/<slug:token>/", include([*at_either, *at_challenge, *at_tournament])),
    path("t/<slug:token>/results.json", views.table_results, name="table_results"),
    path("daily/", challenge.todays, name="daily"),
    path("result/<slug:public_id>/", views.result, name="result"),
    path("result/<slug:public_id>/review/", review, name="review"),
]
