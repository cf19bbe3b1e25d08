//! The columns of a monster list.

/// A column that Oddsmith reads. Any others are carried along untouched.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Column {
    Name,
    ArmourClass,
    AscendingArmourClass,
    Movement,
    HitDice,
    HitDie,
    Attacks,
    Damage,
    AttackBonus,
    Kind,
    Special,
    StoredEhd,
}

impl Column {
    /// Those that together hold all of a monster.
    pub const STAT_BLOCK: [Self; 10] = [
        Self::Name,
        Self::ArmourClass,
        Self::Movement,
        Self::HitDice,
        Self::HitDie,
        Self::Attacks,
        Self::Damage,
        Self::AttackBonus,
        Self::Kind,
        Self::Special,
    ];

    /// Each column with its headings, MonsterMetrics' own first.
    const HEADINGS: [(Self, &[&str]); 12] = [
        (Self::Name, &["Monster", "Name"]),
        (Self::ArmourClass, &["AC", "Armour Class", "Armor Class"]),
        (Self::AscendingArmourClass, &["AAC"]),
        (Self::Movement, &["MV", "Move", "Movement"]),
        (Self::HitDice, &["HD", "Hit Dice"]),
        (Self::HitDie, &["Die"]),
        (Self::Attacks, &["Atk", "Attacks"]),
        (Self::Damage, &["Dam", "Damage"]),
        (Self::AttackBonus, &["Bonus"]),
        (Self::Kind, &["Type"]),
        (Self::Special, &["Special", "Specials"]),
        (Self::StoredEhd, &["EHD"]),
    ];

    pub(super) fn all() -> impl Iterator<Item = Self> {
        Self::HEADINGS.into_iter().map(|(column, _)| column)
    }

    /// Whether a monster can be rated without it.
    pub(super) fn is_optional(self) -> bool {
        use Column::*;
        matches!(
            self,
            Movement | HitDie | AttackBonus | Kind | Special | StoredEhd
        )
    }

    pub fn heading(self) -> &'static str {
        Self::HEADINGS[self as usize].1[0]
    }

    pub(super) fn headed(text: &str) -> Option<Self> {
        let matches = |heading: &&str| heading.eq_ignore_ascii_case(text);
        let found = Self::HEADINGS
            .iter()
            .find(|(_, headings)| headings.iter().any(matches));
        found.map(|&(column, _)| column)
    }
}
