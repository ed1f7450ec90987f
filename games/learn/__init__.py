"""The tutorial, lessons, drills and training. Every verdict in them comes from the engine."""
