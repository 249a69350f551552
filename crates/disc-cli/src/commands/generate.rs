//! `disc generate`.

use std::hash::{BuildHasher, RandomState};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, anyhow, bail, ensure};
use disc_core::{Names, Problem, Rules};
use disc_design::{Filter, GenerateError, Generator};
use disc_solver::Limit;

use super::problem_set::{Format, SetWriter};
use crate::batch::{self, FieldMap};
use crate::board::BoardOptions;
use crate::limits::{self, LimitOptions, ProgressLine};
use crate::output::Output;
use crate::status::Status;
use crate::terminal::{self, counted};

/// Names that a browser and `disc show` both know.
const COLOURS: [&str; 12] = [
    "red", "green", "blue", "yellow", "purple", "orange", "cyan", "pink", "brown", "gray", "navy",
    "lime",
];

const EXAMPLES: &str = "\
Examples:
  disc generate --discs 5 --moves 8 --count 10 --seed 1
  disc generate --board london --discs 3 --moves 4-6 --count 5 --where shortest_paths=1 --jspsych
  disc generate --board london --start 2,1/3/0 --moves 5 --all
  disc generate --rules hanoi --discs 6 --moves 20 --count 100 --exclude training.jsonl";

/// Make distinct problems whose minima are proved
#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The number of discs
    #[arg(long, value_name = "N", required_unless_present_any = ["start", "goal"])]
    discs: Option<usize>,
    /// The minimum number of moves, or a range such as 4-6
    #[arg(long, value_name = "K", value_parser = parse_moves)]
    moves: RangeInclusive<u128>,
    /// How many problems for each number of moves
    #[arg(long, value_name = "C", default_value_t = 1)]
    count: u64,
    /// List every problem that qualifies
    #[arg(long, conflicts_with = "count")]
    all: bool,
    /// The same seed always gives the same problems [default: a new one, which is printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Give every problem this start; `tower` is all discs on the first stack
    #[arg(long, value_name = "POSITION", conflicts_with = "goal")]
    start: Option<String>,
    /// Give every problem this goal; `tower` is all discs on the last stack
    #[arg(long, value_name = "POSITION")]
    goal: Option<String>,
    /// Keep to problems that `disc describe` says this of: shortest_paths=1, 'search_depth>=2'
    #[arg(long = "where", value_name = "CONDITION", value_delimiter = ',')]
    filters: Vec<Filter>,
    /// Count problems that differ only in the discs' names as one
    #[arg(long)]
    up_to_renaming: bool,
    /// Leave out the problems of this file
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Make only part I of N of the job; the parts do not overlap
    #[arg(long, value_name = "I/N", value_parser = parse_shard)]
    shard: Option<(u64, u64)>,
    /// The discs' names, disc 1 first, or `colours`
    #[arg(long, value_name = "red,green,blue")]
    disc_names: Option<String>,
    /// Print JSON Lines, as is the default
    #[arg(long, group = "format")]
    json: bool,
    /// Print a CSV table
    #[arg(long, group = "format")]
    csv: bool,
    /// Print a JSON array for jsPsych's Tower of London plugin
    #[arg(long, group = "format")]
    jspsych: bool,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    limits: LimitOptions,
}

pub fn run(args: &Args, out: &mut Output) -> Result<Status> {
    let (rules, names) = args
        .board
        .resolve(args.start.as_deref().or(args.goal.as_deref()))?;
    let format = match args {
        Args { csv: true, .. } => Format::Csv,
        Args { jspsych: true, .. } => Format::JsPsych,
        _ => Format::Lines,
    };
    format.check(&rules)?;
    let generator = args.generator(&rules)?;
    // If the system refuses the threads, rayon makes do.
    let _ = rayon::ThreadPoolBuilder::new()
        .num_threads(args.limits.threads())
        .build_global();
    let (deadline, progress) = (args.limits.deadline(), ProgressLine::beside_output());
    let solver = args
        .limits
        .for_whole_job(args.limits.quiet_solver().with_threads(0));
    let mut made = 0u64;
    let outcome = limits::catching_interrupts(|| -> Result<()> {
        progress.keep_showing("choosing problems");
        let problems = generator.with_solver(solver).generate()?;
        let mut writer = SetWriter::open(out, format, &rules, &names)?;
        let mut flushed = Instant::now();
        let written = problems
            .into_iter()
            .try_for_each(|generated| -> Result<()> {
                writer.write(&generated?)?;
                made += 1;
                let now = Instant::now();
                if now.duration_since(flushed).as_millis() > 20 {
                    writer.flush()?;
                    progress.show(|| counted(made, "problem"));
                    ensure!(
                        !limits::is_interrupted(),
                        GenerateError::Stopped(Limit::Cancelled)
                    );
                    ensure!(
                        deadline.is_none_or(|deadline| now < deadline),
                        GenerateError::Stopped(Limit::Time)
                    );
                    flushed = now;
                }
                Ok(())
            });
        written.and(writer.close().map_err(Into::into))
    });
    progress.clear();
    let Err(error) = outcome else {
        if made == 0 && args.all && args.shard.is_none() {
            terminal::note("no problem qualifies");
        }
        return Ok(Status::Yes);
    };
    let (status, message) = match error.downcast_ref() {
        Some(few @ GenerateError::TooFew { .. }) => (Status::No, format!("too few: {few}")),
        Some(lost @ GenerateError::NotFound { .. }) => (Status::GaveUp, format!("gave up: {lost}")),
        Some(GenerateError::Memory { needed, .. }) => {
            let limit = LimitOptions::limit_for(*needed).div_ceil(1 << 20);
            (
                Status::GaveUp,
                format!("gave up: this board's table needs --memory-limit {limit}M"),
            )
        }
        Some(GenerateError::Stopped(limit)) => (
            Status::GaveUp,
            format!("gave up after {}, as {limit}", counted(made, "problem")),
        ),
        _ => return Err(error),
    };
    terminal::tell(&message);
    Ok(status)
}

