"""The d20 tables as Django models, and the function that reads them into a Rulebook."""

from django.db import models

from rules.d20.play import tables as playing
from rules.d20.rulebook import Book
from rules.tables import ConstantsTable, RulesTable, Table, read_book


class D20Size(Table):
    used_by = (
        "sizes",
        "abilities",
        "capacity",
        "augmentation",
        "repulsorlift",
        "combat",
        "unarmed",
        "vitality",
        "players",
    )

    cost = models.IntegerField()
    score_ranges = models.JSONField()
    wound_factor = models.IntegerField("wounds for each point of Con")
    gear_kg = models.IntegerField("base gear (kg)")
    modifier = models.IntegerField("Defense and attack")
    hide = models.IntegerField()
    unarmed_damage = models.CharField(max_length=10)
    height_cm = models.IntegerField("height as drawn (cm)")
    suits_players = models.BooleanField()
    repulsorlift_cost = models.IntegerField("repulsorlift’s price", default=0)
    storage_kg = models.IntegerField("most internal storage (kg)", default=0)

    class Meta(Table.Meta):
        verbose_name_plural = "sizes"


class D20Ability(Table):
    used_by = ("abilities", "design-dc")

    physical = models.BooleanField()
    in_design_dc = models.BooleanField("adds to the design DC")

    class Meta(Table.Meta):
        verbose_name_plural = "abilities"


class D20LevelKind(Table):
    used_by = ("levels", "design-dc", "free-will", "players")

    cost_factor = models.IntegerField()
    most = models.IntegerField("most as built")
    most_for_players = models.IntegerField("most for a new player")
    dc_factor = models.IntegerField("DC a level")
    free_will_factor = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "levels"


class D20Movement(Table):
    used_by = ("movement", "refits")

    points = models.IntegerField()
    restore_cost = models.IntegerField("price to restore", null=True)

    class Meta(Table.Meta):
        verbose_name_plural = "movement"


class D20Program(Table):
    used_by = ("programming",)

    points = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "programming"


class D20Equipment(Table):
    used_by = ("equipment", "augmentation", "refits", "repulsorlift", "memory")

    cost = models.IntegerField("listed price")
    kg = models.DecimalField(max_digits=6, decimal_places=1)
    base_gear_percent = models.IntegerField("weight as % of base gear")
    repriceable = models.BooleanField("a house rule may reprice it")
    borrowed = models.BooleanField()
    weight = models.CharField("its weight is", max_length=10, blank=True, default="")
    group = models.CharField(max_length=40, default="")
    unconfirmed = models.BooleanField(default=False)
    skill_bonuses = models.JSONField(default=dict)
    needs = models.CharField(max_length=100, blank=True, default="")

    class Meta(Table.Meta):
        verbose_name_plural = "equipment"


class D20Preset(Table):
    used_by = ("presets",)

    group = models.CharField(max_length=40)
    cost = models.IntegerField("price")
    kg = models.DecimalField(max_digits=6, decimal_places=1)
    item = models.CharField("its ban also bans", max_length=100, blank=True, default="")

    class Meta(Table.Meta):
        verbose_name_plural = "gear at Saga Edition prices"


class D20Skill(Table):
    used_by = ("skills",)

    ability = models.CharField(max_length=3)
    needs_training = models.BooleanField()
    instinctive = models.BooleanField("any droid may try it")
    has_specialities = models.BooleanField(default=False)
    armor_hinders = models.BooleanField("takes armor’s check penalty", default=False)

    class Meta(Table.Meta):
        verbose_name_plural = "skills"


class D20AgeBand(Table):
    used_by = ("repair",)

    from_years = models.IntegerField()
    modifier = models.IntegerField("Repair modifier")

    class Meta(Table.Meta):
        verbose_name_plural = "age"


class D20Share(Table):
    used_by = ("free-will",)

    divisor = models.IntegerField("XP is divided by")

    class Meta(Table.Meta):
        verbose_name_plural = "shares of experience"


class D20Fact(Table):
    used_by = ("droid-life",)

    applies = models.CharField("applies to", max_length=20)

    class Meta(Table.Meta):
        verbose_name_plural = "facts of droid life"


class D20Progression(Table):
    used_by = ("classes",)

    times = models.IntegerField("level times")
    plus = models.IntegerField()
    over = models.IntegerField("divided by (round down, at least 0)")

    class Meta(Table.Meta):
        verbose_name_plural = "progressions"


