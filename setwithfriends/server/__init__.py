"""Daphne, with the limits that it lacks. By itself it buffers without end in both directions."""
