from http import HTTPStatus


class Refused(Exception):
    """An action wasn't done. Every door shows this the same way: a code and a sentence."""

    def __init__(self, code: str, detail: str, status: HTTPStatus = HTTPStatus.CONFLICT) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.status = status


def invalid(code: str, detail: str) -> Refused:
    return Refused(code, detail, HTTPStatus.BAD_REQUEST)


def forbidden(code: str, detail: str) -> Refused:
    return Refused(code, detail, HTTPStatus.FORBIDDEN)


def missing(code: str, detail: str) -> Refused:
    return Refused(code, detail, HTTPStatus.NOT_FOUND)


def unavailable() -> Refused:
    """What a person is told when the database fails. The transaction has rolled back."""
    detail = "The server couldn’t save or load that just now. Please try again."
    return Refused("unavailable", detail, HTTPStatus.SERVICE_UNAVAILABLE)
