from django.urls import include, path

from games.admin import site
from setwithfriends.health import healthz

urlpatterns = [
    path("", include("games.views.urls")),
    path("admin/", site.urls),
    path("api/v1/", include("games.api.urls")),
    path("healthz", healthz, name="healthz"),
]
