"""The database tables that only play uses."""

from django.db import models

from rules.tables import ConstantsTable, Table


class AndroidCondition(Table):
    used_by = ("criticals-in-play",)

    hits = models.JSONField("caused by", default=list)
    rounds = models.IntegerField("turns", null=True)
    penalty = models.IntegerField("on its rolls")

    class Meta(Table.Meta):
        verbose_name_plural = "conditions"


class AndroidWeaponCritical(Table):
    used_by = ("criticals-in-play",)

    low = models.IntegerField("d6, from")
    high = models.IntegerField("to")
    accuracy = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "weapon criticals"


class AndroidPlayConstant(ConstantsTable):
    used_by = ("shooting", "criticals-in-play")

    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "figures in play"
