"""Tasks that a teacher sets for a class, and how far each pupil has got with them."""
