from rules.drone import engine
from rules.drone.design import Document
from rules.drone.limits import Limits
from rules.drone.play.view import DronePlay
from rules.system import System

SYSTEM = System(
    slug="drone",
    name="Drone",
    game="Star Wars Saga Edition",
    pitch="Price legs, wheels, tracks and flight at any size and speed, or build the whole droid and its stat block.",
    credit="Drones follow a fan variant of Saga Edition’s locomotion rules, and fan transcriptions of the rest.",
    currency="cr",
    document=Document,
    engine=engine.evaluate,
    cost=engine.cost,
    limits=Limits,
    bannable=("locomotion", "parts", "weapons", "classes", "feats"),
    equipment_table="parts",
    play=DronePlay,
)
