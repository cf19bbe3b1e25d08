//! The fights fought so far at each ratio, and what they say about the crossing.

use serde::{Deserialize, Serialize};

use super::bracket::{Bracket, Rung, Step, angle};
use super::{Crossing, Goal, Ratio, Reach, Scale, Score};
use crate::compute::estimate::{Estimate, Z_95};

/// Each rung of the coarse ladder is about this multiple of the last.
const SPACING: f64 = 1.28;
/// Fights expected to go the rarer way, before a rung is judged and before it is relied on.
const SCOUTING_EVENTS: f64 = 4.0;
const SETTLED_EVENTS: f64 = 16.0;
/// Standard errors that put a comparison beyond doubt.
pub(super) const CLEAR: f64 = 3.0;
/// A search stops sooner when the slope looks steep, so the rise is marked down by this many of
/// its standard errors. Any less and 95% intervals fall short in simulations.
const OPTIMISM: f64 = 1.0;
/// A rung that has cost this much is taken at its word, however few its fights.
const COSTLY_WORK: u64 = 2_000_000;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Ladder {
    goal: Goal,
    /// Whether only the whole answer is wanted, with no interval.
    pub is_count: bool,
    pub rungs: Vec<Rung>,
}

/// Where the scores so far put the crossing.
pub(super) enum Place {
    /// This rung needs scouting first.
    Unknown(usize),
    /// Past this rung, which ends the ladder.
    Outside(usize, Reach),
    /// Between this rung and the next.
    Between(usize, Bracket),
}

impl Ladder {
    pub fn new(scale: Scale, goal: Goal) -> Self {
        let (Scale::Ratio { ceiling } | Scale::Count { ceiling }) = scale;
        let grow = |&count: &u32| {
            let next = ((f64::from(count) * SPACING).round() as u32).max(count + 1);
            // A sliver of a last bracket would have no measurable slope.
            let is_last = next + next / 6 > ceiling;
            (count < ceiling).then_some(if is_last { ceiling } else { next })
        };
        let ours: Vec<i32> = std::iter::successors(Some(1), grow)
            .map(|count| count as i32 - 1)
            .collect();
        let theirs = match scale {
            Scale::Ratio { .. } => &ours[1..],
            Scale::Count { .. } => &[],
        };
        let steps = (theirs.iter().rev().map(|step| -step)).chain(ours.iter().copied());
        let rungs = steps.map(|step| Rung::new(Step(step))).collect();
        Self {
            goal,
            is_count: matches!(scale, Scale::Count { .. }),
            rungs,
        }
    }

    pub fn last(&self) -> usize {
        self.rungs.len() - 1
    }

    /// The first rung that is not below `ratio`, or else the last.
    pub fn reaching(&self, ratio: f64) -> usize {
        let below = (self.rungs).partition_point(|rung| rung.step.ratio().value() < ratio);
        below.min(self.last())
    }

    pub fn total(&self, part: fn(&Score) -> u64) -> u64 {
        self.rungs.iter().map(|rung| part(&rung.score)).sum()
    }

    /// The fights in which `events` are expected to go the rarer way, at the goal.
    fn fights_for(&self, events: f64) -> f64 {
        let chance = self.goal.chance();
        (events / chance.min(1.0 - chance).max(1e-4)).ceil()
    }

    /// The fights that a rung should have in all, on the way to being scouted. A small risk needs
    /// many, but a few show that a rung is far above it.
    pub fn scouting(&self, at: usize) -> f64 {
        (3.0 * self.rungs[at].fights())
            .clamp(2.0 * SCOUTING_EVENTS, self.fights_for(SCOUTING_EVENTS))
    }

    pub fn settling(&self) -> f64 {
        match self.is_count {
            true => self.fights_for(SCOUTING_EVENTS).max(2.0 * SETTLED_EVENTS),
            false => self.fights_for(SETTLED_EVENTS),
        }
    }

    pub fn lead(&self, at: usize) -> f64 {
        self.rungs[at].lead_over(self.goal.chance())
    }

    fn is_scouted(&self, at: usize) -> bool {
        let fights = self.rungs[at].fights();
        fights >= self.fights_for(SCOUTING_EVENTS)
            || fights >= 2.0 * SCOUTING_EVENTS && self.lead(at).abs() > CLEAR
            || self.is_costly(at)
    }

