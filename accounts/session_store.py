from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    """Django signs stored sessions with this class's name, so under another they would all end."""

    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can spell a NUL, which PostgreSQL can't look up.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
