from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save


class AccountsConfig(AppConfig):
    name = "droidforge.accounts"

    def ready(self) -> None:
        from droidforge.accounts.usernames import reserve

        post_save.connect(reserve, sender=settings.AUTH_USER_MODEL)
