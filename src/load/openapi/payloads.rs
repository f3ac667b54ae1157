//! Converts the media types and schemas of request bodies and responses.

use super::{
    Loader,
    converters::Conversion,
    schema::{Side, Uses},
};
use crate::{
    document::{Error, NodeId},
    model::{Payload, SchemaRoot, api_fields::ApiKind},
};

/// The size that each response or media type counts against the size limit, on top of its schema.
const RESPONSE_BYTES: usize = 64;

/// A converter prefers the media type that contains the earliest of these texts. The empty text matches any
/// type.
const MEDIA_TYPE_PREFERENCE: [&str; 4] = ["application/json", "json", "form", ""];

type Successes = Vec<(String, Payload)>;

impl Loader {
    /// Returns the successful responses, and the schema of the first one. The other responses are converted
    /// too, so that their references are checked.
    pub(super) fn responses(&mut self, operation: NodeId) -> Result<(Successes, Option<NodeId>), Error> {
        let table = self.follow_field(operation, "responses")?;
        let mut responses = table.map(|table| self.entries(table)).unwrap_or_default();
        responses.retain(|(status, _)| !status.starts_with("x-"));
        responses.sort_unstable();
        self.count_bytes(responses.len() * RESPONSE_BYTES, operation)?;
        let first_success = responses.iter().position(|(status, _)| status.starts_with('2'));
        let mut successes: Successes = Vec::new();
        let mut output: Option<NodeId> = None;
        for (position, (status, written)) in responses.into_iter().enumerate() {
            let response = self.follow(written)?.unwrap_or(written);
            let chosen = self.payload_schema(response)?;
            let schema = chosen.map(|schema| self.convert_schema(schema, Side::Output)).transpose()?;
            if first_success == Some(position) {
                output = schema;
            }
            // If no success is listed, the `default` response describes a success.
            if status.starts_with('2') || (first_success.is_none() && status == "default") {
                self.record_object(ApiKind::Response, response);
                let payload = self.payload(response, self.chosen_media(response), |loader, schema| {
                    loader.convert_schema(schema, Side::Output)
                })?;
                successes.push((
                    status.to_uppercase().replace("DEFAULT", "default"),
                    Payload { schema: schema.map(SchemaRoot::new), ..payload },
                ));
            }
        }
        Ok((successes, output))
    }

    pub(super) fn request_body(
        &mut self,
        conversion: &mut dyn Conversion,
        body: NodeId,
    ) -> Result<Payload, Error> {
        let fault_count = self.conversion_faults.len();
        let media = conversion.body_media(self, body);
        let payload = self.payload(body, media, |loader, schema| conversion.input_schema(loader, schema))?;
        // `payload` converted only the body's other media types, which are not part of the tool. So forget
        // the components that they use, and what the converter loses in them.
        self.uses = Uses::default();
        self.conversion_faults.truncate(fault_count);
        Ok(payload)
    }

    /// `convert` is called for the schemas of the media types other than `written_choice`.
    fn payload(
        &mut self,
        holder: NodeId,
        written_choice: Option<NodeId>,
        mut convert: impl FnMut(&mut Self, NodeId) -> Result<NodeId, Error>,
    ) -> Result<Payload, Error> {
        let mut payload = Payload { node: holder, media: None, schema: None, variants: Vec::new() };
        let mut schemas: Vec<(String, NodeId)> = Vec::new();
        let content = self.field(holder, "content").filter(|&content| !self.node(content).has("$ref"));
        for (media_type, written) in content.map(|content| self.entries(content)).unwrap_or_default() {
            self.count_bytes(RESPONSE_BYTES + media_type.len(), holder)?;
            let Some(media) = self.follow(written)? else { continue };
            self.record_object(ApiKind::MediaType, media);
            if Some(written) == written_choice {
                payload.media = Some(media);
            }
            if let Some(schema) = self.media_schema(media) {
                schemas.push((media_type, schema));
            }
        }
        let chosen = payload.media.and_then(|media| self.media_schema(media));
        for (media_type, schema) in schemas {
            let is_same_as_chosen = chosen
                .is_some_and(|chosen| chosen == schema || self.node(chosen).is_same_json(self.node(schema)));
            if !is_same_as_chosen {
                payload.variants.push((media_type, SchemaRoot::new(convert(self, schema)?)));
            }
        }
        Ok(payload)
    }

    /// The schema of a parameter, a body or a response. This is its own `schema`, or else the schema of its
    /// preferred media type.
    pub(super) fn payload_schema(&mut self, holder: NodeId) -> Result<Option<NodeId>, Error> {
        if let Some(schema) = self.field(holder, "schema") {
            return Ok(Some(schema));
        }
        let Some(media) = self.chosen_media(holder) else { return Ok(None) };
        Ok(self.follow(media)?.and_then(|media| self.media_schema(media)))
    }

    pub(super) fn chosen_media(&self, holder: NodeId) -> Option<NodeId> {
        let preference =
            |media_type: &str| MEDIA_TYPE_PREFERENCE.iter().position(|part| media_type.contains(part));
        let entries = self.node(holder).entries_at("content");
        entries.min_by_key(|&(media_type, _)| preference(media_type)).map(|(_, media)| media.id())
    }

    fn media_schema(&self, media: NodeId) -> Option<NodeId> {
        self.field(media, "schema").or(self.field(media, "itemSchema"))
    }
}
