from django.urls import include, path

from games.admin import site

urlpatterns = [
    path("", include("games.views.urls")),
    path("accounts/", include("accounts.urls")),
    path("admin/", site.urls),
    path("api/v1/", include("games.api.urls")),
]

handler500 = "accounts.middleware.server_error"
