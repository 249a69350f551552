//! Each participant's totals.

use indexmap::IndexMap;

use disc_api::reply::{Count, Participant, Raw, Trial};

/// Adds up trials by participant, without keeping them.
#[derive(Debug, Default)]
pub struct Totals(IndexMap<String, Person>);

#[derive(Debug, Default)]
struct Person {
    earlier: Sums,
    /// The last trial with its number and try, since a later try takes its place.
    last: Option<(Raw, Option<u64>, Sums)>,
    /// Each kept column's one value so far, and whether another has come.
    kept: Vec<(String, Option<Raw>, bool)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    trials: usize,
    solved: usize,
    optimal: usize,
    errors: usize,
    excess: u128,
    moves: u128,
    put_backs: u64,
    /// For planning, execution and both: the sum, and the trials that have that time.
    times: [(f64, u32); 3],
}

impl Sums {
    fn of(trial: &Trial) -> Self {
        if trial.message.is_some() {
            return Self {
                errors: 1,
                ..Self::default()
            };
        }
        let count = |count: &Option<Count>| count.as_ref().and_then(Count::to_u128).unwrap_or(0);
        let times = [trial.planning_ms, trial.execution_ms, trial.total_ms];
        Self {
            trials: 1,
            solved: usize::from(trial.solved == Some(true)),
            optimal: usize::from(trial.optimal == Some(true)),
            errors: 0,
            excess: count(&trial.excess),
            moves: count(&trial.moves),
            put_backs: trial.put_backs.unwrap_or(0),
            times: times.map(|time| time.map_or((0.0, 0), |time| (time, 1))),
        }
    }

    fn add(&mut self, other: &Self) {
        self.trials += other.trials;
        self.solved += other.solved;
        self.optimal += other.optimal;
        self.errors += other.errors;
        self.excess += other.excess;
        self.moves += other.moves;
        self.put_backs += other.put_backs;
        for (own, (sum, count)) in self.times.iter_mut().zip(other.times) {
            *own = (own.0 + sum, own.1 + count);
        }
    }
}

impl Totals {
    /// No trials yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the next trial of the logs.
    pub fn add(&mut self, trial: &Trial) {
        let person = self.0.entry(trial.participant.clone()).or_default();
        let this = (trial.trial.clone(), trial.attempt, Sums::of(trial));
        if let Some((number, attempt, sums)) = person.last.replace(this)
            && !(trial.attempt > attempt && trial.trial.json() == number.json())
        {
            person.earlier.add(&sums);
        }
        if person.kept.is_empty() {
            person.kept.extend(
                trial
                    .kept
                    .iter()
                    .map(|(name, _)| (name.clone(), None, false)),
            );
        }
        for ((_, first, differs), (_, value)) in person.kept.iter_mut().zip(&trial.kept) {
            if !matches!(value.json(), "null" | "\"\"") {
                *differs |= first.get_or_insert_with(|| value.clone()).json() != value.json();
            }
        }
    }

    /// Each participant's totals, in the order of their first trials.
    pub fn finish(self) -> impl Iterator<Item = Participant> {
        self.0.into_iter().map(|(participant, person)| {
            let mut sums = person.earlier;
            person.last.iter().for_each(|(_, _, last)| sums.add(last));
            let mean = |(sum, count): (f64, u32)| {
                (count > 0).then(|| (sum / f64::from(count) * 1e3).round() / 1e3)
            };
            let [mean_planning_ms, mean_execution_ms, mean_total_ms] = sums.times.map(mean);
            let shared = |(name, value, differs): (String, Option<Raw>, bool)| {
                (name, value.filter(|_| !differs).unwrap_or_default())
            };
            let mut totals = Participant::default();
            totals.participant = participant;
            totals.trials = sums.trials;
            totals.solved = sums.solved;
            totals.optimal = sums.optimal;
            totals.excess = sums.excess.into();
            totals.mean_planning_ms = mean_planning_ms;
            totals.mean_execution_ms = mean_execution_ms;
            totals.mean_total_ms = mean_total_ms;
            totals.moves = sums.moves.into();
            totals.errors = sums.errors;
            totals.put_backs = sums.put_backs;
            totals.kept = person.kept.into_iter().map(shared).collect();
            totals
        })
    }
}
