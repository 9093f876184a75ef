from tests.routes import OPEN, STORES_NOTHING, Write

# The world's droid is of a game that has no solver.
NO_SOLVER = (404,) * 5
STATE = {"state": '{"system": "ffg"}'}


def a_drone(world):
    world.ids["slug"] = "drone"
    return {"state": '{"system": "drone"}', "keep": "All its systems"}


ASKING = Write(by="stranger", prepare=a_drone, stores=False)

ROUTES = [
    ("solver", STATE, NO_SOLVER, ASKING),
    ("solve", STATE, NO_SOLVER, ASKING),
    ("api:solve", {"document": {"system": "drone"}, "keep": ["design"]}, OPEN, STORES_NOTHING),
]
