from django.urls import path, register_converter
from django.urls.converters import IntConverter

from games.friends.notices import views


class IdConverter(IntConverter):
    """Django lets a number that is too large for the database through to a one-to-one key."""

    regex = "[0-9]{1,18}"


register_converter(IdConverter, "id")

urlpatterns = [
    path("rooms/<str:code>/reminder/", views.follow_reminder, name="follow-reminder"),
    path("reminders/<id:pk>/seen/", views.dismiss_reminder, name="dismiss-reminder"),
    path("beaten/<id:pk>/seen/", views.dismiss_beaten_challenge, name="dismiss-beaten-challenge"),
]
