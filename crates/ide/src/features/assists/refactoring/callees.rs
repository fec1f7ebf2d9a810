//! The effects of a call. They are known for a small method in source that nothing overrides,
//! and for the platform's value classes and queries. Any other call may do anything.

use slc_defs::hir::{ClassKind, ExprId, ExprKind, Modifiers, Node, Span, TokenIndex};
use slc_defs::{ClassId, KnownClass, MemberId, Name};
use slc_refs::{Meaning, Method, Program, Ty, typed_body};

use super::effects::{EffectWalk, Failure, Storage};
use super::lists;
use crate::features::describe::View;
use crate::features::subtypes::{Reach, map_subtypes};
use crate::file_links::accessed_component;

/// How many calls deep, and in how large a method, effects are sought.
const MAX_DEPTH: usize = 2;
const MAX_EXPRESSIONS: usize = 64;

/// Their objects never change, and their methods are functions of the arguments.
const VALUE_CLASSES: &str = "java.lang.String java.lang.Math java.lang.StrictMath \
    java.math.BigInteger java.math.BigDecimal java.util.regex.Pattern java.util.Locale \
    java.time.Duration java.time.Period java.time.Instant java.time.LocalDate java.time.LocalTime \
    java.time.LocalDateTime";
/// The methods of those that are not.
const IMPURE: &str = "random now getInteger getLong getBoolean getDefault setDefault";
/// The methods of those in `java.lang` that throw for no argument but `null`.
const TOTAL: &str = "length isEmpty isBlank equals equalsIgnoreCase hashCode compareTo \
    compare contains startsWith endsWith lastIndexOf concat trim strip toLowerCase toUpperCase min \
    max abs sqrt pow floor ceil round signum sin cos tan log exp hypot isNaN isInfinite isDigit \
    isLetter isLetterOrDigit isWhitespace intValue longValue doubleValue booleanValue charValue";
/// Methods of `java.lang` and `java.util` whose contract is to change nothing and throw nothing.
const QUERIES: &str = "size length isEmpty isPresent getKey getValue getMessage";
/// The same, with a result that never changes.
const CONSTANT_QUERIES: &str = "java.lang.Object.getClass java.lang.Enum.name \
    java.lang.Enum.ordinal java.lang.Class.getName java.lang.Class.getSimpleName \
    java.lang.Class.isArray java.lang.Class.isInterface java.lang.Class.isPrimitive";
/// Queries that may reject their argument.
const PARTIAL_QUERIES: &str = "contains containsKey indexOf charAt";
/// A new object of these classes, made from no other, touches nothing else.
const CONTAINERS: &str = "Object StringBuilder ArrayList LinkedList ArrayDeque HashMap \
    LinkedHashMap TreeMap HashSet LinkedHashSet TreeSet";

fn is_value_class(program: Program<'_>, class: ClassId) -> bool {
    program.unboxed(class.into()).is_some() || lists(VALUE_CLASSES, &program.qualified_name(class))
}

/// Whether nothing can change a value of this type.
pub(super) fn is_immutable(program: Program<'_>, ty: Ty) -> bool {
    ty == Ty::NULL
        || ty.primitive().is_some()
        || !ty.is_array() && ty.class().is_some_and(|it| is_value_class(program, it))
}

