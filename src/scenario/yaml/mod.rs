//! YAML text to values that know their lines, in one pass over one parser's events, and text back to YAML.

pub(crate) mod document;
pub(crate) mod edit;
mod events;
mod node;
pub(super) mod scalar;

pub(crate) use document::some_documents;
pub(crate) use node::Span;
pub(crate) use node::{Field, Fields, Node, Value};
