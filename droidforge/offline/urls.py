from django.urls import path

from droidforge.offline import views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    # A service worker reaches only the addresses below its own.
    path("service-worker.js", views.service_worker, name="service-worker"),
    path("offline/", views.offline_page, name="offline"),
    path("offline/droids", views.droids_to_keep, name="offline-droids"),
]
