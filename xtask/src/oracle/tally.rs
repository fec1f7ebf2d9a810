//! Counts of agreements, disagreements and exclusions.

use std::collections::BTreeMap;
use std::fmt;

/// The outcomes of one kind of comparison.
pub(crate) struct Tally {
    name: &'static str,
    agreed: usize,
    disagreed: usize,
    /// Remarks, each with how often it applies.
    notes: BTreeMap<String, usize>,
}

impl Tally {
    pub(crate) fn new(name: &'static str) -> Self {
        Self { name, agreed: 0, disagreed: 0, notes: BTreeMap::new() }
    }

    pub(crate) fn agree(&mut self) {
        self.agreed += 1;
    }

    /// Counts a disagreement, and prints it at once.
    pub(crate) fn disagree(&mut self, description: impl fmt::Display) {
        self.disagree_silently();
        println!("{description}");
    }

    pub(crate) fn disagree_silently(&mut self) {
        self.disagreed += 1;
    }

    /// Counts something that is neither an agreement nor a disagreement.
    pub(crate) fn exclude(&mut self, reason: &str) {
        self.note(format!("left out: {reason}"));
    }

    /// Counts a fact about something that is also counted as one or the other.
    pub(crate) fn note(&mut self, remark: impl Into<String>) {
        *self.notes.entry(remark.into()).or_default() += 1;
    }

    pub(crate) fn is_unanimous(&self) -> bool {
        self.disagreed == 0
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.agreed + self.disagreed;
        write!(out, "{}: {} of {total} agree", self.name, self.agreed)?;
        // Rounded down, so that only full agreement reads as 100%.
        if let Some(hundredths) = (self.agreed * 10_000).checked_div(total) {
            write!(out, " ({}.{:02}%)", hundredths / 100, hundredths % 100)?;
        }
        self.notes.iter().try_for_each(|(remark, count)| write!(out, "\n{count:>9} {remark}"))
    }
}

/// What one side has, for a line about a disagreement.
pub(crate) fn or_nothing(found: Option<impl fmt::Display>) -> String {
    found.map_or_else(|| "nothing".to_owned(), |found| format!("`{found}`"))
}

#[cfg(test)]
mod tests {
    #[test]
    fn one_disagreement_never_rounds_up_to_all() {
        let mut tally = super::Tally::new("links");
        (0..99_999).for_each(|_| tally.agree());
        tally.disagree("one");
        tally.exclude("labels");
        let expected = "links: 99999 of 100000 agree (99.99%)\n        1 left out: labels";
        assert_eq!(tally.to_string(), expected);
        assert!(!tally.is_unanimous());
    }
}
