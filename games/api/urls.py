from django.urls import path, re_path
from rest_framework.routers import SimpleRouter

from games.api import errors, people, rooms

router = SimpleRouter()
router.register("rooms", rooms.Rooms, basename="room")

app_name = "api"
urlpatterns = [
    path("guests/", people.Guests.as_view(), name="guests"),
    path("me/", people.Me.as_view(), name="me"),
    *router.urls,
    re_path("", errors.no_such_call, name="no-such-call"),
]
