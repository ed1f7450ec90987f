from django.urls import path

from games.views import home, people, rooms

urlpatterns = [
    path("", home.home, name="home"),
    path("solo/", home.play_solo, name="play-solo"),
    path("join/", home.join_by_code, name="join-by-code"),
    path("rooms/", home.create_room, name="create-room"),
    path("rooms/<str:code>/", rooms.room_page, name="room"),
    path("rooms/<str:code>/join/", rooms.join, name="join-room"),
    path("rooms/<str:code>/leave/", rooms.leave, name="leave-room"),
    path("rooms/<str:code>/close/", rooms.close, name="close-room"),
    path("accounts/name/", people.rename, name="rename"),
]
