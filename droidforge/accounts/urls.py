from django.urls import path

from droidforge.accounts import recovery

urlpatterns = [
    path("recover/", recovery.recover, name="recover"),
    path("recover/replace/", recovery.replace_link, name="replace-recovery-link"),
]
