//! A call's options as a request, and the engine that serves it.

use std::cell::RefCell;
use std::ops::ControlFlow;

use disc_api::{Columns, Engine, Limits, Progress, Rows, Spec, Table};
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::error::{Failure, Result, parse};

/// A module's memory never shrinks, and a phone has little.
const MEMORY_BYTES: u64 = 1 << 30;

/// Progress is told at most so often.
const PAUSE_MS: f64 = 50.0;

thread_local! {
    static ENGINE: Engine = Engine::new().with_threads(1).with_memory_limit(MEMORY_BYTES);
    /// With when it was last called, and whether it has asked to stop.
    static OBSERVER: RefCell<Option<(Function, f64, bool)>> = const { RefCell::new(None) };
}

/// Sets the function that the next requests tell of their progress. It returns true to stop them.
#[wasm_bindgen]
pub fn observe(observer: Option<Function>) {
    OBSERVER.set(observer.map(|observer| (observer, js_sys::Date::now(), false)));
}

fn tell(progress: Progress) -> ControlFlow<()> {
    // It is out of its place while it runs, as it may make requests of its own.
    let Some((observer, mut last, mut must_stop)) = OBSERVER.take() else {
        return ControlFlow::Continue(());
    };
    let now = js_sys::Date::now();
    if !must_stop && now - last >= PAUSE_MS {
        let [lower, upper] = [progress.lower_bound(), progress.upper_bound()]
            .map(|bound| bound.map_or(JsValue::NULL, |bound| (bound as f64).into()));
        let answer = observer.call3(
            &JsValue::NULL,
            &(progress.done() as f64).into(),
            &lower,
            &upper,
        );
        (last, must_stop) = (now, !answer.is_ok_and(|stops| stops.is_falsy()));
    }
    OBSERVER.set(Some((observer, last, must_stop)));
    if must_stop {
        ControlFlow::Break(())
    } else {
        ControlFlow::Continue(())
    }
}

/// `options` is a list of names with their texts. Each goes to `set`, but for the limits and a `row`.
pub fn read<R>(
    options: &str,
    mut request: R,
    set: impl Fn(R, &str, &str) -> std::result::Result<R, disc_api::Error>,
) -> Result<(R, Engine, Option<String>)> {
    let (mut engine, mut row) = (ENGINE.with(Engine::clone), None);
    if OBSERVER.with_borrow(Option::is_some) {
        engine = engine.with_progress(tell);
    }
    let mut limits = Limits::default();
    for (name, text) in parse::<Vec<(String, String)>>(options)? {
        if name == "row" {
            row = Some(text);
        } else if !limits.set(&name, &text)? {
            request = set(request, &name, &text)?;
        }
    }
    if limits.memory.is_some_and(|bytes| bytes > 2 * MEMORY_BYTES) {
        return Err(Failure::input(
            "bad memory_limit: in WebAssembly it is a size of up to 2G, such as 500M".to_owned(),
        ));
    }
    Ok((request, limits.apply(engine), row))
}

pub fn spec(options: &str) -> Result<(Spec, Engine)> {
    let (spec, engine, row) = read(options, Spec::new(), |spec, name, text| {
        spec.with(name, text)
    })?;
    match Rows::of_json(row, &Columns::new()).next() {
        Some(row) => Ok((spec.for_row(&row)?, engine)),
        None => Ok((spec, engine)),
    }
}

pub fn table(bytes: &[u8]) -> Result<Table> {
    Table::from_bytes(bytes)
        .map_err(|error| Failure::input(format!("cannot use the table: {error}")))
}

pub fn equip(engine: Engine, bytes: Option<Vec<u8>>) -> Result<Engine> {
    Ok(bytes
        .as_deref()
        .map(table)
        .transpose()?
        .into_iter()
        .fold(engine, Engine::with_table))
}
