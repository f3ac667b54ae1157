//! Times whole processes of toolvet and its peers on one tool file, taking turns in one run.
//!
//! `cargo bench --bench peers -- FILE`, with the peers on the `PATH`, or `-- --live COMMAND…`.
//! See `docs/benchmarks.md`.

mod live;
mod watch;

use std::{
    error::Error,
    fs,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use wait4::Wait4;

const WARM_UP_ROUNDS: usize = 3;
const ROUNDS: usize = 30;

struct Contender {
    name: &'static str,
    command: Command,
    times: Vec<Duration>,
    peak_bytes: u64,
}

impl Contender {
    fn new(name: &'static str, program: &str, arguments: &[&str], file: &Path) -> Self {
        let mut command = Command::new(program);
        command.args(arguments).arg(file).stdin(Stdio::null()).stderr(Stdio::null());
        Self { name, command, times: Vec::new(), peak_bytes: 0 }
    }

    /// A program that fails at once would look fast, so each must first give a JSON report.
    fn check(&mut self) -> Result<(), String> {
        let output =
            self.command.output().map_err(|error| format!("{} cannot be started: {error}", self.name))?;
        let is_report = serde_json::from_slice::<serde_json::Value>(&output.stdout).is_ok()
            && matches!(output.status.code(), Some(0 | 1));
        if is_report { Ok(()) } else { Err(format!("{} gave no report ({})", self.name, output.status)) }
    }

    fn run(&mut self) -> std::io::Result<()> {
        let start = Instant::now();
        let usage = self.command.stdout(Stdio::null()).spawn()?.wait4()?.rusage;
        self.times.push(start.elapsed());
        self.peak_bytes = self.peak_bytes.max(usage.maxrss);
        Ok(())
    }

    fn median_milliseconds(&self) -> f64 {
        let mut times = self.times[WARM_UP_ROUNDS..].to_vec();
        times.sort_unstable();
        times[times.len() / 2].as_secs_f64() * 1000.0
    }
}

/// The tools as they might have been a release ago. Every fourth differs in its description, and required
/// one parameter fewer, so that each of those needs a witness.
fn earlier_version(tools: &[serde_json::Value]) -> serde_json::Value {
    let mut tools = tools.to_vec();
    for tool in tools.iter_mut().step_by(4) {
        tool["description"] =
            format!("{} It is in preview.", tool["description"].as_str().unwrap_or_default()).into();
        tool.pointer_mut("/inputSchema/required").and_then(|names| names.as_array_mut()?.pop());
    }
    serde_json::json!({"tools": tools})
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [flag, server @ ..] = &arguments[..]
        && flag == "--live"
        && !server.is_empty()
    {
        let [bare, whole, more] = live::measure(server)?;
        println!(
            "The server alone: {bare:.0} ms. Its lint: {whole:.0} ms ({:.2}×), and {more:.0} ms more within a round.",
            whole / bare
        );
        return Ok(());
    }
    let file = std::env::args()
        .skip(1)
        .find(|argument| !argument.starts_with("--"))
        .unwrap_or_else(|| "fixtures/library.json".to_owned());
    // agent-friend reads a bare array, and agnix a file named `*.mcp.json`.
    let folder = tempfile::tempdir()?;
    let (bare, named) = (folder.path().join("tools.json"), folder.path().join("tools.mcp.json"));
    let document: serde_json::Value = serde_json::from_slice(&fs::read(&file)?)?;
    let tools = document["tools"].as_array().ok_or("the file must be JSON with a `tools` list")?;
    fs::write(&bare, serde_json::to_vec_pretty(tools)?)?;
    fs::copy(&file, &named)?;

    let toolvet =
        Contender::new("toolvet", env!("CARGO_BIN_EXE_toolvet"), &["lint", "--format", "json"], &named);
    let earlier = folder.path().join("earlier.json");
    fs::write(&earlier, serde_json::to_vec_pretty(&earlier_version(tools))?)?;
    let arguments =
        ["diff", "--format", "json", earlier.to_str().ok_or("the temporary folder's name is not UTF-8")?];
    let differ = Contender::new("toolvet diff", env!("CARGO_BIN_EXE_toolvet"), &arguments, &named);
    let peers = [
        Contender::new("agent-friend", "agent-friend", &["validate", "--json"], &bare),
        Contender::new("agnix", "agnix", &["--format", "json"], &named),
    ];
    let mut contenders: Vec<Contender> = [toolvet, differ].into_iter().chain(peers).collect();
    contenders.iter_mut().try_for_each(Contender::check)?;
    for _ in 0..WARM_UP_ROUNDS + ROUNDS {
        contenders.iter_mut().try_for_each(Contender::run)?;
    }

    println!(
        "{} tools, median of {ROUNDS} runs\n\n| Program | Time | Against toolvet | Peak memory |\n|---|---|---|---|",
        tools.len()
    );
    for contender in &contenders {
        let (time, mebibytes) =
            (contender.median_milliseconds(), contender.peak_bytes as f64 / f64::from(1 << 20));
        println!(
            "| {} | {time:.1} ms | {:.1}× | {mebibytes:.1} MiB |",
            contender.name,
            time / contenders[0].median_milliseconds()
        );
    }
    let session = watch::measure(&document, folder.path())?;
    let [median, high, longest] =
        [50, 99, 100].map(|percent| session.waits[watch::SAVES * percent / 100 - 1].as_secs_f64() * 1000.0);
    println!(
        "\n`toolvet watch`, from save to report: {median:.1} ms ({:.1}× a lint), {high:.1} ms at the 99th percentile, and {longest:.1} ms at most",
        median / contenders[0].median_milliseconds()
    );
    if let [Some(settled), Some(last)] = session.memory[..] {
        println!(
            "Memory: {settled:.1} MiB after {} saves, and {last:.1} MiB after {}",
            watch::SETTLED_AFTER,
            watch::SAVES
        );
    }
    Ok(())
}
