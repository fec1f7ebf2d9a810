//! The search for values that no pattern matches.
//!
//! The patterns are the rows of a matrix with a column for each value still to be matched. The first
//! column's type is divided into its alternatives, and each goes on with the rows that match it. A
//! record's components become new columns. See Maranget, "Warnings for pattern matching" (2007).

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};
use slc_defs::{ClassId, Name};

use super::alternatives::{Alternative, alternatives};
use super::witness::Witness;
use super::{Pattern, TooComplex};
use crate::{Program, Ty};

/// How many rows, patterns and alternatives one search may look at.
const MAX_STEPS: usize = 2_000_000;
/// How many columns deep it may go, which bounds the stack.
const MAX_DEPTH: usize = 1_000;

/// The patterns left in a row, as the position of the first in [`Search::cells`]. It is none once
/// they all match anything.
type Row = Option<usize>;
/// For each combination that is not covered, a witness for each column, the first column last.
type Missing = Vec<Vec<Witness>>;

/// Up to `limit` patterns for the values of `ty` that none of `patterns` matches.
pub(super) fn uncovered(
    program: Program<'_>,
    ty: Ty,
    patterns: &[Pattern],
    limit: usize,
) -> Result<Vec<Witness>, TooComplex> {
    let mut search =
        Search { program, limit, cells: Vec::new(), alternatives: FxHashMap::default(), steps: 0 };
    let rows: Vec<_> = patterns.iter().map(|it| search.prepend(it, None)).collect();
    Ok(search.missing(&[ty], &rows, 0)?.into_iter().flatten().collect())
}

struct Search<'a> {
    program: Program<'a>,
    limit: usize,
    /// A pattern and the rest of its row. Rows share their ends.
    cells: Vec<(&'a Pattern, Row)>,
    alternatives: FxHashMap<(Ty, ClassId), Rc<[Alternative]>>,
    steps: usize,
}

/// The rows of a matrix by what their first pattern matches, each without that pattern.
#[derive(Default)]
struct Column<'a> {
    /// Those that match every value of the column's type.
    total: Vec<Row>,
    instances: FxHashMap<ClassId, Vec<Row>>,
    records: FxHashMap<ClassId, Vec<(&'a [Pattern], Row)>>,
    /// Constants stand only in the first matrix, which has one column.
    constants: FxHashMap<ClassId, FxHashSet<Name>>,
}

/// Puts a witness for the first column before each of `rest`.
fn with_first(first: &Witness, rest: &[Vec<Witness>]) -> Missing {
    rest.iter().map(|rest| rest.iter().chain([first]).cloned().collect()).collect()
}

impl<'a> Search<'a> {
    fn prepend(&mut self, pattern: &'a Pattern, rest: Row) -> Row {
        if rest.is_none() && matches!(pattern, Pattern::Any) {
            return None;
        }
        self.steps += 1;
        self.cells.push((pattern, rest));
        Some(self.cells.len() - 1)
    }

    /// What `rows` leave uncovered of the columns with these types, the first column last.
    fn missing(&mut self, types: &[Ty], rows: &[Row], depth: usize) -> Result<Missing, TooComplex> {
        self.steps += rows.len() + 1;
        if self.steps > MAX_STEPS || depth > MAX_DEPTH {
            return Err(TooComplex);
        }
        if rows.contains(&None) {
            return Ok(Vec::new());
        }
        // Only the selector is divided when no row is left, to list its cases.
        let Some((&ty, rest)) = types.split_last().filter(|_| depth == 0 || !rows.is_empty())
        else {
            return Ok(vec![vec![Witness::Any; types.len()]]);
        };
        let column = self.first_column(ty, rows);
        let mut fewest: Option<Missing> = None;
        if depth == 0 || column.total.len() < rows.len() {
            // A type variable or an intersection is covered if any of its classes is.
            for root in self.program.classes_of(ty) {
                let Some(missing) = self.divide(ty, root, rest, &column, depth)? else { continue };
                if fewest.as_ref().is_none_or(|it| missing.len() < it.len()) {
                    fewest = Some(missing);
                }
            }
        }
        match fewest {
            Some(missing) => Ok(missing),
            None => Ok(with_first(&Witness::Any, &self.missing(rest, &column.total, depth + 1)?)),
        }
    }

