from django.templatetags.static import static
from django.urls import include, path
from django.utils.functional import lazy
from django.views.generic import RedirectView

from tables.accounts import views
from tables.clubs import views as club
from tables.clubs.claims import views as claims
from tables.contests import views as results
from tables.contests.challenges import actions as challenge_actions
from tables.contests.challenges import views as challenge
from tables.history import proof_views
from tables.history import views as history
from tables.house_rules import views as rules
from tables.live import health
from tables.lobby import views as home
from tables.room import actions, hints
from tables.room import views as table

at_table = [
    path("", table.table, name="table"),
    path("move/", actions.move, name="move"),
    path("bet/", actions.bet, name="bet"),
    path("poll/", table.poll, name="poll"),
    path("stream/", health.no_stream, name="stream"),
    path("sit/", actions.sit, name="sit"),
    path("leave/", actions.leave, name="leave"),
    path("take-back/", actions.take_back, name="take_back"),
    path("rebuy/", actions.rebuy, name="rebuy"),
    path("new-game/", actions.new_game, name="new_game"),
    path("sit-out/", actions.sit_out, name="sit_out"),
    path("rename/", actions.rename, name="rename"),
    path("add-player/", actions.add_player, name="add_player"),
    path("say/", actions.say, name="say"),
    path("remove/", actions.remove, name="remove"),
    path("mute/", actions.mute, name="mute"),
    path("lock/", actions.lock, name="lock"),
    path("deal/", actions.deal_now, name="deal_now"),
    path("stand-for/", actions.stand_for, name="stand_for"),
    path("close/", actions.close, name="close"),
    path("counting/", actions.counting, name="counting"),
    path("corrections/", actions.corrections, name="corrections"),
    path("quiz/", actions.quiz, name="quiz"),
    path("give-count/", actions.give_count, name="give_count"),
    path("bots/", actions.add_bots, name="add_bots"),
    path("plan/", actions.plan, name="plan"),
    path("start/", actions.start, name="start"),
    path("play-on/", actions.play_on, name="play_on"),
    path("rematch/", actions.rematch, name="rematch"),
    path("add-seat/", actions.add_seat, name="add_seat"),
    path("let-back/", actions.lift_removal, name="lift_removal"),
    path("watch/", actions.watch, name="watch"),
    path("screen/", table.screen, name="screen"),
    path("results.json", results.table_results, name="table_results"),
    path("club/", club.record, name="club"),
    path("club/new-link/", club.new_link, name="new_link"),
    path("club/deputy/", club.deputy, name="deputy"),
    path("club/join/", club.join, name="join_lines"),
    path("club/part/", club.part, name="part_lines"),
    path("claim/", claims.claim, name="claim"),
    path("hint/", hints.hint, name="hint"),
    path("shoes/", proof_views.shoes, name="shoes"),
    path("shoes/<int:number>.json", proof_views.proof, name="proof"),
    path("next/", home.next_table, name="next_table"),
    path("summary/", history.summary, name="summary"),
    path("history/", history.table_history, name="table_history"),
]

at_challenge = [
    path("", challenge.challenge, name="challenge"),
    path("board/", challenge.board, name="board"),
    path("screen/", challenge.screen, name="challenge_screen"),
    path("rounds/", challenge.compare, name="compare"),
    path("results.json", challenge.results, name="challenge_results"),
    path("proof.json", challenge.proof, name="challenge_proof"),
    path("club/", club.from_a_challenge, name="challenge_club"),
    path("claim/", claims.claim, name="challenge_claim"),
    path("enter/", challenge_actions.enter, name="enter"),
    path("close/", challenge_actions.close, name="close_challenge"),
    path("lock/", challenge_actions.lock, name="lock_challenge"),
    path("drop/", challenge_actions.drop, name="drop"),
    path("rematch/", challenge_actions.rematch, name="challenge_rematch"),
]

urlpatterns = [
    path("t/<slug:token>/", include(at_table)),
    path("c/<slug:token>/", include(at_challenge)),
    path("claim/<slug:public_id>/", claims.answer, name="answer_claim"),
    path("daily/", challenge.todays, name="daily"),
    path("play/", home.play_now, name="play_now"),
    path("best/", home.best, name="best"),
    path("manifest.webmanifest", home.manifest, name="manifest"),
    path("", home.home, name="home"),
    path("rules/", rules.rules, name="rules"),
    path("edge/", hints.edge, name="edge"),
    path("", include("tables.coach.urls")),
    path("history/", history.sessions, name="history"),
    path("history/hands.csv", history.hands_csv, name="hands_csv"),
    path("history/hands.xlsx", history.hands_xlsx, name="hands_xlsx"),
    path("history/rounds.jsonl", history.round_records, name="round_records"),
    path("history/<slug:public_id>/", history.session, name="session"),
    path("round/<slug:public_id>/", history.round_, name="round"),
    path("result/<slug:public_id>/", results.result, name="result"),
    path("account/", views.account, name="account"),
    path("account/register/", views.register, name="register"),
    path("account/log-in/", views.log_in, name="log_in"),
    path("account/log-out/", views.log_out, name="log_out"),
    path("account/password/", views.password, name="password"),
    path("account/delete/", views.delete, name="delete_player"),
    path("carry/", views.carry_start, name="carry_start"),
    path("carry/<slug:key>/", views.carry, name="carry"),
    path("owner/<slug:key>/", views.owner, name="owner"),
    path("open/", views.open_link, name="open_link"),
    path("healthz", health.healthz, name="healthz"),
    path("favicon.ico", RedirectView.as_view(url=lazy(static, str)("touch-icon.png"))),
]
