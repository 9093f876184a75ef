"""The Saga Edition tables, as Django models."""

from django.db import models

from rules.tables import ConstantsTable, Table


class DroneFrame(Table):
    used_by = ("abilities", "attacks", "loads", "parts", "weight")
    modifiers = models.JSONField("abilities")
    grapple = models.IntegerField()
    carrying = models.DecimalField("loads are multiplied by", max_digits=4, decimal_places=2)
    compartment_kg = models.IntegerField("compartments hold at most (kg)")
    divided_weight_factor = models.DecimalField("weight factor, if divided", max_digits=3, decimal_places=1)

    class Meta(Table.Meta):
        verbose_name_plural = "sizes of characters"


class DroneUnarmed(Table):
    used_by = ("unarmed",)
    claw = models.CharField(max_length=10, blank=True)
    hand = models.CharField("hand or tool", max_length=10, blank=True)
    instrument = models.CharField(max_length=10, blank=True)
    probe = models.CharField(max_length=10, blank=True)

    class Meta(Table.Meta):
        verbose_name_plural = "unarmed damage"


class DroneDamageStep(Table):
    used_by = ("unarmed",)
    next_step = models.CharField("one step up", max_length=10)

    class Meta(Table.Meta):
        verbose_name_plural = "damage steps"


class DroneAbility(Table):
    used_by = ("abilities",)

    class Meta(Table.Meta):
        verbose_name_plural = "abilities"


class DroneScoreCost(Table):
    used_by = ("starting-scores",)
    score = models.IntegerField()
    points = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "points for a score"


class DroneDegree(Table):
    used_by = ("abilities",)
    number = models.IntegerField()
    modifiers = models.JSONField("abilities")

    class Meta(Table.Meta):
        verbose_name_plural = "degrees"


class FeatureTable(Table):
    needs = models.JSONField(default=dict)
    gives = models.JSONField("effects", default=list)

    class Meta(Table.Meta):
        abstract = True


class DroneClass(FeatureTable):
    used_by = ("classes", "prestige-classes", "hit-points", "defenses", "skills", "feats")
    heroic = models.BooleanField()
    first_hit_points = models.DecimalField("hit points at first level", max_digits=3, decimal_places=1)
    hit_points = models.DecimalField("at each other level", max_digits=3, decimal_places=1)
    die = models.CharField(max_length=10)
    base_attack = models.DecimalField("base attack a level", max_digits=3, decimal_places=2)
    reflex = models.IntegerField()
    fortitude = models.IntegerField()
    will = models.IntegerField()
    trained_skills = models.IntegerField("trained skills, + Int")
    weapon_groups = models.JSONField("starts proficient with")
    armor_classes = models.JSONField("and in armor")
    feats = models.JSONField("starts with")
    picked_feats = models.IntegerField("starting feats to pick")
    prestige = models.BooleanField(default=False)
    levels_per_talent = models.IntegerField("levels for each talent", null=True)
    trees = models.JSONField("talent trees", default=list)

    class Meta(Table.Meta):
        verbose_name_plural = "classes"


class DroneSkill(Table):
    used_by = ("skills", "processors", "bonuses")
    ability = models.CharField(max_length=10, blank=True)
    armor_penalty = models.BooleanField("takes the check penalty")
    basic = models.BooleanField("untrained on a basic processor")
    trained_only = models.BooleanField()
    always_rolled = models.BooleanField("always rolled, by our ruling")
    classes = models.JSONField("a class skill for")

    class Meta(Table.Meta):
        verbose_name_plural = "skills"


class DroneProcessor(Table):
    used_by = ("processors", "abilities")
    part = models.CharField("comes with the part", max_length=100, blank=True)
    modifiers = models.JSONField("abilities")
    improvises = models.BooleanField("tries unfamiliar skills and weapons")

    class Meta(Table.Meta):
        verbose_name_plural = "processors"


