from django.templatetags.static import static
from django.urls import include, path
from django.utils.functional import lazy
from django.views.generic import RedirectView

from .views import account, actions, coach, fairness, health, history, home, rules, table, trainer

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
    path("bots/", actions.add_bots, name="add_bots"),
    path("hint/", coach.hint, name="hint"),
    path("shoes/", fairness.shoes, name="shoes"),
    path("shoes/<int:number>.json", fairness.proof, name="proof"),
    path("next/", home.next_table, name="next_table"),
    path("summary/", history.summary, name="summary"),
    path("history/", history.table_history, name="table_history"),
]

urlpatterns = [
    path("t/<slug:token>/", include(at_table)),
    path("", home.home, name="home"),
    path("rules/", rules.rules, name="rules"),
    path("edge/", coach.edge, name="edge"),
    path("strategy/", coach.strategy, name="strategy"),
    path("trainer/", trainer.practise, name="trainer"),
    path("trainer/mistakes/", trainer.retry, name="retry"),
    path("history/", history.sessions, name="history"),
    path("history/hands.csv", history.hands_csv, name="hands_csv"),
    path("history/rounds.jsonl", history.round_records, name="round_records"),
    path("history/<slug:public_id>/", history.session, name="session"),
    path("round/<slug:public_id>/", history.round_, name="round"),
    path("account/", account.account, name="account"),
    path("account/register/", account.register, name="register"),
    path("account/log-in/", account.log_in, name="log_in"),
    path("account/log-out/", account.log_out, name="log_out"),
    path("account/password/", account.password, name="password"),
    path("account/delete/", account.delete, name="delete_player"),
    path("carry/", account.carry_start, name="carry_start"),
    path("carry/<slug:key>/", account.carry, name="carry"),
    path("healthz", health.healthz, name="healthz"),
    path("favicon.ico", RedirectView.as_view(url=lazy(static, str)("touch-icon.png"))),
]
