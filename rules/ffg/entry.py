from rules.ffg import engine
from rules.ffg.adversaries import ADVERSARIES
from rules.ffg.design import Document
from rules.ffg.dice import NarrativeDice
from rules.ffg.foundry import FOUNDRY
from rules.ffg.limits import Limits
from rules.ffg.play.view import FfgPlay
from rules.ffg.ranking import rankings
from rules.ffg.templates import talents_in_use
from rules.system import System

SYSTEM = System(
    slug="ffg",
    name="FFG droid",
    game="Star Wars FFG (Edge of the Empire)",
    pitch="Know the odds, craft a chassis, program it, and spend every advantage and Triumph without a slip.",
    credit="FFG droids follow the crafting rules of Special Modifications, by Fantasy Flight Games.",
    currency="cr",
    document=Document,
    engine=engine.evaluate,
    cost=engine.cost,
    limits=Limits,
    bannable=("chassis", "directives", "options", "weapons", "equipment"),
    equipment_table="equipment",
    homebrew_copies=talents_in_use,
    play_fields=("design.group_size",),
    exports=(ADVERSARIES, FOUNDRY),
    dice_from=NarrativeDice,
    rankings=rankings,
    play=FfgPlay,
)