class DroneFeat(FeatureTable):
    used_by = ("feats",)
    choice = models.CharField("taken for one", max_length=10, blank=True)
    most = models.IntegerField("times at most", null=True)
    amount = models.IntegerField("adds")
    base_attack = models.JSONField("base attack needed, each time")

    class Meta(Table.Meta):
        verbose_name_plural = "feats"


class DroneTalent(FeatureTable):
    used_by = ("talents",)
    tree = models.CharField(max_length=30)
    choice = models.CharField("taken for one", max_length=10, blank=True)
    most = models.IntegerField("times at most", null=True)

    class Meta(Table.Meta):
        verbose_name_plural = "talents"


class DroneTree(Table):
    used_by = ("talents",)
    degree = models.IntegerField("open to every droid of degree", null=True)

    class Meta(Table.Meta):
        verbose_name_plural = "talent trees"


class DroneMode(Table):
    used_by = ("attack-modes", "effects")
    suits = models.CharField("only for", max_length=10, blank=True)
    area = models.BooleanField("an area attack")
    shots = models.IntegerField(null=True)
    excludes = models.JSONField("never with")

    class Meta(Table.Meta):
        verbose_name_plural = "modes of attack"


class DroneEffectTarget(Table):
    used_by = ("effects",)

    class Meta(Table.Meta):
        verbose_name_plural = "other figures that take an effect"


class DroneCircumstance(Table):
    used_by = ("effects",)

    class Meta(Table.Meta):
        verbose_name_plural = "when an effect holds"


class DroneDamageType(Table):
    used_by = ("damage-reduction",)

    class Meta(Table.Meta):
        verbose_name_plural = "types of damage"


class DroneModification(Table):
    used_by = ("modifying",)
    dc = models.IntegerField("Mechanics DC")
    time = models.CharField(max_length=40)

    class Meta(Table.Meta):
        verbose_name_plural = "changes of hardware"


class DroneReprogramming(Table):
    used_by = ("reprogramming",)
    modifier = models.IntegerField("modifier to the check")
    time = models.CharField(max_length=40)
    package = models.IntegerField("price of the package", null=True)
    hired = models.IntegerField("price if hired, × Will²", null=True)

    class Meta(Table.Meta):
        verbose_name_plural = "changes of programming"


class DroneArmorClass(Table):
    used_by = ("feats",)

    class Meta(Table.Meta):
        verbose_name_plural = "classes of armor"


class DroneWeaponGroup(Table):
    used_by = ("weapons", "feats")
    guns = models.BooleanField()

    class Meta(Table.Meta):
        verbose_name_plural = "weapon groups"


class DroneWeapon(Table):
    used_by = ("weapons", "attacks")
    group = models.CharField(max_length=20)
    cost = models.IntegerField("price")
    kg = models.DecimalField(max_digits=6, decimal_places=1)
    damage = models.CharField(max_length=10)
    damage_type = models.CharField("type", max_length=30)
    area = models.CharField(max_length=30, blank=True)
    stun = models.CharField(max_length=10, blank=True)
    stun_only = models.BooleanField()
    autofire = models.BooleanField()
    autofire_only = models.BooleanField()
    size = models.CharField(max_length=20)
    range = models.CharField("range as", max_length=20, blank=True)

    class Meta(Table.Meta):
        verbose_name_plural = "weapons"


class DroneRange(Table):
    used_by = ("weapons", "attacks")
    point_blank = models.IntegerField("point-blank")
    short = models.IntegerField()
    medium = models.IntegerField()
    long = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "ranges, in squares"


class DroneStatistic(Table):
    used_by = ("bonuses",)

    class Meta(Table.Meta):
        verbose_name_plural = "totals that take a bonus"


class DroneSagaConstant(ConstantsTable):
    used_by = ("starting-scores", "classes", "defenses", "skills", "feats", "attacks", "loads", "self-destruct")

    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "other Saga Edition figures"
