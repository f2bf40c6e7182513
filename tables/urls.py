from django.templatetags.static import static
from django.urls import include, path
from django.utils.functional import lazy
from django.views.generic import RedirectView

from tables.house_rules.views import rules
from tables.live import health

FEATURES = ("room", "lobby", "contests", "clubs", "coach", "history", "learn", "accounts", "site")

urlpatterns = [
    *(path("", include(f"tables.{feature}.urls")) for feature in FEATURES),
    path("rules/", rules, name="rules"),
    path("t/<slug:token>/stream/", health.no_stream, name="stream"),
    path("healthz", health.healthz, name="healthz"),
    path("favicon.ico", RedirectView.as_view(url=lazy(static, str)("touch-icon.png"))),
]
