from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from .routing import from_htmx


def must_ask(request: HttpRequest) -> bool:
    """A form that ends a game, or shuts someone out, carries `ask`. htmx asks by itself."""
    return "ask" in request.POST and not from_htmx(request)


def ask_first(request: HttpRequest, question: str, *, button: str, back: str) -> HttpResponse:
    """A page whose button posts the same form again, without `ask`."""
    left_out = ("ask", "csrfmiddlewaretoken", "once")
    fields = {name: text for name, text in request.POST.items() if name not in left_out}
    context = {"question": question, "button": button, "back": back, "fields": fields}
    return render(request, "ask_first.html", context)
