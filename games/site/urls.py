"""Gathers the pages and the API calls of the core and of each feature."""

from csp.decorators import csp_update
from django.urls import include, path, re_path
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.generic import TemplateView
from drf_spectacular.views import SpectacularAPIView

from games.clubs import urls as clubs
from games.core import urls as core
from games.core.api.base import no_such_call
from games.friends import urls as friends
from games.homework import urls as homework
from games.learn import urls as learn
from games.local import urls as local
from games.moderation import urls as moderation
from games.records import urls as records
from games.site import views
from games.solo import urls as solo
from games.tournaments import urls as tournaments

manifest = TemplateView.as_view(
    template_name="site/manifest.json", content_type="application/manifest+json"
)
robots = TemplateView.as_view(template_name="site/robots.txt", content_type="text/plain")
# A fixed list, so that nothing which a person makes can reach a search engine through it.
PUBLIC_PAGES = (
    *("home", "daily", "leaderboards", "tournaments", "clubs"),
    *("learn", "learn-tutorial", "learn-strategy", "learn-training", "learn-variants"),
    "learn-mathematics",
    *("about", "conduct", "privacy", "api:docs"),
)
sitemap = TemplateView.as_view(
    template_name="site/sitemap.xml",
    content_type="application/xml",
    extra_context={"pages": PUBLIC_PAGES},
)
# Swagger UI's style sheet draws its icons from data: URLs.
api_browser = csp_update({"img-src": ["'self'", "data:"]})(
    ensure_csrf_cookie(TemplateView.as_view(template_name="site/api.html"))
)

api_patterns = [
    *core.api_patterns,
    *records.api_patterns,
    *solo.api_patterns,
    *clubs.api_patterns,
    *homework.api_patterns,
    *tournaments.api_patterns,
    *friends.api_patterns,
    path("schema/", SpectacularAPIView.as_view(), name="schema"),
    path("docs/", api_browser, name="docs"),
    re_path("", no_such_call, name="no-such-call"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("join/", views.join_by_code, name="join-by-code"),
    path("about/", TemplateView.as_view(template_name="site/about.html"), name="about"),
    path("privacy/", TemplateView.as_view(template_name="site/privacy.html"), name="privacy"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("robots.txt", robots, name="robots"),
    path("sitemap.xml", sitemap, name="sitemap"),
    *core.urlpatterns,
    *records.urlpatterns,
    *learn.urlpatterns,
    *local.urlpatterns,
    *solo.urlpatterns,
    *moderation.urlpatterns,
    *clubs.urlpatterns,
    *homework.urlpatterns,
    *tournaments.urlpatterns,
    *friends.urlpatterns,
    path("api/v1/", include((api_patterns, "api"))),
]
