"""The System for FFG droids, which names each of the game's parts."""

from rules.ffg import engine
from rules.ffg.crafting.pool_limit import PoolLimitedDocument
from rules.ffg.crafting.templates import talents_in_use
from rules.ffg.design import Document
from rules.ffg.formats.adversaries import ADVERSARIES
from rules.ffg.formats.foundry import FOUNDRY
from rules.ffg.formats.reading.reader import READER
from rules.ffg.garage.crafting import GarageCrafting
from rules.ffg.granted import granted
from rules.ffg.labor import LABOR
from rules.ffg.limits import Limits
from rules.ffg.play.plain import FfgPlainUnit
from rules.ffg.play.view import FfgPlay
from rules.ffg.review import review_problems
from rules.ffg.rulebook import Book
from rules.ffg.search.generator import complete
from rules.ffg.search.ranking import rankings
from rules.ffg.workshop.dice import NarrativeDice
from rules.system import System

SYSTEM: System[Document, Book] = System(
    slug="ffg",
    name="FFG droid",
    game="Star Wars FFG (Edge of the Empire)",
    pitch="Know the odds, craft a chassis, program it, and keep track of every advantage and Triumph.",
    credit="FFG droids follow the crafting rules of Special Modifications, by Fantasy Flight Games.",
    currency="cr",
    document=PoolLimitedDocument,
    engine=engine.evaluate,
    cost=engine.cost,
    upgrade_result=engine.upgrade_result,
    limits=Limits,
    bannable=("chassis", "directives", "options", "weapons", "equipment", "cybernetics", "talents"),
    granted=granted,
    equipment_table="equipment",
    homebrew_copies=talents_in_use,
    play_fields=("design.group_size",),
    review_problems=review_problems,
    exports=(ADVERSARIES, FOUNDRY),
    reader=READER,
    dice_from=NarrativeDice,
    crafting_from=GarageCrafting,
    rankings=rankings,
    complete_generated=complete,
    play=FfgPlay,
    plain_unit=FfgPlainUnit,
    labor=LABOR,
)
