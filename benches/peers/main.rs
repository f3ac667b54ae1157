//! Times toolvet and its peers side by side.
//!
//! `cargo bench --bench peers -- FILE`, with the peers on the `PATH`. The other modes are `--growth`, `--large FILE`,
//! `--spectral FILE`, `--python FILE`, `--chosen FILE`, `--package FOLDER`, `--repository`,
//! `--editor FOLDER FILE`, `--live COMMAND…` and `--mcp-config FILE`. See `docs/benchmarks.md`.

mod editor;
mod growth;
mod live;
mod race;
mod shapes;
mod source_code;
mod watch;

use std::{
    error::Error,
    fs::{self, File},
    io::{BufWriter, Write},
    path::{Path, PathBuf},
    process::Command,
};

use race::Contender;
use serde::Deserialize;
use serde_json::Value as Json;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    let folder = tempfile::tempdir()?;
    match &arguments[..] {
        [] => real_server(Path::new("fixtures/library.json"), folder.path()),
        [mode] if mode == "--growth" => growth::measure(folder.path()),
        [mode] if mode == "--repository" => source_code::repository(folder.path()),
        [mode, package] if mode == "--package" => source_code::package(Path::new(package)),
        [mode, project, file] if mode == "--editor" => editor::measure(Path::new(project), Path::new(file)),
        [file] => real_server(Path::new(file), folder.path()),
        [mode, file] if mode == "--large" => large_servers(Path::new(file), folder.path()),
        [mode, file] if mode == "--spectral" => {
            let ruleset = folder.path().join("ruleset.yaml");
            fs::write(&ruleset, "extends: ['spectral:oas']")?;
            against(
                "spectral",
                &["lint", "--quiet", "--format", "json", "--ruleset", text(&ruleset)?],
                Path::new(file),
            )
        }
        [mode, file] if mode == "--python" => {
            let script = "import json, sys; print(len(json.load(open(sys.argv[1], encoding='utf-8'))))";
            against("python3", &["-c", script], Path::new(file))
        }
        [mode, file] if mode == "--chosen" => chosen_operations(Path::new(file)),
        [mode, server @ ..] if mode == "--live" => live::one_server(server),
        [mode, file] if mode == "--mcp-config" => live::client_config(file),
        _ => Err("the modes are in docs/benchmarks.md".into()),
    }
}

fn text(path: &Path) -> Outcome<&str> {
    Ok(path.to_str().ok_or("the temporary folder's name is not UTF-8")?)
}

fn tools_of(document: &Json) -> Outcome<&[Json]> {
    Ok(document["tools"].as_array().ok_or("the file must be JSON with a `tools` list")?)
}

fn agent_friend(bare_array: &Path) -> Contender {
    Contender::new("agent-friend", "agent-friend", &["validate", "--json"], bare_array)
}

fn against(peer: &str, arguments: &[&str], file: &Path) -> Outcome {
    let mut contenders = [Contender::lint("toolvet", file), Contender::new(peer, peer, arguments, file)];
    race::run(&file.display().to_string(), &mut contenders).map(drop)
}

/// Lints operations from all over an OpenAPI document, and then the whole document.
fn chosen_operations(file: &Path) -> Outcome {
    const CHOSEN: usize = 30;
    #[derive(Deserialize)]
    struct Tokens {
        servers: [Server; 1],
    }
    #[derive(Deserialize)]
    struct Server {
        tools: Vec<Named>,
    }
    #[derive(Deserialize)]
    struct Named {
        name: String,
    }
    let toolvet = env!("CARGO_BIN_EXE_toolvet");
    let output = Command::new(toolvet).args(["tokens", "--format", "json"]).arg(file).output()?;
    let Tokens { servers: [Server { tools }] } = serde_json::from_slice(&output.stdout)?;
    let step = (tools.len() / CHOSEN).max(1);
    let names: Vec<&str> = tools.iter().step_by(step).take(CHOSEN).map(|tool| tool.name.as_str()).collect();
    let arguments = ["lint", "--format", "json", "--only", &names.join(",")];
    let mut contenders = [
        Contender::new(&format!("{} operations", names.len()), toolvet, &arguments, file),
        Contender::lint(&format!("all {}", tools.len()), file),
    ];
    race::run(&file.display().to_string(), &mut contenders).map(drop)
}

