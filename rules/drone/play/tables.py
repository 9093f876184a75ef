"""The drone tables for play, as Django models."""

from django.db import models

from rules.tables import ConstantsTable, Table


class DroneStep(Table):
    used_by = ("taking-damage",)

    penalty = models.IntegerField()
    half_speed = models.BooleanField()

    class Meta(Table.Meta):
        verbose_name_plural = "condition track"


class DroneCondition(Table):
    used_by = ("taking-damage", "repairs")

    class Meta(Table.Meta):
        verbose_name_plural = "conditions"


class DronePlayConstant(ConstantsTable):
    used_by = ("taking-damage", "repairs", "systems-in-play")

    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "figures in play"
