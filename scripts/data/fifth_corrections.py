"""Where the packages differ from the SRDs: (wrong, right) text by monster."""

CORRECTIONS: dict[str, list[tuple[str, str]]] = {
    "aboleth-2024": [
        ("escape DC 15", "escape DC 14"),
        ("regains 5 (1d10).", "regains 5 (1d10) Hit Points."),
    ],
    "adult-brass-dragon": [("burrow 40", "burrow 30")],
    "adult-bronze-dragon-2024": [("save DC 18", "save DC 17")],
    "adult-gold-dragon-2024": [
        ("Throw: DC 13", "Throw: DC 21"),
        ("-long, -foot-wide Line", " Cone"),
        ("save DC 21", "save DC 21, +13 to hit with spell attacks"),
    ],
    "adult-silver-dragon": [("DC 22", "DC 21")],
    "air-elemental-2024": [("27 (4d10 + 5)", "24 (4d10 + 2)"), ("each Medium", "one Medium")],
    "ancient-brass-dragon-2024": [("for 1 minute", "for 10 minutes")],
    "ancient-bronze-dragon-2024": [
        ("three Rend.", "three Rend attacks."),
        ("within 90 feet", "within 120 feet"),
    ],
    "ancient-gold-dragon-2024": [
        (
            "{count} attacks and uses.",
            "three Rend attacks. It can replace one attack with a use of (A) Spellcasting to cast Guiding Bolt (level 4 version) or (B) Weakening Breath.",
        ),
        ("90-foot-long, -foot-wide Line", "90-foot Cone"),
        ("Damage Immunities", "Saving Throws Dex +9, Wis +10\nDamage Immunities"),
        ("(3/Day)", "(4/Day)"),
        ("save DC 24", "save DC 24, +16 to hit with spell attacks"),
        ("level 2 version", "level 4 version"),
    ],
    "ancient-green-dragon-2024": [("level 3 version", "level 5 version")],
    "ancient-red-dragon-2024": [("Scorching Ray. The", "Scorching Ray (level 3 version). The")],
    "ancient-silver-dragon-2024": [(".mmSpellcasting00.Activity.DJGcakjcAlCCOOFg", " Ice Knife")],
    "ancient-white-dragon-2024": [("DC 22, each creature in a 30", "DC 20, each creature in a 30")],
    "animated-rug-of-smothering-2024": [
        ("3) damage at", "3) Bludgeoning damage at"),
        ("animated rug of smothering rug", "The rug"),
    ],
    "ankheg-2024": [("Piercing damage plus", "Slashing damage plus")],
    "archmage-2024": [("Initiative +2", "Initiative +7")],
    "assassin": [("13 (4d6)", "14 (4d6)")],
    "axe-beak-2024": [("Piercing", "Slashing")],
    "baboon-2024": [("+4, reach 5 ft. Hit: 4 (1d4 + 2)", "+1, reach 5 ft. Hit: 1 (1d4 - 1)")],
    "balor-2024": [
        ("Force damage. Failure or", "Force damage. Success: Half damage. Failure or"),
        (" of the balor's choice in a 10-foot", " in a 5-foot"),
    ],
    "bandit-2024": [(".>", ".")],
    "barbed-devil-2024": [("Slashing", "Piercing"), ("Bludgeoning", "Slashing")],
    "basilisk": [("Armor Class 12", "Armor Class 15")],
    "bearded-devil-2024": [("ability check", "DC 12 Wisdom (Medicine) check")],
    "behir-2024": [("42 (12d6)", "66 (12d10)")],
    "black-pudding": [("charmed, ex", "charmed, deafened, ex")],
    "boar-2024": [("9 (2d8)", "3 (1d6)")],
    "bugbear-stalker-2024": [("Throw: DC 12", "Throw: DC 13")],
    "chain-devil-2024": [("DC 15, each creature", "DC 15, one creature")],
    "chuul-2024": [("makes 2", "makes two")],
    "cloaker-2024": [
        ("DC Strength", "DC 14 Strength"),
        ("Phantasms.", "Phantasms (Recharges after a Short or Long Rest)."),
    ],
    "cockatrice-2024": [
        ("of the Restrained condition.", "of the Restrained condition for 24 hours.")
    ],
    "couatl-2024": [
        ("one Large", "one Medium"),
        (
            "Sleep.\n",
            "Sleep.\n\nBonus Actions\nDivine Aid (2/Day). The couatl casts Bless, Lesser Restoration, or Sanctuary, using the same spellcasting ability as Spellcasting.\n",
        ),
    ],
    "crocodile": [("swim 20", "swim 30")],
    "cult-fanatic": [("22 (6d8-5)", "33 (6d8+6)")],
    "cultist-2024": [("(1d4 + 1) damage", "(1d4 + 1) Slashing damage")],
    "darkmantle-2024": [("ability check", "DC 13 Strength (Athletics) check")],
    "deer-2024": [
        (" If the target is a Medium or smaller creature, it has the Prone condition.", "")
    ],
    "djinni-2024": [("18 (3d8 + 5)", "13 (3d8)")],
    "dragon-turtle-2024": [("with a Tail.", "with a Tail attack.")],
    "dust-mephit": [("Innate Spellcasting.", "Innate Spellcasting (1/Day).")],
    "elk-2024": [("Armor Class 11", "Armor Class 10")],
    "ettercap": [("immune to bludgeoning", "immune to bludgeoning, poison, and psychic")],
    "fire-elemental-2024": [(" of the fire elemental's choice", "")],
    "fire-giant-2024": [("Throwin", "Throw in")],
    "flesh-golem-2024": [("a ability check DC", "a DC")],
    "flying-snake-2024": [
        ("Armor Class 12", "Armor Class 14"),
        ("Hit: 5", "Hit: 1 Piercing damage plus 5"),
    ],
    "flying-sword": [("charmed, blinded", "charmed, deafened")],
    "frog-2024": [
        ("3 (1d4 + 1)", "1"),
        ("up to 10 feet", "up to 5 feet"),
        ("up to 20 feet", "up to 10 feet"),
    ],
    "frost-giant-2024": [
        ("(2d12 + 6) damage", "(2d12 + 6) Slashing damage"),
        ("(2d10 + 5) and", "(2d10 + 5) Temporary Hit Points and"),
    ],
    "gelatinous-cube-2024": [
        ("a ability check check", "a DC 12 Strength (Athletics) check"),
        ("ability check to notice", "DC 15 Wisdom (Perception) check to notice"),
        ("ability check", "DC 12 Strength (Athletics) check"),
    ],
    "ghast-2024": [
        (" (other than a ghast)", ""),
        ("the Stench of all ghast for 1 hour", "this ghast's Stench for 24 hours"),
    ],
    "ghost-2024": [("Possession. ", "Possession (Recharge 6). "), ("umanioid", "umanoid")],
    "giant-boar-2024": [("on attack rolls", "on melee attack rolls")],
    "giant-crab-2024": [("Slashing", "Bludgeoning")],
    "giant-elk-2024": [
        ("straight it", "straight toward it"),
        ("extra 11 (2d6 + 4)", "extra 5 (2d4)"),
        ("plus 5 (2d4) Radiant and", "and"),
    ],
    "giant-fire-beetle-2024": [
        ("+2, reach 5 ft. Hit: 1 damage", "+1, reach 5 ft. Hit: 1 Fire damage")
    ],
    "giant-frog-2024": [("4 (1d6 + 1)", "5 (1d6 + 2)")],
    "giant-octopus-2024": [("Slashing", "Bludgeoning"), ("Ink Cloud.", "Ink Cloud (1/Day).")],
    "giant-rat-diseased": [("3 (1d4 + 2)", "4 (1d4 + 2)")],
    "giant-seahorse-2024": [("(2d8 + 2) damage", "(2d8 + 2) Bludgeoning damage")],
    "giant-shark-2024": [
        (" It can hold its breath for {duration} outside water.", ""),
        ("Hit Point)", "Hit Points)"),
    ],
    "giant-wasp": [(", swim 50 ft.", "")],
    "gnoll-warrior-2024": [
        (
            "(1d10 + 1) Piercing damage.",
            "(1d10 + 1) Piercing damage.\n\nBonus Actions\nRampage (1/Day). When it damages a creature that is already Bloodied, it moves up to half its Speed and makes one Rend attack.",
        )
    ],
    "gold-dragon-wyrmling-2024": [("-long, -foot-wide Line", " Cone")],
    "green-hag-2024": [("ability check", "DC 14 Wisdom (Insight) check")],
    "gynosphinx": [("+9 to hit, reach", "+8 to hit, reach")],
    "half-dragon-2024": [("(2d6) Acid damage", "(2d6) damage"), ("(8d6) Acid", "(8d6)")],
    "harpy": [
        ("the must move", "the target must move"),
        ("direct route.", "direct route, trying to get within 5 feet."),
        ("A creature can also", "A charmed target can also"),
    ],
    "hezrou-2024": [
        (" (other than a hezrou)", ""),
        (" Success: The target is immune to the Stench of all hezrou for 1 hour.", ""),
    ],
    "homunculus-2024": [("Hit: damage", "Hit: 1 Piercing damage")],
    "horned-devil-2024": [
        ("9 (1d8 + 5)", "10 (1d8 + 6)"),
        ("ability check", "DC 17 Wisdom (Medicine) check"),
    ],
    "hyena-2024": [("+3, reach 5 ft. Hit: 4 (1d6 + 1)", "+2, reach 5 ft. Hit: 3 (1d6)")],
    "ice-devil": [
        ("Wall of Ice. ", "Wall of Ice (Recharge 6). "),
        ("Immunities fire", "Immunities cold; fire"),
    ],
    "ice-devil-2024": [("a Bonus or", "a Bonus Action or")],
    "ice-mephit": [("Innate Spellcasting.", "Innate Spellcasting (1/Day).")],
    "iron-golem": [("Recharge 5-6", "Recharge 6")],
    "iron-golem-2024": [
        ("Fiery Bolt. Ranged Attack Roll: +12", "Fiery Bolt. Ranged Attack Roll: +10"),
        ("two attack,", "two attacks,"),
    ],
    "jackal-2024": [("+4, reach 5 ft. Hit: 4 (1d4 + 2)", "+1, reach 5 ft. Hit: 1 (1d4 - 1)")],
    "kraken": [
        ("Bite. Melee Weapon Attack: +7", "Bite. Melee Weapon Attack: +17"),
        ("Attack: +7", "Attack: +17"),
    ],
    "kraken-2024": [
        ("\n\nBonus Actions\nSwallow", "\nSwallow"),
        ("Prone condition. Success: Half damage.", "Prone condition. Success: Half damage only."),
    ],
    "lizard-2024": [("Hit: 2 (1d4)", "Hit: 1")],
    "magma-mephit": [("Innate Spellcasting.", "Innate Spellcasting (1/Day).")],
    "magma-mephit-2024": [("-long, -foot-wide Cone", " Cone")],
    "marilith-2024": [("one Large", "one Medium")],
    "mastiff-2024": [("+4, reach 5 ft. Hit: 5 (1d6 + 2)", "+3, reach 5 ft. Hit: 4 (1d6 + 1)")],
    "mimic-2024": [
        (" plus 2 (1d4) Acid damage if", " if"),
        ("Grappled by the mimic.", "Grappled by the mimic—plus 4 (1d8) Acid damage."),
        ("2 (1d4) Acid", "4 (1d8) Acid"),
    ],
    "minotaur-of-baphomet-2024": [("Recharge 6", "Recharge 5-6")],
    "minotaur-skeleton-2024": [("towardit", "toward it")],
    "mummy-lord-2024": [
        ("27 (6d8)", "25 (6d6 + 4)"),
        (
            "lord uses Dreadful Glare.",
            "lord uses Dreadful Glare. The mummy lord can't take this action again until the start of its next turn.",
        ),
    ],
    "nightmare-2024": [("one creature within", "three willing creatures within")],
    "ochre-jelly": [("charmed, blinded", "charmed, deafened")],
    "octopus-2024": [
        (
            " If the target is a Medium or smaller creature, it has the Grappled condition (escape DC 7) from all four tentacles.",
            "",
        )
    ],
    "ogre-zombie-2024": [("Int -2, ", "")],
    "otyugh-2024": [("(3d8 + 3) damage", "(3d8 + 3) Bludgeoning damage")],
    "priest-2024": [("spellcasting ability:", "spellcasting ability (spell save DC 13):")],
    "priest-acolyte-2024": [
        ("Dispel Magic, Healing Word, or Lesser Restoration", "Healing Word, or Sanctuary")
    ],
    "purple-worm-2024": [("(2d6 + 9) damage", "(2d6 + 9) Piercing damage"), ("DC 22", "DC 21")],
    "rakshasa-2024": [
        (
            "\nChallenge",
            "\nDamage Vulnerabilities piercing from weapons wielded by creatures under a Bless spell\nChallenge",
        )
    ],
    "raven-2024": [("ability check", "DC 10 Wisdom (Insight) check")],
    "rhinoceros-2024": [("a Medium or", "a Large or")],
    "rug-of-smothering": [("charmed, blinded", "charmed, deafened")],
    "shadow": [(" Its stealth bonus is also improved to +6.", "")],
    "shambling-mound": [
        ("Condition Immunities blinded, blinded", "Condition Immunities blinded, deafened")
    ],
    "shrieker": [
        ("Condition Immunities blinded, blinded", "Condition Immunities blinded, deafened")
    ],
    "solar": [("190 hit", "100 hit")],
    "specter-2024": [("9 (2d6 + 2)", "7 (2d6)")],
    "sphinx-of-valor-2024": [
        ("\nRoar. ", "\nRoar (3/Day). "),
        ("Failure: damage", "Failure: 44 (8d10) Thunder damage"),
    ],
    "spider-2024": [("Hit: 2", "Hit: 1 Piercing damage plus 2")],
    "spirit-naga-2024": [
        ("Ranged Attack Roll: +7", "Ranged Attack Roll: +6"),
        ("(level 3)", "(level 3 version)"),
        ("(level 4)", "(level 4 version)"),
    ],
    "steam-mephit": [("Innate Spellcasting.", "Innate Spellcasting (1/Day).")],
    "steam-mephit-2024": [
        ("steam mephit next", "steam mephit's next"),
        ("damage. Failure or", "damage only. Failure or"),
    ],
    "stirge-2024": [("damage. If the target is a creature, and", "damage, and")],
    "stone-golem-2024": [
        ("Force Bolt. Ranged Attack Roll: +10", "Force Bolt. Ranged Attack Roll: +9")
    ],
    "succubus-2024": [("Charm (Recharge 5-6)", "Charm")],
    "swarm-of-insects-2024": [
        ("(2d4 + 1) Piercing", "(2d4 + 1) Poison"),
        ("(1d4 + 1) Piercing", "(1d4 + 1) Poison"),
    ],
    "swarm-of-piranhas-2024": [(" It can hold its breath for 1 hour outside water.", "")],
    "swarm-of-spiders": [("frightened, ", "frightened, grappled, ")],
    "swarm-of-venomous-snakes-2024": [
        (
            "Piercing damage if the swarm is Bloodied",
            "Piercing damage if the swarm is Bloodied—plus 10 (3d6) Poison damage",
        )
    ],
    "triceratops-2024": [("a Medium or", "a Huge or")],
    "troll-2024": [
        (
            " if it has at least 1 Hit Point.",
            ". If the troll takes Acid or Fire damage, this trait doesn't function on the troll's next turn. The troll dies only if it starts its turn with 0 Hit Points and doesn't regenerate.",
        ),
        ("regains 10", "regains 15"),
    ],
    "troll-limb-2024": [
        ("regains 10", "regains 5"),
        (
            " if it has at least 1 Hit Point.",
            ". If the limb takes Acid or Fire damage, this trait doesn't function on the limb's next turn. The limb dies only if it starts its turn with 0 Hit Points and doesn't regenerate.",
        ),
    ],
    "unicorn-2024": [("10 (3d6), and", "10 (3d6) Temporary Hit Points, and")],
    "vampire-2024": [
        ("The vampire is destroyed if a weapon", "If a weapon"),
        (
            "has the Incapacitated condition. Sun",
            "has the Incapacitated condition in its resting place, it is Paralyzed until the weapon is removed. Sun",
        ),
    ],
    "vampire-familiar-2024": [("(1d4 + 3) damage", "(1d4 + 3) Piercing damage")],
    "vampire-vampire": [("Vampire, Vampire Form", "Vampire")],
    "violet-fungus": [
        ("Condition Immunities blinded, blinded", "Condition Immunities blinded, deafened")
    ],
    "water-elemental-2024": [("ability check", "DC 14 Strength (Athletics) check")],
    "werebear-2024": [("Speed 30 ft.", "Speed 30 ft. (40 ft., climb 30 ft. in bear form)")],
    "wereboar-2024": [
        ("(2d6) damage", "(2d6) Piercing damage"),
        ("Speed 30 ft.", "Speed 30 ft. (40 ft. in boar form)"),
        ("Medium boar,", "Small boar,"),
    ],
    "weretiger-2024": [
        ("weretiger two attacks", "weretiger makes two attacks"),
        (
            "Ranged Attack Roll: +5, range 150/600 ft. Hit: 12 (2d8 + 3)",
            "Ranged Attack Roll: +4, range 150/600 ft. Hit: 11 (2d8 + 2)",
        ),
        ("Speed 30 ft.", "Speed 30 ft. (40 ft. in tiger form)"),
    ],
    "wight-2024": [
        ("Life Drain. Life Drain.", "Life Drain."),
        ("7 (1d8 + 3)", "6 (1d8 + 2) Necrotic"),
    ],
    "will-o-wisp-2024": [("regains 10 (3d6)", "regains 10 (3d6) Hit Points")],
    "xorn-2024": [("half its Speed", "its Speed")],
    "young-silver-dragon-2024": [("Piercing", "Slashing")],
}

