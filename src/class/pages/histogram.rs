//! How the grades are spread.

use maud::{Markup, html};

use crate::class::{counted, rounded};

const TENTHS: usize = 10;

/// A bar for each tenth of `max`, and a last one for full marks and more.
pub fn histogram(totals: &[f64], max: f64) -> Markup {
    let start = |bar: usize| rounded(max * bar as f64 / TENTHS as f64);
    let mut counts = [0; TENTHS + 1];
    for &total in totals {
        counts[(0..=TENTHS).rfind(|&bar| start(bar) <= total).unwrap_or(0)] += 1;
    }
    let tallest = counts.into_iter().max().unwrap_or(0).max(1);
    html! {
        ol.histogram {
            @for (bar, count) in counts.into_iter().enumerate() {
                @let end = if bar < TENTHS { format!("to under {}", start(bar + 1)) } else { "or more".into() };
                li title={ (counted(count, "student")) " with " (start(bar)) " " (end) } {
                    span.count { (count) }
                    span.bar style={ "height: " (count * 120 / tallest) "px" } {}
                    span.muted { (start(bar)) "+" }
                }
            }
        }
    }
}
