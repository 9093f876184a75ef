"""The database tables of the FFG rules, and how they are read into a rulebook."""

from django.db import models

from rules.ffg.play import tables as playing
from rules.ffg.rulebook import Book
from rules.tables import ConstantsTable, RulesTable, Table, read_book


class FfgStep(Table):
    used_by = ("pool", "failure")

    skill = models.CharField(max_length=40)

    class Meta(Table.Meta):
        verbose_name_plural = "steps"


class FfgChassis(Table):
    used_by = (
        "chassis",
        "materials",
        "time",
        "failure",
        "characteristics",
        "wounds",
        "defense",
        "brawn",
        "elimination",
        "minions",
    )

    cost = models.IntegerField("price of materials")
    rarity = models.IntegerField()
    restricted = models.BooleanField()
    difficulty = models.IntegerField()
    hours = models.IntegerField()
    type = models.CharField(max_length=10)
    characteristics = models.JSONField()
    soak = models.IntegerField()
    wounds = models.IntegerField()
    strain = models.IntegerField(null=True)
    melee_defense = models.IntegerField()
    ranged_defense = models.IntegerField()
    silhouette = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "chassis"


class FfgDirective(Table):
    used_by = ("directives", "time", "elimination", "order")

    difficulty = models.IntegerField()
    hours = models.IntegerField()
    picks = models.IntegerField("skills to pick")
    pick_kind = models.CharField("kind to pick", max_length=10)
    pick_rank = models.IntegerField("ranks in each pick")
    skills = models.JSONField()
    talents = models.JSONField()
    makes_nemesis = models.BooleanField("makes a nemesis")

    class Meta(Table.Meta):
        verbose_name_plural = "directives"


class FfgOption(Table):
    used_by = ("spending", "failed-spends", "paying", "repeats", "carry-over", "order", "doppelganger", "untrained")

    step = models.CharField(max_length=20)
    spender = models.CharField("spent by", max_length=10)
    symbols = models.IntegerField("advantage or threat", null=True)
    rare_symbols = models.IntegerField("or Triumphs or Despairs")
    once = models.BooleanField("once only")
    on_failure = models.BooleanField("allowed on a failure")
    effect = models.CharField(max_length=20)
    target = models.CharField(max_length=40, blank=True)
    amount = models.IntegerField()
    random = models.BooleanField("rolled on the d100")

    class Meta(Table.Meta):
        verbose_name_plural = "ways to spend symbols"


class FfgTrait(Table):
    used_by = ("traits",)

    side = models.CharField(max_length=10)
    low = models.IntegerField("d100 from")
    high = models.IntegerField("d100 to")
    chooser = models.CharField("chosen by", max_length=10, blank=True)
    again = models.BooleanField("roll again")

    class Meta(Table.Meta):
        verbose_name_plural = "personality traits"


class FfgDie(Table):
    used_by = ("pool", "odds")

    faces = models.JSONField()

    class Meta(Table.Meta):
        verbose_name_plural = "dice"


class FfgDifficulty(Table):
    used_by = ("pool", "materials")

    dice = models.IntegerField("Difficulty dice")

    class Meta(Table.Meta):
        verbose_name_plural = "difficulties"


class FfgCharacteristic(Table):
    used_by = ("characteristics", "pool", "untrained")

    class Meta(Table.Meta):
        verbose_name_plural = "characteristics"


class FfgSkill(Table):
    used_by = ("pool", "directives", "untrained")

    kind = models.CharField(max_length=10)
    characteristic = models.CharField(max_length=20)

    class Meta(Table.Meta):
        verbose_name_plural = "skills"


class FfgTalent(Table):
    used_by = ("talents",)

    ranked = models.BooleanField(default=True)
    applies = models.CharField(max_length=10, default="always")
    skills = models.JSONField("only with", default=list)
    ranges = models.JSONField("only at", default=list)
    boost = models.IntegerField("Boost dice a rank", default=0)
    damage = models.IntegerField("damage a rank", default=0)
    defense_ignored = models.IntegerField("defense ignored a rank", default=0)
    critical_dealt = models.IntegerField("added to its criticals a rank", default=0)
    critical_taken = models.IntegerField("taken off criticals against it a rank", default=0)

    class Meta(Table.Meta):
        verbose_name_plural = "droids' talents"