# The package drops these monsters' condition immunities and resistances.
SENSELESS = "blinded, charmed, deafened, frightened"
CONDITION_IMMUNITIES = {
    "archmage-2024": "charmed",
    "cloaker-2024": "frightened",
    "cockatrice-2024": "petrified",
    "death-dog-2024": f"{SENSELESS}, stunned, unconscious",
    "deva-2024": "charmed, exhaustion, frightened",
    "ettin-2024": f"{SENSELESS}, stunned, unconscious",
    "gibbering-mouther-2024": "prone",
    "gorgon-2024": "exhaustion, petrified",
    "gray-ooze-2024": f"{SENSELESS}, exhaustion, grappled, prone, restrained",
    "knight-2024": "frightened",
    "planetar-2024": "charmed, exhaustion, frightened",
    "rakshasa-2024": "charmed, frightened",
    "shrieker-fungus-2024": SENSELESS,
    "swarm-of-venomous-snakes-2024": (
        "charmed, frightened, grappled, paralyzed, petrified, prone, restrained, stunned"
    ),
    "violet-fungus-2024": SENSELESS,
}
RESISTANCES = {
    "badger-2024": "poison",
    "giant-badger-2024": "poison",
    "giant-eagle-2024": "necrotic; radiant",
    "giant-elk-2024": "necrotic; radiant",
    "giant-fire-beetle-2024": "fire",
    "giant-owl-2024": "necrotic; radiant",
    "giant-vulture-2024": "necrotic",
    "polar-bear-2024": "cold",
    "swarm-of-venomous-snakes-2024": "bludgeoning; piercing; slashing",
}


def corrected(monster_id: str, text: str) -> str:
    for wrong, right in CORRECTIONS.get(monster_id, []):
        if text.count(wrong) != 1:
            raise ValueError(f"{monster_id}: expected {wrong!r} once")
        text = text.replace(wrong, right)
    if resistances := RESISTANCES.get(monster_id):
        text = text.replace("\nChallenge", f"\nDamage Resistances {resistances}\nChallenge")
    if immunities := CONDITION_IMMUNITIES.get(monster_id):
        text = text.replace("\nChallenge", f"\nCondition Immunities {immunities}\nChallenge")
    return text
