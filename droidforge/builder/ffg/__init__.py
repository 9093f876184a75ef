"""The FFG builder."""

from droidforge.builder.ffg.copies import vet_save, vet_start
from droidforge.builder.ffg.form import context
from droidforge.builder.ffg.upgrades import add_quality
from droidforge.builder.games import Builder
from rules.ffg.workshop import moves, next_builds

BUILDER = Builder(
    context,
    commands={
        "buy": moves.buy,
        "give-back": moves.give_back,
        "adjust": moves.adjust_dice,
        "enter": moves.add_symbol,
        "take-back": moves.remove_symbol,
        "quality": add_quality,
        "template": next_builds.change_template,
        "reprogram": lambda document, book, _: next_builds.reprogram(document, book),
    },
    starts={
        "reprogram": next_builds.reprogram,
        "copy": next_builds.doppelganger_copy,
        "another": next_builds.next_droid,
        "duplicate": next_builds.duplicate,
    },
    vet_start=vet_start,
    vet_save=vet_save,
)
