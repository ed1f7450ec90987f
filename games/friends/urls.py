from django.urls import URLPattern, URLResolver, path

from games.friends.friendships import urls as friendships
from games.friends.invitations import urls as invitations
from games.friends.notices import urls as notices
from games.friends.queue import urls as queue
from games.friends.recordings import views as recordings

urlpatterns: list[URLPattern | URLResolver] = [
    *invitations.urlpatterns,
    *notices.urlpatterns,
    *friendships.urlpatterns,
    *queue.urlpatterns,
    path("play-while-waiting/", recordings.play_while_waiting, name="play-while-waiting"),
]

api_patterns: list[URLPattern | URLResolver] = [
    *invitations.api_patterns,
    *friendships.api_patterns,
    *queue.api_patterns,
]
