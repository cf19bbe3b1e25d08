"""A fifth-edition stat block, printed as the text that `src/import/fifth` reads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

Json = dict[str, Any]

ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
ABILITY_NAMES = dict(
    zip(
        ABILITIES,
        ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma"),
        strict=True,
    )
)
PLAIN_SIGNS = str.maketrans("’−–", "'--", "[]\u200b")


@dataclass
class Block:
    """Header lines by label, and (name, prose) pairs by section heading."""

    id: str
    name: str
    kind: str
    challenge: float | None
    header: dict[str, str]
    sections: dict[str, list[tuple[str, str]]]

    def __str__(self) -> str:
        challenge = "" if self.challenge is None else str(Fraction(self.challenge))
        lines = [f"@{self.id}", self.name, self.kind]
        lines += [f"{key} {value}".strip() for key, value in self.header.items() if value]
        lines += [f"Challenge {challenge}"] if challenge else []
        for heading, entries in self.sections.items():
            if entries:
                lines += ["", heading]
                lines += [f"{' '.join(name.split())}. {one_line(prose)}" for name, prose in entries]
        return "\n".join(lines) + "\n"


def one_line(prose: str) -> str:
    """Joins paragraphs and list items, so that a new line always starts a new entry."""
    prose = re.sub(r"(?m)^\s*[-•]\s+", "", prose.translate(PLAIN_SIGNS))
    prose = re.sub(r"(?<=[\w)*])\s*\n\s*", ". ", prose.strip())
    prose = re.sub(r" ([.,])", r"\1", " ".join(prose.replace("*", "").split()))
    prose = re.sub(r"(?<=[a-z])\.(?=[A-Z][a-z])", ". ", prose)
    return prose.rstrip(".") + "."


def average(count: int, sides: int, bonus: int) -> str:
    if not (count and sides):
        return str(bonus)
    signed = f" {'+' if bonus > 0 else '-'} {abs(bonus)}" if bonus else ""
    return f"{count * (sides + 1) // 2 + bonus} ({count}d{sides}{signed})"


def scores(values: Iterable[int]) -> str:
    pairs = zip(ABILITIES, values, strict=True)
    return " ".join(f"{ability.upper()} {value}" for ability, value in pairs)


def speeds(feet: Json) -> str:
    """From a figure, or words such as "30 ft.", for each way of moving."""
    line = f"{feet.get('walk') or 0}".removesuffix(" ft.") + " ft."
    for way in ("burrow", "climb", "fly", "swim"):
        if feet.get(way):
            line += f", {way} {str(feet[way]).removesuffix(' ft.')} ft."
            line += " (hover)" if way == "fly" and feet.get("hover") else ""
    return line
