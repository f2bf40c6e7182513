"""Players and their bankrolls."""

from django import forms
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.safestring import SafeString

from tables.accounts.identity import origin
from tables.accounts.services import start_handover
from tables.common.fields import LineField, WholeField
from tables.common.invites import invite
from tables.common.refusals import Refusal
from tables.engine.money import chips
from tables.models import Bankroll, Player
from tables.models.site import MOST_CHIPS
from tables.play.services import operator
from tables.words.numbers import show, signed

from .base import ReadOnly, link_to_list


@admin.register(Player)
class PlayerAdmin(ReadOnly):
    fields = ("name", "user", "rounds", "winnings", "banned", "created_at", "chips")
    list_display = fields
    list_filter = ["banned", "bot", "deleted", "created_at"]
    list_select_related = ["user"]
    search_fields = ["name", "user__username", "bankrolls__name"]
    search_help_text = "By username, or any name that they have sat under."
    actions = ["ban", "unban", "link"]

    @admin.display(ordering="net")
    def winnings(self, player: Player) -> str:
        return signed(player.net)

    def chips(self, player: Player) -> SafeString:
        return link_to_list("bankroll", "player", player.pk, "See or adjust bankrolls")

    @admin.action(description="Ban (they leave every table)", permissions=["operate"])
    def ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_banned(request, players, banned=True)

    @admin.action(description="Lift the ban", permissions=["operate"])
    def unban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        self._set_banned(request, players, banned=False)

    @admin.action(description="Make a one-time link for a guest", permissions=["operate"])
    def link(self, request: HttpRequest, players: QuerySet[Player]) -> HttpResponse | None:
        guests = players.filter(user=None, bot=False, deleted=False)
        if not players.count() == guests.count() == 1:
            refusal = "Choose one guest. For a player with a username, reset the password instead."
            self.message_user(request, refusal, messages.ERROR)
            return None
        guest = guests.get()
        path = reverse("carry", args=[start_handover(player=guest)])
        self.log_change(request, guest, "Made a one-time link.")
        context = {
            "title": f"A link for {guest}",
            "link": invite(path, origin(request)),
        }
        return render(request, "admin/link.html", self.admin_site.each_context(request) | context)

    def _set_banned(self, request: HttpRequest, players: QuerySet[Player], banned: bool) -> None:
        news = "banned" if banned else "no longer banned"
        for player in players.filter(bot=False):
            operator.ban(player=player, banned=banned)
            self.log_change(request, player, f"Now {news}.")
            self.message_user(request, f"{player} is {news}.")


class AdjustForm(forms.Form):
    amount = WholeField(
        -MOST_CHIPS,
        MOST_CHIPS,
        widget=forms.TextInput,
        help_text="Whole chips to add. With a minus sign, chips to take away.",
    )
    reason = LineField(max_length=200, help_text="Kept in the ledger. Players do not see it.")

    def clean_amount(self) -> int:
        if not self.cleaned_data["amount"]:
            raise forms.ValidationError("An adjustment of 0 would change nothing.")
        return chips(self.cleaned_data["amount"])


@admin.register(Bankroll)
class BankrollAdmin(ReadOnly):
    fields = (
        "name",
        "table",
        "player",
        "held",
        "in_play",
        "winnings",
        "rebuys_made",
        "new_games",
        "ledger",
    )
    list_display = fields
    list_select_related = ["table", "player"]
    search_fields = ["name", "table__name", "^table__public_id", "=table__token"]
    actions = ["adjust"]

    @admin.display(ordering="balance")
    def held(self, bankroll: Bankroll) -> str:
        return show(bankroll.balance)

    def in_play(self, bankroll: Bankroll) -> str:
        return show(bankroll.stake)

    @admin.display(ordering="net")
    def winnings(self, bankroll: Bankroll) -> str:
        return signed(bankroll.net)

    @admin.display(description="rebuys")
    def rebuys_made(self, bankroll: Bankroll) -> int:
        return bankroll.true_rebuys

    def ledger(self, bankroll: Bankroll) -> SafeString:
        return link_to_list("transfer", "bankroll", bankroll.pk, "Entries")

    @admin.action(description="Adjust chips, with a reason", permissions=["operate"])
    def adjust(self, request: HttpRequest, bankrolls: QuerySet[Bankroll]) -> HttpResponse | None:
        form = AdjustForm(request.POST if "apply" in request.POST else None)
        if not form.is_valid():
            context = {"title": "Adjust chips", "form": form, "bankrolls": bankrolls}
            return render(
                request, "admin/adjust.html", self.admin_site.each_context(request) | context
            )
        amount = form.cleaned_data["amount"]
        reason = f"{form.cleaned_data['reason']} ({request.user.get_username()})"
        for bankroll in bankrolls.select_related("table"):
            try:
                operator.adjust(
                    bankroll.table.token, bankroll_id=bankroll.pk, amount=amount, reason=reason
                )
            except Refusal as refusal:
                self.message_user(request, str(refusal), messages.ERROR)
            else:
                self.message_user(request, f"{bankroll} at {bankroll.table}: {signed(amount)}.")
        return None
