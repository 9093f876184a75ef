"""Who acts when, and where a unit's initiative comes from."""

from copy import deepcopy
from random import Random

import pytest

from droidforge.encounters import actions
from droidforge.encounters.models import Combatant, Encounter, Step
from droidforge.encounters.roles import find_watcher
from droidforge.encounters.steps import latest_step
from tests.support.droids import save, stored


class Fight:
    """The rule on paper: everyone standing has one turn a round, and the highest of those waiting goes next."""

    def __init__(self, names):
        self.scores, self.down = dict.fromkeys(names, -1), set()
        self.round, self.turn, self.waiting = 0, None, set()

    def next_turn(self):
        while self.waiting:
            self.turn = max(self.scores, key=lambda name: (name in self.waiting, self.scores[name]))
            self.waiting.remove(self.turn)
            if self.turn not in self.down:
                return
        self.next_round()

    def next_round(self):
        self.round, self.waiting = self.round + 1, set(self.scores)
        self.next_turn()


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(2, 30))])
def test_the_turn_moves_as_it_does_on_paper(board, seed):
    board.add_names(*"ABCDEF")
    chance, ids, fight, earlier = Random(seed), board.ids, Fight("ABCDEF"), []
    watcher = find_watcher(Encounter.objects.get().owner, board.id)
    for number, score in enumerate(chance.sample(range(1000), 60)):
        was, name = deepcopy(fight), chance.choice([*fight.scores, *{fight.turn} & fight.scores.keys()])
        action = chance.choice([*["next_turn", "set_initiative"] * 4, "undo", "next_round", "set_status", "remove"])
        texts = {"action": action, "initiative": str(score), "status": "active" if name in fight.down else "destroyed"}
        if action in ("next_turn", "next_round"):
            getattr(fight, action)()
        elif action == "set_initiative":
            fight.scores[name] = score
        elif action == "undo" and earlier:
            fight, texts["step"] = earlier.pop(), latest_step(watcher.encounter).key
        elif action == "undo" or len(fight.scores.keys() - fight.down) < 3:
            continue
        elif action == "set_status":
            fight.down ^= {name}
        else:
            del fight.scores[name]
            fight.waiting.discard(name)
        if action != "undo":
            earlier.append(was)
        actions.act(watcher, f"step-{number}", texts, [ids[name]])
        assert Encounter.objects.values_list("round", "turn").get() == (fight.round, ids.get(fight.turn, "")), number


@pytest.mark.parametrize("score", ["1", "99"])
def test_a_fight_stored_without_who_has_acted_goes_on_from_its_turn(board, score):
    board.add_names("A", "B", "C")
    board.put_in_order("A", "B", "C")
    for _ in range(3):
        board.tap("next_turn")
    for step in Step.objects.all():
        step.encounter_before.pop("acted", None)
        step.save()
    Encounter.objects.update(acted=None)
    board.undo()
    board.tap("set_initiative", "B", initiative=score)
    board.tap("next_turn")
    assert board.moment == (1, "C")
    board.tap("next_turn")
    assert board.moment[0] == 2


def test_a_typed_initiative_wins_ties_by_its_bonus(board, client):
    mule = save(client, name="Mule")
    bonus = stored(client, mule)["result"]["totals"]["initiative"]
    board.add_names("Slow", bonus=bonus - 1)
    board.add_droids({mule: 1})
    board.add_names("Quick", bonus=bonus + 1)
    board.tap("set_initiative", "Slow", "Mule", "Quick", initiative="15")
    assert list(board.ids) == ["Quick", "Mule", "Slow"]


@pytest.mark.parametrize("themselves", ["yes", "no"])
def test_initiative_is_the_latest_roll_that_is_not_undone(board, client, themselves):
    board.add_droids({save(client, name="Mule"): 1}, themselves=themselves)
    mule, rolled = board.ids["Mule"], {}

    def after(action, id, **fields):
        assert board.tap_unit(mule, action, id, **fields)["Tap"] == "done"
        return Combatant.objects.get().initiative

    for face in ("3", "9", "15"):
        rolled[face] = after("initiative", face, faces=face)
    assert after("undo", "a", event="9") == rolled["15"]
    assert after("undo", "b", event="15") == rolled["3"]
    assert after("undo", "c", event="a") == rolled["9"]
    board.undo()
    assert Combatant.objects.get().initiative == rolled["9"]
    assert after("undo", "d", event="b") == rolled["15"]
    assert after("undo", "e", event="15") == rolled["9"]
    Combatant.objects.update(initiative_log=[])
    assert after("undo", "f", event="9") is None
