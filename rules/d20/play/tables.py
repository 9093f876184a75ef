"""The d20 tables for play, as Django models."""

from rules.tables import ConstantsTable, Table


class D20Condition(Table):
    used_by = ("taking-damage", "shutdown")

    class Meta(Table.Meta):
        verbose_name_plural = "conditions"


class D20PlayConstant(ConstantsTable):
    used_by = ("taking-damage", "shutdown", "attacking", "upkeep")

    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "figures in play"
