//! `cargo bench --features rapier` prints the figures in docs/performance.md.
//! Each time is the best of several rounds, taken in turn so that a busy spell slows both sides alike.

#[path = "../../tests/suite/counting.rs"]
mod counting;
#[cfg(feature = "rapier")]
mod peer;
mod workload;

use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use workload::{CROWD, Crowd, NATIVE, SCRIPTS, TICKS, Work, Workload};

const ROUNDS: usize = 7;
const TAPE_TICKS: u64 = 10_000_000;
/// A folder with another workload to run in place of the generated one.
const OTHER_WORKLOAD: &str = "PRONK_WORKLOAD";
/// Makes this program a child that reports on one job, so that its memory is that job's alone.
const CHILD_JOB: &str = "PRONK_BENCH_JOB";

fn workload() -> Workload {
    std::env::var_os(OTHER_WORKLOAD).map_or_else(|| Workload::generate(200, 30), |folder| Workload::read(Path::new(&folder)))
}

fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

fn best_of(rounds: usize, mut work: impl FnMut()) -> f64 {
    (0..rounds).map(|_| timed(&mut work)).fold(f64::INFINITY, f64::min)
}

fn output(command: &mut Command) -> String {
    String::from_utf8_lossy(&command.output().expect("a child process").stdout).trim().to_owned()
}

fn pronk(folder: &Path, arguments: &str) -> String {
    output(Command::new(env!("CARGO_BIN_EXE_pronk")).current_dir(folder).args(arguments.split(' ')))
}

fn main() {
    if let Ok(job) = std::env::var(CHILD_JOB) {
        return child(&job);
    }
    let (workload, folder) = (workload(), tempfile::tempdir().expect("a scratch folder"));
    let crowds = [Crowd::new(&workload, false), Crowd::new(&workload, true), Crowd::new(&Workload::generate(2000, 300), false)];
    let slowest = Work { seconds: f64::INFINITY, ..Work::default() };
    let (mut best, mut peer, mut threaded) = ([slowest; 3], slowest, [f64::INFINITY; 2]);
    let faster = |one: Work, other: Work| if other.seconds < one.seconds { other } else { one };
    for _ in 0..ROUNDS {
        #[cfg(feature = "rapier")]
        let round = peer::run(&workload);
        #[cfg(not(feature = "rapier"))]
        let round = slowest;
        peer = faster(peer, round);
        best = [0, 1, 2].map(|index| faster(best[index], crowds[index].run_all()));
        threaded = [0, 1].map(|index| threaded[index].min(crowds[index].run_on_two_threads()));
    }

    let count = (CROWD as u64 * TICKS) as f64;
    let speed = |per_second: f64| {
        let ratio = if peer.seconds.is_finite() {
            format!("{:.1} x rapier", per_second * peer.seconds / count)
        } else {
            "no peer".into()
        };
        format!("{:.2} million ticks/s, {:.0} ns, {ratio}", per_second / 1e6, 1e9 / per_second)
    };
    let row = |name: &str, text: String| println!("{name:<34}{text}");
    if !peer.seconds.is_finite() {
        println!("Add `--features rapier` for the ratios.");
    }
    for (name, work) in
        [("rapier2d", peer), ("Native", best[0]), ("Scripted", best[1])].into_iter().filter(|(_, work)| work.seconds.is_finite())
    {
        row(name, format!("{}; {:.0} px run, {} jumps", speed(count / work.seconds), work.distance, work.jumps));
    }
    if peer.seconds.is_finite() {
        let alike = |one: f64, other: f64| (one / other - 1.0).abs() < 0.05;
        assert!(
            alike(peer.distance, best[0].distance) && alike(peer.jumps as f64, best[0].jumps as f64),
            "the two sides did different work"
        );
    }

    let write = |name: &str, text: String| std::fs::write(folder.path().join(name), text).expect("a scratch file");
    write("level.yaml", workload.yaml());
    for (name, crowd, scripts) in [("native", &crowds[0], ""), ("scripted", &crowds[1], SCRIPTS)] {
        write("character.yaml", NATIVE.to_owned() + scripts);
        write("run.tape", crowd.tape(TAPE_TICKS));
        let seconds = best_of(3, || {
            assert!(pronk(folder.path(), "sim -c character.yaml -l level.yaml --tape run.tape --last").contains("hash"))
        });
        row(&format!("sim --last, {name}"), speed(TAPE_TICKS as f64 / seconds));
    }

    let (mut vm, mut members) = (crowds[1].warm_vm(), crowds[1].members.clone());
    crowds[1].run(&mut vm, &mut members, 0);
    row("Allocations in a scripted run", counting::allocations_in(|| _ = crowds[1].run(&mut vm, &mut members, 0)).to_string());
    let (mut state, mut saved) = (members[0].0, members[1].0);
    let copying = best_of(ROUNDS, || {
        for _ in 0..1_000_000 {
            *black_box(&mut saved) = *black_box(&state);
            *black_box(&mut state) = *black_box(&saved);
        }
    });
    row(
        "Snapshot and restore",
        format!(
            "{:.0} ns for {} bytes, {:.2} of a native tick",
            copying * 1e3,
            size_of_val(&state),
            copying / 1e6 / (best[0].seconds / count)
        ),
    );
    row("A tick at 100 times the area", format!("{:.2} x", best[2].seconds / best[0].seconds));
    row("Two threads", format!("{:.2} x native, {:.2} x scripted", best[0].seconds / threaded[0], best[1].seconds / threaded[1]));
    let frame = best_of(200, pronk::unstable::busiest_frame().expect("a frame"));
    row("A frame with every overlay", format!("{:.2} ms, {:.2} of a 60 Hz frame", frame * 1e3, frame * 60.0));

    let in_child = |job: &str| output(Command::new(std::env::current_exe().expect("this program")).env(CHILD_JOB, job));
    row("Memory for the workload", in_child("workload"));
    for size in ["200 30", "632 95", "2000 300"] {
        row(&format!("Loading a {} map", size.replace(' ', " x ")), in_child(size));
    }
    for (character, level) in
        [("hero", "playground"), ("hero", "assists"), ("hero", "chase"), ("acrobat", "gym"), ("racer", "skatepark")]
    {
        let mut answer = serde_json::Value::Null;
        let seconds =
            timed(|| answer = pronk(folder.path(), &format!("reach -c {character} -l {level} --json")).parse().expect("JSON"));
        row(
            &format!("Planner, {character} in {level}"),
            format!("{}, {} simulated ticks, {seconds:.2} s", answer["status"], answer["simulated_ticks"]),
        );
    }
}

fn child(job: &str) {
    if let Some((columns, rows)) = job.split_once(' ') {
        let yaml = Workload::generate(columns.parse().expect("a width"), rows.parse().expect("a height")).yaml();
        let project = pronk::Project::embedded().with_file("level.yaml", yaml);
        print!("{:.1} ms, ", 1e3 * best_of(3, || drop(project.level("level.yaml").expect("the level"))));
    } else {
        Crowd::new(&workload(), job == "workload").run_all();
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<f64>().ok());
    println!(
        "{}",
        peak.map_or("memory is measured only on Linux".into(), |kilobytes| format!("{:.1} MB at peak", kilobytes / 1024.0))
    );
}
