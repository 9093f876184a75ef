"""The d20 builder."""

from droidforge.builder.d20.advice import ADVISOR
from droidforge.builder.d20.follow_ups import follows
from droidforge.builder.d20.form import context
from droidforge.builder.d20.level_up import add_rank, level_up
from droidforge.builder.games import Builder
from rules.d20.engine.characteristics import total_points

BUILDER = Builder(
    context,
    {"level_up": level_up, "add_rank": add_rank},
    advisor=ADVISOR,
    follows=follows,
    points=lambda document, book: total_points(document.design, book),
)
