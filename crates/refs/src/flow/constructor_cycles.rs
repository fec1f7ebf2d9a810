//! Constructors that call themselves through `this(…)` (JLS 8.8.7).

use rustc_hash::FxHashMap;
use slc_defs::{Code, Db, Owner, Site};

use super::construction::Part;
use super::summary::Delegation;
use crate::findings::Findings;

/// How many calls of a cycle one message points at.
const MAX_NAMED_CALLS: usize = 8;

pub(super) fn check_cycles(db: &dyn Db, constructors: &[Part<'_>], findings: &mut Findings) {
    let (mut unvisited, mut first_mentions) = (FxHashMap::default(), FxHashMap::default());
    for constructor in constructors {
        first_mentions.entry(constructor.id).or_insert(Site::Member(constructor.id));
        if let Some(Delegation { span, target: Some(target) }) = constructor.summary.delegation {
            let call = Site::Tokens(Owner::of_member(db, constructor.id), span);
            unvisited.insert(constructor.id, (call, target));
            first_mentions.entry(target).or_insert(call);
        }
    }
    for constructor in constructors {
        let (mut path, mut next) = (Vec::new(), constructor.id);
        while let Some((call, target)) = unvisited.remove(&next) {
            path.push((next, call));
            next = target;
        }
        let Some(start) = path.iter().position(|it| it.0 == next) else { continue };
        // javac points at the first mention of the constructor, which may be a call of it.
        let (site, declaration) = (first_mentions[&next], Site::Member(next));
        let message = match site == declaration {
            true => "this constructor calls itself",
            false => "this runs a constructor that calls itself",
        };
        let diagnostic = findings.report_at(Code::ConstructorCycle, site, message);
        if site != declaration {
            diagnostic.label(declaration, "this constructor");
        }
        for &(_, call) in path[start..].iter().filter(|it| it.1 != site).take(MAX_NAMED_CALLS) {
            diagnostic.label(call, "through this call");
        }
        diagnostic.help("end the chain with a constructor that does not call `this(…)`");
    }
}
