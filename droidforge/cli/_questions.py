"""What `serve --ask` asks in the terminal. Enter alone, or having nobody to ask, means no."""

from django.core.management import CommandError

from droidforge.hosting.addresses import use_public_address

ANSWERS = {"y": True, "yes": True, "n": False, "no": False, "": False}


def confirm(question: str) -> bool:
    """Ask until the answer is yes or no."""
    while (answer := _ask(question)) not in ANSWERS:
        pass
    return ANSWERS[answer]


def ask_who_may_join() -> bool:
    """Return whether phones on this network may join. A tunnel's address, given instead, becomes the site's."""
    print("If you run a tunnel for players who are far away, paste its address as your answer.")
    while (answer := _ask("May phones on this Wi-Fi join?")) not in ANSWERS:
        if "://" in answer:
            try:
                use_public_address(answer)
            except CommandError:
                print("That is not a tunnel's public address, which is like https://droids.example.org")
            else:
                return False
    return ANSWERS[answer]


def _ask(question: str) -> str:
    try:
        return input(f"{question} Type y or n, then press Enter: ").strip().lower()
    except EOFError:
        print()
        return ""
