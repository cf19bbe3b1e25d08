//! The table of ratings, for the page and for a CSV file.

use super::census::{Census, Planning};
use crate::compute::ehd::planning::{Balanced, MatchingLevel};
use crate::compute::ehd::{LEVELS, Rating, Tally};
use crate::compute::estimate::Estimate;
use crate::import::old_school::{Column, Entry, hit_dice_for_spreadsheets, write_cell};
use crate::link::Link;
use crate::report::{Cell, Quantity, Row, Table, Unit, full_precision};
use crate::views::old_school::subject::Home;

/// What the fights found for one row.
pub struct Rated {
    pub rating: Rating,
    pub plan: Option<Plan>,
}

pub struct Plan {
    /// At each level asked for, the counts for an even fight and for the risk.
    pub counts: Vec<[Quantity; 2]>,
    pub matching: MatchingLevel,
    pub balanced: Option<Balanced>,
}

impl Plan {
    pub fn mean_counts(&self) -> [f64; 2] {
        let total = |goal: usize| {
            self.counts
                .iter()
                .map(|counts| counts[goal].value)
                .sum::<f64>()
        };
        [0, 1].map(|goal| total(goal) / self.counts.len() as f64)
    }
}

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Content {
    Name,
    List,
    /// As the importer reads it.
    Stat(Column),
    HitDice,
    Ehd,
    SmoothEhd,
    Curve,
    /// At this index among the levels.
    Ef(usize),
    Stored,
    Check,
    /// At these indexes into a plan's counts.
    Count {
        level: usize,
        goal: usize,
    },
    Matching,
    BalancedLevel,
    BalancedCount,
    BalancedWin,
    BalancedRounds,
    NotModelled,
}

type Columns = Vec<(String, Content)>;

/// The columns that a list calls for. Those of the page start with what a phone has room for.
pub struct Layout {
    page: Columns,
    file: Columns,
}

fn headed<const N: usize>(columns: [(&str, Content); N]) -> Columns {
    columns
        .map(|(heading, content)| (heading.to_owned(), content))
        .into()
}

fn stat(column: Column) -> (String, Content) {
    (column.heading().into(), Content::Stat(column))
}

fn planning_columns(Planning { party, level }: Planning) -> Columns {
    let levels = level.map_or(1..=LEVELS, |level| level..=level);
    let at_levels = |(goal, name): (usize, String)| {
        (levels.clone().enumerate()).map(move |(index, level)| {
            (
                format!("{name}, level {level}"),
                Content::Count { level: index, goal },
            )
        })
    };
    let goals = [
        "Even fight".to_owned(),
        format!("For {}", party.risk_text()),
    ];
    let counts = goals.into_iter().enumerate().flat_map(at_levels);
    let rest = headed([
        ("Level to match as many", Content::Matching),
        ("By EHD: level", Content::BalancedLevel),
        ("By EHD: monsters", Content::BalancedCount),
        ("By EHD: party wins", Content::BalancedWin),
        ("By EHD: rounds", Content::BalancedRounds),
    ]);
    counts.chain(rest).collect()
}

impl Layout {
    pub fn of(census: &Census) -> Self {
        let only_if =
            |is_wanted: bool, columns: Columns| if is_wanted { columns } else { Vec::new() };
        let name = headed([("Monster", Content::Name)]);
        let list = only_if(census.homes.len() > 1, headed([("List", Content::List)]));
        let hit_dice = headed([("HD", Content::HitDice)]);
        let [file_name, file_hit_dice] = [Column::Name, Column::HitDice].map(|it| vec![stat(it)]);
        let other_stats = (Column::STAT_BLOCK.into_iter())
            .filter(|column| !matches!(column, Column::Name | Column::HitDice));
        let ehd = headed([("EHD", Content::Ehd)]);
        let smooth = headed([("Smooth EHD", Content::SmoothEhd)]);
        let curve = headed([("By level", Content::Curve)]);
        let efs = (0..LEVELS as usize).map(|at| (format!("EF {}", at + 1), Content::Ef(at)));
        let stored = only_if(
            census
                .entries()
                .any(|(_, entry)| entry.stored_ehd.is_some()),
            headed([("Stored EHD", Content::Stored), ("Check", Content::Check)]),
        );
        let plan = census.planning.map(planning_columns).unwrap_or_default();
        let rest = headed([("Not modelled", Content::NotModelled)]);
        let (stats, efs) = (other_stats.map(stat).collect(), efs.collect());
        let joined = |parts: &[&Columns]| parts.iter().copied().flatten().cloned().collect();
        Self {
            page: joined(&[
                &name, &hit_dice, &ehd, &plan, &curve, &smooth, &stored, &list, &rest,
            ]),
            file: joined(&[
                &file_name,
                &list,
                &file_hit_dice,
                &stats,
                &ehd,
                &smooth,
                &efs,
                &stored,
                &plan,
                &rest,
            ]),
        }
    }

    pub fn page_headings(&self) -> impl Iterator<Item = &str> {
        self.page.iter().map(|(heading, _)| heading.as_str())
    }

    /// A row that is not rated yet.
    pub fn waiting_row(&self, home: &Home, entry: &Entry) -> Row {
        cells(&self.page, home, entry, None).into()
    }

