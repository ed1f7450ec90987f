from django.urls import path

from games.local import views

urlpatterns = [
    path("local/", views.page, name="local"),
]
