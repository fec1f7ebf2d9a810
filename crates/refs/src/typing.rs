//! The one walk that types a body.
mod result;
use crate::findings::{Findings, Keep};
pub use result::*;
use slc_defs::{Db, MemberId, Owner, hir::Body};
use std::sync::Arc;
/// Types a body, and records its links. This is not a query: it takes microseconds.
pub fn type_body(db: &dyn Db, member: MemberId, body: &Arc<Body>) -> TypedBody {
    walk(db, member, body, &mut Findings::new(Owner::Member(member), Keep::Links))
}
pub(crate) fn walk(_: &dyn Db, member: MemberId, body: &Arc<Body>, _: &mut Findings) -> TypedBody {
    TypedBody {
        member,
        body: body.clone(),
        tables: Tables::default(),
        links: Vec::new(),
        has_errors: true,
        local_classes: None,
    }
}
pub(crate) fn evaluate_field(_: &dyn Db, _: MemberId, _: &Arc<Body>) -> crate::FieldConstants {
    crate::FieldConstants::default()
}
