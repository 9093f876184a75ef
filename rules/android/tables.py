from django.db import models

from rules.android import rulebook
from rules.rulebook import Row, Rule
from rules.tables import ConstantsTable, RulesTable, Table, read_constants, read_rows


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


def read_rulebook() -> rulebook.Book:
    return rulebook.Book(
        rules=read_rows(AndroidRule, Rule),
        bodies=read_rows(AndroidBody, rulebook.ListedBody),
        programs=read_rows(AndroidProgram, rulebook.Program),
        hack_bands=read_rows(AndroidHackBand, rulebook.HackBand),
        hits=read_rows(AndroidHit, rulebook.Hit),
        reminders=read_rows(AndroidReminder, Row),
        constants=read_constants(AndroidConstant, rulebook.Constants),
    )
