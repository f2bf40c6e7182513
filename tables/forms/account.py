from django import forms

from .typed import NameField


class NameForm(forms.Form):
    name = NameField(label="Your name", help_text="Offered the next time you sit down.")


class DeleteForm(forms.Form):
    sure = forms.BooleanField(error_messages={"required": "Tick the box to delete your player."})
