"""The drone tables as Django models, and the function that reads them into a Rulebook."""

from django.db import models

from rules.drone.play import tables as playing
from rules.drone.rulebook import Book
from rules.drone.saga import tables as saga
from rules.tables import ConstantsTable, RulesTable, Table, read_book


class DroneSize(Table):
    used_by = ("sizes", "hit-points", "defenses", "self-destruct")
    cost_factor = models.IntegerField()
    speed_column = models.CharField("column of the speed table", max_length=10)
    reflex = models.IntegerField()
    stealth = models.IntegerField()
    hit_points = models.IntegerField("extra hit points")
    threshold = models.IntegerField("threshold bonus")
    burrower_damage = models.CharField(max_length=10, blank=True)
    height_cm = models.IntegerField("height as drawn (cm)")

    class Meta(Table.Meta):
        verbose_name_plural = "sizes"


class DroneLocomotion(Table):
    used_by = ("locomotion", "speed")
    cost = models.IntegerField("price, × cost factor × speed²")
    small = models.IntegerField("speed up to Small")
    medium = models.IntegerField("speed at Medium")
    large = models.IntegerField("speed from Large")
    base_speed_rank = models.IntegerField("turn to give the base speed", null=True)
    in_play = models.TextField()

    class Meta(Table.Meta):
        verbose_name_plural = "locomotion"


class DroneAddOn(Table):
    used_by = ("biped", "add-ons")
    factor = models.IntegerField("price is multiplied by")
    kg = models.IntegerField("kg, × cost factor")
    fits = models.JSONField()
    in_play = models.TextField()

    class Meta(Table.Meta):
        verbose_name_plural = "add-ons"


class DroneRestriction(Table):
    used_by = ("restricted",)
    in_play = models.TextField()

    class Meta(Table.Meta):
        verbose_name_plural = "restrictions"


class DroneSurcharge(Table):
    used_by = ("surcharges",)
    cost = models.IntegerField("price, × cost factor")

    class Meta(Table.Meta):
        verbose_name_plural = "surcharges"


class DroneDrive(Table):
    used_by = ("drives",)
    cost = models.IntegerField("price, × cost factor × base speed²")
    kg = models.IntegerField("kg, × cost factor")
    in_play = models.TextField()

    class Meta(Table.Meta):
        verbose_name_plural = "drives and stabilizers"


class SizedPartTable(Table):
    cost = models.IntegerField("price, × cost factor")
    kg = models.DecimalField("kg, × cost factor", max_digits=6, decimal_places=1)

    class Meta(Table.Meta):
        abstract = True


class DroneAppendage(SizedPartTable):
    used_by = ("parts", "unarmed")
    strikes_as = models.CharField(max_length=20, default="")

    class Meta(Table.Meta):
        verbose_name_plural = "appendages"


class DroneAccessory(Table):
    used_by = ("parts", "self-destruct")
    cost = models.IntegerField("price")
    kg = models.DecimalField(max_digits=6, decimal_places=1)
    carried = models.BooleanField(default=True)
    needs = models.CharField(max_length=100, blank=True, default="")
    smallest = models.CharField("smallest size", max_length=20, blank=True, default="")
    largest = models.CharField("largest size", max_length=20, blank=True, default="")
    perception = models.IntegerField(default=0)
    sense = models.CharField(max_length=30, blank=True, default="")

    class Meta(Table.Meta):
        verbose_name_plural = "accessories"


class DroneArmor(SizedPartTable):
    used_by = ("parts", "defenses")
    armor_class = models.CharField("class", max_length=10)
    reflex = models.IntegerField()
    max_dex = models.IntegerField("max Dex")
    check_penalty = models.IntegerField()

    class Meta(Table.Meta):
        verbose_name_plural = "armor"


class DroneShield(SizedPartTable):
    used_by = ("parts",)
    rating = models.IntegerField()
    smallest = models.CharField("smallest size", max_length=20)

    class Meta(Table.Meta):
        verbose_name_plural = "shields"


class DroneHardening(SizedPartTable):
    used_by = ("parts", "hit-points")
    multiplier = models.IntegerField()
    smallest = models.CharField("smallest size", max_length=20)

    class Meta(Table.Meta):
        verbose_name_plural = "hardening"


class DronePreset(Table):
    used_by = ("free",)
    budget = models.IntegerField()
    biped_factor = models.IntegerField()
    free_locomotion = models.BooleanField()
    free_parts = models.JSONField()

    class Meta(Table.Meta):
        verbose_name_plural = "presets of house rules"


class DroneConstant(ConstantsTable):
    used_by = ("restricted", "surcharges", "half-speeds", "parts")

    class Meta(ConstantsTable.Meta):
        verbose_name_plural = "other figures"


class DroneRule(RulesTable):
    without_table = ("custom-items", "whole-price", "droid-traits", "transcriptions")


def read_rulebook() -> Book:
    return read_book(
        Book,
        rules=DroneRule,
        sizes=DroneSize,
        locomotion=DroneLocomotion,
        add_ons=DroneAddOn,
        restrictions=DroneRestriction,
        surcharges=DroneSurcharge,
        drives=DroneDrive,
        appendages=DroneAppendage,
        accessories=DroneAccessory,
        armor=DroneArmor,
        shields=DroneShield,
        presets=DronePreset,
        constants=DroneConstant,
        hardening=DroneHardening,
        frames=saga.DroneFrame,
        unarmed=saga.DroneUnarmed,
        damage_steps=saga.DroneDamageStep,
        abilities=saga.DroneAbility,
        score_costs=saga.DroneScoreCost,
        degrees=saga.DroneDegree,
        classes=saga.DroneClass,
        skills=saga.DroneSkill,
        processors=saga.DroneProcessor,
        feats=saga.DroneFeat,
        armor_classes=saga.DroneArmorClass,
        weapon_groups=saga.DroneWeaponGroup,
        weapons=saga.DroneWeapon,
        ranges=saga.DroneRange,
        statistics=saga.DroneStatistic,
        talents=saga.DroneTalent,
        trees=saga.DroneTree,
        modes=saga.DroneMode,
        other_targets=saga.DroneEffectTarget,
        circumstances=saga.DroneCircumstance,
        damage_types=saga.DroneDamageType,
        modifications=saga.DroneModification,
        reprogramming=saga.DroneReprogramming,
        saga_constants=saga.DroneSagaConstant,
        conditions=playing.DroneCondition,
        track=playing.DroneStep,
        play=playing.DronePlayConstant,
    )
