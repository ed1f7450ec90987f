from django import forms
from django.utils.translation import gettext_lazy as _

from games.forms.fields import OrdinalField
from games.queries.tutorial import STEPS


class StepForm(forms.Form):
    # The page after the last step is the ending.
    step = OrdinalField(len(STEPS) + 1, _("The tutorial has no such step."))
