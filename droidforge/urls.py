from django.urls import include, path

from droidforge import errors, views
from droidforge.api.routes import api

urlpatterns = [
    path("", views.home, name="home"),
    path("ping", views.ping, name="ping"),
    path("healthz", views.healthz, name="healthz"),
    path("", include("droidforge.builder.urls")),
    path("", include("droidforge.sheets.urls")),
    path("", include("droidforge.library.urls")),
    path("", include("droidforge.pictures.urls")),
    path("", include("droidforge.account_data.urls")),
    path("", include("droidforge.exports.urls")),
    path("", include("droidforge.accounts.urls")),
    path("", include("droidforge.campaigns.urls")),
    path("", include("droidforge.generator.urls")),
    path("", include("droidforge.play_page.urls")),
    path("", include("droidforge.encounters.urls")),
    path("", include("droidforge.garages.party.urls")),
    path("", include("droidforge.garages.urls")),
    path("", include("droidforge.offline.urls")),
    path("", include("droidforge.reference.urls")),
    path("", include("droidforge.host_page.urls")),
    path("", include("droidforge.admin.urls")),
    path("api/v1/", api.urls),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler429 = errors.account_limit
handler500 = errors.server_error
