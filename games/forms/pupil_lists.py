"""Reads a class list as a teacher has it: typed, or copied from a register or a spreadsheet.

Where a list can be read in more than one way, every way is returned, for the teacher to choose.
"""

import csv
from collections.abc import Sequence
from dataclasses import dataclass, field

import regex
from django.utils.translation import gettext as _

from accounts import names

Row = list[str]

GIVEN = regex.compile(
    r"(first|given|fore|christian|preferred) ?(names?)?|vorname|rufname|prénom|名|名字"
)
FAMILY = regex.compile(
    r"(last|family|sur|second) ?(names?)?|nachname|familienname|apellidos?|nom|姓|姓氏"
)
WHOLE = regex.compile(
    r"((full|pupil|student|child)(’s|'s)? ?)?names?|pupils?|students?|child(ren)?|learners?"
    r"|nombres?( completo| y apellidos?)?|alumn[oa]s?|estudiantes?|schüler(in(nen)?)?|姓名|学生"
)
TITLE = regex.compile(
    r"(class|year|grade|form|group|total|teacher|register|klasse|clase|curso)\b.*|.*[:：班]"
)
NUMBERING = regex.compile(r"^(\(?\d+\s*[.):、–-]\s*|#?\d+\s+|[-•*·–]\s*)(?=\D)")
SUFFIX = regex.compile(r",\s*(?=(Jr|Sr|II|III|IV)\b)")
# An e-mail address that shares its cell with a name, as a mail program's "To" line has it.
ADDRESS = regex.compile(r"[<(][^\s<>()@]+@[^\s<>()]+[>)]|(?<=\p{L} )[^\s,;|@]+@[^\s,;|]+")
AND = regex.compile(r"(?:^|\s)(?:and|und|&)\s")
# A number, a date, an address, a class such as 4B, or a one-letter mark such as F.
NOT_A_NAME = regex.compile(r"\P{L}*|.*@.*|\d.*|\p{Lu}{1,3}\d+|\p{Latin}")
# A spreadsheet puts quotation marks round a cell that has a line break in it.
QUOTED_CELL = regex.compile(r'(?<![^\t,;|\n])"(?:[^"\t]|"")*+"(?![^\t,;|\r\n])')
HAN = regex.compile(r"\p{Han}+")
MOST_WORDS_IN_A_NAME = 5


@dataclass(frozen=True)
class Reading:
    label: str
    names: list[str]


@dataclass
class PupilList:
    readings: list[Reading] = field(default_factory=list)
    """The likeliest first."""
    left_out: list[str] = field(default_factory=list)
    """Lines that were taken for titles, headings or totals."""


def read_list(text: str) -> PupilList:
    found, rows = PupilList(), _rows(text)
    heading = next((row for row in rows[:5] if _is_heading(row)), None)
    body = rows[rows.index(heading) + 1 :] if heading else rows
    body = [row for row in body if row != heading and not _is_title(row)]
    found.left_out = [" ".join(filter(None, row)) for row in rows if row not in body]
    readings = _by_heading(heading, body) if heading else _by_shape(_name_cells(body))
    for reading in readings:
        tidied = [_shortened(name) for name in map(names.tidy, reading.names) if name]
        if tidied and tidied not in [earlier.names for earlier in found.readings]:
            found.readings.append(Reading(reading.label, tidied))
    return found


def _rows(text: str) -> list[Row]:
    """The lines that hold a word, as cells."""
    text = regex.sub(r"[\ufeff\u200b\0\p{Bidi_Control}]", "", text)
    text = SUFFIX.sub(" ", regex.sub("[，、](?<!\\d、)", ",", text).replace("；", ";"))
    text = ADDRESS.sub("", text)
    text = _without_breaks_in_cells(text.strip("\r\n"))
    lines = [line for line in text.splitlines() if not regex.fullmatch(r"sep=.", line.strip())]
    lines = [NUMBERING.sub("", line.strip(" ")) if "\t" not in line else line for line in lines]
    delimiter = next((each for each in "\t;|" if any(each in line for line in lines)), ",")
    # A line at a time, so that a stray quotation mark can't swallow the lines after it.
    readers = (csv.reader([line], delimiter=delimiter, skipinitialspace=True) for line in lines)
    cells = (next(reader, []) for reader in readers)
    rows = [[NUMBERING.sub("", names.tidy(cell)) for cell in row] for row in cells]
    return [row for row in rows if regex.search(r"\p{L}", "".join(row))]


def _without_breaks_in_cells(text: str) -> str:
    cell = QUOTED_CELL.search(text)
    if cell and "\n" in cell[0] and cell.end() == len(text):
        above = text[: cell.start()]
        if all(_is_heading([line]) or _is_title([line]) for line in above.splitlines()):
            return above + cell[0][1:-1].replace('""', '"')  # The whole list was in one cell.
    return QUOTED_CELL.sub(lambda cell: " ".join(cell[0].splitlines()), text)


