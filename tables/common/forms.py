from django import forms
from django.utils.translation import gettext_lazy

from .fields import LineField

_PLAINLY = {
    "required": gettext_lazy("Fill this in."),
    "invalid_choice": gettext_lazy("That is not one of the choices. Pick another."),
    "max_length": LineField.default_error_messages["max_length"],
    "null_characters_not_allowed": gettext_lazy(
        "That holds an invisible character. Type it again."
    ),
}
_DJANGOS = forms.Field.default_error_messages | forms.ChoiceField.default_error_messages


class PlainForm(forms.Form):
    """Says in a player's words what Django would say in a programmer's. A field's own words win."""

    def full_clean(self) -> None:
        for field in self.fields.values():
            for code, words in _PLAINLY.items():
                if field.error_messages.get(code) in (None, _DJANGOS.get(code)):
                    field.error_messages[code] = words
        super().full_clean()
