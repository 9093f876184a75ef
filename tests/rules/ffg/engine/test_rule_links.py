"""A figure's link leads to a rule that speaks of that figure."""

import re

from rules.registry import SYSTEMS

FFG = SYSTEMS["ffg"]


def test_each_characteristic_and_figure_in_play_is_named_by_its_rule():
    for example in FFG.examples.values():
        blocks = [block for block in example.result.stat_block if block.title in ("Characteristics", "In play")]
        figures = [*example.result.headline, *(figure for block in blocks for figure in block.figures)]
        assert len(figures) > 10
        for figure in figures:
            rule = FFG.book.rules[figure.rule]
            subject = re.split(r",| \(", figure.label)[0].lower().removeprefix("group ").removesuffix("s")
            # Armor that changes a figure is explained with the gear.
            subject = subject.split()[-1] if figure.rule == "gear" else subject
            assert figure.rule != "limits"
            assert subject in f"{rule.name} {rule.description} {rule.ruling}".lower(), figure
