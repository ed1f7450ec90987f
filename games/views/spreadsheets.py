import csv
from collections.abc import Iterable, Sequence

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header

from accounts import rate_limits
from accounts.addresses import client_address


def csv_file(
    request: HttpRequest, name: str, columns: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    rate_limits.EXPORTS.spend(request.user.pk or client_address(request))
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    filename = f"{name.replace('/', '-')}.csv"
    response["Content-Disposition"] = content_disposition_header(True, filename) or ""
    response.write("\N{BYTE ORDER MARK}")  # Without it, Excel garbles accents.
    csv.writer(response).writerows([columns, *rows])
    return response


def as_text(name: str) -> str:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@")) else name
