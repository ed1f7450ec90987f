from django.urls import path

from games.friends.notices import views

urlpatterns = [
    path("rooms/<str:code>/reminder/", views.follow_reminder, name="follow-reminder"),
    path("reminders/<int:pk>/seen/", views.dismiss_reminder, name="dismiss-reminder"),
    path("beaten/<int:pk>/seen/", views.dismiss_beaten_challenge, name="dismiss-beaten-challenge"),
]
