"""The twelve classes of SRD 5.1 at each level, as stat blocks built from the class tables.

There are no subclasses, feats or magic items. Ability score improvements go to the main ability,
then to the second.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from fifth_block import ABILITIES, ABILITY_NAMES, Block, Json, average, scores

# Starting scores, best first: the standard array with a race's bonuses.
SCORES = (16, 14, 14, 12, 10, 8)
PRIORITIES = {
    "barbarian": "str con dex wis cha int",
    "bard": "cha dex con wis int str",
    "cleric": "wis str con dex cha int",
    "druid": "wis dex con int cha str",
    "fighter": "str con dex wis cha int",
    "monk": "dex wis con str int cha",
    "paladin": "str cha con wis dex int",
    "ranger": "dex wis con str int cha",
    "rogue": "dex wis con int cha str",
    "sorcerer": "cha dex con wis int str",
    "warlock": "cha dex con wis int str",
    "wizard": "int dex con wis cha str",
}
# Staple spells by level, cantrips first.
ARCANE = "fire bolt|magic missile, shield|scorching ray|fireball|blight|cone of cold"
SPELLS = {
    "bard": "vicious mockery|healing word, thunderwave|shatter, hold person|hypnotic pattern|"
    "|mass cure wounds, hold monster|disintegrate|finger of death|power word stun|power word kill",
    "cleric": "sacred flame|guiding bolt, healing word, cure wounds, bless|spiritual weapon"
    "|spirit guardians||flame strike, mass cure wounds|harm, heal|fire storm",
    "druid": "produce flame|healing word, thunderwave|moonbeam|call lightning|blight"
    "|mass cure wounds|sunbeam, heal|fire storm|sunburst",
    "paladin": "|cure wounds",
    "ranger": "|hunter's mark, cure wounds",
    "sorcerer": f"{ARCANE}|disintegrate|fire storm|sunburst|meteor swarm",
    "warlock": "|burning hands|shatter, hold person|fireball|blight|hold monster"
    "|circle of death|finger of death|power word stun|power word kill",
    "wizard": f"{ARCANE}|chain lightning, disintegrate|finger of death|sunburst|meteor swarm",
}
ORDINALS = ("", "1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th", "9th")
RANGES = {"Eldritch Blast": "120", "Light Crossbow": "80/320", "Longbow": "150/600"}
COUNTS = ("no", "one", "two", "three", "four")
EVASION = "On a Dexterity saving throw for half damage, it instead takes no damage if it succeeds."


@dataclass
class Character:
    """One class at one level, filled in by that class's function."""

    rules: Json
    row: Json
    scores: dict[str, int]
    armor_class: int = 10
    save_bonus: int = 0
    sections: dict[str, list[tuple[str, str]]] = field(
        default_factory=lambda: {"Traits": [], "Actions": [], "Bonus Actions": [], "Reactions": []}
    )

    @property
    def level(self) -> int:
        return int(self.row["level"])

    def table(self, column: str) -> int:
        return int(self.row["class_specific"][column])

    def modifier(self, ability: str) -> int:
        return self.scores[ability] // 2 - 5

    def proficient(self, ability: str) -> int:
        return self.modifier(ability) + int(self.row["prof_bonus"])

    def add(self, section: str, name: str, prose: str, *, since: int = 1) -> None:
        if self.level >= since:
            self.sections[section].append((name, prose))

    def weapon(self, name: str, kind: str, bonus: int, damage: str, *, attacks: int = 1) -> None:
        if attacks > 1:
            self.add("Actions", "Multiattack", f"It makes {COUNTS[attacks]} {name} attacks.")
        distance = f", range {RANGES[name]} ft" if name in RANGES else ""
        self.add(
            "Actions", name, f"{kind} Attack: {bonus:+} to hit{distance}. Hit: {damage} damage."
        )

    def extra_attacks(self) -> int:
        return 2 if self.level >= 5 else 1

    def spellcasting(self) -> None:
        index, table = self.rules["index"], self.row.get("spellcasting", {})
        slots = [table.get(f"spell_slots_level_{level}", 0) for level in range(10)]
        if not any(slots):
            return
        known = SPELLS[index].split("|") + [""] * 9
        lists = [f"Cantrips (at will): {known[0]}"] if known[0] else []
        if index == "warlock":
            level = next(level for level, count in enumerate(slots) if count)
            spells = ", ".join(known[1 : level + 1])
            lists.append(f"{ORDINALS[level]} level ({slots[level]} slots a short rest): {spells}")
            arcana = [known[n] for n in range(6, 10) if self.table(f"mystic_arcanum_level_{n}")]
            lists += [f"1/day each: {', '.join(arcana)}"] if arcana else []
        else:
            lists += [
                f"{ORDINALS[level]} level ({count} slot{'s' * (count > 1)}): "
                f"{known[level] or 'none'}"
                for level, count in enumerate(slots)
                if count
            ]
        ability = self.rules["spellcasting"]["spellcasting_ability"]["index"]
        attack = self.proficient(ability)
        self.add(
            "Traits",
            "Spellcasting",
            f"It casts with {ABILITY_NAMES[ability]} (spell save DC {8 + attack}, {attack:+} to "
            f"hit with spell attacks). {'. '.join(lists)}",
        )


