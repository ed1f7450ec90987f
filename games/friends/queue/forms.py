from django import forms

from accounts.forms import RawTextField


class SearchForm(forms.Form):
    mode = RawTextField(default="normal")


class PollForm(SearchForm):
    shown = RawTextField()
