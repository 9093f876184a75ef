from typing import Any

from django.apps import AppConfig
from django.core.management import call_command
from django.db.models.signals import post_migrate


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        post_migrate.connect(load_tables, sender=self)


def load_tables(using: str, **kwargs: Any) -> None:
    """Runs after every migrate and never inside one: fixtures only fit the newest models."""
    from rules.registry import SYSTEMS

    call_command("loaddata", *SYSTEMS, app_label="rules", database=using, verbosity=0)
