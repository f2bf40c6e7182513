from django.urls import include, path

from . import views
from .challenges import actions
from .challenges import views as challenge
from .review.views import review

at_challenge = [
    path("", challenge.challenge, name="challenge"),
    path("board/", challenge.board, name="board"),
    path("door/", challenge.door, name="door"),
    path("rounds/", challenge.compare, name="compare"),
    path("results.json", challenge.results, name="challenge_results"),
    path("proof.json", challenge.proof, name="challenge_proof"),
    path("enter/", actions.enter, name="enter"),
    path("let-in/", actions.let_in, name="let_in"),
    path("start/", actions.start, name="start_challenge"),
    path("close/", actions.close, name="close_challenge"),
    path("lock/", actions.lock, name="lock_challenge"),
    path("drop/", actions.drop, name="drop"),
]

urlpatterns = [
    path("c/<slug:token>/", include(at_challenge)),
    path("t/<slug:token>/results.json", views.table_results, name="table_results"),
    path("daily/", challenge.todays, name="daily"),
    path("result/<slug:public_id>/", views.result, name="result"),
    path("result/<slug:public_id>/review/", review, name="review"),
]
