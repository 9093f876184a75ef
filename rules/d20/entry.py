from rules.d20 import engine
from rules.d20.design import Document
from rules.d20.limits import Limits
from rules.d20.play.view import D20Play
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
    ban_aliases=lambda book: book.preset_bans,
    equipment_table="equipment",
    play_log="design.service_log",
    play=D20Play,
)