impl EffectWalk<'_> {
    /// Adds what a call or a `new` does once its operands have their values.
    pub(super) fn call(&mut self, id: ExprId) {
        let (body, typed) = (&*self.typed.body, &self.typed[id]);
        let (receiver, arguments) = match body[id].kind {
            ExprKind::Call { callee, arguments } => match body[callee].kind {
                ExprKind::Select { receiver, .. } => (Some(receiver), &body[arguments]),
                _ => (None, &body[arguments]),
            },
            ExprKind::New(ref new) if new.class.is_none() => (new.outer, &body[new.arguments]),
            _ => return self.do_anything(),
        };
        let Meaning::Call(callee) = &typed.meaning else { return self.do_anything() };
        let method = &*callee.method;
        if let Some(receiver) = receiver.filter(|_| !method.modifiers.is_static()) {
            self.dereference(receiver);
        }
        let is_known = self.library_call(method, arguments)
            || self.source_call(method)
            || self.object_query(method);
        if !is_known {
            self.do_anything();
        }
    }

    fn library_call(&mut self, method: &Method, arguments: &[ExprId]) -> bool {
        let (program, class, name) = (self.program, method.id.class, method.id.key.name);
        let info = program.info(class);
        if !info.package.as_str().starts_with("java.") {
            return false;
        }
        let is_core = matches!(info.package.as_str(), "java.lang" | "java.util");
        let takes_values = arguments.iter().all(|&it| is_immutable(program, self.typed[it].ty));
        let is_constant = |it: &ExprId| self.typed[*it].constant.is_some();
        let (is_new, are_constant) = (name == Name::CONSTRUCTOR, arguments.iter().all(is_constant));
        let (qualified, name) = (program.qualified_name(class), name.as_str());
        let is_collection =
            ["java.util.List", "java.util.Set", "java.util.Map"].contains(&&*qualified);
        if takes_values && is_value_class(program, class) && !lists(IMPURE, name) {
            self.effects.allocates |= match is_new {
                true => info.package.as_str() == "java.lang",
                false => !is_immutable(program, method.result),
            };
            if !(is_core && lists(TOTAL, name) || name == "toString" && arguments.is_empty()) {
                self.fail(Failure::Argument);
            }
            if name != "equals" {
                let objects = arguments.iter().filter(|&&it| self.typed[it].ty.is_reference());
                objects.collect::<Vec<_>>().into_iter().for_each(|&it| self.dereference(it));
            }
        } else if is_collection && name == "of" && takes_values {
            self.fail(Failure::Argument);
        } else if is_core && is_new && are_constant {
            let is_exception = program.is_a(class.into(), KnownClass::Throwable);
            self.effects.allocates = true;
            if !is_exception && !arguments.is_empty() {
                self.fail(Failure::Argument);
            }
            return is_exception || lists(CONTAINERS, info.name().as_str());
        } else if is_core && arguments.is_empty() && lists(QUERIES, name) {
            self.read(Storage::Anything);
        } else if is_core
            && (lists(PARTIAL_QUERIES, name) || name == "get" && qualified == "java.util.List")
        {
            self.read(Storage::Anything);
            self.fail(Failure::Unknown);
        } else {
            return lists(CONSTANT_QUERIES, &format!("{qualified}.{name}"));
        }
        true
    }

    /// `equals`, `hashCode` and `toString` are taken to keep their contracts.
    fn object_query(&mut self, method: &Method) -> bool {
        let is_query = !method.modifiers.is_static()
            && match (method.id.key.name.as_str(), &*method.formals) {
                ("hashCode" | "toString", []) => true,
                ("equals", [other]) => other.ty == self.program.object(),
                _ => false,
            };
        self.effects.reads.extend(is_query.then_some(Storage::Anything));
        is_query
    }

    fn may_be_overridden(&self, method: MemberId) -> bool {
        let view = View { db: self.db, file: method.class.file(self.db), body: None };
        let namesakes = map_subtypes(view, method.class, Reach::All, |view, class| {
            view.program()
                .methods_named(class, method.key.name)
                .iter()
                .any(|it| it.id.class == class)
                .then_some(())
        });
        !namesakes.is_empty()
    }

    fn source_call(&mut self, method: &Method) -> bool {
        let (program, id) = (self.program, method.id);
        if method.modifiers.contains(Modifiers::IMPLICIT)
            && let Some(component) = accessed_component(program, id)
        {
            self.read(Storage::FinalField(component));
            return true;
        }
        let info = program.info(id.class);
        let is_fixed = info.modifiers.is_final()
            || matches!(info.header.kind, ClassKind::Record | ClassKind::Compact)
            || method
                .modifiers
                .intersects(Modifiers::STATIC | Modifiers::PRIVATE | Modifiers::FINAL);
        // Such a method is there to be overridden, perhaps by a class that is not checked.
        let is_hook = info.header.kind.is_interface()
            || method.result == Ty::VOID
            || method.modifiers.contains(Modifiers::PROTECTED);
        if !is_fixed && is_hook
            || self.depth == MAX_DEPTH
            || id.key.name == Name::CONSTRUCTOR
            || method.modifiers.contains(Modifiers::SYNCHRONIZED)
            || id.class.is_binary(program.db)
            || id.class.as_local(program.db).is_some()
        {
            return false;
        }
        let typed = typed_body(program.db, id);
        let typed = typed.filter(|it| !it.has_errors && it.body.exprs.len() <= MAX_EXPRESSIONS);
        let Some((block, typed)) = typed.and_then(|it| Some((it.body.code.block?, it))) else {
            return false;
        };
        let whole = Span { last: TokenIndex::MAX, ..Span::default() };
        let mut walk = EffectWalk::new(self.db, &typed, whole, self.depth + 1);
        walk.node(Node::Stmt(block));
        if !is_fixed && (!walk.effects.writes.is_empty() || self.may_be_overridden(id)) {
            return false;
        }
        let effects = &mut self.effects;
        effects.reads.extend(walk.effects.reads);
        effects.writes.extend(walk.effects.writes);
        effects.allocates |= walk.effects.allocates;
        effects.failures.extend(walk.effects.failures.into_iter().map(|failure| match failure {
            Failure::Null(_) => Failure::Null(None),
            Failure::Argument => Failure::Unknown,
            other => other,
        }));
        true
    }
}
