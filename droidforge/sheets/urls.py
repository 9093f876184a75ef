from django.urls import path

from droidforge.sheets import views

urlpatterns = [
    path("droids/", views.my_droids, name="my-droids"),
    path("d/<slug:droid_id>/", views.sheet, name="sheet"),
    path("d/<slug:droid_id>/r/<int:number>/", views.sheet, name="revision"),
    path("d/<slug:droid_id>/key/", views.edit_link, name="edit-link"),
    path("d/<slug:droid_id>/key/replace/", views.replace_edit_link, name="replace-edit-link"),
]
