from django.urls import path

from droidforge.admin import garages, pages, tables  # noqa: F401 (each registers its pages)
from droidforge.admin.site import site

urlpatterns = [path("admin/", site.urls)]
