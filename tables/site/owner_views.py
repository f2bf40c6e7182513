"""What the person who started the site can do without a terminal."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from tables.accounts.forms import RegisterForm
from tables.accounts.identity import origin
from tables.accounts.owner import is_owner
from tables.backends import password_checks
from tables.common import rates
from tables.common.asking import ask_first, must_ask
from tables.common.errors import problem
from tables.common.invites import invite
from tables.common.refusals import Refusal
from tables.common.replies import is_local_path
from tables.common.routing import form_page

from . import services, wifi
from .selectors import has_an_operator

View = Callable[[HttpRequest], HttpResponse]


def owner_only(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest) -> HttpResponse:
        if is_owner(request.COOKIES):
            return view(request)
        advice = _(
            "If that is you, use the browser that the site opened when it last started. "
            "Or start the site again."
        )
        return problem(request, 403, _("This is for whoever started the site"), advice)

    return checked


@sensitive_post_parameters()
@form_page
@owner_only
def your_site(request: HttpRequest) -> HttpResponse:
    posted, wanted = request.method == "POST", not has_an_operator()
    if posted and not wanted:
        messages.info(request, _("This site already has an admin log-in."))
        return redirect("your_site")
    if posted:
        rates.count_all(password_checks(request))
    form = RegisterForm(request.POST if posted else None, label_suffix="")
    form.fields["username"].widget.attrs.pop("autofocus", None)  # it is not the page's first part
    if form.is_valid():
        services.make_first_operator(user=(user := form.save(commit=False)))
        login(request, user, backend="tables.backends.AnyCaseBackend")
        return redirect("admin:index")
    context = {"form": form if wanted else None, "link": invite("/", origin(request))}
    return render(request, "site/owner.html", context)


def _switch() -> wifi.Switch:
    if not wifi.switch:
        raise Refusal(
            _("Who can reach this site was set when it started, and cannot be changed here."),
            code="no_switch",
        )
    return wifi.switch


@require_POST
@owner_only
def open_wifi(request: HttpRequest) -> HttpResponse:
    try:
        _switch().open()
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("your_site")  # where the reason stays in view, beside the button
    messages.success(request, _("Friends on your Wi-Fi can join now."))
    back = request.POST.get("next", "")
    return redirect(back if is_local_path(back) else "your_site")


@require_POST
@owner_only
def close_wifi(request: HttpRequest) -> HttpResponse:
    if must_ask(request):
        question = _(
            "Friends on your Wi-Fi are cut off at once, even in the middle of a game. "
            "They can come back when you let them in again."
        )
        return ask_first(
            request, question, button=_("Close to the Wi-Fi"), back=reverse("your_site")
        )
    _switch().close()
    return redirect("your_site")
