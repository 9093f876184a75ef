from django.urls import include, path

from droidforge.play import views

of_a_droid = [
    path("", views.page, name="play"),
    path("news/", views.news, name="play-news"),
    path("events/", views.act, name="play-event"),
    path("before/<int:number>/", views.earlier, name="play-log"),
]

urlpatterns = [path("d/<slug:droid_id>/play/", include(of_a_droid))]
