from django.urls import URLPattern, URLResolver, path

from games.friends.recordings import views as recordings

urlpatterns: list[URLPattern | URLResolver] = [
    path("play-while-waiting/", recordings.play_while_waiting, name="play-while-waiting"),
]

api_patterns: list[URLPattern | URLResolver] = []
