import pytest

from rules.registry import parse
from rules.schema.validation import MalformedError, read_json


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ({"system": "gurps"}, "system is required, and must be one of d20"),
        ({"format": 2}, "format is newer than format 1"),
        ({"format": True}, "format must be"),
        ({"colour": "red"}, "colour is not a known key"),
        ({"name": "n" * 101}, "name must be text of at most 100 characters"),
        ({"name": "a\0b"}, "name must not contain a NUL"),
        ({"name": "\ud800"}, "name must be valid Unicode"),
        ({"notes": "n" * 10_001}, "notes must be text of at most 10,000 characters"),
        ({"budget": 10**9 + 1}, "budget must be a whole number from 0 to 1,000,000,000"),
        *[
            ({"design": {"hands": bad}}, "design.hands must be a whole number from 0 to 1,000")
            for bad in (-1, 1001, 1.5, "2", True, None)
        ],
        ({"design": {"age": 100_001}}, "design.age must be a whole number from 0 to 100,000"),
        ({"design": {"size": "vast"}}, "design.size must be one of fine, diminutive"),
        ({"design": {"feats": ["x"] * 201}}, "design.feats must be a list of at most 200 rows"),
        ({"design": {"equipment": [{"item": "x-ghost"}]}}, "design.equipment.0.item must be one of"),
        ({"design": {"equipment": [{"item": "backup-box"}]}}, "design.equipment.0.xp is required"),
        (
            {"design": {"custom_items": [{"name": "a", "cost": 1, "kg": float("nan")}]}},
            "design.custom_items.0.kg must be",
        ),
        ({"design": {"service_log": [{"event": "purchase"}]}}, "design.service_log.0 must have exactly one of"),
        ({"house_rules": {"prices": {"backup-box": 1}}}, "house_rules.prices.backup-box must be one of"),
        ({"house_rules": {"homebrew": {"equipment": [{"slug": "a", "name": "a", "cost": 1}]}}}, "must start with x-"),
    ],
)
def test_the_message_names_the_field_and_the_limit(part, message):
    with pytest.raises(MalformedError) as refusal:
        parse({"system": "d20"} | part)
    assert message in str(refusal.value)


@pytest.mark.parametrize(
    ("raw", "message"),
    [
        (b"", "not valid JSON at line 1, column 1"),
        (b'{\n"system": "d20",}', "not valid JSON at line 2"),
        (b'{"name": "\xe9"}', "not UTF-8"),
        (b"[" * 100_000, "nested too deeply"),
        (b"1" * 5000, "too many digits"),
        (b" " * (1024 * 1024 + 1), "limit of 1 MB"),
        (b"[]", "must be a JSON object"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_broken_file_names_its_cause(raw, message):
    with pytest.raises(MalformedError, match=message):
        parse(read_json(raw))
