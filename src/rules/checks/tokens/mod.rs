mod unused_definition;

super::bind! {
    "unused-definition" => unused_definition::UnusedDefinition,
}
