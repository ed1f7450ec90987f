from django.urls import path

from games.solo import api, views

urlpatterns = [
    path("games/<str:slug>/try/", views.try_deck, name="try-deck"),
    path("games/<str:slug>/challenge/", views.make_challenge, name="make-challenge"),
    path("challenges/<str:slug>/", views.challenge_page, name="challenge"),
    path("challenges/<str:slug>/play/", views.play_challenge, name="play-challenge"),
    path("daily/", views.daily_page, name="daily"),
    path("daily/play/", views.play_daily, name="play-daily"),
]

api_patterns = [
    path("daily/", api.Daily.as_view(), name="daily"),
    path("daily/leaders/", api.DailyLeaders.as_view(), name="daily-leaders"),
]
