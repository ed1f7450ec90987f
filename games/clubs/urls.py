from django.urls import include, path
from rest_framework.routers import SimpleRouter

from games.clubs import api
from games.clubs.views import class_lists, clubs, members, pupil_log_in, pupils, watch_links

club_patterns = [
    path("", clubs.overview, name="club"),
    path("games/", clubs.games, name="club-games"),
    path("games.csv", clubs.games_csv, name="club-games-csv"),
    path("standings.csv", clubs.standings_csv, name="club-standings-csv"),
    path("settings/", clubs.settings_page, name="club-settings"),
    path("settings/time-zone/", clubs.set_time_zone, name="club-time-zone"),
    path("settings/language/", pupils.set_language, name="class-language"),
    path("settings/delete/", clubs.delete, name="delete-club"),
    path("watch-link/", watch_links.watch_link, name="club-watch-link"),
    path("watch-link/off/", watch_links.switch_off, name="switch-off-watch-link"),
    path("members/", members.member_list, name="club-members"),
    path("members/link/", members.replace_invitation, name="replace-club-link"),
    path("members/leave/", members.leave, name="leave-club"),
    path("members/organisers/", members.add_organiser, name="add-organiser"),
    path("members/accept/", members.accept_invitation, name="accept-teaching"),
    path("members/decline/", members.decline_invitation, name="decline-teaching"),
    path("members/codes/", class_lists.new_codes, name="replace-codes"),
    path("members/<int:user_id>/", members.member_page, name="club-member"),
    path("members/<int:user_id>/remove/", members.remove, name="remove-member"),
    # Someone who is only invited has no member's page for these addresses to lead back to.
    path("members/invite-<int:user_id>/", members.invite_teacher, name="invite-teacher"),
    path("members/withdraw-<int:user_id>/", members.withdraw_invitation, name="uninvite-teacher"),
    path("members/<int:user_id>/demote/", members.demote, name="demote-organiser"),
    path("members/<int:user_id>/code/", class_lists.new_codes, name="replace-code"),
    path("members/<int:user_id>/hand/", pupils.save_hand, name="save-hand"),
    path("pupils/", pupils.progress, name="class-progress"),
    path("pupils.csv", pupils.progress_csv, name="class-progress-csv"),
    path("pupils/add/", class_lists.read, name="add-pupils"),
    path("pupils/add/confirm/", class_lists.add, name="confirm-pupils"),
    path("pupils/remove/", members.remove_several, name="remove-pupils"),
    path("pupils/cards/", class_lists.cards, name="class-cards"),
]
urlpatterns = [
    path("clubs/", clubs.own_clubs, name="clubs"),
    path("clubs/join/<str:code>/", members.invitation, name="club-invitation"),
    path("clubs/<str:slug>/", include(club_patterns)),
    path("watch/<slug:key>/", watch_links.watch, name="watch-club"),
    path("class/", pupil_log_in.log_in, name="pupil-log-in"),
]

router = SimpleRouter()
router.register("clubs", api.Clubs, basename="club")
api_patterns = [
    path("pupil-sessions/", api.PupilSessions.as_view(), name="pupil-sessions"),
    *router.urls,
]