def barbarian(pc: Character) -> None:
    if pc.level == 20:
        pc.scores["str"] += 4
        pc.scores["con"] += 4
    pc.armor_class = max(14, 10 + pc.modifier("con")) + pc.modifier("dex")
    damage = f"{average(1, 12, pc.modifier('str'))} slashing"
    pc.weapon("Greataxe", "Melee Weapon", pc.proficient("str"), damage, attacks=pc.extra_attacks())
    pc.add(
        "Bonus Actions",
        f"Rage ({min(pc.table('rage_count'), 20)}/Day)",
        f"For 1 minute, it has a +{pc.table('rage_damage_bonus')} bonus to damage and resistance "
        "to bludgeoning, piercing and slashing damage.",
    )
    reckless = "It has advantage on melee attacks, but attack rolls against it have advantage."
    pc.add("Traits", "Reckless Attack", reckless, since=2)
    brutal = f"A critical hit deals an extra {pc.table('brutal_critical_dice')}d12 slashing damage."
    pc.add("Traits", "Brutal Critical", brutal, since=9)


def bard(pc: Character) -> None:
    pc.armor_class = 12 + pc.modifier("dex")
    damage = f"{average(1, 8, pc.modifier('dex'))} piercing"
    pc.weapon("Rapier", "Melee Weapon", pc.proficient("dex"), damage)


def cleric(pc: Character) -> None:
    pc.armor_class = 18 if pc.level < 5 else 19
    damage = f"{average(1, 6, pc.modifier('str'))} bludgeoning"
    pc.weapon("Mace", "Melee Weapon", pc.proficient("str"), damage)


def druid(pc: Character) -> None:
    pc.armor_class = 16
    damage = f"{average(1, 6, pc.modifier('dex'))} slashing"
    pc.weapon("Scimitar", "Melee Weapon", pc.proficient("dex"), damage)


def fighter(pc: Character) -> None:
    # The Defense style, in chain mail and later plate.
    pc.armor_class = 17 if pc.level < 5 else 19
    attacks = 1 + pc.table("extra_attacks")
    damage = f"{average(2, 6, pc.modifier('str'))} slashing"
    pc.weapon("Greatsword", "Melee Weapon", pc.proficient("str"), damage, attacks=attacks)
    surge = f"Without using an action, it makes {COUNTS[attacks]} Greatsword attack"
    name = f"Action Surge ({pc.table('action_surges')}/Short Rest)"
    pc.add("Traits", name, surge + "s" * (attacks > 1), since=2)
    wind = f"It regains {average(1, 10, pc.level)} hit points."
    pc.add("Bonus Actions", "Second Wind (1/Short Rest)", wind)


def monk(pc: Character) -> None:
    pc.armor_class = 10 + pc.modifier("dex") + pc.modifier("wis")
    die, bonus = pc.row["class_specific"]["martial_arts"]["dice_value"], pc.proficient("dex")
    staff = f"{average(1, max(8, die), pc.modifier('dex'))} bludgeoning"
    pc.weapon("Quarterstaff", "Melee Weapon", bonus, staff, attacks=pc.extra_attacks())
    fist = f"{average(1, die, pc.modifier('dex'))} bludgeoning"
    pc.weapon("Unarmed Strike", "Melee Weapon", bonus, fist)
    pc.add("Bonus Actions", "Martial Arts", "It makes one Unarmed Strike.")
    pc.add("Traits", f"Ki ({pc.table('ki_points')}/Short Rest)", "A pool of points.", since=2)
    flurry = "It makes two Unarmed Strike attacks."
    pc.add("Bonus Actions", "Flurry of Blows (Costs 1 Ki)", flurry, since=2)
    stun = (
        f"When it hits a creature, the target must succeed on a DC {8 + pc.proficient('wis')} "
        "Constitution saving throw or be stunned until the end of the monk's next turn."
    )
    pc.add("Traits", "Stunning Strike (1/Turn, Costs 1 Ki)", stun, since=5)
    pc.add("Traits", "Evasion", EVASION, since=7)


