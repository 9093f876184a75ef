"""The System for androids, which names each of the game's parts."""

from rules.android import engine
from rules.android.design import Document
from rules.android.homebrew import homebrew_copies
from rules.android.limits import Limits
from rules.android.play.plain import AndroidPlainUnit
from rules.android.play.view import AndroidPlay
from rules.system import System

SYSTEM = System(
    slug="android",
    name="Android",
    game="Dark Future",
    pitch="Load a body with guns and a brain, see a hacker’s odds, and take a record sheet to the table.",
    credit="Androids follow the fan rules for Dark Future on the Future Highways site.",
    currency="$",
    document=Document,
    engine=engine.evaluate,
    cost=engine.cost,
    upgrade_result=engine.upgrade_result,
    limits=Limits,
    bannable=("weapons",),
    homebrew_copies=homebrew_copies,
    equipment_table="equipment",
    play=AndroidPlay,
    plain_unit=AndroidPlainUnit,
)
