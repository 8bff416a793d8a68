//! Results as pictures, tables and files for other programs. A result's own text and JSON are beside its type.

mod axis;
pub(crate) mod dot;
pub(crate) mod grades;
pub(crate) mod heat_map;
pub(crate) mod junit;
mod plot;
mod spreadsheet;
pub(crate) mod strategy_json;
mod svg;
mod value_map;
pub(crate) mod values;
pub(crate) mod worksheet;
