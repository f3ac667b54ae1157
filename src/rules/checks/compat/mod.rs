//! Checks for things that are valid, but that a selected client refuses or mangles. The limits of each client
//! are in `rules/targets`.

mod array_or_string;
mod array_without_items;
mod binary_body;
mod boolean_schema;
mod double_underscore;
mod dropped_keyword;
mod huge_integer;
mod max_items_sum;
mod missing_properties;
mod missing_type;
mod non_json_body;
mod non_object_body;
mod open_object;
mod openapi_version;
mod optional_property;
mod parameter_style;
mod path_parameter;
mod path_variable;
mod property_key;
mod recursive_ref;
mod ref_outside_defs;
mod regex_dialect;
mod repeated_placeholder;
mod request_size;
mod reserved_name;
mod root_combinator;
mod schema_depth;
mod schema_dialect;
mod schema_size;
mod server_url;
mod sibling_keywords;
mod size;
mod too_many_tools;
mod tuple_items;
mod type_array;
mod unescaped_reference;
mod unexpected_body;
mod unreadable_response;
mod unreadable_tool;
mod unsupported_enum;
mod unsupported_format;
mod unsupported_keyword;
mod unsupported_parameter;
mod untyped_parameter;

super::bind! {
    "array-or-string" => array_or_string::ArrayOrString,
    "array-without-items" => array_without_items::ArrayWithoutItems,
    "binary-body" => binary_body::BinaryBody,
    "boolean-schema" => boolean_schema::BooleanSchema,
    "double-underscore" => double_underscore::DoubleUnderscore,
    "dropped-keyword" => dropped_keyword::DroppedKeyword,
    "huge-integer" => huge_integer::HugeInteger,
    "max-items-sum" => max_items_sum::MaxItemsSum,
    "missing-properties" => missing_properties::MissingProperties,
    "missing-type" => missing_type::MissingType,
    "non-json-body" => non_json_body::NonJsonBody,
    "non-object-body" => non_object_body::NonObjectBody,
    "open-object" => open_object::OpenObject,
    "openapi-version" => openapi_version::OpenapiVersion,
    "optional-property" => optional_property::OptionalProperty,
    "output-not-object" => super::schema::RootNotObject { is_for_output: true },
    "parameter-style" => parameter_style::ParameterStyle,
    "path-parameter" => path_parameter::PathParameter,
    "path-variable" => path_variable::PathVariable,
    "property-key" => property_key::PropertyKey,
    "recursive-ref" => recursive_ref::RecursiveRef,
    "ref-outside-defs" => ref_outside_defs::RefOutsideDefs,
    "regex-dialect" => regex_dialect::RegexDialect,
    "repeated-placeholder" => repeated_placeholder::RepeatedPlaceholder,
    "request-size" => request_size::RequestSize,
    "reserved-name" => reserved_name::ReservedName,
    "root-combinator" => root_combinator::RootCombinator,
    "schema-depth" => schema_depth::SchemaDepth,
    "schema-dialect" => schema_dialect::SchemaDialect,
    "schema-size" => schema_size::SchemaSize,
    "server-url" => server_url::ServerUrl,
    "sibling-keywords" => sibling_keywords::SiblingKeywords,
    "too-many-tools" => too_many_tools::TooManyTools,
    "tuple-items" => tuple_items::TupleItems,
    "type-array" => type_array::TypeArray,
    "unescaped-reference" => unescaped_reference::UnescapedReference,
    "unexpected-body" => unexpected_body::UnexpectedBody,
    "unreadable-response" => unreadable_response::UnreadableResponse,
    "unreadable-tool" => unreadable_tool::UnreadableTool,
    "unsupported-enum" => unsupported_enum::UnsupportedEnum,
    "unsupported-format" => unsupported_format::UnsupportedFormat,
    "unsupported-keyword" => unsupported_keyword::UnsupportedKeyword,
    "unsupported-parameter" => unsupported_parameter::UnsupportedParameter,
    "untyped-parameter" => untyped_parameter::UntypedParameter,
}
