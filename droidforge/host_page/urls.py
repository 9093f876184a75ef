from django.urls import path

from droidforge.host_page import views

urlpatterns = [
    path("host/", views.host_page, name="host-page"),
    path("host/backup/", views.back_up, name="host-backup"),
]
