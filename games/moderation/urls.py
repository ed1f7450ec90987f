from django.urls import path
from django.views.generic import TemplateView

from games.moderation import views

urlpatterns = [
    path("conduct/", TemplateView.as_view(template_name="moderation/conduct.html"), name="conduct"),
    path("safety/menu/", views.menu, name="safety-menu"),
    path("safety/report/", views.report, name="report"),
    path("safety/block/", views.block, name="block"),
    path("safety/unblock/", views.unblock, name="unblock"),
    path("safety/kick/", views.kick, name="kick"),
    path("safety/to-table/", views.move_to_table, name="move-to-table"),
    path("safety/to-audience/", views.move_to_audience, name="move-to-audience"),
    path("safety/hand-over/", views.hand_over, name="hand-over"),
    path("safety/keep-name/", views.keep_name, name="keep-name"),
]
