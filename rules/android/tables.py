from django.db import models

from rules.android.rulebook import Book
from rules.tables import ConstantsTable, RulesTable, Table, read_book


class AndroidBody(Table):
    cost = models.IntegerField("price")
    weight = models.DecimalField(max_digits=6, decimal_places=1)
    payload = models.DecimalField(max_digits=6, decimal_places=1)
    damage = models.IntegerField()
    mounts = models.IntegerField()
    confirmed = models.BooleanField()

    class Meta(Table.Meta):
        verbose_name_plural = "bodies"


class AndroidProgram(Table):
    cost = models.IntegerField("price")
    most = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "programs"


class AndroidHackBand(Table):
    up_to = models.IntegerField("on a roll up to", null=True)
    by_communicator = models.TextField("through a communicator", blank=True)
    by_remote_link = models.TextField("through a remote link", blank=True)

    class Meta(Table.Meta):
        verbose_name_plural = "hacking results"


class AndroidHit(Table):
    first_die = models.IntegerField("first d6")
    location = models.CharField(max_length=20)
    second_from = models.IntegerField("second d6, from", null=True)
    second_to = models.IntegerField("to", null=True)

    class Meta(Table.Meta):
        verbose_name_plural = "target matrix"


class AndroidReminder(Table):
    class Meta(Table.Meta):
        verbose_name_plural = "in combat"


class AndroidConstant(ConstantsTable):
    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "other figures"


class AndroidRule(RulesTable):
    pass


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
    )
