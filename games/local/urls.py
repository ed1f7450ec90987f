from django.urls import path

from games.local import offline, views

urlpatterns = [
    path("local/", views.page, name="local"),
    path("offline/", offline.offline_page, name="offline"),
    path("play/", offline.solo_shortcut, name="solo-shortcut"),
]