impl Args {
    fn generator(&self, rules: &Rules) -> Result<Generator> {
        let read = |text: &Option<String>, tower_on: usize| {
            text.as_deref()
                .map(|text| self.board.position(rules, text, self.discs, tower_on))
                .transpose()
        };
        let (start, goal) = (
            read(&self.start, 0).context("bad start")?,
            read(&self.goal, rules.stack_count() - 1).context("bad goal")?,
        );
        let fixed = start.as_ref().or(goal.as_ref());
        let discs = fixed
            .map(|(position, _)| position.disc_count())
            .or(self.discs)
            .context("--discs is missing")?;
        let disc_names = self.disc_names(discs, fixed.map(|(_, names)| names))?;

        let mut generator = Generator::new(rules.clone(), discs, self.moves.clone())
            .with_distinct_up_to_renaming(self.up_to_renaming);
        if let Some((start, _)) = start {
            generator = generator.with_start(start);
        }
        if let Some((goal, _)) = goal {
            generator = generator.with_goal(goal);
        }
        if let Some(names) = disc_names {
            generator = generator.with_disc_names(names);
        }
        generator = self
            .filters
            .iter()
            .cloned()
            .fold(generator, Generator::with_filter);
        for path in &self.exclude {
            let problems = self.read_set(path)?;
            let others = problems
                .iter()
                .filter(|problem| !generator.concerns(problem))
                .count();
            if others > 0 {
                let rows = counted(problems.len() as u64, "row");
                terminal::note(format!(
                    "{others} of {rows} in {} have another board, rules or discs, and exclude nothing",
                    path.display()
                ));
            }
            generator = generator.with_excluded(problems);
        }
        if let Some((index, shards)) = self.shard {
            ensure!(
                self.all || self.seed.is_some(),
                "--shard needs --seed, the same for every part"
            );
            generator = generator.with_shard(index, shards);
        }
        if self.all {
            return Ok(generator.with_all());
        }
        let seed = self.seed.unwrap_or_else(|| {
            let seed = fresh_seed();
            terminal::note(format!(
                "the seed is {seed}; --seed {seed} repeats these problems"
            ));
            seed
        });
        Ok(generator.with_count(self.count).with_seed(seed))
    }

    fn disc_names(&self, discs: usize, of_position: Option<&Names>) -> Result<Option<Vec<String>>> {
        let own = of_position
            .map(|names| names.discs().to_vec())
            .filter(|names| !names.is_empty());
        match (
            self.disc_names
                .as_deref()
                .or((self.jspsych && own.is_none()).then_some("colours")),
            own,
        ) {
            (None, own) => Ok(own),
            (Some(_), Some(_)) => {
                bail!("the position names its discs already, so leave out --disc-names")
            }
            (Some("colours" | "colors"), None) => {
                let colours = COLOURS.get(..discs).with_context(|| {
                    format!(
                        "there are {} colours; list the names of {discs} discs with --disc-names",
                        COLOURS.len()
                    )
                })?;
                Ok(Some(
                    colours.iter().map(|&colour| colour.to_owned()).collect(),
                ))
            }
            (Some(list), None) => Ok(Some(
                list.split(',').map(|name| name.trim().to_owned()).collect(),
            )),
        }
    }

    /// A row that cannot be read might be the very one to leave out, so it is an error.
    fn read_set(&self, path: &Path) -> Result<Vec<Problem>> {
        let map = FieldMap::new(&[]);
        let problems = batch::rows(path, &map)?.map(|row| {
            let problem = row.problem(&self.board, None).map_err(|error| {
                anyhow!("cannot exclude {}: {}", path.display(), row.blame(&error))
            });
            row.into_notes().iter().for_each(terminal::note);
            problem
        });
        problems.collect()
    }
}

/// Short enough to type.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

fn parse_moves(text: &str) -> Result<RangeInclusive<u128>, String> {
    let (least, most) = text
        .split_once(['-', '–'])
        .or_else(|| text.split_once(".."))
        .unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("expected a number of moves, or a range such as 4-6".to_owned()),
    }
}

/// Part 0 is part N, so that a job array may count from 0 or from 1.
fn parse_shard(text: &str) -> Result<(u64, u64), String> {
    let (part, parts) = text.split_once('/').unwrap_or_default();
    match (part.trim().parse::<u32>(), parts.trim().parse::<u32>()) {
        (Ok(part), Ok(parts @ 1..)) if part <= parts => Ok((
            part.checked_sub(1).unwrap_or(parts - 1).into(),
            parts.into(),
        )),
        _ => Err("expected a part and the number of parts, such as 2/8".to_owned()),
    }
}
