"""What happens in a game, from the deal to its last claim."""
