"""Asking someone to come to a room."""
