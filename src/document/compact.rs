//! A node as compact JSON: keys in source order, and non-ASCII text unescaped.

use super::{Kind, Node, NodeId};

impl Node<'_> {
    pub(crate) fn to_json(self) -> String {
        self.to_json_without(&|_| false)
    }

    /// Leaves out the object entries whose value is `skipped`.
    pub(crate) fn to_json_without(self, skipped: &impl Fn(NodeId) -> bool) -> String {
        let mut json: Vec<u8> = Vec::with_capacity(self.value_span().len().min(4096));
        self.write(&mut json, skipped);
        String::from_utf8(json).expect("only whole strings are written")
    }

    fn write(self, json: &mut Vec<u8>, skipped: &impl Fn(NodeId) -> bool) {
        match self.kind() {
            Kind::Object => {
                json.push(b'{');
                for (index, (key, value)) in
                    self.entries().filter(|(_, value)| !skipped(value.id)).enumerate()
                {
                    json.extend((index > 0).then_some(b','));
                    write_string(json, key);
                    json.push(b':');
                    value.write(json, skipped);
                }
                json.push(b'}');
            }
            Kind::Array => {
                json.push(b'[');
                for (index, item) in self.items().enumerate() {
                    json.extend((index > 0).then_some(b','));
                    item.write(json, skipped);
                }
                json.push(b']');
            }
            Kind::String => write_string(json, self.scalar().unwrap_or_default()),
            _ => json.extend_from_slice(self.scalar().unwrap_or_default().as_bytes()),
        }
    }
}

fn write_string(json: &mut Vec<u8>, text: &str) {
    // Without a branch, this takes many bytes at a time.
    if text.bytes().fold(true, |is_plain, byte| is_plain & (byte >= b' ') & (byte != b'"') & (byte != b'\\'))
    {
        json.push(b'"');
        json.extend_from_slice(text.as_bytes());
        json.push(b'"');
    } else {
        serde_json::to_writer(json, text).expect("writing to memory cannot fail");
    }
}
