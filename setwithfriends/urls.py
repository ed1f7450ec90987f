from django.urls import include, path

from setwithfriends.health import healthz

urlpatterns = [
    path("", include("games.views.urls")),
    path("api/v1/", include("games.api.urls")),
    path("healthz", healthz, name="healthz"),
]
