from droidforge.builder.d20.advice import ADVISOR
from droidforge.builder.d20.following import follows
from droidforge.builder.d20.form import context
from droidforge.builder.games import Builder
from rules.d20.characteristics import total_points

BUILDER = Builder(
    context, advisor=ADVISOR, follows=follows, points=lambda document, book: total_points(document.design, book)
)
