"""A reply may come for a part of the page that has since been replaced. It logs no error."""

from tables.coach import views

from ..cast import play_alone, start_challenge
from .driving import shows, streaming


def release(page, route):
    """Once the page has dealt with the reply."""
    page.evaluate("() => { window.ended = new Promise((done) => first.onloadend = done) }")
    route.continue_()
    page.evaluate("() => ended.then(() => null)")


def hold_the_first(pattern, held):
    def hold(route):
        if held or route.request.is_navigation_request():
            route.continue_()
        else:
            held.append(route)

    def before(page):
        page.add_init_script(
            "addEventListener('htmx:beforeSend', ({ detail }) => (window.first ??= detail.xhr))"
        )
        page.route(pattern, hold)

    return before


def test_an_entrants_place_comes_after_the_next_round(browsers, deck):
    _, ann, _ = start_challenge()
    held = []
    page = browsers.of(ann, before=hold_the_first("**/board/*", held))
    streaming(page)
    play_alone(deck, ann, "win")
    shows(page, "After round 1", "#near-me")
    release(page, *held)
    shows(page, "After round 1", "#near-me")


def test_a_chart_comes_after_other_rules_were_chosen(browsers, monkeypatch):
    held = []
    with monkeypatch.context() as patch:
        patch.setattr(views, "solution", lambda *args, **options: None)
        page = browsers.open("/strategy/?late", before=hold_the_first("**/?late", held))
        page.wait_for_function("() => window.first")
    page.locator("form[hx-get]").dispatch_event("change")
    shows(page, "Find your hand", "#chart")
    release(page, *held)
    shows(page, "Find your hand", "#chart")