class D20Class(Table):
    used_by = ("classes", "vitality", "skill-points")

    kind = models.CharField(max_length=20)
    attack = models.CharField("base attack", max_length=40)
    fortitude = models.CharField(max_length=40)
    reflex = models.CharField(max_length=40)
    will = models.CharField(max_length=40)
    defense = models.CharField(max_length=40)
    reputation = models.CharField(max_length=40)
    vitality_die = models.IntegerField("sides of its vitality die")
    skill_points = models.IntegerField("skill points a level")
    unconfirmed = models.BooleanField()

    class Meta(Table.Meta):
        verbose_name_plural = "classes"


class D20Training(Table):
    used_by = ("skill-points", "feats")

    skills = models.JSONField("class skills")
    skill_picks = models.IntegerField("of which it picks (0 for all)")
    extra_skills_at = models.JSONField("one more class skill at")
    starting_feats = models.JSONField()
    feat_picks = models.IntegerField("starting feats to pick")
    feat_options = models.JSONField("picked from")
    bonus_feats_at = models.JSONField()
    emphasis_at = models.JSONField("Skill Emphasis at")

    class Meta(Table.Meta):
        verbose_name_plural = "class skills and feats"


class D20Feat(Table):
    used_by = ("feats",)

    skill_bonuses = models.JSONField()
    speciality_bonuses = models.JSONField()
    bonuses = models.JSONField("other bonuses")
    situational = models.BooleanField("only in some situations")
    repeatable = models.BooleanField()
    needs_base_attack = models.IntegerField()
    excludes = models.CharField("not with", max_length=100, blank=True)
    unconfirmed = models.BooleanField()

    class Meta(Table.Meta):
        verbose_name_plural = "feats"


class D20ForceTerm(Table):
    used_by = ("force",)

    anywhere = models.BooleanField("also as part of a longer name")

    class Meta(Table.Meta):
        verbose_name_plural = "names that belong to the Force"


class D20WeaponGroup(Table):
    used_by = ("weapons",)

    class Meta(Table.Meta):
        verbose_name_plural = "weapon groups"


class D20Weapon(Table):
    used_by = ("weapons",)

    cost = models.IntegerField("price")
    kg = models.DecimalField(max_digits=6, decimal_places=1)
    group = models.CharField(max_length=40)
    use = models.CharField(max_length=10)
    damage = models.CharField(max_length=10)
    threat = models.IntegerField("threatens from")
    range_m = models.IntegerField("range increment (m)", null=True)
    burst_m = models.IntegerField("burst (m)", null=True)
    stun_dc = models.IntegerField("stun DC", null=True)
    multifire = models.BooleanField()
    autofire = models.BooleanField()
    ion = models.BooleanField()
    damage_confirmed = models.BooleanField("damage is confirmed (no other figure is)")

    class Meta(Table.Meta):
        verbose_name_plural = "weapons"


class D20GearAttack(Table):
    used_by = ("weapons",)

    damage = models.CharField(max_length=10)
    range_m = models.IntegerField("reach (m)")
    save_dc = models.IntegerField("Reflex DC", null=True)

    class Meta(Table.Meta):
        verbose_name_plural = "equipment that attacks"


class D20Armor(Table):
    used_by = ("armor",)

    item = models.CharField(max_length=100)
    damage_reduction = models.IntegerField("DR")
    max_dex = models.IntegerField("most Dex bonus")
    check_penalty = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "armor"


class D20Shield(Table):
    used_by = ("armor",)

    damage_reduction = models.IntegerField("DR")
    smallest = models.CharField("smallest droid", max_length=20)

    class Meta(Table.Meta):
        verbose_name_plural = "shields"


class D20Constant(ConstantsTable):
    used_by = (
        "points",
        "speed",
        "appendages",
        "unspent",
        "capacity",
        "repair",
        "design-dc",
        "time",
        "ability-increases",
    )

    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "other figures"


class D20Rule(RulesTable):
    without_table = ("service-log",)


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
        armor=D20Armor,
        shields=D20Shield,
        gear_attacks=D20GearAttack,
        weapon_groups=D20WeaponGroup,
        weapons=D20Weapon,
        progressions=D20Progression,
        classes=D20Class,
        training=D20Training,
        feats=D20Feat,
        force_terms=D20ForceTerm,
        conditions=playing.D20Condition,
        play=playing.D20PlayConstant,
    )
