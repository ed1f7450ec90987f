from django.urls import path

from games.friends.friendships import api, views

LISTS, ONLINE = "friends/friendships/page.html#lists", "friends/friendships/home.html#online"

urlpatterns = [
    path("friends/", views.friends_page, name="friends"),
    path("friends/lists/", views.refresh, {"template": LISTS}, name="friend-lists"),
    path("friends/online/", views.refresh, {"template": ONLINE}, name="friends-online"),
    path("friends/button/", views.button, name="friend-button"),
    path("friends/find/", views.find, name="find-friend"),
    path("friends/add/", views.add, name="add-friend"),
    path("friends/remove/", views.remove, name="remove-friend"),
    path("friends/dismiss/", views.dismiss, name="dismiss-friend-notice"),
    path("accounts/privacy/", views.save_privacy, name="save-privacy"),
]

api_patterns = [
    path("friends/", api.Friends.as_view(), name="friends"),
    path("friends/<str:name>/", api.Friend.as_view(), name="friend"),
    path("me/privacy/", api.Privacy.as_view(), name="privacy"),
]
