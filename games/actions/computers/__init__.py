"""Computer opponents. Each is a user whom nobody can sign in as, and claims as anyone does.

The site keeps a few of each level, and one may play in any number of rooms at once.
"""