    pub fn is_settled(&self, at: usize) -> bool {
        self.rungs[at].fights() >= self.settling() || self.is_costly(at)
    }

    /// Whether a rung is short of fights and will get no more.
    pub fn is_costly(&self, at: usize) -> bool {
        let rung = &self.rungs[at];
        rung.score.work >= COSTLY_WORK && rung.fights() < self.settling()
    }

    /// The nearest crossing, walking from rung `at`.
    pub fn place(&self, mut at: usize) -> Place {
        let chance = self.goal.chance();
        let is_above = |at: usize| {
            self.is_scouted(at)
                .then(|| self.rungs[at].chance() > chance)
        };
        let Some(above) = is_above(at) else {
            return Place::Unknown(at);
        };
        loop {
            let next = match above {
                true if at == 0 => return Place::Outside(at, Reach::Below),
                false if at == self.last() => return Place::Outside(at, Reach::Above),
                true => at - 1,
                false => at + 1,
            };
            match is_above(next) {
                None => return Place::Unknown(next),
                Some(side) if side == above => at = next,
                Some(_) => {
                    let lower = at.min(next);
                    let bracket = Bracket::new(&self.rungs[lower], &self.rungs[lower + 1], chance);
                    return Place::Between(lower, bracket);
                }
            }
        }
    }

    /// Going outwards from two rungs, the first on each side that is far enough or has too few
    /// fights to say, or else the ends. `is_far` is also told the side, as -1 or 1.
    fn outwards(
        &self,
        lower: usize,
        upper: usize,
        is_far: impl Fn(usize, f64) -> bool,
    ) -> [usize; 2] {
        let stops = |at, side| !self.is_settled(at) || self.is_costly(at) || is_far(at, side);
        [
            (0..=lower).rfind(|&at| stops(at, -1.0)).unwrap_or(0),
            (upper..=self.last())
                .find(|&at| stops(at, 1.0))
                .unwrap_or(self.last()),
        ]
    }

    /// The first rungs that are clearly on either side.
    pub fn flanks(&self, lower: usize, upper: usize) -> [usize; 2] {
        self.outwards(lower, upper, |at, side| side * self.lead(at) > CLEAR)
    }

    /// How far a rung's angle is above the goal's.
    fn excess(&self, at: usize) -> f64 {
        angle(self.rungs[at].chance()) - angle(self.goal.chance())
    }

    /// The first rungs on either side that lie beyond a bracket's 95% interval.
    pub fn outskirts(&self, lower: usize, bracket: &Bracket) -> [usize; 2] {
        self.outwards(lower, lower + 1, |at, side| {
            side * self.excess(at) > Z_95 * bracket.angle_error
        })
    }

    /// The two rungs that give the slope at a bracket: its own, unless they are too alike.
    pub fn chord(&self, lower: usize, bracket: &Bracket) -> [usize; 2] {
        match bracket.is_clear() {
            true => [lower, lower + 1],
            false => self.flanks(lower, lower + 1),
        }
    }

    /// The standard error of a bracket's position, by the delta method.
    pub fn error(&self, lower: usize, bracket: &Bracket) -> f64 {
        let [foot, head] = self.chord(lower, bracket);
        let is_unfought = |at: usize| usize::from(self.rungs[at].score.fights == 0);
        let [foot, head] = [foot + is_unfought(foot), head - is_unfought(head)];
        let chord = Bracket::new(&self.rungs[foot], &self.rungs[head], self.goal.chance());
        let rise = chord.rise - OPTIMISM * chord.rise_error;
        bracket.angle_error * chord.width / rise.max(f64::EPSILON)
    }