class FfgImplant(Table):
    used_by = ("implants", "fitting")

    raises = models.JSONField()
    skills = models.JSONField()
    weapon = models.CharField(max_length=40, blank=True)
    cost = models.IntegerField("price", null=True)
    rarity = models.IntegerField(default=0)
    restricted = models.BooleanField(default=False)
    only_in = models.CharField("ranks count only in", max_length=100, blank=True)
    advantage_on = models.JSONField("1 advantage on", default=list)
    eases = models.JSONField("one step easier", default=list)
    strain = models.IntegerField("strain a use", default=0)

    class Meta(Table.Meta):
        verbose_name_plural = "cybernetics"


class FfgCrafterTalent(Table):
    used_by = ("crafter", "eye-for-detail")

    steps = models.JSONField()
    boost = models.IntegerField("Boost dice a rank")
    setback_removed = models.IntegerField("Setback dice removed a rank")
    price_divisor = models.IntegerField("price is divided by")
    trades = models.IntegerField("successes traded a rank")
    extra_symbols = models.IntegerField("extra advantage and threat a rank")

    class Meta(Table.Meta):
        verbose_name_plural = "crafters' talents"


class FfgWeapon(Table):
    used_by = ("weapons",)

    skill = models.CharField(max_length=40)
    damage = models.IntegerField()
    adds_brawn = models.BooleanField("plus Brawn")
    critical = models.IntegerField("crit", null=True)
    range = models.CharField(max_length=10)
    encumbrance = models.IntegerField()
    cost = models.IntegerField("price")
    restricted = models.BooleanField()
    rarity = models.IntegerField()
    ranked_qualities = models.JSONField("rated qualities")
    plain_qualities = models.JSONField("other qualities")

    class Meta(Table.Meta):
        verbose_name_plural = "weapons"


class FfgQuality(Table):
    used_by = ("qualities", "weapons")

    unconfirmed = models.BooleanField()
    rated = models.BooleanField("has a rating", default=False)
    hit_cost = models.IntegerField("advantage on a hit", null=True)
    miss_cost = models.IntegerField("advantage on a miss", null=True)
    silhouette_cost = models.IntegerField("more for each silhouette past 1", default=0)
    repeats = models.CharField(max_length=10, blank=True)
    deals = models.CharField(max_length=10, blank=True)

    class Meta(Table.Meta):
        verbose_name_plural = "weapon qualities"


class FfgEquipment(Table):
    used_by = ("gear",)

    cost = models.IntegerField("price")
    soak = models.IntegerField()
    defense = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "equipment"


class FfgSilhouette(Table):
    used_by = ("silhouette", "limits")

    size = models.IntegerField()
    height_cm = models.IntegerField("height as drawn (cm)")

    class Meta(Table.Meta):
        verbose_name_plural = "silhouettes"


class FfgAbility(Table):
    used_by = ("talents",)

    class Meta(Table.Meta):
        verbose_name_plural = "abilities of every droid"


class FfgConstant(ConstantsTable):
    used_by = ("time", "limits", "brawn", "minions", "implants", "fitting")

    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "other figures"


class FfgRule(RulesTable):
    without_table = ("ready-made", "wishes", "earlier-work")


def read_rulebook() -> Book:
    return read_book(
        Book,
        rules=FfgRule,
        steps=FfgStep,
        chassis=FfgChassis,
        directives=FfgDirective,
        options=FfgOption,
        traits=FfgTrait,
        dice=FfgDie,
        difficulties=FfgDifficulty,
        characteristics=FfgCharacteristic,
        skills=FfgSkill,
        talents=FfgTalent,
        implants=FfgImplant,
        crafter_talents=FfgCrafterTalent,
        silhouettes=FfgSilhouette,
        abilities=FfgAbility,
        constants=FfgConstant,
        weapons=FfgWeapon,
        qualities=FfgQuality,
        equipment=FfgEquipment,
        conditions=playing.FfgCondition,
        ranges=playing.FfgRange,
        injuries=playing.FfgInjury,
        random_characteristics=playing.FfgRandomCharacteristic,
        knacks=playing.FfgKnack,
        play=playing.FfgPlayConstant,
    )
