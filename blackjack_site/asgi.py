import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
django_application = get_wsgi_application()

from tables.live.router import build  # noqa: E402 (models need Django set up first)

application = build(django_application)
