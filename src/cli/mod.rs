//! The `pronk` command, with one file for each subcommand.

mod arguments;
mod check;
mod export;
mod import;
mod measure;
mod new;
mod overview;
mod play;
mod reach;
mod render;
mod runner;
mod sim;
mod solve;
mod survey;
mod sweep;
mod test;
mod waiting;

use crate::app::note;
use crate::error::Error;
use crate::load::Kind;
use clap::{CommandFactory, Parser, Subcommand};
use std::io::{self, Write};
use std::process::ExitCode;

/// Design how a character jumps: YAML characters and Lua moves, reloaded while you play.
#[derive(Parser)]
#[command(name = "pronk", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

const EXAMPLES: &str = "Examples:
  pronk                                  Play, and reload files as they are saved
  pronk new my-game                      Write a project folder to edit
  pronk measure -c like_celeste          How high and how far does it jump?
  pronk reach -c racer -l skatepark      Can it finish that level?
  pronk export game.html                 One file that plays in a browser
  pronk sim --input '20 right jump; 30'  Print the trace of a run

Exit status: 0 success, 1 the answer is no, 2 bad input.";

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    New(new::New),
    Import(import::Import),
    Check(check::Check),
    Sim(sim::Sim),
    Measure(measure::Measure),
    Render(render::Render),
    Export(export::Export),
    Solve(solve::Solve),
    Reach(reach::Reach),
    Survey(survey::Survey),
    Sweep(sweep::Sweep),
    Runner(runner::Runner),
    Test(test::Test),
    /// Print the JSON Schema of a kind of file
    #[command(after_help = "Example:\n  pronk schema character > configs/schemas/character.json")]
    Schema {
        #[arg(value_parser = Kind::ALL.map(Kind::name))]
        kind: String,
    },
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  pronk completions bash > ~/.local/share/bash-completion/completions/pronk"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// How a command ended, short of an error.
#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Yes,
    No,
    /// Bad input, which the command has already reported.
    Refused,
}

enum Failure {
    Input(Error),
    Output(io::Error),
}

type Outcome = Result<Answer, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Input(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let Arguments { command, play } = Arguments::parse();
    let mut out = io::BufWriter::new(io::stdout());
    let outcome = run(command.unwrap_or(Command::Play(play)), &mut out);
    // Rows before an error are still worth having.
    let flushed = out.flush();
    let outcome = match (outcome, flushed) {
        (Ok(_), Err(error)) => Err(Failure::Output(error)),
        (outcome, _) => outcome,
    };
    match outcome {
        Ok(answer) => return ExitCode::from(answer as u8),
        // Whoever was reading has had enough, as with `pronk sim | head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::Output(error)) => note(format_args!("error: can't write the output: {error}")),
        Err(Failure::Input(error)) => note(format_args!("error: {error}")),
    }
    ExitCode::from(Answer::Refused as u8)
}

fn run(command: Command, out: &mut impl Write) -> Outcome {
    match command {
        Command::Play(command) => return command.run(),
        Command::New(command) => return command.run(out),
        Command::Import(command) => return command.run(out),
        Command::Check(command) => return command.run(out),
        Command::Sim(command) => return command.run(out),
        Command::Measure(command) => return command.run(out),
        Command::Render(command) => return command.run(),
        Command::Export(command) => return command.run(out),
        Command::Solve(command) => return command.run(out),
        Command::Reach(command) => return command.run(out),
        Command::Survey(command) => return command.run(out),
        Command::Sweep(command) => return command.run(out),
        Command::Runner(command) => return command.run(out),
        Command::Test(command) => return command.run(out),
        Command::Schema { kind: name } => {
            for kind in Kind::ALL {
                if kind.name() == name {
                    writeln!(out, "{:#}", kind.schema())?;
                }
            }
        }
        Command::Completions { shell } => {
            // The generator panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "pronk", &mut script);
            out.write_all(&script)?;
        }
    }
    Ok(Answer::Yes)
}
