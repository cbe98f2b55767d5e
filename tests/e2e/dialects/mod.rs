//! Generated programs: correct ones lose nothing, and a bug costs its own item.
