"""The reach and range of attacks in SRD 5.2, most of which its package drops."""

import re

# An attack is `monster:name`, or only its name if every monster's is alike.
RANGES = {
    "dagger": "20/60",
    "hand-crossbow": "30/120",
    "handaxe": "20/60",
    "heavy-crossbow": "100/400",
    "javelin": "30/120",
    "light-crossbow": "80/320",
    "longbow": "150/600",
    "pistol": "30/90",
    "shortbow": "80/320",
    "spear": "20/60",
    "ape:rock": "25/50",
    "archmage:arcane-burst": "150",
    "barbed-devil:hurl-flame": "150",
    "bugbear-stalker:javelin": "30/120",
    "bugbear-warrior:light-hammer": "20/60",
    "cloud-giant:thundercloud": "240",
    "djinni:storm-bolt": "120",
    "drider:poison-burst": "120",
    "druid:verdant-wisp": "90",
    "dryad:thorn-burst": "60",
    "earth-elemental:rock-launch": "60",
    "efreeti:hurl-flame": "120",
    "fire-giant:hammer-throw": "60/240",
    "frost-giant:great-bow": "150/600",
    "gnoll-warrior:bone-bow": "150/600",
    "hill-giant:trash-lob": "60/240",
    "horned-devil:hurl-flame": "150",
    "ice-devil:ice-spear": "30/120",
    "iron-golem:fiery-bolt": "120",
    "lich:eldritch-burst": "120",
    "mage:arcane-burst": "120",
    "manticore:tail-spike": "100/200",
    "medusa:poison-ray": "150",
    "merfolk-skirmisher:ocean-spear": "20/60",
    "merrow:harpoon": "20/60",
    "mummy-lord:channel-negative-energy": "60",
    "oni:nightmare-ray": "60",
    "priest:radiant-flame": "60",
    "priest-acolyte:radiant-flame": "60",
    "salamander:flame-spear": "20/60",
    "solar:flying-sword": "120",
    "spirit-naga:necrotic-ray": "60",
    "sprite:enchanting-bow": "40/160",
    "stone-giant:boulder": "60/240",
    "stone-golem:force-bolt": "120",
    "storm-giant:thunderbolt": "500",
    "treant:hail-of-bark": "180",
    "vampire-familiar:umbral-dagger": "20/60",
    "wight:necrotic-bow": "150/600",
}
# These have a reach as well as their range.
MELEE_OR_RANGED = """
dagger handaxe javelin spear archmage:arcane-burst bugbear-stalker:javelin
bugbear-warrior:light-hammer ice-devil:ice-spear lich:eldritch-burst mage:arcane-burst
merfolk-skirmisher:ocean-spear merrow:harpoon salamander:flame-spear solar:flying-sword
vampire-familiar:umbral-dagger
"""
# Any other reach is 5 feet, but for a dragon's.
REACHES = {
    10: """
bugbear-stalker:morningstar centaur-trooper:pike
air-elemental:thunderous-slam ankylosaurus:tail awakened-tree:slam balor:lightning-blade
barbed-devil:tail bearded-devil:infernal-glaive behir:bite black-pudding:dissolving-pseudopod
bone-devil:claw bone-devil:infernal-sting bugbear-stalker:javelin bugbear-warrior:light-hammer
bugbear-warrior:grab chain-devil:chain chuul:pincer cloaker:tail cloud-giant:thunderous-mace
drider:foreleg dryad:vine-lash earth-elemental:slam fire-giant:flame-sword frost-giant:frost-axe
giant-ape:fist giant-constrictor-snake:bite giant-crocodile:tail giant-elk:ram
giant-octopus:tentacles giant-venomous-snake:bite glabrezu:pincer guardian-naga:bite
half-dragon:claw hill-giant:tree-club horned-devil:searing-fork hydra:bite ice-devil:tail
iron-golem:bladed-arm mammoth:gore minotaur-of-baphomet:abyssal-glaive nalfeshnee:rend oni:claw
otyugh:tentacle pit-fiend:bite pit-fiend:devilish-claw pit-fiend:fiery-mace
planetar:radiant-sword plesiosaurus:bite purple-worm:bite purple-worm:tail-stinger remorhaz:bite
roc:beak shambling-mound:charged-tendril shield-guardian:fist solar:flying-sword
spirit-naga:bite storm-giant:storm-sword troll:rend tyrannosaurus-rex:bite
violet-fungus:rotting-touch wyvern:sting
""",
    15: """
aboleth:tentacle dragon-turtle:bite dragon-turtle:tail stone-giant:stone-club tarrasque:bite
tarrasque:claw tyrannosaurus-rex:tail
""",
    30: "balor:flame-whip kraken:tentacle tarrasque:tail",
    60: "roper:tentacle",
}
DRAGON_REACHES = {"young": 10, "adult": 10, "ancient": 15}


def with_distances(slug: str, attack: str, prose: str) -> str:
    """Rewrites the words before an attack's "Hit:"."""
    name = attack.split(" (")[0].lower().replace(" ", "-")
    keys = {name, f"{slug}:{name}"}
    reaches = [feet for feet, attacks in REACHES.items() if keys & set(attacks.split())]
    reach = f"reach {max(reaches, default=DRAGON_REACHES.get(slug.split('-')[0], 5))} ft."
    feet = RANGES.get(f"{slug}:{name}") or RANGES.get(name)
    if not feet:
        kind, distances = "Melee", reach
    elif keys & set(MELEE_OR_RANGED.split()):
        kind, distances = "Melee or Ranged", f"{reach} or range {feet} ft."
    else:
        kind, distances = "Ranged", f"range {feet} ft."
    roll = r"^(?:[\w ]+ Attack Roll: )?([+-]\d+(?: \(.*?\))?)(?:,.*?)?\.? Hit:"
    return re.sub(roll, rf"{kind} Attack Roll: \1, {distances} Hit:", prose)
