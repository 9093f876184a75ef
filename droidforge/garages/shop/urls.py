from django.urls import path

from droidforge.garages.shop import add_views, forms, views

SHOP = "c/<slug:campaign_id>/shop/"
LISTING = f"{SHOP}<slug:listing_id>/"

urlpatterns = [
    path(SHOP, views.shop, name="shop"),
    path(f"{SHOP}add/", add_views.add, {"source": forms.OwnDroidsForm}, name="shop-add"),
    path(f"{SHOP}add/generated/", add_views.add, {"source": forms.GeneratorForm}, name="shop-add-generated"),
    path(f"{SHOP}add/stat-block/", add_views.add, {"source": forms.StatBlockForm}, name="shop-add-stat-block"),
    path(LISTING, views.listing, name="listing"),
    path(f"{LISTING}buy/", views.buy, name="buy-listing"),
    path(f"{LISTING}edit/", views.edit, name="edit-listing"),
    path(f"{LISTING}withdraw/", views.set_withdrawn, {"withdrawn": True}, name="withdraw-listing"),
    path(f"{LISTING}put-back/", views.set_withdrawn, {"withdrawn": False}, name="put-back-listing"),
]
