"""The monsters of SRD 5.2 that its package lacks, in the wording of their relatives."""

from fifth_block import Block, scores

ADDITIONS = [
    Block(
        id="giant-centipede-2024",
        name="Giant Centipede",
        kind="Small beast",
        challenge=0.25,
        header={
            "Armor Class": "14",
            "Hit Points": "9 (2d6+2)",
            "Speed": "30 ft., climb 30 ft.",
            "Initiative": "+2",
            "": scores([5, 14, 12, 1, 7, 3]),
        },
        sections={
            "Actions": [
                (
                    "Bite",
                    (
                        "Melee Attack Roll: +4, reach 5 ft. Hit: 4 (1d4 + 2) Piercing damage. The target "
                        "has the Poisoned condition until the start of the giant centipede's next turn."
                    ),
                )
            ]
        },
    ),
    Block(
        id="giant-wasp-2024",
        name="Giant Wasp",
        kind="Medium beast",
        challenge=0.5,
        header={
            "Armor Class": "13",
            "Hit Points": "22 (5d8)",
            "Speed": "10 ft., fly 50 ft.",
            "Initiative": "+2",
            "": scores([10, 14, 10, 1, 10, 3]),
        },
        sections={
            "Traits": [
                (
                    "Flyby",
                    "The giant wasp doesn't provoke Opportunity Attacks when it flies out of an enemy's reach.",
                )
            ],
            "Actions": [
                (
                    "Sting",
                    (
                        "Melee Attack Roll: +4, reach 5 ft. Hit: 5 (1d6 + 2) Piercing damage plus "
                        "5 (2d4) Poison damage."
                    ),
                )
            ],
        },
    ),
]


def werewolf(weretiger: Block, wolf: Block) -> Block:
    """The weretiger's features with the werewolf's numbers, and the wolf's Pack Tactics."""

    def reworded(text: str) -> str:
        for tiger, ours in [
            ("tiger", "wolf"),
            ("Tiger", "Wolf"),
            ("DC 13", "DC 12"),
            ("wolf two", "wolf makes two"),
            ("+5, range 150/600 ft. Hit: 12 (2d8 + 3)", "+4, range 150/600 ft. Hit: 11 (2d8 + 2)"),
            ("Large wolf,", "Medium wolf,"),
        ]:
            text = text.replace(tiger, ours)
        return text

    sections = {
        heading: [
            (reworded(name), reworded(prose)) for name, prose in entries if "Prowl" not in name
        ]
        for heading, entries in weretiger.sections.items()
    }
    sections["Traits"] = [
        (name, prose.replace("wolf", "werewolf")) for name, prose in wolf.sections["Traits"]
    ]
    return Block(
        id="werewolf-2024",
        name="Werewolf",
        kind="Medium monstrosity",
        challenge=3,
        header={
            "Armor Class": "15",
            "Hit Points": "71 (11d8+22)",
            "Speed": "30 ft. (40 ft. in wolf form)",
            "Initiative": "+4",
            "": scores([16, 14, 14, 10, 11, 10]),
        },
        sections=sections,
    )
