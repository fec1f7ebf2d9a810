//! A pattern for values that no case matches, and how a user would write it.

use slc_defs::{ClassId, Name};

use crate::{Program, Ty};

/// The first release with unnamed variables and patterns.
const UNNAMED_SINCE: u8 = 22;

/// A pattern for values that no case matches.
#[derive(Clone)]
pub enum Witness {
    /// Any value of its place.
    Any,
    /// The instances of a type.
    Type(Ty),
    /// A record with such components.
    Record(ClassId, Vec<Witness>),
    /// A constant of an enum.
    Constant(ClassId, Name),
}

impl Witness {
    /// What follows `case` in a `switch` on `selector`.
    pub(super) fn label(&self, program: Program<'_>, selector: Ty) -> String {
        match *self {
            Self::Constant(class, name) if selector.class() == Some(class) => name.to_string(),
            _ => self.text(program, &mut 0),
        }
    }

    fn text(&self, program: Program<'_>, variables: &mut u32) -> String {
        let has_unnamed = program.release() >= UNNAMED_SINCE;
        let mut variable = || {
            *variables += 1;
            if has_unnamed { "_".to_owned() } else { format!("x{variables}") }
        };
        match self {
            Self::Any if has_unnamed => variable(),
            Self::Any => format!("var {}", variable()),
            Self::Type(ty) => {
                format!("{} {}", program.type_name(program.upward_projection(*ty)), variable())
            }
            Self::Record(class, components) => {
                let parts: Vec<_> =
                    components.iter().map(|it| it.text(program, variables)).collect();
                format!("{}({})", program.class_name(*class), parts.join(", "))
            }
            Self::Constant(class, name) => format!("{}.{name}", program.class_name(*class)),
        }
    }
}
