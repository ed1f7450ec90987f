from django.urls import path

from games.records import api, export, views

urlpatterns = [
    path("pupils/<int:pupil_id>/", views.pupil_profile, name="pupil"),
    path("games/<str:slug>/", views.game_page, name="game"),
    path(
        "games/<str:slug>/position/", views.game_page, {"part": "#position"}, name="game-position"
    ),
    path("players/<str:name>/", views.profile, name="player"),
    path("players/<str:name>/games.csv", views.history_csv, name="history-csv"),
    path("leaderboards/", views.leaderboards, name="leaderboards"),
]

api_patterns = [
    path("games/<str:id>/", api.GameRecord.as_view(), name="game"),
    path("players/<str:name>/", api.Profile.as_view(), name="player"),
    path("players/<str:name>/games/", api.History.as_view(), name="history"),
    path("players/<str:name>/games.ndjson", export.GameExport.as_view(), name="export"),
    path("leaderboards/", api.Leaders.as_view(), name="leaderboards"),
]
