//! When work came in, as the platforms write it.

use chrono::{DateTime, FixedOffset, NaiveDateTime};

use super::sheet::values;

const WITH_ZONE: [&str; 2] = ["%Y-%m-%d %H:%M:%S%.f %#z", "%+"];
/// None has the day and the month both as numbers before the year, since their order would be a guess.
const WITHOUT_ZONE: [&str; 8] = [
    "%Y-%m-%d %H:%M:%S%.f",
    "%Y-%m-%d %H:%M",
    "%A %d %B %Y %I:%M %p",
    "%A %d %B %Y %H:%M",
    "%d %B %Y %I:%M %p",
    "%d %B %Y %H:%M",
    "%B %d %Y %I:%M %p",
    "%B %d %Y %H:%M",
];

/// `zone` is for a time that names none.
pub fn read(text: &str, zone: FixedOffset) -> Option<DateTime<FixedOffset>> {
    let text = values::narrowed(text).replace(',', "");
    let zoned = |form: &&str| DateTime::parse_from_str(&text, form).ok();
    let local = |form: &&str| NaiveDateTime::parse_from_str(&text, form).ok();
    WITH_ZONE.iter().find_map(zoned).or_else(|| {
        let time = WITHOUT_ZONE.iter().find_map(local)?;
        time.and_local_timezone(zone).single()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_platforms_time_is_read_and_an_ambiguous_one_is_not() {
        let zone = FixedOffset::west_opt(4 * 3600).unwrap();
        for text in [
            "2026-10-06 21:05:00",
            "2026-10-07 01:05:00.000000000 Z",
            "2026-10-06 18:05:00.000000000 -07:00",
            "2026-10-07T01:05:00Z",
            "Tuesday, 6 October 2026, 9:05\u{202f}PM",
            "6 October 2026, 21:05",
            "Oct 6, 2026 9:05 PM",
        ] {
            let time = read(text, zone).map(|time| time.with_timezone(&zone).to_rfc3339());
            assert_eq!(time.as_deref(), Some("2026-10-06T21:05:00-04:00"), "{text}");
        }
        assert_eq!(read("06/10/2026 21:05", zone), None);
    }
}
