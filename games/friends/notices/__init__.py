"""The tray of notices on every page, and the socket that keeps it up to date."""
