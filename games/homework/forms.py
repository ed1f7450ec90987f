from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.forms import OrdinalField
from games.learn.tutorial import STEPS
from games.models import Task, TaskKind
from games.models.fields import mode_choices


class TaskForm(forms.Form):
    """It reads what was typed. The actions hold the rules."""

    kind = forms.ChoiceField(choices=TaskKind.choices, widget=forms.RadioSelect)
    mode = forms.ChoiceField(label=_("Mode"), choices=mode_choices, required=False)
    count = forms.IntegerField(
        required=False,
        # A list can't hold a wrong number, which would stop the form unseen once it is hidden.
        widget=forms.Select(choices=[(count, count) for count in range(1, Task.MAX_COUNT + 1)]),
    )
    due_on = forms.DateField(
        label=_("Due date"), widget=forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        field: Any = self.fields["mode"]
        field.choices = [(key, _(name)) for key, name in field.choices]


class SolvedStepForm(forms.Form):
    step = OrdinalField(len(STEPS), _("The tutorial has no such step."))
    places = forms.RegexField(r"^[0-9]( [0-9]){0,8}$", required=False)

    def clean_places(self) -> list[int]:
        return [int(place) for place in self.cleaned_data["places"].split()]
