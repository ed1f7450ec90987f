from django.urls import path

from games.friends.invitations import api, views

urlpatterns = [
    path("invitations/", views.invite, name="invite"),
    path("invitations/<int:pk>/accept/", views.accept, name="accept-invitation"),
    path("invitations/<int:pk>/decline/", views.decline, name="decline-invitation"),
    path("invitations/<int:pk>/seen/", views.dismiss_answer, name="dismiss-answer"),
    path("rooms/<str:code>/people-to-invite/", views.people_to_invite, name="people-to-invite"),
]

api_patterns = [
    path("rooms/<str:code>/invitations/", api.RoomInvitations.as_view(), name="room-invitations"),
    path("invitations/", api.Invitations.as_view(), name="invitations"),
    path("invitations/<int:pk>/", api.OneInvitation.as_view(), name="invitation"),
]
