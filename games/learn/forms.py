from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms import RawTextField
from games.core.forms import OrdinalField
from games.engine import MODES, Cards
from games.learn.tutorial import STEPS


class StepForm(forms.Form):
    # The page after the last step is the ending.
    step = OrdinalField(len(STEPS) + 1, _("The tutorial has no such step."))


class PickedCardsForm(forms.Form):
    card = forms.MultipleChoiceField(
        choices=[(card, card) for card in MODES["normal"].deck], required=False
    )

    def clean_card(self) -> Cards:
        return tuple(dict.fromkeys(self.cleaned_data["card"]))

    def clean(self) -> None:
        if self.errors or len(self.cleaned_data["card"]) > 3:
            raise forms.ValidationError(
                gettext("Pick up to three cards of the deck."), code="bad_cards"
            )


class AnswerForm(forms.Form):
    question = forms.RegexField(r"^[012]{4}( [012]{4}){1,2}$")
    answer = forms.RegexField(r"^(yes|no|[012]{4})$")
    asked_at = forms.IntegerField(min_value=0, max_value=10**14)
    streak = forms.IntegerField(min_value=0, max_value=10**6)
    best = forms.IntegerField(min_value=0, max_value=10**6)
    streak_ms = forms.IntegerField(min_value=0, max_value=10**14)

    def clean(self) -> None:
        """Adds `cards`, the three that are being judged."""
        given = self.cleaned_data
        cards = () if self.errors else (*given["question"].split(), given["answer"])[:3]
        if len(set(cards) & set(MODES["normal"].deck)) != 3:
            raise forms.ValidationError(
                gettext("That isn’t an answer to this drill."), code="bad_answer"
            )
        given["cards"] = cards


class TrainingAnswerForm(PickedCardsForm):
    """With no cards, it asks to be shown the Set."""

    board = RawTextField()

    def clean_board(self) -> Cards:
        return tuple(self.cleaned_data["board"].split())
