from django.urls import path

from games.friends.queue import api, views

urlpatterns = [
    path("queue/", views.queue_page, name="queue"),
    path("queue/enter/", views.enter, name="enter-queue"),
    path("queue/poll/", views.poll, name="poll-queue"),
    path("queue/keep-waiting/", views.keep_waiting, name="keep-waiting"),
    path("queue/accept/", views.accept, name="accept-pairing"),
    path("queue/leave/", views.leave, name="leave-queue"),
]

api_patterns = [path("queue/", api.Queue.as_view(), name="queue")]
