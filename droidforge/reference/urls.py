from django.urls import path

from droidforge.reference import views

urlpatterns = [
    path("rules/", views.contents, name="rules"),
    path("rules/<slug:slug>/", views.system_rules, name="system-rules"),
]
