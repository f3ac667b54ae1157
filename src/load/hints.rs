//! Looks for signs, in a file's name and in its text, that the file was meant to contain tools.

use std::{
    io::{self, Read},
    path::Path,
    sync::LazyLock,
};

use encoding_rs_io::DecodeReaderBytes;
use regex::bytes::RegexSet;

use crate::{document::MAX_FILE_BYTES, files::FileSystem, text::lexicon::loading::TOOL_FILE_NAME_WORDS};

const CHUNK_BYTES: u64 = 1 << 20;
/// This much of each chunk is searched again with the next chunk, to catch a match that spans both.
const OVERLAP_BYTES: usize = 4 << 10;
/// How the log of `toolvet watch` starts. The log quotes other files, so it may match the patterns below
/// without being a tool file.
const WATCH_LOG_START: &[u8] = br#"{"version": 1,"#;

/// How strongly a file's name suggests tools, from weakest to strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum NameHint {
    Other,
    /// `mcp-tools.json`, but also `dotnet-tools.json`.
    Possible,
    /// `tools.json` or `openapi.yaml`.
    Likely,
    /// `library.tools.json`, as a snapshot is named.
    Certain,
}

impl NameHint {
    pub(super) fn of(path: &Path) -> Self {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        let suggests_tools = |word: &str| TOOL_FILE_NAME_WORDS.words().any(|known| known == word);
        let is_named_as_overlay = stem.rsplit(['-', '_', '.']).next() == Some("overlay");
        if is_named_as_overlay {
            Self::Other
        } else if stem.rsplit_once('.').is_some_and(|(_, kind)| suggests_tools(kind)) {
            Self::Certain
        } else if suggests_tools(&stem) {
            Self::Likely
        } else if stem.split(['-', '_', '.']).any(suggests_tools) {
            Self::Possible
        } else {
            Self::Other
        }
    }
}

/// These match the key of a tool's schema, or the version of an OpenAPI document.
const SCHEMA_PATTERNS: [&str; 2] = [
    r#"\b(inputSchema|input_schema|toolSpec|functionDeclarations|function_declarations)\\?["']?\s*:"#,
    r#"(^|[{,])\s*["']?(openapi|swagger)["']?\s*:\s*["']?[23]\.[0-9]"#,
];
/// These match a list of tools, or a tool that may have no schema.
const LIST_PATTERNS: [&str; 4] = [
    r#"["']tools["']\s*:\s*\[\s*(\{|\z)"#,
    r#"^tools:\s*-\s+(name|description):"#,
    r#"\btype["']?\s*:\s*["']?function\b[^\]]*\bparameters["']?\s*:"#,
    r"\bTool\(name=",
];
/// These suggest OpenAI's or Gemini's tools, but only if all of them match.
const FUNCTION_PATTERNS: [&str; 2] =
    [r#"\bparameters(JsonSchema|_json_schema)?["']?\s*:"#, r#"\bproperties["']?\s*:"#];

/// What a search of a file's text shows, without parsing the file.
pub(super) struct TextHints {
    /// Whether the text looks like tools. If it does, a parse error in the file is reported.
    pub(super) looks_like_tools: bool,
    /// Whether the text may contain a tool's schema. If it does not, a large file is not worth the memory to
    /// parse.
    pub(super) may_have_schemas: bool,
}

impl TextHints {
    /// Reads the file in chunks, so that a large one takes little memory.
    pub(super) fn of(files: &FileSystem, path: &Path) -> io::Result<Self> {
        static PATTERNS: LazyLock<RegexSet> = LazyLock::new(|| {
            let patterns = SCHEMA_PATTERNS.iter().chain(&LIST_PATTERNS).chain(&FUNCTION_PATTERNS);
            RegexSet::new(patterns.map(|pattern| format!("(?m-u){pattern}"))).expect("the patterns are valid")
        });
        let mut found = vec![false; PATTERNS.len()];
        files.read(path, |file, _| -> io::Result<()> {
            let mut text = DecodeReaderBytes::new(file.take(MAX_FILE_BYTES as u64));
            let mut chunk: Vec<u8> = Vec::new();
            let has_found_schema = |found: &[bool]| found[..SCHEMA_PATTERNS.len()].contains(&true);
            while !has_found_schema(&found) && text.by_ref().take(CHUNK_BYTES).read_to_end(&mut chunk)? > 0 {
                if chunk.starts_with(WATCH_LOG_START) {
                    break;
                }
                for index in PATTERNS.matches(&chunk) {
                    found[index] = true;
                }
                chunk.drain(..chunk.len().saturating_sub(OVERLAP_BYTES));
            }
            Ok(())
        })??;
        let (schema_matches, rest) = found.split_at(SCHEMA_PATTERNS.len());
        let (list_matches, function_matches) = rest.split_at(LIST_PATTERNS.len());
        let has_schema = schema_matches.contains(&true);
        Ok(Self {
            looks_like_tools: has_schema || list_matches.contains(&true),
            may_have_schemas: has_schema || function_matches.iter().all(|&is_match| is_match),
        })
    }
}
