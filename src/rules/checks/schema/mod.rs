//! Checks for tools and schemas that are invalid, or that do not mean what their author intended.

mod api_fields;
mod conversion_faults;
mod dangling_ref;
mod duplicate_enum_value;
mod duplicate_id;
mod duplicate_key;
mod endless_ref;
mod enum_type_mismatch;
mod failed_list;
mod impossible_bounds;
mod incomplete_list;
mod ineffective_keyword;
mod invalid_default;
mod invalid_example;
mod invalid_field;
mod invalid_header;
mod invalid_pattern;
mod invalid_reply;
mod invalid_schema;
mod invalid_schema_fixes;
mod invalid_schema_messages;
mod invalid_uri;
mod malformed_item;
mod malformed_tool;
mod missing_schemas;
mod misspelling;
mod misspelt_field;
mod misspelt_keyword;
mod no_tools;
mod paged_list;
mod required_undefined;
mod root_not_object;
mod stale_snapshot;
mod template_as_resource;
mod type_names;
mod unfollowed_ref;
mod unreadable_operation;

pub(super) use root_not_object::RootNotObject;
pub(super) use type_names::has_misplaced_parameter;

pub(super) use invalid_schema_messages::shown;

super::bind! {
    "dangling-ref" => dangling_ref::DanglingRef,
    "duplicate-enum-value" => duplicate_enum_value::DuplicateEnumValue,
    "duplicate-id" => duplicate_id::DuplicateId,
    "duplicate-key" => duplicate_key::DuplicateKey,
    "endless-ref" => endless_ref::EndlessRef,
    "enum-type-mismatch" => enum_type_mismatch::EnumTypeMismatch,
    "failed-list" => failed_list::FailedList,
    "impossible-bounds" => impossible_bounds::ImpossibleBounds,
    "incomplete-list" => incomplete_list::IncompleteList,
    "ineffective-keyword" => ineffective_keyword::IneffectiveKeyword,
    "invalid-default" => invalid_default::InvalidDefault,
    "invalid-example" => invalid_example::InvalidExample,
    "invalid-field" => invalid_field::InvalidField,
    "invalid-handshake" => invalid_reply::InvalidReply { flaws: "/_toolvet/handshakeFlaws" },
    "invalid-header" => invalid_header::InvalidHeader,
    "invalid-list" => invalid_reply::InvalidReply { flaws: "/_toolvet/listFlaws" },
    "invalid-pattern" => invalid_pattern::InvalidPattern,
    "invalid-schema" => invalid_schema::InvalidSchema,
    "invalid-uri" => invalid_uri::InvalidUri,
    "lost-in-conversion" => conversion_faults::LostInConversion,
    "malformed-item" => malformed_item::MalformedItem,
    "malformed-tool" => malformed_tool::MalformedTool,
    "missing-schemas" => missing_schemas::MissingSchemas,
    "misspelt-field" => misspelt_field::MisspeltField,
    "misspelt-keyword" => misspelt_keyword::MisspeltKeyword,
    "no-tools" => no_tools::NoTools,
    "paged-list" => paged_list::PagedList,
    "refused-document" => conversion_faults::RefusedDocument,
    "required-undefined" => required_undefined::RequiredUndefined,
    "root-not-object" => RootNotObject { is_for_output: false },
    "stale-snapshot" => stale_snapshot::StaleSnapshot,
    "template-as-resource" => template_as_resource::TemplateAsResource,
    "unfollowed-ref" => unfollowed_ref::UnfollowedRef,
    "unreadable-operation" => unreadable_operation::UnreadableOperation,
}

pub(crate) use misspelling::misspelt;
pub(crate) use misspelt_field::HINTS;
