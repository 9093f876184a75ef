"""The drone's builder."""

from droidforge.builder.drone.advice import ADVISOR
from droidforge.builder.drone.character import follows
from droidforge.builder.drone.form import context
from droidforge.builder.drone.level_up import give_hit_points, level_up, raise_abilities
from droidforge.builder.drone.pricing import price_by
from droidforge.builder.games import Builder

COMMANDS = {"level_up": level_up, "hit_points": give_hit_points, "raise": raise_abilities, "price_by": price_by}
BUILDER = Builder(context, COMMANDS, advisor=ADVISOR, follows=follows)
