from django.urls import include, path

from . import actions, hints, views

at_table = [
    path("", views.table, name="table"),
    path("move/", actions.move, name="move"),
    path("bet/", actions.bet, name="bet"),
    path("poll/", views.poll, name="poll"),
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
    path("free/", actions.free_seat, name="free_seat"),
    path("mute/", actions.mute, name="mute"),
    path("lock/", actions.lock, name="lock"),
    path("chances/", actions.show_chances, name="show_chances"),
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
    path("tournament/", actions.make_a_tournament, name="make_a_tournament"),
    path("play-on/", actions.play_on, name="play_on"),
    path("rematch/", actions.rematch, name="rematch"),
    path("add-seat/", actions.add_seat, name="add_seat"),
    path("let-back/", actions.lift_removal, name="lift_removal"),
    path("watch/", actions.watch, name="watch"),
    path("screen/", views.screen, name="screen"),
    path("hint/", hints.hint, name="hint"),
]

urlpatterns = [path("t/<slug:token>/", include(at_table))]
