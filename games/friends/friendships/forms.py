from django import forms

from accounts.models import Inviters

LARGEST_ID = 2**63 - 1


class PersonForm(forms.Form):
    person = forms.IntegerField(min_value=1, max_value=LARGEST_ID)


class PrivacyForm(forms.Form):
    hides_online = forms.BooleanField(required=False)
    inviters = forms.ChoiceField(choices=Inviters)
