//! Types into a file under `toolvet lsp`, and waits for the diagnostics after each keystroke.

use std::{
    fs,
    io::BufReader,
    path::Path,
    process::{ChildStdin, ChildStdout, Command, Stdio},
    time::{Duration, Instant},
};

use lsp_server::{Message, Notification, Request};
use serde_json::{Value as Json, json};

use crate::{
    Outcome,
    race::{self, Contender},
    watch::{SETTLED_AFTER, resident_mebibytes},
};

const KEYSTROKES: usize = 1000;
/// The typed text is deleted after this many keystrokes, so that the file does not grow.
const KEYSTROKES_PER_WORD: usize = 10;

struct Connection {
    input: ChildStdin,
    output: BufReader<ChildStdout>,
    uri: String,
}

impl Connection {
    /// Sends a version of the document, and waits for that version's diagnostics.
    fn send(&mut self, method: &str, mut parameters: Json, version: usize) -> Outcome {
        parameters["textDocument"]["uri"] = self.uri.as_str().into();
        parameters["textDocument"]["version"] = version.into();
        Message::from(Notification::new(method.to_owned(), parameters)).write(&mut self.input)?;
        while let Some(message) = Message::read(&mut self.output)? {
            let Message::Notification(Notification { params, .. }) = message else { continue };
            if params["uri"] == self.uri && params["version"] == version {
                // A file that cannot be parsed is not linted, and would look fast.
                let is_syntax_error = |found: &Json| found["severity"] == 1 && found.get("code").is_none();
                let is_broken =
                    params["diagnostics"].as_array().is_none_or(|all| all.iter().any(is_syntax_error));
                return if is_broken {
                    Err(format!("the file was not linted: {params}").into())
                } else {
                    Ok(())
                };
            }
        }
        Err("the server has stopped".into())
    }
}

/// `folder` is open in the editor. The keystrokes go into the first description in `file`.
pub(crate) fn measure(folder: &Path, file: &Path) -> Outcome {
    let (folder, file) = (folder.canonicalize()?, file.canonicalize()?);
    let lint = race::run(&file.display().to_string(), &mut [Contender::lint("toolvet lint", &file)])?;
    let text = fs::read_to_string(&file)?;
    let (line, column) = first_description(&file, &text)?;

    let program = env!("CARGO_BIN_EXE_toolvet");
    let mut server = Command::new(program).arg("lsp").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut connection = Connection {
        input: server.stdin.take().ok_or("no pipe")?,
        output: BufReader::new(server.stdout.take().ok_or("no pipe")?),
        uri: format!("file://{}", file.display()),
    };
    let editor = json!({"rootUri": format!("file://{}", folder.display()), "capabilities": {}});
    Message::from(Request::new(1.into(), "initialize".to_owned(), editor)).write(&mut connection.input)?;
    connection.send("textDocument/didOpen", json!({"textDocument": {"languageId": "", "text": text}}), 0)?;

    let mut waits: Vec<Duration> = Vec::new();
    let mut memory: Vec<Option<f64>> = Vec::new();
    for keystroke in 1..=KEYSTROKES {
        let at = |typed: usize| json!({"line": line, "character": column + typed});
        let change = match keystroke % KEYSTROKES_PER_WORD {
            0 => json!({"range": {"start": at(0), "end": at(KEYSTROKES_PER_WORD - 1)}, "text": ""}),
            // The letters vary, so that a cache of texts would keep growing.
            count => {
                json!({"range": {"start": at(count - 1), "end": at(count - 1)}, "text": letter(keystroke)})
            }
        };
        let start = Instant::now();
        connection.send("textDocument/didChange", json!({"contentChanges": [change]}), keystroke)?;
        waits.push(start.elapsed());
        if [SETTLED_AFTER, KEYSTROKES].contains(&keystroke) {
            memory.push(resident_mebibytes(server.id()));
        }
    }
    drop(connection);
    server.wait()?;

    waits.sort_unstable();
    let [median, high] = [50, 99].map(|percent| waits[KEYSTROKES * percent / 100 - 1].as_secs_f64() * 1000.0);
    println!(
        "`toolvet lsp`, from keystroke to diagnostics: {median:.1} ms ({:.2}× a lint), and {high:.1} ms at the 99th percentile",
        median / lint
    );
    if let [Some(settled), Some(last)] = memory[..] {
        println!(
            "Memory: {settled:.1} MiB after {SETTLED_AFTER} keystrokes, and {last:.1} MiB after {KEYSTROKES}"
        );
    }
    Ok(())
}

fn letter(keystroke: usize) -> char {
    let word = keystroke / KEYSTROKES_PER_WORD;
    char::from(b'a' + ((keystroke + word * word / 7) % 26) as u8)
}

/// The line and the UTF-16 column at which a tool's description starts in the text.
fn first_description(file: &Path, text: &str) -> Outcome<(usize, usize)> {
    let shown =
        Command::new(env!("CARGO_BIN_EXE_toolvet")).args(["show", "--format", "json"]).arg(file).output()?;
    let shown: Json = serde_json::from_slice(&shown.stdout)?;
    let tools = crate::tools_of(&shown["servers"][0])?;
    let opening = |tool: &Json| Some(tool["description"].as_str()?.trim_start().get(..20)?.to_owned());
    let offset =
        tools.iter().find_map(|tool| text.find(&opening(tool)?)).ok_or("the file has no description")?;
    let line = text[..offset].rsplit('\n').next().unwrap_or_default();
    Ok((text[..offset].matches('\n').count(), line.encode_utf16().count()))
}
