"""The fixed cases as plain data, and the digests that pin them."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from attrs import evolve

from tictacspec.conformance.suites import SUITES
from tictacspec.conformance.suites.family import Case, examples
from tictacspec.conformance.suites.playout import Terms
from tictacspec.conformance.suites.suite import Suite
from tictacspec.protocol.observations import observe
from tictacspec.protocol.serving import to_line
from tictacspec.records.record import Json, Record
from tictacspec.records.writing import replacing

# Listing the legal moves makes a step ten times as long, so only these families do.
_LISTING_MOVES = ("holes", "indents", "after-a-win", "take-backs", "trays")


def vector(case: Case) -> Json:
    playout, rules = case.playout, case.playout.rules()
    if case.aim and case.aim not in rules:
        rules.insert(0, case.aim)
    record = Record(playout.game, playout.depends_on(), tuple(playout.moves))
    steps = list(observe(playout.game, playout.steps, case.name.startswith(_LISTING_MOVES)))
    for step, seen in zip(playout.steps, steps, strict=True):
        if len(step.refusals) > 1:
            del seen["reason"]
    if "legal" in steps[0]:
        _drop_legal_where_readings_differ(record, steps)
    return {"id": case.id, "rules": rules, **record.to_json(), "steps": steps}


def _drop_legal_where_readings_differ(record: Record, steps: list[Json]) -> None:
    for ruling in record.game.rulings:
        for value in () if ruling.name in record.options else ruling.values:
            other = evolve(record, options={**record.options, ruling.name: value})
            for step, seen in zip(other.steps(), steps, strict=True):
                if seen.get("legal") != step.position.legal_moves():
                    seen.pop("legal", None)


def families(suite: Suite) -> Iterator[tuple[str, str, Iterable[Json]]]:
    """Each family's name, what it is about, and its vectors in the order of their ids."""
    terms = Terms.unlimited(suite.game)
    for family in suite.families:
        yield family.name, family.about, _sorted(family.cases(terms, repeat=False))
    yield "examples", "The examples of the specification.", _sorted(examples(terms))


def _sorted(cases: Iterable[Case]) -> list[Json]:
    return sorted(map(vector, cases), key=lambda found: found["id"])


def write_vectors(folder: Path, games: Iterable[str] = SUITES) -> Json:
    """Write a file for each game, and return a summary with a digest of each family."""
    summary: Json = {}
    for game in games:
        with replacing(folder / f"{game}.jsonl") as file:
            for name, about, vectors in families(SUITES[game]):
                lines = [to_line(each) for each in vectors]
                rules = Counter(rule for each in vectors for rule in each["rules"])
                file.writelines(lines)
                summary.setdefault(game, {})[name] = {
                    "about": about,
                    "vectors": len(lines),
                    "sha256": hashlib.sha256(b"".join(lines)).hexdigest(),
                    "rules": dict(sorted(rules.items())),
                }
    return summary
