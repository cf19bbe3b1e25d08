//! What the engine accepts. Past these checks nothing can fail.

use super::Group;

/// The most creatures in one fight, both sides together.
pub const MAX_CREATURES: u32 = 500;
/// The most groups on one side of a fight.
pub const MAX_GROUPS: usize = 200;
pub const MAX_HIT_POINTS: i32 = 100_000;
/// The furthest from zero that an AC, a DC or a bonus may be.
pub const MAX_BONUS: i32 = 100;
/// The most steps in one routine, such as attacks in a multiattack.
pub const MAX_ATTACKS: u32 = 50;
/// The most actions in one stat block, and the most legendary actions in a round.
pub const MAX_ACTIONS: usize = 200;
/// The most rolls that add up to one blow.
pub const MAX_DAMAGE_PARTS: usize = 8;
pub const MAX_FIGHTS_A_DAY: usize = 12;

/// Why a fight cannot be set up.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("the party needs at least one character")]
    NoParty,
    #[error("a fight needs at least one foe")]
    NoFoes,
    #[error("a fight may have at most {MAX_CREATURES} creatures, and this has {0}")]
    TooManyCreatures(u64),
    #[error("a side may have at most {MAX_GROUPS} lines")]
    TooManyGroups,
    #[error("a day needs 1 to {MAX_FIGHTS_A_DAY} fights")]
    DayLength,
    #[error("{name} {fault}")]
    Block { name: String, fault: BlockFault },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum BlockFault {
    #[error("needs 1 to {MAX_HIT_POINTS} hit points")]
    HitPoints,
    #[error("has an AC, a DC or a bonus beyond {MAX_BONUS}")]
    Bonus,
    #[error("makes more than {MAX_ATTACKS} attacks in one action")]
    Attacks,
    #[error("has more than {MAX_ACTIONS} actions")]
    Actions,
    #[error("deals more than {MAX_DAMAGE_PARTS} kinds of damage in one blow")]
    DamageParts,
    #[error("refers to an action or a resource that it does not have")]
    Reference,
    #[error("has {0} beyond what can be simulated")]
    OutOfRange(&'static str),
}

/// Checks a fight against every limit, which is far cheaper than setting it up.
pub fn check_fight(party: &[Group], foes: &[Group]) -> Result<(), SetupError> {
    let count = |side: &[Group]| side.iter().map(|group| u64::from(group.count)).sum::<u64>();
    match (count(party), count(foes)) {
        (0, _) => return Err(SetupError::NoParty),
        (_, 0) => return Err(SetupError::NoFoes),
        (ours, theirs) if ours + theirs > MAX_CREATURES.into() => {
            return Err(SetupError::TooManyCreatures(ours + theirs));
        }
        _ if party.len().max(foes.len()) > MAX_GROUPS => return Err(SetupError::TooManyGroups),
        _ => {}
    }
    party
        .iter()
        .chain(foes)
        .try_for_each(|Group { block, .. }| {
            block.check().map_err(|fault| SetupError::Block {
                name: block.name.clone(),
                fault,
            })
        })
}
