from django.urls import path
from rest_framework.routers import SimpleRouter

from games.core import views
from games.core.api import people, rooms

urlpatterns = [
    path("solo/", views.play_solo, name="play-solo"),
    path("computer/", views.play_the_computer, name="play-the-computer"),
    path("rooms/", views.create_room, name="create-room"),
    path("rooms/<str:code>/", views.room_page, name="room"),
    path("rooms/<str:code>/join/", views.join, name="join-room"),
    path("rooms/<str:code>/leave/", views.leave, name="leave-room"),
    path("rooms/<str:code>/close/", views.close, name="close-room"),
    path("rooms/<str:code>/end/", views.end, name="end-game"),
    path("rooms/<str:code>/restart/", views.restart, name="restart-game"),
    path("rooms/<str:code>/name/", views.rename, name="rename-room"),
    path("rooms/<str:code>/computer/", views.computer_meanwhile, name="computer-meanwhile"),
    path("rooms/<str:code>/hands/", views.hands, name="helping-hands"),
    path("rooms/<str:code>/seats/", views.seats, name="room-seats"),
    path("rooms/<str:code>/teams/", views.teams, name="room-teams"),
    path("rooms/<str:code>/screen/", views.screen, name="screen"),
]

router = SimpleRouter()
router.register("rooms", rooms.Rooms, basename="room")
api_patterns = [
    path("guests/", people.Guests.as_view(), name="guests"),
    path("me/", people.Me.as_view(), name="me"),
    path("modes/", rooms.Modes.as_view(), name="modes"),
    *router.urls,
]
