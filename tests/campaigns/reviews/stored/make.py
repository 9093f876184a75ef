"""Made `waived-1.0.0.jsonl.gz`. Run it from a checkout of release 1.0.0, with an empty DROIDFORGE_DATA_DIR."""

import os
import subprocess
import sys

import django
from django.core.management import call_command
from django.test import Client
from django.test.utils import setup_test_environment


def fill():
    from droidforge.builder.views import rolls
    from droidforge.campaigns.models import Roll
    from tests.support.campaigns import PASSWORD, LoadedDice, Table, sign_up

    rolls.SystemRandom = LoadedDice
    gm = sign_up(Client(), "referee")
    table = Table(gm, budget=100, systems=["d20", "ffg", "drone", "android"])
    jetpack = {"slug": "x-jetpack", "name": "Jetpäck", "cost": 250, "kg": 2.5}
    bans = {"equipment": ["equipment:taste-sensors"], "presets": ["presets:comlink"]}
    limits = {"largest": "large", "hero_levels": 0}
    table.set_rules(limits=limits, bans=bans, house_rules={"homebrew": {"equipment": [jetpack]}})
    table.set_rules("drone", limits={"speed": 1})
    table.set_rules("ffg", limits={"site_dice": True})
    table.set_rules("android", limits={"armour": 0})
    gear = [{"item": "taste-sensors"}, {"item": "taste-sensors"}, {"item": "x-jetpack"}]
    typed = {"custom_items": [{"name": "Comlink", "cost": 5, "kg": 0.1}], "class_bonuses": {"attack": 9}}
    droids = [
        table.build(gm, name="Mule", size="huge", hero_levels=1, speed=3, equipment=gear, **typed),
        table.build(gm, "drone", "Wasp", locomotion=[{"type": "walking", "speed": 6}, {"type": "walking"}]),
        table.build(gm, "ffg", "Typed", directive="labor", construction=[{"roll": {"success": 2}, "boost": 1}]),
        table.builder(gm, "ffg").type({"name": "Rolled"}).roll("construction 0").fixed["droid"][0],
        table.build(gm, "android", "Crab", armour=2, items=[{"name": "Claw", "cost": 30, "weight": 9000}]),
    ]
    gm.post(Roll.objects.get().get_absolute_url())
    table.builder(gm, "ffg").type({"name": "Spent"}).roll("construction 0")
    gm.post(Roll.objects.latest("created").get_absolute_url(), {"buy": "difficult-to-customize.0"})
    reviews = [table.submit(gm, droid) for droid in droids]
    table.set_rules(limits=limits, bans=bans, house_rules={})
    for review in reviews:
        for flag in gm.get(review).context["flags"]:
            gm.post(f"{review}waive/", {"mark": flag.mark, "text": f"For {flag.problem.key}"})
    # This voids the one waiver that should stay void.
    table.set_rules("android", limits={"armour": 1})
    for review in reviews:
        table.decide(review)
    pilot = table.join(Client(), "Pilot")
    sign_up(table.join(Client(), "Gunner"), "gunner")
    scout = table.build(pilot, name="Scout")
    table.submit(pilot, scout)
    table.decide(table.submit(pilot, scout), "changes-requested")
    leaver = sign_up(table.join(Client(), "Leaver"), "leaver")
    table.build(leaver, name="Diary")
    leaver.post("/accounts/delete/", {"password": PASSWORD})


if __name__ == "__main__":
    os.environ |= {"DJANGO_SETTINGS_MODULE": "droidforge.settings", "DROIDFORGE_RATE_LIMITS": "off"}
    django.setup()
    setup_test_environment()
    call_command("migrate", verbosity=0)
    fill()
    subprocess.run([sys.executable, "-m", "droidforge", "backup", sys.argv[1]], check=True)
