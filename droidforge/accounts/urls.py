from allauth.account import views as allauth
from django.urls import path, re_path

from droidforge.accounts import account, recovery, signing_in

urlpatterns = [
    path("recover/", recovery.recover, name="recover"),
    path("recover/replace/", recovery.replace_link, name="replace-recovery-link"),
    path("accounts/", account.account, name="account"),
    path("accounts/download/", account.download, name="download-data"),
    path("accounts/delete/", account.delete, name="delete-account"),
    path("accounts/edit-links/replace/", account.replace_edit_links, name="replace-edit-links"),
    path("accounts/adopt/", signing_in.adopt, name="adopt"),
    # allauth knows its own views by these names.
    path("accounts/signup/", signing_in.sign_up, name="account_signup"),
    path("accounts/login/", signing_in.sign_in, name="account_login"),
    path("accounts/logout/", allauth.logout, name="account_logout"),
    path("accounts/inactive/", allauth.account_inactive, name="account_inactive"),
    path("accounts/password/change/", allauth.password_change, name="account_change_password"),
    path("accounts/password/reset/", signing_in.reset_password, name="account_reset_password"),
    path("accounts/password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^accounts/password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
    path(
        "accounts/password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
]
