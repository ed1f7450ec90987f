from django import forms

from games.forms.fields import OrdinalField
from games.queries.tutorial import STEPS


class StepForm(forms.Form):
    # The page after the last step is the ending.
    step = OrdinalField(len(STEPS) + 1, "The tutorial has no such step.")
