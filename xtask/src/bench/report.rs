//! The table of figures beside their targets.

/// The peer of the rows that say how near a latency is to the least that the protocol allows.
pub(super) const NOTHING: &str = "a request that does nothing";

#[derive(Clone, Copy)]
pub(super) enum Unit {
    Milliseconds,
    MiB,
}

/// How two figures compare, and the ratio that slc aims for, if any.
#[derive(Clone, Copy)]
pub(super) enum Target {
    /// The peer's figure over slc's, which should be at least this.
    Better(Option<f64>),
    /// slc's figure over the peer's, which should be at most this.
    Within(f64),
}

/// One figure of slc's beside one of a peer's.
pub(super) struct Row {
    pub(super) measure: String,
    pub(super) unit: Unit,
    pub(super) ours: f64,
    pub(super) peer: &'static str,
    pub(super) theirs: f64,
    pub(super) target: Target,
}

impl Row {
    pub(super) fn time(
        measure: impl Into<String>,
        ours: f64,
        (peer, theirs): (&'static str, f64),
        target: Target,
    ) -> Self {
        Self { measure: measure.into(), unit: Unit::Milliseconds, ours, peer, theirs, target }
    }

    pub(super) fn memory(
        measure: impl Into<String>,
        ours: f64,
        peer: (&'static str, f64),
        target: Target,
    ) -> Self {
        Self { unit: Unit::MiB, ..Self::time(measure, ours, peer, target) }
    }

    pub(super) fn ratio(&self) -> f64 {
        match self.target {
            Target::Better(_) => self.theirs / self.ours,
            Target::Within(_) => self.ours / self.theirs,
        }
    }

    fn line(&self) -> String {
        let ratio = self.ratio();
        let met = |is_met| if is_met { "yes" } else { "**no**" };
        let verdict = match self.target {
            Target::Better(None) => "|".to_owned(),
            Target::Better(Some(least)) => format!("at least {least}x | {}", met(ratio >= least)),
            Target::Within(most) => format!("within {most}x | {}", met(ratio <= most)),
        };
        let [ours, theirs] = [self.ours, self.theirs].map(|figure| self.unit.show(figure));
        let Self { measure, peer, .. } = self;
        format!("| {measure} | {ours} | {peer} | {theirs} | {}x | {verdict} |", rounded(ratio))
    }
}

impl Unit {
    fn show(self, figure: f64) -> String {
        match self {
            Self::Milliseconds if figure >= 1e3 => format!("{} s", rounded(figure / 1e3)),
            Self::Milliseconds => format!("{} ms", rounded(figure)),
            Self::MiB => format!("{figure:.0} MiB"),
        }
    }
}

/// A number with three significant digits, or all those before its point.
pub(super) fn rounded(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{number:.decimals$}")
}

/// Starts a Markdown table whose columns after the first hold numbers.
pub(crate) fn table(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| {} |", columns.join(" | "));
    println!("| --- |{}", " ---: |".repeat(columns.len() - 1));
}

pub(super) fn print(rows: &[Row]) {
    if !rows.is_empty() {
        table("Targets", &["Measure", "slc", "Beside", "Its figure", "Ratio", "Target", "Met"]);
        rows.iter().for_each(|row| println!("{}", row.line()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_target_has_its_own_direction() {
        let line = |target| Row::time("Check", 50.0, ("javac", 1234.0), target).line();
        let start = "| Check | 50.0 ms | javac | 1.23 s |";
        let missed = format!("{start} 24.7x | at least 30x | **no** |");
        assert_eq!(line(Target::Better(Some(30.0))), missed);
        assert_eq!(line(Target::Within(5.0)), format!("{start} 0.041x | within 5x | yes |"));
    }
}
