from django import forms
from django.utils.translation import gettext as _

from games.engine import MODES, Cards


class PickedCardsForm(forms.Form):
    card = forms.MultipleChoiceField(
        choices=[(card, card) for card in MODES["normal"].deck], required=False
    )

    def clean_card(self) -> Cards:
        return tuple(dict.fromkeys(self.cleaned_data["card"]))

    def clean(self) -> None:
        if self.errors or len(self.cleaned_data["card"]) > 3:
            raise forms.ValidationError(_("Pick up to three cards of the deck."), code="bad_cards")
