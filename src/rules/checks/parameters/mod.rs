mod ambiguous_parameter;
mod default_mismatch;
mod enum_mismatch;
mod missing_enum;
pub(super) mod need;
mod parameter_description;
mod required_mismatch;
mod shapeless_object;
mod undescribed_parameters;

super::bind! {
    "ambiguous-parameter" => ambiguous_parameter::AmbiguousParameter,
    "default-mismatch" => default_mismatch::DefaultMismatch,
    "enum-mismatch" => enum_mismatch::EnumMismatch,
    "missing-enum" => missing_enum::MissingEnum,
    "parameter-description" => parameter_description::ParameterDescription,
    "required-mismatch" => required_mismatch::RequiredMismatch,
    "shapeless-object" => shapeless_object::ShapelessObject,
    "undescribed-parameters" => undescribed_parameters::UndescribedParameters,
}
