"""The names that stat blocks use for our tables' rows."""

from rules.drone.formats.names import Names
from rules.drone.rulebook import Book

_FEATS = {
    "WP": "weapon-proficiency",
    "Weapon Prof": "weapon-proficiency",
    "Weapon Proficiencies": "weapon-proficiency",
    "AP": "armor-proficiency",
    "Armor Prof": "armor-proficiency",
    "Armour Proficiency": "armor-proficiency",
    "Armor Proficiencies": "armor-proficiency",
    "SF": "skill-focus",
    "ST": "skill-training",
    "WF": "weapon-focus",
    "PBS": "point-blank-shot",
}
_GROUPS = {"advanced": "advanced-melee", "adv melee": "advanced-melee", "P": "pistols", "R": "rifles", "S": "simple"}
_ARMOR_CLASSES = {"L": "light", "M": "medium", "H": "heavy"}
_SKILLS = {"Init": "initiative", "Gather Info": "gather-information", "Computer Use": "use-computer"}
_WEAPONS = {
    "vibroaxe": "vibro-ax",
    "hold-out blaster": "hold-out-blaster-pistol",
    "heavy blaster": "heavy-blaster-pistol",
    "sporting blaster": "sporting-blaster-pistol",
    "E-Web": "e-web-repeating-blaster",
    "fragmentation grenade": "frag-grenade",
}
_PARTS = {
    "commlink": "comlink",
    "improved sensor package": "improved-sensors",
    "improved sensor pack": "improved-sensors",
    "diagnostic package": "diagnostics",
    "backup battery": "secondary-battery",
    "remote processor receiver": "remote-receiver",
    "self-destruct system": "self-destruct",
    "stabilized mount": "stabilized-tool",
    "tool mount": "tool",
    "compartment space": "compartment",
    "internal storage": "compartment",
    "storage compartment": "compartment",
    # These four lack the number that picks their row.
    "translator": "translator",
    "translator unit": "translator",
    "shield": "shield",
    "shield generator": "shield",
    "hardened": "hardened",
    "hardened systems": "hardened",
    "remote processor": "remote-processor",
    # It is what a droid has when it has no other.
    "basic processor": "basic",
}
_LOCOMOTION = {
    "walk": "walking",
    "wheels": "wheeled",
    "tracks": "tracked",
    "treads": "tracked",
    "hover": "hovering",
    "repulsorlift": "hovering",
    "fly": "flying",
    "flight": "flying",
}
_ADD_ONS = {"magnetic feet and hands": "magnetic-feet", "magnetic feet hands": "magnetic-feet"}
_OTHER_SPEEDS = {
    "climb": "climb",
    "climbing": "climb",
    "burrow": "burrow",
    "burrowing": "burrow",
    "swim": "swim",
    "swimming": "swim",
}


class Vocabulary:
    """A lookup by name for each table that the reader needs."""

    def __init__(self, book: Book) -> None:
        knowledge = {slug.removeprefix("knowledge-"): slug for slug in book.skills}
        appendages = {f"{part.name} appendage": slug for slug, part in book.appendages.items()}
        locomotion = {**{slug: slug for slug in book.locomotion}, **_LOCOMOTION}
        self.classes = Names(book.classes)
        self.feats = Names(book.feats, _FEATS)
        self.talents = Names(book.talents)
        self.skills = Names(book.skills, knowledge | _SKILLS)
        self.choices = {
            "skill": self.skills,
            "armor": Names(book.armor_classes, _ARMOR_CLASSES),
            "group": Names(book.weapon_groups, _GROUPS),
        }
        self.weapons = Names(book.weapons, _WEAPONS)
        self.modes = Names(book.modes, {"Dual Weapon Mastery": "two-weapons"})
        self.damage_types = Names(book.damage_types)
        self.speeds = Names(book.locomotion, locomotion | _OTHER_SPEEDS)
        self.parts = Names(book.parts)
        self.armor = Names(book.armor)
        self.equipment = Names(
            {**book.parts, **book.add_ons, **book.drives, **book.weapons},
            {
                **_PARTS,
                **_WEAPONS,
                **_ADD_ONS,
                **appendages,
                **{f"{name} locomotion": slug for name, slug in locomotion.items()},
                **{slug: slug for slug in book.locomotion},
            },
        )