def paladin(pc: Character) -> None:
    # The Dueling style, with a shield.
    pc.armor_class = 18 if pc.level < 5 else 20
    damage = f"{average(1, 8, pc.modifier('str') + 2 * (pc.level >= 2))} slashing"
    damage += f" damage plus {average(1, 8, 0)} radiant" * (pc.level >= 11)
    pc.weapon("Longsword", "Melee Weapon", pc.proficient("str"), damage, attacks=pc.extra_attacks())
    touch = "One creature regains hit points from this pool."
    pc.add("Actions", f"Lay on Hands ({5 * pc.level}/Day)", touch)
    smite = (
        "When it hits with a melee weapon, it can expend a spell slot to deal an extra 2d8 "
        "radiant damage, and a die more for each level above the first."
    )
    pc.add("Traits", "Divine Smite", smite, since=2)
    if pc.level >= 6:
        pc.save_bonus = pc.modifier("cha")


def ranger(pc: Character) -> None:
    # The Archery style.
    pc.armor_class = 12 + pc.modifier("dex")
    bonus = pc.proficient("dex") + 2 * (pc.level >= 2)
    damage = f"{average(1, 8, pc.modifier('dex'))} piercing"
    pc.weapon("Longbow", "Ranged Weapon", bonus, damage, attacks=pc.extra_attacks())


def rogue(pc: Character) -> None:
    pc.armor_class = 12 + pc.modifier("dex")
    damage = f"{average(1, 6, pc.modifier('dex'))} piercing"
    pc.weapon("Shortsword", "Melee Weapon", pc.proficient("dex"), damage)
    offhand = f"Melee Weapon Attack: {pc.proficient('dex'):+} to hit. Hit: 3 (1d6) piercing damage."
    pc.add("Bonus Actions", "Second Blade", offhand)
    dice = pc.row["class_specific"]["sneak_attack"]["dice_count"]
    sneak = f"It deals an extra {dice}d6 damage when it hits with advantage or beside an ally."
    pc.add("Traits", "Sneak Attack (1/Turn)", sneak)
    pc.add("Reactions", "Uncanny Dodge", "When it is hit, it halves the attack's damage.", since=5)
    pc.add("Traits", "Evasion", EVASION, since=7)


def mage(pc: Character) -> None:
    # Mage Armor is taken as cast.
    pc.armor_class = 13 + pc.modifier("dex")
    damage = f"{average(1, 8, pc.modifier('dex'))} piercing"
    pc.weapon("Light Crossbow", "Ranged Weapon", pc.proficient("dex"), damage)


def warlock(pc: Character) -> None:
    # Armor of Shadows and Agonizing Blast, from level 2.
    pc.armor_class = (13 if pc.level >= 2 else 11) + pc.modifier("dex")
    beams = sum(pc.level >= level for level in (1, 5, 11, 17))
    damage = f"{average(1, 10, pc.modifier('cha') * (pc.level >= 2))} force"
    pc.weapon("Eldritch Blast", "Ranged Spell", pc.proficient("cha"), damage, attacks=beams)


BUILDS: dict[str, Callable[[Character], None]] = {
    build.__name__: build
    for build in (barbarian, bard, cleric, druid, fighter, monk, paladin, ranger, rogue, warlock)
}
BUILDS.update(sorcerer=mage, wizard=mage)


def block(rules: Json, row: Json) -> Block:
    index = rules["index"]
    order = PRIORITIES[index].split()
    pc = Character(rules, row, dict(zip(order, SCORES, strict=True)))
    for _ in range(row["ability_score_bonuses"]):
        pc.scores[next(ability for ability in order if pc.scores[ability] < 20)] += 2
    BUILDS[index](pc)
    pc.spellcasting()
    # As for the baseline character, so that nobody is helpless against a golem.
    pc.add("Traits", "Magic Weapons", "Its weapon attacks are magical.", since=5)
    trained = [save["index"] for save in rules["saving_throws"]]
    saves = {a: pc.proficient(a) if a in trained else pc.modifier(a) for a in ABILITIES}
    die, bonus = rules["hit_die"], pc.level * pc.modifier("con")
    return Block(
        id=f"{index}-{pc.level}",
        name=rules["name"],
        kind="Medium humanoid",
        challenge=None,
        header={
            "Armor Class": str(pc.armor_class),
            "Hit Points": f"{die + (pc.level - 1) * (die // 2 + 1) + bonus} "
            f"({pc.level}d{die}+{bonus})",
            "": scores(pc.scores[ability] for ability in ABILITIES),
            "Saving Throws": ", ".join(
                f"{ability.title()} {save + pc.save_bonus:+}"
                for ability, save in saves.items()
                if ability in trained or pc.save_bonus
            ),
            "Level": str(pc.level),
        },
        sections=pc.sections,
    )