def _label(cell: str) -> str:
    return regex.sub(r"[_.:*()-]+", " ", cell.casefold()).strip()


def _is_heading(row: Row) -> bool:
    """A lone "Christian" is a child."""
    labels = [_label(cell) for cell in row if cell and _label(cell) != "christian"]
    return any(kind.fullmatch(label) for kind in (GIVEN, FAMILY, WHOLE) for label in labels)


def _is_title(row: Row) -> bool:
    cells = [cell.casefold() for cell in row if regex.search(r"\p{L}", cell)]
    return len(cells) == 1 and TITLE.fullmatch(cells[0]) is not None


def _by_heading(heading: Row, rows: list[Row]) -> list[Reading]:
    def column(kind: regex.Pattern[str]) -> list[str] | None:
        for index, cell in enumerate(heading):
            if kind.fullmatch(_label(cell)):
                return [row[index] if index < len(row) else "" for row in rows]
        return None

    if len(heading) == 1 < len(rows) and all(len(_trimmed(row)) <= 2 for row in rows):
        rows = [[", ".join(filter(None, row))] for row in rows]  # "Lovelace, Ada" under "Name".
    if any(len(_trimmed(row)) > len(heading) for row in rows):
        return _by_shape(_name_cells(rows))
    given, family, whole = column(GIVEN), column(FAMILY), column(WHOLE)
    # Beside one of the other two, "Name" means the one that is missing.
    if whole and not any("," in cell or " " in cell for cell in whole if not family):
        given, family = given or (family and whole), family or (given and whole)
    if given and family:
        return [Reading("", list(map(_whole_name, given, family)))]
    return [Reading("", list(map(_given_first, whole or given or family or [])))]


def _trimmed(row: Row) -> Row:
    return row[: max(index for index, cell in enumerate(row) if cell) + 1]


def _name_cells(rows: list[Row]) -> list[Row]:
    """Without the cells that can't be names, or a column that says the same of everyone."""
    columns = zip(*rows, strict=False) if len(rows) > 3 else ()
    same = {index for index, cells in enumerate(columns) if len(set(cells)) == 1}
    kept = []
    for row in rows:
        cells = [c for i, c in enumerate(row) if i not in same and not NOT_A_NAME.fullmatch(c)]
        kept.append(cells or [cell for cell in row if regex.search(r"\p{L}", cell)][:1])
    return kept


def _by_shape(rows: list[Row]) -> list[Reading]:
    cells = [cell for row in rows for cell in row]
    width = max(map(len, rows), default=0)
    if width <= 1:
        return _one_column(cells)
    parted = (part for cell in cells for part in AND.split(cell))
    each_cell = Reading(_("Each of these is a pupil"), list(map(_given_first, parted)))
    if len(rows) == 1 and (len(each_cell.names) > 2 or any("," in cell for cell in cells)):
        return [each_cell]
    firsts, seconds = [row[0] for row in rows], [" ".join(row[1:2]) for row in rows]
    by_row = [
        Reading(_("Your list has surnames first"), list(map(_whole_name, seconds, firsts))),
        Reading(_("Your list has first names first"), list(map(_whole_name, firsts, seconds))),
    ]
    first_column = Reading(_("Only the first column has names"), list(map(_given_first, firsts)))
    if all(" " in first for first in firsts):
        return [first_column, each_cell, *by_row]
    return [*by_row, each_cell] if width == 2 else [each_cell, *by_row, first_column]


def _one_column(cells: Sequence[str]) -> list[Reading]:
    whole = Reading(_("Each line is a pupil"), list(map(_given_first, cells)))
    parts = [part for cell in cells for part in AND.split(cell)]
    if len(parts) > len(cells):
        return [Reading(_("Each of these is a pupil"), list(map(_given_first, parts))), whole]
    words = [word for cell in cells for word in cell.split()]
    most = 2 if len(cells) == 1 else MOST_WORDS_IN_A_NAME
    if any(len(cell.split()) > most for cell in cells):
        return [Reading(_("Each word is a pupil"), words), whole]
    return [whole]


def _given_first(name: str) -> str:
    """A comma in a name means that the surname came first."""
    family, _comma, given = name.partition(",")
    return _whole_name(given.strip(), family.strip())


def _whole_name(given: str, family: str) -> str:
    return family + given if HAN.fullmatch(family + given) else f"{given} {family}".strip()


def _shortened(name: str) -> str:
    """A name that is too long keeps its first word, and the initials of as many as it must."""
    words = name.split()
    for index in reversed(range(1, len(words))):
        if len(" ".join(words)) > names.MAX_LENGTH:
            words[index] = f"{words[index][0]}."
    return " ".join(words)
