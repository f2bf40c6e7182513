from collections.abc import Iterable, Iterator

from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, URLResolver, get_resolver
from django.views.decorators.http import require_safe

from tables.models import SiteLimits

# By the first part of their address. A new route is kept out of search engines unless it is here.
PUBLIC = {
    *("", "about/", "learn/", "practice/", "rules/", "strategy/", "trainer/"),
    *("favicon.ico", "manifest.webmanifest", "robots.txt"),
}
WITH_A_QUERY = "*?"  # each set of rules has a chart, which the solver would have to work out


def _first_parts(routes: Iterable[URLPattern | URLResolver]) -> Iterator[str]:
    for route in routes:
        first, slash, _rest = str(route.pattern).partition("/")
        if isinstance(route, URLResolver) and not first:
            yield from _first_parts(route.url_patterns)
        else:
            yield first + slash


@require_safe
def robots(request: HttpRequest) -> HttpResponse:
    private = [*sorted(set(_first_parts(get_resolver().url_patterns)) - PUBLIC), WITH_A_QUERY]
    if SiteLimits.current().passphrase:
        private = [""]
    lines = "".join(f"Disallow: /{start}\n" for start in private)
    return HttpResponse(f"User-agent: *\n{lines}", content_type="text/plain")
