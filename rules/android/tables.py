"""The database tables of the android rules, and how they are read into a rulebook."""

from django.db import models

from rules.android.play import tables as playing
from rules.android.rulebook import Book
from rules.tables import ConstantsTable, RulesTable, Table, read_book


class AndroidBody(Table):
    used_by = ("body", "payload")

    cost = models.IntegerField("price")
    weight = models.DecimalField(max_digits=6, decimal_places=1)
    payload = models.DecimalField(max_digits=6, decimal_places=1)
    damage = models.IntegerField()
    mounts = models.IntegerField()
    confirmed = models.BooleanField()

    class Meta(Table.Meta):
        verbose_name_plural = "bodies"


class AndroidSize(Table):
    used_by = ("size",)

    height_cm = models.IntegerField("rough height (cm)")
    passes_for_human = models.BooleanField("passes for human, if covered")

    class Meta(Table.Meta):
        verbose_name_plural = "sizes"


class AndroidWeapon(Table):
    used_by = ("weapons", "items")

    weight_class = models.CharField("class", max_length=20, blank=True)
    passive = models.BooleanField()
    cost = models.IntegerField("price")
    weight = models.DecimalField(max_digits=6, decimal_places=1)
    range = models.IntegerField(null=True)
    accuracy = models.IntegerField(null=True)
    damage = models.IntegerField(null=True)
    high_explosive = models.BooleanField("HE")
    shots = models.IntegerField(null=True)
    one_a_turn = models.BooleanField("one shot a turn")
    unconfirmed = models.JSONField("from one source only")

    class Meta(Table.Meta):
        verbose_name_plural = "weapons"


class AndroidProgram(Table):
    used_by = ("head-hunt",)

    cost = models.IntegerField("price")
    most = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "programs"


class AndroidHackBand(Table):
    used_by = ("hacking",)

    up_to = models.IntegerField("on a roll up to", null=True)
    by_communicator = models.TextField("through a communicator", blank=True)
    by_remote_link = models.TextField("through a remote link", blank=True)

    class Meta(Table.Meta):
        verbose_name_plural = "hacking results"


class AndroidHit(Table):
    used_by = ("criticals",)

    first_die = models.IntegerField("first d6")
    location = models.CharField(max_length=20)
    second_from = models.IntegerField("second d6, from", null=True)
    second_to = models.IntegerField("to", null=True)

    class Meta(Table.Meta):
        verbose_name_plural = "target matrix"


class AndroidReminder(Table):
    used_by = ("combat",)

    class Meta(Table.Meta):
        verbose_name_plural = "in combat"


class AndroidConstant(ConstantsTable):
    used_by = ("actions", "arcs", "hacking")

    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "other figures"


class AndroidRule(RulesTable):
    without_table = ("brain-and-links", "carrying", "performance", "skill")


def read_rulebook() -> Book:
    return read_book(
        Book,
        rules=AndroidRule,
        bodies=AndroidBody,
        programs=AndroidProgram,
        hack_bands=AndroidHackBand,
        hits=AndroidHit,
        reminders=AndroidReminder,
        constants=AndroidConstant,
        sizes=AndroidSize,
        weapons=AndroidWeapon,
        conditions=playing.AndroidCondition,
        weapon_criticals=playing.AndroidWeaponCritical,
        play=playing.AndroidPlayConstant,
    )
