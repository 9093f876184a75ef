"""The database tables that only play uses."""

from django.db import models

from rules.tables import ConstantsTable, Table


class FfgCondition(Table):
    used_by = ("checks-in-play",)

    class Meta(Table.Meta):
        verbose_name_plural = "conditions"


class FfgRange(Table):
    used_by = ("attacking",)

    difficulty = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "range bands"


class FfgInjury(Table):
    used_by = ("injuries",)

    low = models.IntegerField("d100, from")
    high = models.IntegerField("to", null=True)
    severity = models.IntegerField(null=True)
    lasts = models.CharField("effect lasts for", max_length=20, blank=True)
    strain = models.IntegerField()
    harder = models.JSONField("one step harder", default=list)
    setback = models.IntegerField("Setback dice")

    class Meta(Table.Meta):
        verbose_name_plural = "the table of Critical Injuries"


class FfgRandomCharacteristic(Table):
    used_by = ("injuries",)

    low = models.IntegerField("d10, from")
    high = models.IntegerField("to")

    class Meta(Table.Meta):
        verbose_name_plural = "a random characteristic"


class FfgKnack(Table):
    used_by = ("checks-in-play",)

    skills = models.JSONField(default=list)

    class Meta(Table.Meta):
        verbose_name_plural = "talents that remove Setback dice"


class FfgPlayConstant(ConstantsTable):
    used_by = ("attacking", "taking-damage", "injuries", "repairs")

    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "figures in play"
