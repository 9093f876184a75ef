from django.urls import path

from droidforge.pictures import views
from droidforge.pictures.portraits import views as portraits

urlpatterns = [
    path("d/<slug:droid_id>/picture.png", views.picture, name="picture"),
    path("d/<slug:droid_id>/token.png", views.token, name="token"),
    path("d/<slug:droid_id>/r/<int:number>/picture.png", views.picture, name="revision-picture"),
    path("d/<slug:droid_id>/r/<int:number>/token.png", views.token, name="revision-token"),
    path("d/<slug:droid_id>/portrait/", portraits.portrait, name="portrait"),
    path("d/<slug:droid_id>/portrait/remove/", portraits.remove, name="remove-portrait"),
    path("d/<slug:droid_id>/portrait/restore/", portraits.restore, name="restore-portrait"),
    path("portraits/<slug:portrait_key>/large.jpg", portraits.image, {"size": "large"}, name="portrait-image"),
    path("portraits/<slug:portrait_key>/small.jpg", portraits.image, {"size": "small"}, name="small-portrait-image"),
]
