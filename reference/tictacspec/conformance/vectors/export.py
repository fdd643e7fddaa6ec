"""The fixed cases as files, for a test runner in any language, and the digests that pin them."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from attrs import evolve

from tictacspec.conformance.vectors.batches import KEYS, Batch, fixed_batches
from tictacspec.conformance.vectors.family import Case
from tictacspec.conformance.vectors.playout import Capabilities
from tictacspec.conformance.vectors.store import NO_STORE
from tictacspec.conformance.vectors.suite import Suite
from tictacspec.conformance.vectors.suites import SUITES
from tictacspec.games.core import Value
from tictacspec.protocol.fouls import with_fouls
from tictacspec.protocol.hello import CAPABILITIES
from tictacspec.protocol.observations import observe
from tictacspec.protocol.serving import to_line
from tictacspec.records.record import Json, Record
from tictacspec.records.writing import replacing

# Listing the legal moves makes a step ten times as long, so only these families do.
_FAMILIES_WITH_LEGAL = ("holes", "indents", "after-a-win", "after-the-end", "take-backs", "trays")
_ABOUT_EXAMPLES = "The examples of the specification."


def files(folder: Path, game: str, rulings: Mapping[str, Value]) -> dict[Path, list[Batch]]:
    """Return the files of a game's export, each with its families.

    Plain games go to `<game>.jsonl`. The others need more of an engine, so they go to subfolders.
    """
    batches_by_file = defaultdict(list)
    for batch in _batches(SUITES[game], rulings):
        batches_by_file[folder / _subfolder(batch) / f"{game}.jsonl"].append(batch)
    return batches_by_file


def export(folder: Path, game: str, rulings: Mapping[str, Value]) -> Iterator[tuple[Path, int]]:
    """Write every fixed case that a run can send, and yield each file with its count of vectors."""
    for path, batches in files(folder, game, rulings).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        count = 0
        with replacing(path) as file:
            for batch in batches:
                vectors = _exported(batch)
                file.writelines(map(to_line, vectors))
                count += len(vectors)
        yield path, count


def families(suite: Suite) -> Iterator[tuple[str, str, list[Json]]]:
    """Yield each family of plain games: its name, what it is about, and its vectors."""
    about = {family.name: family.about for family in suite.families}
    for batch in _batches(suite, {}):
        if not _subfolder(batch):
            yield batch.name, about.get(batch.name, _ABOUT_EXAMPLES), _exported(batch)


def write_vectors(folder: Path, games: Iterable[str] = SUITES) -> Json:
    """Write each game's file of plain games, and return a summary with a digest of each family."""
    summary: Json = {}
    for game in games:
        with replacing(folder / f"{game}.jsonl") as file:
            for name, about, vectors in families(SUITES[game]):
                lines = [to_line(vector) for vector in vectors]
                rules = Counter(rule for vector in vectors for rule in vector["rules"])
                file.writelines(lines)
                summary.setdefault(game, {})[name] = {
                    "about": about,
                    "vectors": len(lines),
                    "sha256": hashlib.sha256(b"".join(lines)).hexdigest(),
                    "rules": dict(sorted(rules.items())),
                }
    return summary


def _batches(suite: Suite, rulings: Mapping[str, Value]) -> Iterator[Batch]:
    """Yield what a run sends to an engine that offers everything, with these readings demanded."""
    capabilities = Capabilities.unlimited(suite.game)
    choices = {
        name: (rulings[name],) if name in rulings else values
        for name, values in capabilities.choices.items()
    }
    everything = evolve(capabilities, choices=choices, can=frozenset(CAPABILITIES))
    return fixed_batches(suite, everything)


def _subfolder(batch: Batch) -> str:
    if batch.capabilities.judged:
        return "judge"
    return batch.name if batch.in_order else ""


def _exported(batch: Batch) -> list[Json]:
    """Return a family's vectors in the order of their ids.

    A run repeats some cases under options that they don't depend on. Those are exported once.
    """
    if batch.capabilities.judged or batch.name == KEYS:
        by_id = {vector["id"]: vector for vector in _boards_or_keys(batch)}
    else:
        by_id = {}
        for case in batch.cases():
            if case.id not in by_id:
                by_id[case.id] = _game(case)
    return [by_id[case_id] for case_id in sorted(by_id)]


def _game(case: Case) -> Json:
    playout, rules = case.playout, case.playout.rules()
    if case.aim and case.aim not in rules:
        rules.insert(0, case.aim)
    record = Record(playout.game, playout.depends_on(), tuple(playout.moves))
    with_legal = case.name.startswith(_FAMILIES_WITH_LEGAL)
    observations = list(observe(playout.game, playout.steps, with_legal))
    for step, observation in zip(playout.steps, observations, strict=True):
        if len(step.refusals) > 1:
            del observation["reason"]
    # A move after the end may also break a ruling that the game doesn't otherwise meet.
    is_refused_late = any(step.refusals and step.position.outcome for step in playout.steps)
    if "legal" in playout.game.keys and (with_legal or is_refused_late):
        _drop_what_depends_on_unnamed_readings(record, observations)
    # So that a scorekeeper can play them too.
    moves = with_fouls(playout.game, playout.game.with_defaults(record.options), playout.moves)
    return {
        "id": case.id,
        "rules": rules,
        **record.to_json(),
        "moves": moves,
        "steps": observations,
    }


def _drop_what_depends_on_unnamed_readings(record: Record, observations: list[Json]) -> None:
    for ruling in record.game.rulings:
        if ruling.name in record.options:
            continue
        for value in ruling.values:
            other = evolve(record, options={**record.options, ruling.name: value})
            for step, observation in zip(other.steps(), observations, strict=True):
                if "legal" in observation and observation["legal"] != step.position.legal_moves():
                    del observation["legal"]
                if len(step.refusals) > 1:
                    observation.pop("reason", None)


def _boards_or_keys(batch: Batch) -> Iterator[Json]:
    for case, vector in zip(batch.cases(), batch.vectors(NO_STORE), strict=True):
        if batch.capabilities.judged:
            yield {
                "id": case.id,
                "rules": list(vector.tests),
                "game": case.playout.game.name,
                "boards": [step.board for step in vector.steps],
                "winners": [step.winner for step in vector.steps],
            }
        else:
            positions = [step.position for step in vector.steps]
            yield _game(case) | {"id": vector.id, "options": vector.options, "positions": positions}
