"""The System for d20 droids, which names each of the game's parts."""

from rules.d20 import engine
from rules.d20.design import Document
from rules.d20.formats.reader import READER
from rules.d20.limits import Limits
from rules.d20.play.view import D20Play
from rules.d20.review import review_problems
from rules.d20.search.generator import complete
from rules.d20.search.levels import LEVELS
from rules.d20.search.solver import SOLVABLE
from rules.system import System

SYSTEM = System(
    slug="d20",
    name="d20 droid",
    game="Star Wars d20",
    pitch="Price a droid, its design DC and its build time, then keep its service log from first task to free will.",
    credit=(
        "d20 droids follow the house rules published at digitalgrunt.com, with classes, feats and gear from fan "
        "transcriptions of the Revised Core Rulebook."
    ),
    currency="cr",
    document=Document,
    engine=engine.evaluate,
    cost=engine.cost,
    limits=Limits,
    bannable=("movements", "classes", "feats", "equipment", "weapons", "presets", "programs"),
    equipment_table="equipment",
    play_log="design.service_log",
    review_problems=review_problems,
    solver=SOLVABLE,
    complete_generated=complete,
    levels=LEVELS,
    play=D20Play,
    reader=READER,
)
