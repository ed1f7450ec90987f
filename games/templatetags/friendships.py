"""Lets any page show friends, without its view importing the feature."""

from django import template

from games.friends.friendships.queries import friend_list, status_of

register = template.Library()
register.simple_tag(friend_list)
register.simple_tag(status_of, name="friendship_status")
