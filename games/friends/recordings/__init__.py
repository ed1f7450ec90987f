"""Something to play while nobody comes: a race against a recording, or else a computer."""
