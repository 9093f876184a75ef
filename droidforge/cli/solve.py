"""Find the best design for a budget. Exits with 0 if there is one, 1 if not, and 2 on bad input."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import Any

from django.core.management import CommandError

from droidforge.cli._documents import add_file_argument, read_document, write
from droidforge.exports.bill import bill
from rules.document import Document
from rules.registry import SYSTEMS
from rules.schema.validation import MalformedError
from rules.solver.answers import Answer, solve
from rules.solver.space import Wishes, figure_at
from rules.solver.wishes import Asked, read_wishes, solvable
from rules.typed_numbers import NotANumberError, read_number
from rules.wording import amount


def add_arguments(parser: ArgumentParser) -> None:
    add_file_argument(parser)
    parser.add_argument("--budget", type=_read_budget, help="by default, the Document's own")
    parser.add_argument("--maximise", "--maximize", metavar="GOAL", help="such as skills.computer-use; or the cheapest")
    many: dict[str, Any] = {"action": "append", "default": []}
    parser.add_argument("--at-least", metavar="GOAL=N", type=_read_minimum, help="such as speed=10", **many)
    parser.add_argument("--keep", metavar="PATH", help="such as design.size", **many)
    parser.add_argument("--avoid", metavar="BAN", help="such as option:limited", **many)
    parser.add_argument("--playable", action="store_true", help="make no saving that spoils it as a character")
    parser.add_argument("--allow-cautions", action="store_true", help="let in sizes and levels that need a GM's leave")
    parser.add_argument("--goals", action="store_true", help="list this Document's goals, and stop")
    parser.add_argument("--json", action="store_true", help="print the API's answer, which holds each Document")


def run(arguments: Namespace) -> int:
    document = read_document(arguments.file)
    asked = {name: getattr(arguments, name) for name in Asked.model_fields} | {"at_least": dict(arguments.at_least)}
    try:
        wishes = read_wishes(document, asked)
    except MalformedError as error:
        raise CommandError(error) from None
    if arguments.goals:
        system = SYSTEMS[document.system]
        goals = solvable(system).goals(document, system.book)
        write("".join(f"{path:<36}{goal.name}\n" for path, goal in goals.items()))
        return 0
    answer = solve(document, wishes)
    write(json.dumps(answer.as_json(), indent=2) + "\n" if arguments.json else _format_answer(document, wishes, answer))
    return 0 if answer.designs else 1


def _format_answer(document: Document, wishes: Wishes, answer: Answer) -> str:
    """Return the solver's answer as text: its verdict, each design's bill, and the goal's cost at each step."""
    system = SYSTEMS[document.system]
    goals = solvable(system).goals(document, system.book)
    parts = [f"{answer.verdict}\n"]
    for place, design in enumerate(answer.designs, 1):
        figures = (
            f"{goals[path].name} {goals[path].shown(figure_at(design.result.totals, path) or 0)}"
            for path in wishes.asked
        )
        parts.append(bill(", ".join([f"Design {place}", *figures]), design.result))
    if wishes.maximise and answer.chart:
        goal = goals[wishes.maximise]
        steps = (f"{amount(step.cost, system.currency):>14}  {goal.shown(step.figure)}\n" for step in answer.chart)
        parts.append(f"The least that {goal.name} costs:\n{''.join(steps)}")
    return "\n".join(parts)


def _read_budget(text: str) -> int | float:
    try:
        return read_number(text, whole=True)
    except NotANumberError as error:
        raise ArgumentTypeError(f"“{text}” is not a whole number{f': {error}' if str(error) else ''}") from None


def _read_minimum(text: str) -> tuple[str, int | float]:
    path, _, figure = text.partition("=")
    try:
        return path.strip(), read_number(figure, whole=False)
    except NotANumberError:
        raise ArgumentTypeError(f"“{text}” is not a goal and a number, such as speed=10") from None
