from django.urls import path

from droidforge.account_data import download, views
from droidforge.account_data.imports import views as imports

urlpatterns = [
    path("recover/", views.recover, name="recover"),
    path("accounts/", views.account, name="account"),
    path("accounts/download/", download.download, name="download-data"),
    path("accounts/delete/", views.delete_account, name="delete-account"),
    path("accounts/edit-links/replace/", views.replace_edit_links, name="replace-edit-links"),
    path("accounts/adopt/", views.adopt, name="adopt"),
    path("d/<slug:droid_id>/erase/", views.erase_droid, name="erase"),
    path("import/", imports.import_document, name="import"),
    path("import/progress/", imports.progress, name="import-progress"),
    path("import/save/", imports.save_all, name="import-save"),
    path("import/<slug:token>/", imports.imported, name="imported"),
]
