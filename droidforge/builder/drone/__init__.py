from droidforge.builder.drone.advice import ADVISOR
from droidforge.builder.drone.character import follows
from droidforge.builder.drone.form import context
from droidforge.builder.games import Builder

BUILDER = Builder(context, advisor=ADVISOR, follows=follows)
