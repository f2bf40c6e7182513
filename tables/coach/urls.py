from django.urls import path

from . import views as strategy
from .practice import puzzle_views
from .practice import views as practice

urlpatterns = [
    path("edge/", strategy.edge, name="edge"),
    path("practice/", practice.path, name="practice"),
    path("practice/last-round/", puzzle_views.last_round, name="puzzles"),
    path("practice/<slug:name>/", practice.drill, name="drill"),
    path("strategy/", strategy.strategy, name="strategy"),
    path("trainer/", practice.trainer, name="trainer"),
    path("trainer/mistakes/", practice.retry, name="retry"),
]
