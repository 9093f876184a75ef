from django.urls import include, path

from droidforge.sheets import history, views

of_a_droid = [
    path("", views.sheet, name="sheet"),
    path("r/<int:number>/", views.sheet, name="revision"),
    path("qr.svg", views.qr_code, name="qr-code"),
    path("key/", views.open_link, name="edit-link"),
    path("key/replace/", views.replace_link, name="replace-edit-link"),
    path("history/", history.history, name="history"),
    path("r/<int:number>/restore/", history.restore, name="restore"),
    path("r/<int:number>/update/", history.update, name="update"),
]

urlpatterns = [path("d/<slug:droid_id>/", include(of_a_droid))]