    /// The 95% interval of a bracket's position.
    ///
    /// The chance can level off just past a rung: against a breath that takes half the party,
    /// rounded up, every other fighter adds next to nothing. So each end follows the scores from
    /// rung to rung, if they reach further than one slope does.
    fn interval(&self, lower: usize, bracket: &Bracket) -> [f64; 2] {
        let position = |at: usize| self.rungs[at].step.position();
        let follow = |outer: usize, inner: usize, side: f64| {
            let rest = side * Z_95 * bracket.angle_error - self.excess(inner);
            let share = rest / (self.excess(outer) - self.excess(inner));
            let share = if (0.0..1.0).contains(&share) {
                share
            } else {
                1.0
            };
            position(inner) + share * (position(outer) - position(inner))
        };
        let margin = Z_95 * self.error(lower, bracket);
        // Dividing by a slope near 0 can reach past rungs that rule the crossing out.
        let [floor, roof] = self.flanks(lower, lower + 1).map(position);
        let mut low = floor.max(bracket.position - margin);
        let mut high = roof.min(bracket.position + margin);
        let [foot, head] = self.outskirts(lower, bracket);
        if self.is_settled(foot) {
            low = low.min(follow(foot, foot + 1, -1.0));
        }
        if self.is_settled(head) {
            high = high.max(follow(head, head - 1, 1.0));
        }
        [low, high]
    }

    /// The whole answer for a crossing just above rung `lower`, and how far the crossing would
    /// have to move to change it.
    pub fn whole(&self, lower: usize, position: f64) -> (Step, f64) {
        let [first, last] = [lower, lower + 1].map(|at| self.rungs[at].step.0);
        let before = Step(Step::at_or_before(position).0.clamp(first, last - 1));
        let behind = position - before.position();
        let ahead = before.next().position() - position;
        match self.goal {
            Goal::Even if behind <= ahead => (before, (ahead - behind) / 2.0),
            Goal::Even => (before.next(), (behind - ahead) / 2.0),
            Goal::AtMost(_) => (before, behind.min(ahead)),
        }
    }

    /// The nearest positions on either side that a count's own rungs rule out. A count stops too
    /// soon to measure its slope, and a small risk is seldom [`CLEAR`] of a rung that never lost.
    fn fences(&self, position: f64) -> [f64; 2] {
        let chance = self.goal.chance();
        // By the plain binomial, since angles overstate what a few fights without an upset show.
        let errors_over = |rungs: &[&Rung]| {
            let fights: f64 = rungs.iter().map(|rung| rung.fights()).sum();
            let wins: u64 = rungs.iter().map(|rung| rung.score.wins).sum();
            (wins as f64 - chance * fights) / (fights * chance * (1.0 - chance)).sqrt()
        };
        [-1.0, 1.0].map(|side: f64| {
            let distance = |rung: &Rung| side * (rung.step.position() - position);
            let mut outwards: Vec<_> = (self.rungs.iter())
                .filter(|rung| self.is_count && distance(rung) >= 0.0)
                .collect();
            outwards.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
            // The chance only rises along the ladder, so a rung may call on the fights of nearer ones.
            let is_ruled_out =
                |&at: &usize| (0..=at).any(|from| side * errors_over(&outwards[from..=at]) > Z_95);
            let fence = (0..outwards.len()).find(is_ruled_out);
            fence.map_or(side * f64::INFINITY, |at| outwards[at].step.position())
        })
    }

    /// What all the fights say about the crossing nearest rung `at`.
    pub fn reading(&self, at: usize) -> Option<Crossing> {
        let (whole, reach, position, [low, high]) = match self.place(at) {
            Place::Unknown(_) => return None,
            Place::Outside(end, reach) => {
                let step = self.rungs[end].step;
                let whole = match (self.goal, reach) {
                    (Goal::AtMost(_), Reach::Below) => Ratio { ours: 0, theirs: 1 },
                    _ => step.ratio(),
                };
                let flanks = self
                    .flanks(end, end)
                    .map(|at| self.rungs[at].step.position());
                (whole, reach, step.position(), flanks)
            }
            Place::Between(lower, bracket) => {
                let whole = self.whole(lower, bracket.position).0.ratio();
                (
                    whole,
                    Reach::Within,
                    bracket.position,
                    self.interval(lower, &bracket),
                )
            }
        };
        let [floor, roof] = self.fences(position);
        let [low, high] = [low.max(floor), high.min(roof)];
        let [least, most] = [0, self.last()].map(|end| self.rungs[end].step.ratio().value());
        let [value, low, high] = [position, low, high].map(|position| match position {
            _ if position <= libm::log(least) => least,
            _ if position >= libm::log(most) => most,
            _ => libm::exp(position),
        });
        Some(Crossing {
            whole,
            smooth: Estimate { value, low, high },
            reach,
            fights: self.total(|score| score.fights),
        })
    }
}
