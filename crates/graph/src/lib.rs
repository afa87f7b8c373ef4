//! Veinwork's material documents: node library, validation, edits and file format.
