from django.urls import path

from droidforge.exports import views

urlpatterns = [path("d/<slug:droid_id>/r/<int:number>/texts/", views.texts, name="export-texts")]
