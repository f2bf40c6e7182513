import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
django_application = get_wsgi_application()

from tables.live.router import build  # noqa: E402 (models need Django set up first)

application = build(django_application)
reverse("home")  # imports every view now, and not during someone's first request

# Collecting garbage stops every thread. So new objects are gone through a few at a time, old ones
# seldom, and what start-up made never.
gc.freeze()
gc.set_threshold(2_000, 1, 500)
