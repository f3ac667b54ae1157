//! Generates the files in `schemas/` from the types. Only tests build this, so the binary carries none of it.

use std::{borrow::Cow, env, fs, path::Path};

use schemars::{JsonSchema, Schema, SchemaGenerator, generate::SchemaSettings};

use super::{Lazy, Servers, Versioned, diff, fix, lint, live, rules, similar, simulate, tokens};
use crate::{config, lint::baseline::Baseline, rules::Definition, simulate::cases::CaseKeys};

impl<T: JsonSchema> JsonSchema for Lazy<'_, T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        Vec::<T>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        Vec::<T>::json_schema(generator)
    }
}

/// Draft 7 is the newest that editors all read.
fn read<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07().into_generator().into_root_schema_for::<T>()
}

fn written<T: JsonSchema>() -> Schema {
    SchemaSettings::draft07().for_serialize().into_generator().into_root_schema_for::<Versioned<T>>()
}

#[test]
fn the_published_schemas_are_current() {
    let schemas = [
        ("lint", written::<lint::Linted<'_>>()),
        ("diff", written::<diff::Compared<'_>>()),
        ("fix", written::<fix::Repaired<'_>>()),
        ("tokens", written::<Servers<'_, tokens::CountedServer<'_>>>()),
        ("similar", written::<Servers<'_, similar::PairedServer<'_>>>()),
        ("snapshot", written::<live::Saved<'_>>()),
        ("probe", written::<live::Round<'_>>()),
        ("simulate", written::<simulate::Simulated<'_>>()),
        ("improve", written::<simulate::Improvements<'_>>()),
        ("cases", read::<Vec<CaseKeys>>()),
        ("rules", written::<rules::Rules<'_>>()),
        ("rules-targets", written::<rules::Targets<'_>>()),
        ("rules-test", written::<rules::Tested<'_>>()),
        ("baseline", read::<Baseline>()),
        ("rule-file", read::<Definition>()),
        ("config", read::<config::Keys>()),
    ];
    for (name, mut schema) in schemas {
        schema.insert("title".to_owned(), format!("toolvet {}", name.replace('-', " ")).into());
        let text = serde_json::to_string_pretty(&schema).unwrap() + "\n";
        let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("schemas/{name}.schema.json"));
        if env::var_os("TOOLVET_WRITE_SCHEMAS").is_some() {
            fs::write(&file, &text).unwrap();
        }
        assert!(
            fs::read_to_string(&file).is_ok_and(|published| published == text),
            "{name} is stale; run: TOOLVET_WRITE_SCHEMAS=1 cargo test --lib schemas"
        );
    }
}