    fn first_column(&self, ty: Ty, rows: &[Row]) -> Column<'a> {
        let mut column = Column::default();
        for &cell in rows.iter().flatten() {
            let (pattern, rest) = self.cells[cell];
            match *pattern {
                Pattern::Any => column.total.push(rest),
                Pattern::Type(tested) if self.program.is_subtype(ty, tested) => {
                    column.total.push(rest)
                }
                Pattern::Type(tested) => {
                    if let Some(class) = tested.class() {
                        column.instances.entry(class).or_default().push(rest);
                    }
                }
                Pattern::Record(class, ref components) => {
                    column.records.entry(class).or_default().push((components, rest));
                }
                Pattern::Constant(class, name) => {
                    column.constants.entry(class).or_default().insert(name);
                }
            }
        }
        column
    }

    /// What is missing among the alternatives of `root`, a class of the first column's type. There
    /// is no answer if the class has no parts to tell apart.
    fn divide(
        &mut self,
        ty: Ty,
        root: ClassId,
        rest: &[Ty],
        column: &Column<'a>,
        depth: usize,
    ) -> Result<Option<Missing>, TooComplex> {
        let program = self.program;
        // Unlike the JLS, javac divides a class only if some pattern names one at or below it.
        let mut named =
            column.instances.keys().chain(column.records.keys()).chain(column.constants.keys());
        if !column.instances.is_empty() && !named.any(|&class| program.is_subclass(class, root)) {
            return Ok(None);
        }
        let all = self.alternatives.entry((ty, root));
        let all = all.or_insert_with(|| alternatives(program, ty, root).into()).clone();
        // As in javac, an enum with no constants still needs a case.
        let is_selector_enum =
            depth == 0 && program.info(root).is_enum() && !program.enum_constants(root).is_empty();
        let is_undivided = matches!(*all, [only] if only.class == root);
        if all.is_empty()
            || (is_undivided && !is_selector_enum && !column.records.contains_key(&root))
        {
            return Ok(None);
        }
        self.steps += all.len();
        // Alternatives that match the same rows miss the same values.
        let (mut missing, mut by_rows) =
            (Missing::new(), FxHashMap::<Vec<Row>, Missing>::default());
        for &alternative in all.iter() {
            let class = alternative.class;
            let tested = program.hierarchy(class).all().filter_map(|it| column.instances.get(&it));
            let rows: Vec<_> = tested.flatten().chain(&column.total).copied().collect();
            self.steps += rows.len();
            if let Some(records) = column.records.get(&class) {
                missing.extend(self.deconstruct(alternative, records, &rows, rest, depth)?);
            } else if rows.is_empty() && (is_selector_enum || column.constants.contains_key(&class))
            {
                let is_named =
                    |name| column.constants.get(&class).is_some_and(|it| it.contains(name));
                let unnamed = program.enum_constants(class).iter().filter(|name| !is_named(*name));
                missing.extend(unnamed.map(|&name| vec![Witness::Constant(class, name)]));
            } else {
                if !by_rows.contains_key(&rows) {
                    by_rows.insert(rows.clone(), self.missing(rest, &rows, depth + 1)?);
                }
                // Every other alternative has these rows too.
                if rows.len() == column.total.len() && by_rows[&rows].is_empty() {
                    return Ok(Some(Missing::new()));
                }
                missing.extend(with_first(&Witness::Type(alternative.ty), &by_rows[&rows]));
            }
            if missing.len() >= self.limit {
                missing.truncate(self.limit);
                break;
            }
        }
        Ok(Some(missing))
    }

    /// What is missing of a record, given its record patterns and the rows that match it whole.
    fn deconstruct(
        &mut self,
        record: Alternative,
        patterns: &[(&'a [Pattern], Row)],
        whole: &[Row],
        rest: &[Ty],
        depth: usize,
    ) -> Result<Missing, TooComplex> {
        let components = record.component_types(self.program);
        let mut rows = Vec::new();
        for &(patterns, row) in patterns {
            rows.push(patterns.iter().rfold(row, |row, pattern| self.prepend(pattern, row)));
        }
        for &row in whole {
            rows.push(components.iter().fold(row, |row, _| self.prepend(&Pattern::Any, row)));
        }
        let types: Vec<_> = rest.iter().chain(components.iter().rev()).copied().collect();
        let mut missing = self.missing(&types, &rows, depth + 1)?;
        for witnesses in &mut missing {
            let components = witnesses.drain(rest.len()..).rev().collect();
            witnesses.push(Witness::Record(record.class, components));
        }
        Ok(missing)
    }
}