fn real_server(file: &Path, folder: &Path) -> Outcome {
    // agnix reads only a file named `*.mcp.json`.
    let [bare, named, earlier] =
        ["tools.json", "tools.mcp.json", "earlier.json"].map(|name| folder.join(name));
    let document: Json = serde_json::from_slice(&fs::read(file)?)?;
    let tools = tools_of(&document)?;
    fs::write(&bare, serde_json::to_vec_pretty(tools)?)?;
    fs::copy(file, &named)?;
    fs::write(&earlier, serde_json::to_vec_pretty(&earlier_version(tools))?)?;
    let diff = ["diff", "--format", "json", text(&earlier)?];
    let mut contenders = [
        Contender::lint("toolvet", &named),
        Contender::new("toolvet diff", env!("CARGO_BIN_EXE_toolvet"), &diff, &named),
        agent_friend(&bare),
        Contender::new("agnix", "agnix", &["--format", "json"], &named),
    ];
    let lint = race::run(&format!("{} tools", tools.len()), &mut contenders)?;
    let session = watch::measure(&document, folder)?;
    let [median, high, longest] =
        [50, 99, 100].map(|percent| session.waits[watch::SAVES * percent / 100 - 1].as_secs_f64() * 1000.0);
    println!(
        "`toolvet watch`, from save to report: {median:.1} ms ({:.1}× a lint), {high:.1} ms at the 99th percentile, and {longest:.1} ms at most",
        median / lint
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

/// The tools as they might have been a release ago. Every fourth differs in its description, and required
/// one parameter fewer, so that each of those needs a witness.
fn earlier_version(tools: &[Json]) -> Json {
    let mut tools = tools.to_vec();
    for tool in tools.iter_mut().step_by(4) {
        tool["description"] =
            format!("{} It is in preview.", tool["description"].as_str().unwrap_or_default()).into();
        tool.pointer_mut("/inputSchema/required").and_then(|names| names.as_array_mut()?.pop());
    }
    serde_json::json!({"tools": tools})
}

fn large_servers(file: &Path, folder: &Path) -> Outcome {
    let document: Json = serde_json::from_slice(&fs::read(file)?)?;
    let [small, large] = [5_000, 50_000].map(|count| repeated(tools_of(&document)?, count, folder));
    let (small, large) = (small?, large?);
    let mut contenders = [
        Contender::lint("toolvet", &small),
        agent_friend(&small),
        Contender::lint("toolvet, 50,000 tools", &large),
    ];
    race::run("5,000 tools", &mut contenders).map(drop)
}

/// Writes a file of `count` tools by repeating the given tools under numbered names. Another tool's description is
/// appended to each copy, so that no two descriptions are equal.
///
/// The tools are written one at a time to keep this process small. The peak memory that the system reports for a
/// program that it starts is never less than this process's own.
fn repeated(tools: &[Json], count: usize, folder: &Path) -> Outcome<PathBuf> {
    let path = folder.join(format!("{count}.json"));
    let mut file = BufWriter::new(File::create(&path)?);
    for (index, mut tool) in tools.iter().cycle().take(count).cloned().enumerate() {
        let copy = index / tools.len();
        let other = &tools[(index + copy + 1) % tools.len()];
        let [name, own, added] = [&tool["name"], &tool["description"], &other["description"]]
            .map(|text| text.as_str().unwrap_or_default().to_owned());
        tool["name"] = format!("{name}_{copy}").into();
        tool["description"] = format!("{own}\n\nOn site {copy}: {added}").into();
        write!(file, "{}{tool:#}", if index == 0 { '[' } else { ',' })?;
    }
    writeln!(file, "]")?;
    file.flush()?;
    Ok(path)
}
