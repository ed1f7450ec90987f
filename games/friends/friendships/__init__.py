"""Who is friends with whom, and which of them are online."""
