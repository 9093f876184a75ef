from droidforge.builder.d20.advice import ADVISOR
from droidforge.builder.d20.form import context
from droidforge.builder.games import Builder

BUILDER = Builder(context, advisor=ADVISOR)
