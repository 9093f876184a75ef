"""The System for drones, which names each of the game's parts."""

from rules.drone import engine
from rules.drone.design import Document
from rules.drone.formats.reader import READER
from rules.drone.labor import LABOR
from rules.drone.limits import Limits
from rules.drone.play.plain import DronePlainUnit
from rules.drone.play.view import DronePlay
from rules.drone.review import review_problems
from rules.drone.search.generator import complete
from rules.drone.search.levels import LEVELS
from rules.drone.search.solver import SOLVABLE
from rules.system import System

SYSTEM = System(
    slug="drone",
    name="Saga droid or drone",
    game="Star Wars Saga Edition",
    pitch="Build a whole droid with its stat block, or price legs, wheels, tracks and flight at any size and speed.",
    credit="Drones follow a fan variant of Saga Edition’s locomotion rules, and fan transcriptions of the rest.",
    currency="cr",
    document=Document,
    engine=engine.evaluate,
    cost=engine.cost,
    limits=Limits,
    bannable=("locomotion", "parts", "weapons", "classes", "feats", "talents"),
    equipment_table="parts",
    review_problems=review_problems,
    solver=SOLVABLE,
    complete_generated=complete,
    levels=LEVELS,
    play=DronePlay,
    plain_unit=DronePlainUnit,
    labor=LABOR,
    reader=READER,
)
