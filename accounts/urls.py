from django.urls import path

from accounts.views import auth, languages, settings

urlpatterns = [
    path("signup/", auth.SignUp.as_view(), name="signup"),
    path("login/", auth.LogIn.as_view(), name="login"),
    path("logout/", auth.LogOut.as_view(), name="logout"),
    path("password/", auth.ChangePassword.as_view(), name="password_change"),
    path("reset/", auth.ResetPassword.as_view(), name="password_reset"),
    path("reset/<uidb64>/<token>/", auth.ConfirmReset.as_view(), name="password_reset_confirm"),
    path("settings/", settings.settings_page, name="settings"),
    path("name/", settings.rename, name="rename"),
    path("preferences/", settings.save_preferences, name="preferences"),
    path("language/", languages.ChooseLanguage.as_view(), name="language"),
    path("profile/", settings.edit_profile, name="edit-profile"),
    path("email/", settings.change_email, name="change-email"),
    path("tokens/", settings.create_token, name="create-token"),
    path("tokens/<int:token_id>/revoke/", settings.revoke_token, name="revoke-token"),
    path("data/", settings.download_data, name="download-data"),
    path("delete/", settings.delete_account, name="delete-account"),
]
