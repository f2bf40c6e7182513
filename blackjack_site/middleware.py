from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from tables.words.locales import language_for

Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'; object-src 'none'"
)


def security_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        # Django's debug pages use inline styles.
        if not (settings.DEBUG and response.status_code >= 400):
            response["Content-Security-Policy"] = POLICY
        # Pages are personal, and a table restored by the Back button would be stale.
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return middleware


class CompressPages(GZipMiddleware):
    """Replies to moves are small and frequent: compressing them costs more than it saves."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        return super().process_response(request, response) if request.method == "GET" else response


class PlayersLanguage(LocaleMiddleware):
    """The admin's own words are English, and Django's would mix another language in with them."""

    def process_request(self, request: HttpRequest) -> None:
        in_the_admin = request.path.startswith("/admin/")
        request.LANGUAGE_CODE = settings.LANGUAGE_CODE if in_the_admin else language_for(request)
        translation.activate(request.LANGUAGE_CODE)
