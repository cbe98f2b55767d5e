//! [`Report`](crate::grade::Report) -> terminal, JSON, HTML, JUnit, Gradescope and GitHub.
