//! Gives command-line names to the variants of enums from other modules, which do not import clap themselves.

use clap::{ValueEnum, builder::PossibleValue};

use crate::{
    config::FailOnImpact,
    load::Mark,
    model::Converter,
    provider::{OpenaiApi, Provider},
    report::{DiffFormat, LintFormat, TrialFormat},
    views::Client,
};

/// Implements `ValueEnum`. A variant that is left out is a compile error.
macro_rules! choices {
    ($name:ident { $($variant:ident => $value:expr),+ $(,)? }) => {
        impl ValueEnum for $name {
            fn value_variants<'a>() -> &'a [Self] {
                &[$(Self::$variant),+]
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(match self {
                    $(Self::$variant => $value.into()),+
                })
            }
        }
    };
}

choices!(LintFormat {
    Text => "text",
    Json => "json",
    Sarif => "sarif",
    Github => "github",
    Gitlab => "gitlab",
    Junit => "junit",
    Markdown => "markdown",
    Html => "html",
});

choices!(DiffFormat {
    Text => "text",
    Json => "json",
    Sarif => "sarif",
    Github => "github",
    Gitlab => "gitlab",
    Junit => "junit",
    Markdown => "markdown",
});

choices!(FailOnImpact { Breaking => "breaking", Risky => "risky", Never => "never" });

choices!(TrialFormat { Text => "text", Json => "json", Markdown => "markdown", Junit => "junit" });

choices!(OpenaiApi {
    Chat => PossibleValue::new("chat").help("Chat Completions"),
    Responses => "responses",
});

choices!(Client { ClaudeCode => "claude-code", Codex => "codex", GeminiCli => "gemini-cli" });

choices!(Provider {
    Offline => PossibleValue::new("offline").help("Rank the tools by their wording, without a language model"),
    Openai => PossibleValue::new("openai").help("OpenAI, or any compatible server if --base-url is given"),
    Anthropic => "anthropic",
    Gemini => "gemini",
});

choices!(Mark {
    XMcp => Mark::XMcp.key(),
    XSpeakeasyMcp => Mark::XSpeakeasyMcp.key(),
    XInternal => Mark::XInternal.key(),
    Deprecated => Mark::Deprecated.key(),
});

choices!(Converter {
    Default => "default",
    FastMcp => "fastmcp",
});
