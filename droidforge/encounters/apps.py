from django.apps import AppConfig
from django.db.models.signals import pre_delete


class EncountersConfig(AppConfig):
    name = "droidforge.encounters"

    def ready(self) -> None:
        from droidforge.campaigns.models import Campaign
        from droidforge.encounters import owner_data

        pre_delete.connect(owner_data.release_campaign, Campaign)
