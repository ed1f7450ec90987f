"""The tutorial, lessons, drills, training and mathematics. Their rules are the engine's."""
