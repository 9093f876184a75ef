from django.urls import include, path

from droidforge.sheets import cards, comparison, edit_links, history, my_droids, pictures, views

of_a_droid = [
    path("", views.sheet, name="sheet"),
    path("r/<int:number>/", views.sheet, name="revision"),
    path("qr.svg", views.qr_code, name="qr-code"),
    path("picture.png", pictures.picture, name="picture"),
    path("token.png", pictures.token, name="token"),
    path("r/<int:number>/picture.png", pictures.picture, name="revision-picture"),
    path("r/<int:number>/token.png", pictures.token, name="revision-token"),
    path("key/", edit_links.open_link, name="edit-link"),
    path("key/replace/", edit_links.replace_link, name="replace-edit-link"),
    path("history/", history.history, name="history"),
    path("r/<int:number>/restore/", history.restore, name="restore"),
    path("r/<int:number>/update/", history.update, name="update"),
    path("tags/", my_droids.tag, name="tags"),
    path("duplicate/", my_droids.duplicate, name="duplicate"),
    path("delete/", my_droids.delete, name="delete"),
    path("undelete/", my_droids.undelete, name="undelete"),
    path("erase/", my_droids.erase, name="erase"),
    path("leave/", my_droids.leave, name="leave-droid"),
]

urlpatterns = [
    path("droids/", my_droids.my_droids, name="my-droids"),
    path("compare/", comparison.compare, name="compare"),
    path("cards/", cards.cards, name="cards"),
    path("d/<slug:droid_id>/", include(of_a_droid)),
]
