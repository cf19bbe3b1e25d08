"""Initiative bonuses, which the SRD 5.2 package lacks."""

import re

from fifth_block import Json

# These add their proficiency bonus to initiative, as do all wyrmlings and young dragons.
PROFICIENT = """
animated-armor animated-flying-sword animated-rug-of-smothering bone-devil chain-devil
clay-golem cloaker cloud-giant darkmantle dragon-turtle erinyes fire-giant frost-giant gargoyle giant-ape
giant-elk giant-shark glabrezu gladiator guard-captain half-dragon hezrou hill-giant
hobgoblin-captain hobgoblin-warrior horned-devil hydra ice-devil invisible-stalker mammoth marilith
medusa mimic nalfeshnee night-hag pirate pirate-captain planetar purple-worm rakshasa remorhaz spy
stone-giant stone-golem storm-giant treant tyrannosaurus-rex vampire-familiar warrior-veteran
werebear wereboar wight
"""
# These add it twice, as do all legendary monsters.
EXPERT = "assassin balor iron-golem pit-fiend roc roper"


def initiative(monster: Json) -> str:
    slug = monster["slug"]
    if monster["legendary_actions"] or slug in EXPERT.split():
        times = 2
    elif slug in PROFICIENT.split() or re.search(r"^young-\w+-dragon$|-wyrmling$", slug):
        times = 1
    else:
        times = 0
    return (
        f"{(monster['ability_scores']['dex'] - 10) // 2 + times * monster['proficiency_bonus']:+}"
    )
