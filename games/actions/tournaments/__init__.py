"""Scheduling a tournament, and running its rounds."""
