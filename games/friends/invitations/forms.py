from django import forms

from accounts.forms import RawTextField


class InvitationForm(forms.Form):
    name = RawTextField()
    room = RawTextField()
    """A code. With none, a new private room is made."""
