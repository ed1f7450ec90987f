"""Clubs, their members, and the pupils of those that are classes."""
