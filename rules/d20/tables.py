from django.db import models

from rules.d20.rulebook import Book
from rules.tables import ConstantsTable, RulesTable, Table, read_book


class D20Size(Table):
    cost = models.IntegerField()
    score_ranges = models.JSONField()
    wound_factor = models.IntegerField("wounds for each point of Con")
    gear_kg = models.IntegerField("base gear (kg)")
    modifier = models.IntegerField("Defense and attack")
    hide = models.IntegerField()
    unarmed_damage = models.CharField(max_length=10)
    height_cm = models.IntegerField("height as drawn (cm)")
    suits_players = models.BooleanField()

    class Meta(Table.Meta):
        verbose_name_plural = "sizes"


class D20Ability(Table):
    physical = models.BooleanField()
    in_design_dc = models.BooleanField("adds to the design DC")

    class Meta(Table.Meta):
        verbose_name_plural = "abilities"


class D20LevelKind(Table):
    cost_factor = models.IntegerField()
    most = models.IntegerField("most as built")
    most_for_players = models.IntegerField("most for a new player")
    dc_factor = models.IntegerField("DC a level")
    free_will_factor = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "levels"


class D20Movement(Table):
    points = models.IntegerField()
    restore_cost = models.IntegerField("price to restore", null=True)

    class Meta(Table.Meta):
        verbose_name_plural = "movement"


class D20Program(Table):
    points = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "programming"


class D20Equipment(Table):
    cost = models.IntegerField("listed price")
    kg = models.DecimalField(max_digits=6, decimal_places=1)
    base_gear_percent = models.IntegerField("weight as % of base gear")
    repriceable = models.BooleanField("a house rule may reprice it")
    borrowed = models.BooleanField()

    class Meta(Table.Meta):
        verbose_name_plural = "equipment"


class D20Preset(Table):
    group = models.CharField(max_length=40)
    cost = models.IntegerField("price")
    kg = models.DecimalField(max_digits=6, decimal_places=1)

    class Meta(Table.Meta):
        verbose_name_plural = "gear at Saga Edition prices"


class D20Skill(Table):
    ability = models.CharField(max_length=3)
    needs_training = models.BooleanField()
    instinctive = models.BooleanField("any droid may try it")

    class Meta(Table.Meta):
        verbose_name_plural = "skills"


class D20AgeBand(Table):
    from_years = models.IntegerField()
    modifier = models.IntegerField("Repair modifier")

    class Meta(Table.Meta):
        verbose_name_plural = "age"


class D20Share(Table):
    divisor = models.IntegerField("XP is divided by")

    class Meta(Table.Meta):
        verbose_name_plural = "shares of experience"


class D20Fact(Table):
    applies = models.CharField("applies to", max_length=20)

    class Meta(Table.Meta):
        verbose_name_plural = "facts of droid life"


class D20Constant(ConstantsTable):
    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "other figures"


class D20Rule(RulesTable):
    pass


def read_rulebook() -> Book:
    return read_book(
        Book,
        rules=D20Rule,
        sizes=D20Size,
        abilities=D20Ability,
        levels=D20LevelKind,
        movements=D20Movement,
        programs=D20Program,
        equipment=D20Equipment,
        presets=D20Preset,
        skills=D20Skill,
        ages=D20AgeBand,
        shares=D20Share,
        facts=D20Fact,
        constants=D20Constant,
    )
