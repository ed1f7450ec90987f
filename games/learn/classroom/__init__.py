"""Untimed boards for a lesson, on a projector or on paper."""
