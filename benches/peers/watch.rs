//! Saves a file again and again under `toolvet watch`, as an editor does, and waits for each report.

use std::{
    error::Error,
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

pub(crate) const SAVES: usize = 1000;
/// After this many saves, the allocator has settled.
pub(crate) const SETTLED_AFTER: usize = 100;

pub(crate) struct Session {
    /// The time from each save to the end of its report, shortest first.
    pub(crate) waits: Vec<Duration>,
    /// The memory in MiB, once it has settled and at the end. It is only available on Linux.
    pub(crate) memory: Vec<Option<f64>>,
}

pub(crate) fn measure(document: &serde_json::Value, folder: &Path) -> Result<Session, Box<dyn Error>> {
    let (file, draft) = (folder.join("watched.json"), folder.join("watched.draft"));
    fs::write(&file, serde_json::to_vec_pretty(document)?)?;
    let mut toolvet =
        Command::new(env!("CARGO_BIN_EXE_toolvet")).arg("watch").arg(&file).stdout(Stdio::piped()).spawn()?;
    let mut lines = BufReader::new(toolvet.stdout.take().ok_or("no pipe")?).lines().map_while(Result::ok);
    let mut report = || lines.by_ref().take_while(|line| !line.is_empty()).collect::<String>();
    report();
    let (mut session, mut document) = (Session { waits: Vec::new(), memory: Vec::new() }, document.clone());
    for save in 1..=SAVES {
        // Each save brings a finding, or fixes it.
        let (description, expected) =
            if save % 2 == 1 { ("", "  new ") } else { ("Fetch one record by its id.", "  fixed ") };
        document["tools"][0]["description"] = description.into();
        fs::write(&draft, serde_json::to_vec_pretty(&document)?)?;
        let start = Instant::now();
        fs::rename(&draft, &file)?;
        let report = report();
        session.waits.push(start.elapsed());
        if !report.contains(expected) {
            toolvet.kill()?;
            return Err(format!("save {save} gave the report: {report}").into());
        }
        if [SETTLED_AFTER, SAVES].contains(&save) {
            session.memory.push(resident_mebibytes(toolvet.id()));
        }
    }
    toolvet.kill()?;
    toolvet.wait()?;
    session.waits.sort_unstable();
    Ok(session)
}

pub(crate) fn resident_mebibytes(process: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0)
}
