from typing import Any

from django.apps import AppConfig
from django.db import transaction
from django.db.models.signals import post_migrate

from rules.fixture_rows import fixture_rows


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        post_migrate.connect(load_tables, sender=self)


def load_tables(sender: AppConfig, using: str, **kwargs: Any) -> None:
    """Write the fixtures' rows into the rule tables. It runs after `migrate`, as they fit only the newest models."""
    with transaction.atomic(using):
        for table in sender.get_models():
            columns = [field.name for field in table._meta.fields if not field.primary_key]
            table._default_manager.using(using).bulk_create(
                fixture_rows(table), update_conflicts=True, unique_fields=["pk"], update_fields=columns
            )
