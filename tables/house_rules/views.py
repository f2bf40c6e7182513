from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tables.chances.match import HIGHEST_BETS, highest_bet
from tables.engine.rules import Rules
from tables.engine.side_bets import pay_tables
from tables.models import Preset, SiteLimits
from tables.words.rules import rule_lines
from tables.words.side_bets import offers


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    offered = Preset.objects.filter(retired=False)
    presets = [(preset, rule_lines(Rules.from_json(preset.rules))) for preset in offered]
    usual = Preset.offered()[0]
    rules = Rules.from_json(usual.rules)
    site = SiteLimits.current()
    side_bets = rules.side_bets or pay_tables(site.side_bets)
    context = {
        "presets": presets,
        "usual": usual,
        "match": _match_stakes(site),
        "pay_tables": offers(replace(rules, side_bets=side_bets)),
    }
    return render(request, "house_rules/page.html", context)


def _match_stakes(site: SiteLimits) -> dict[str, object]:
    stakes = site.contest_stakes
    lowest, highest = stakes["min_bet"], stakes["max_bet"]
    limits = [highest_bet(stage, lowest, highest) for stage in range(len(HIGHEST_BETS))]
    return {"chips": stakes["starting_chips"], "lowest": lowest, "limits": limits}
