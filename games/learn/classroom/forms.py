from django import forms
from django.utils.translation import gettext_lazy as _

from games.core.forms import KeyField, OrdinalField
from games.learn.classroom.boards import BOARD_SIZES, LAST_BOARD, LAST_SEED, MAX_PAGES, MAX_SETS

NO_SUCH_BOARD = _("There is no such board. Check the address.")


class SeriesForm(forms.Form):
    mode = KeyField("mode", BOARD_SIZES, required=False, empty_value="normal")
    sets = OrdinalField(MAX_SETS, _("A board can have 1 to 6 Sets."))
    seed = OrdinalField(LAST_SEED, NO_SUCH_BOARD)


class ProjectorForm(SeriesForm):
    board = OrdinalField(LAST_BOARD, NO_SUCH_BOARD)


class WorksheetForm(SeriesForm):
    pages = OrdinalField(MAX_PAGES, _("A worksheet can have 1 to 3 pages."))
