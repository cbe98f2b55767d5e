//! What a student's program cannot do.
