//! `cargo bench --features rapier` prints the figures in docs/performance.md.
//! Each round times everything once, so that a busy spell slows both sides alike.
//! A figure is the median of the rounds.

#[path = "../../tests/suite/counting.rs"]
mod counting;
#[cfg(feature = "rapier")]
mod peer;
mod things;
mod workload;

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use workload::{CROWD, Crowd, NATIVE, SCRIPTS, TICKS, Work, Workload};

const ROUNDS: usize = 15;
const TAPE_TICKS: u64 = 3_000_000;
const CROWD_TICKS: f64 = (CROWD as u64 * TICKS) as f64;
/// A folder with another workload to run in place of the generated one.
const OTHER_WORKLOAD: &str = "PRONK_WORKLOAD";
/// Makes this program a child that reports on one job, so that its memory is that job's alone.
const CHILD_JOB: &str = "PRONK_BENCH_JOB";

fn workload() -> Workload {
    std::env::var_os(OTHER_WORKLOAD).map_or_else(
        || Workload::generate(200, 30),
        |folder| Workload::read(Path::new(&folder)),
    )
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn median_time(rounds: usize, mut work: impl FnMut()) -> f64 {
    median((0..rounds).map(|_| timed(&mut work)))
}

fn row(name: &str, text: impl std::fmt::Display) {
    println!("{name:<42}{text}");
}

fn output(command: &mut Command) -> String {
    String::from_utf8_lossy(&command.output().expect("a child process").stdout)
        .trim()
        .to_owned()
}

fn pronk(folder: &Path, arguments: &str) -> String {
    output(
        Command::new(env!("CARGO_BIN_EXE_pronk"))
            .current_dir(folder)
            .args(arguments.split(' ')),
    )
}

/// One round. Each pair is native and then scripted.
struct Round {
    peer: Option<Work>,
    crowd: [Work; 2],
    /// The rest are seconds.
    on_two_threads: [f64; 2],
    tape: [f64; 2],
    in_large_level: f64,
    one_snapshot: f64,
}

fn main() {
    if let Ok(job) = std::env::var(CHILD_JOB) {
        return child(&job);
    }
    for (name, rounds) in things::figures(ROUNDS) {
        let figure = median(rounds.into_iter());
        row(&name, format!("{figure:.2} of a game's native tick"));
    }
    if std::env::args().any(|argument| argument == "things") {
        return;
    }
    let workload = workload();
    let folder = tempfile::tempdir().expect("a scratch folder");
    let crowds = [false, true].map(|scripted| Crowd::new(&workload, scripted));
    report(&time_rounds(&workload, &crowds, folder.path()));

    let mut vm = crowds[1].warm_vm();
    let mut members = crowds[1].members.clone();
    crowds[1].run(&mut vm, &mut members, 0);
    row(
        "Allocations in a scripted run",
        counting::allocations_in(|| _ = crowds[1].run(&mut vm, &mut members, 0)),
    );
    let frame = median_time(201, pronk::unstable::busiest_frame().expect("a frame"));
    row(
        "A frame with the panel and every overlay",
        format!(
            "{:.2} ms, {:.2} of a 60 Hz frame",
            frame * 1e3,
            frame * 60.0
        ),
    );

    let in_child = |job: &str| {
        output(Command::new(std::env::current_exe().expect("this program")).env(CHILD_JOB, job))
    };
    row("Memory for the workload", in_child("workload"));
    for size in ["200 30", "632 95", "2000 300"] {
        row(
            &format!("Loading a {} map", size.replace(' ', " x ")),
            in_child(size),
        );
    }
    for (character, level) in [
        ("hero", "playground"),
        ("hero", "assists"),
        ("hero", "chase"),
        ("acrobat", "gym"),
        ("racer", "skatepark"),
    ] {
        let mut answer = serde_json::Value::Null;
        let seconds = timed(|| {
            answer = pronk(
                folder.path(),
                &format!("reach -c {character} -l {level} --json"),
            )
            .parse()
            .expect("JSON")
        });
        row(
            &format!("Planner, {character} in {level}"),
            format!(
                "{}, {} simulated ticks, {seconds:.2} s",
                answer["status"], answer["simulated_ticks"]
            ),
        );
    }
}

fn time_rounds(workload: &Workload, crowds: &[Crowd; 2], folder: &Path) -> Vec<Round> {
    let write =
        |name: &str, text: String| std::fs::write(folder.join(name), text).expect("a scratch file");
    write("level.yaml", workload.yaml());
    for (index, scripts) in ["", SCRIPTS].into_iter().enumerate() {
        write(&format!("{index}.yaml"), NATIVE.to_owned() + scripts);
        write(&format!("{index}.tape"), crowds[index].tape(TAPE_TICKS));
    }
    let sim = |index: usize| {
        assert!(
            pronk(
                folder,
                &format!("sim -c {index}.yaml -l level.yaml --tape {index}.tape --last")
            )
            .contains("hash")
        )
    };
    let large = Crowd::new(&Workload::generate(2000, 300), false);
    let mut state = crowds[1].members[0].0;
    let mut saved = crowds[1].members[1].0;
    let mut snapshot_and_restore = || {
        saved.clone_from(&state);
        black_box(&mut saved);
        state.clone_from(&saved);
        black_box(&mut state);
    };
    let round = |_| Round {
        #[cfg(feature = "rapier")]
        peer: Some(peer::run(workload)),
        #[cfg(not(feature = "rapier"))]
        peer: None,
        crowd: crowds.each_ref().map(Crowd::run_all),
        in_large_level: large.run_all().seconds,
        one_snapshot: timed(|| (0..1_000_000).for_each(|_| snapshot_and_restore())) / 1e6,
        on_two_threads: crowds.each_ref().map(Crowd::run_on_two_threads),
        tape: [0, 1].map(|index| timed(|| sim(index))),
    };
    (0..ROUNDS).map(round).collect()
}

fn report(rounds: &[Round]) {
    let typical = |figure: &dyn Fn(&Round) -> f64| median(rounds.iter().map(figure));
    let speed = |tick: &dyn Fn(&Round) -> f64| {
        let ratio = typical(&|round| {
            round
                .peer
                .map_or(f64::NAN, |peer| peer.seconds / CROWD_TICKS / tick(round))
        });
        let ratio = if ratio.is_nan() {
            "add `--features rapier` for the ratio".into()
        } else {
            format!("{ratio:.1} x rapier")
        };
        format!("{:.0} ns a tick, {ratio}", typical(tick) * 1e9)
    };
    let done = |work: Work| format!("{:.0} px run, {} jumps", work.distance, work.jumps);
    if let (Some(peer), native) = (rounds[0].peer, rounds[0].crowd[0]) {
        let alike = |one: f64, other: f64| (one / other - 1.0).abs() < 0.05;
        assert!(
            alike(peer.distance, native.distance) && alike(peer.jumps as f64, native.jumps as f64),
            "the two sides did different work"
        );
        row(
            "rapier2d",
            format!(
                "{}; {}",
                speed(&|round| round.peer.map_or(0.0, |peer| peer.seconds) / CROWD_TICKS),
                done(peer)
            ),
        );
    }
    for (index, name) in ["Native", "Scripted"].into_iter().enumerate() {
        row(
            name,
            format!(
                "{}; {}",
                speed(&|round| round.crowd[index].seconds / CROWD_TICKS),
                done(rounds[0].crowd[index])
            ),
        );
        row(
            "  in sim --last",
            speed(&|round| round.tape[index] / TAPE_TICKS as f64),
        );
        row(
            "  on two threads",
            format!(
                "{:.2} x",
                typical(&|round| round.crowd[index].seconds / round.on_two_threads[index])
            ),
        );
    }
    let in_ticks = typical(&|round| round.one_snapshot * CROWD_TICKS / round.crowd[0].seconds);
    row(
        "Snapshot and restore, by clone_from",
        format!(
            "{in_ticks:.2} of a native tick, for {} bytes",
            size_of::<pronk::State>()
        ),
    );
    row(
        "A tick at 100 times the area",
        format!(
            "{:.2} x",
            typical(&|round| round.in_large_level / round.crowd[0].seconds)
        ),
    );
}

fn child(job: &str) {
    if let Some((columns, rows)) = job.split_once(' ') {
        let yaml = Workload::generate(
            columns.parse().expect("a width"),
            rows.parse().expect("a height"),
        )
        .yaml();
        let project = pronk::Project::embedded().with_file("level.yaml", yaml);
        print!(
            "{:.1} ms, ",
            1e3 * median_time(5, || drop(project.level("level.yaml").expect("the level")))
        );
    } else {
        Crowd::new(&workload(), job == "workload").run_all();
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?
            .trim()
            .strip_suffix(" kB")?
            .parse::<f64>()
            .ok()
    });
    println!(
        "{}",
        peak.map_or(
            "memory is measured only on Linux".into(),
            |kilobytes| format!("{:.1} MB at peak", kilobytes / 1024.0)
        )
    );
}