    pub fn page_row(&self, home: &Home, entry: &Entry, rated: &Rated, own_page: Link) -> Row {
        let mut cells = cells(&self.page, home, entry, Some(rated));
        cells[0] = Cell::Link(entry.listed_name.clone(), own_page);
        let ehd = rated.rating.ehd();
        let mut data = vec![
            ("name".into(), entry.listed_name.clone()),
            ("ehd".into(), full_precision(ehd)),
            (
                "ehd-smooth".into(),
                full_precision(rated.rating.smooth_ehd().value),
            ),
        ];
        data.extend(
            entry
                .is_out_of_line(ehd)
                .then(|| ("out-of-line".into(), "true".into())),
        );
        Row { cells, data }
    }

    /// The first line of the ratings file, which takes its interval columns from any row.
    pub fn file_header(&self, home: &Home, entry: &Entry) -> String {
        self.file_lines(home, entry, None).0
    }

    pub fn file_line(&self, home: &Home, entry: &Entry, rated: &Rated) -> String {
        self.file_lines(home, entry, Some(rated)).1
    }

    fn file_lines(&self, home: &Home, entry: &Entry, rated: Option<&Rated>) -> (String, String) {
        let headings = self.file.iter().map(|(heading, _)| heading);
        let mut cells = cells(&self.file, home, entry, rated);
        // Every line needs the same columns, whichever of its estimates it has.
        for ((_, content), cell) in self.file.iter().zip(&mut cells) {
            let Cell::Number(Quantity { interval, .. }) = cell else {
                continue;
            };
            let has_ends = matches!(
                content,
                Content::SmoothEhd | Content::BalancedWin | Content::BalancedRounds
            );
            *interval = has_ends.then(|| interval.unwrap_or((f64::NAN, f64::NAN)));
        }
        let mut header = Table::new(headings, [cells]).to_csv();
        let line = header.split_off(header.find('\n').map_or(0, |end| end + 1));
        (header, line)
    }
}

fn cells(columns: &Columns, home: &Home, entry: &Entry, rated: Option<&Rated>) -> Vec<Cell> {
    let cell = |&(_, content): &(String, Content)| content.cell(home, entry, rated);
    columns.iter().map(cell).collect()
}

impl Content {
    fn cell(self, home: &Home, entry: &Entry, rated: Option<&Rated>) -> Cell {
        let monster = &entry.monster;
        let rating = rated.map(|rated| &rated.rating);
        let plan = rated.and_then(|rated| rated.plan.as_ref());
        let balanced = plan.and_then(|plan| plan.balanced);
        let tally = balanced.map(|fight| fight.tally).filter(Tally::is_telling);
        match self {
            Self::Name => entry.listed_name.as_str().into(),
            Self::List => home.label().into(),
            Self::HitDice => monster.hit_dice.to_string().into(),
            Self::Stat(Column::HitDice) => hit_dice_for_spreadsheets(monster.hit_dice).into(),
            // As text, its minus sign would need a guard against formulas.
            Self::Stat(Column::ArmourClass) if monster.armour_class < 0 => {
                exact(Some(monster.armour_class), Unit::Whole)
            }
            Self::Stat(Column::AttackBonus) => exact(monster.attack_bonus, Unit::Whole),
            Self::Stat(column) => write_cell(monster, column).into(),
            Self::Ehd => exact(rating.map(Rating::ehd), Unit::Number),
            Self::SmoothEhd => estimate(rating.map(Rating::smooth_ehd), Unit::Number),
            Self::Curve => Cell::Spark(rating.map(Rating::smooth_efhd).unwrap_or_default()),
            Self::Ef(at) => exact(rating.map(|rating| rating.ef[at]), Unit::Ratio),
            Self::Stored => exact(entry.stored_ehd, Unit::Number),
            Self::Check if rating.is_some_and(|rating| entry.is_out_of_line(rating.ehd())) => {
                "Out of line".into()
            }
            Self::Check => "".into(),
            Self::Count { level, goal } => plan
                .map_or(Cell::exact(f64::NAN, Unit::Whole), |plan| {
                    Cell::Number(plan.counts[level][goal].clone())
                }),
            Self::Matching => match plan.map(|plan| plan.matching) {
                Some(MatchingLevel::Below) => "below 1".into(),
                Some(MatchingLevel::At(level)) => exact(Some(level), Unit::Whole),
                Some(MatchingLevel::Above) => format!("above {LEVELS}").into(),
                None => "".into(),
            },
            Self::BalancedLevel => exact(balanced.map(|fight| fight.matchup.level), Unit::Whole),
            Self::BalancedCount => exact(balanced.map(|fight| fight.matchup.monsters), Unit::Whole),
            Self::BalancedWin => estimate(tally.as_ref().map(Tally::party_win), Unit::Chance),
            Self::BalancedRounds => estimate(tally.as_ref().map(Tally::rounds), Unit::Fixed(1)),
            Self::NotModelled => monster.specials.ignored.join(", ").into(),
        }
    }
}

fn exact(value: Option<impl Into<f64>>, unit: Unit) -> Cell {
    Cell::exact(value.map_or(f64::NAN, Into::into), unit)
}

fn estimate(estimate: Option<Estimate>, unit: Unit) -> Cell {
    estimate.map_or(Cell::exact(f64::NAN, unit), |estimate| {
        Cell::Number(Quantity::estimate(estimate, unit))
    })
}
