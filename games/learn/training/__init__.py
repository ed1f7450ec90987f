"""Short rounds of boards with one Set each, chosen for the kinds that a player finds hard."""
