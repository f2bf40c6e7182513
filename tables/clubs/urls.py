from django.urls import include, path

from tables.contests.routing import by_kind

from . import next_views, screens, views
from .claims import views as claims

at_table = [
    path("next/", next_views.next_table, name="next_table"),
    path("club/", views.record, name="club"),
    path("club/start/", views.start, name="club_start"),
    path("club/new-link/", views.new_link, name="new_link"),
    path("club/deputy/", views.deputy, name="deputy"),
    path("club/join/", views.join, name="join_lines"),
    path("club/part/", views.part, name="part_lines"),
    path("claim/", claims.claim, name="claim"),
]

at_contest = [
    path("next/", next_views.whats_next, name="whats_next"),
    path("rematch/", next_views.rematch, name="contest_rematch"),
    path(
        "screen/", by_kind(challenge=screens.challenge_screen, tournament=screens.tournament_screen)
    ),
    path("club/", views.record, name="contest_club"),
    path("club/start/", views.start, name="contest_club_start"),
    path("claim/", claims.claim, name="contest_claim"),
]

urlpatterns = [
    path("t/<slug:token>/", include(at_table)),
    path("c/<slug:token>/", include(at_contest)),
    path("claim/<slug:public_id>/", claims.answer, name="answer_claim"),
]
