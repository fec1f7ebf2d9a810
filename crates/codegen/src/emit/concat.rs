//! The `+` of strings: a `StringBuilder` in release 8 and in `java.base`, else `StringConcatFactory`.

use slc_classfile::Op;
use slc_defs::KnownClass;
use slc_defs::hir::Primitive;
use slc_refs::{Ty, Value};

use super::{Emitter, width};
use crate::tree::{Bootstrap, Expr, ExprKind, Loadable};

const BUILDER: &str = "java/lang/StringBuilder";
/// The most slots of arguments that `StringConcatFactory` takes.
const MAX_SLOTS: usize = 200;
/// A recipe is one constant, whose characters may take three bytes each.
const MAX_RECIPE: usize = u16::MAX as usize / 3 - MAX_SLOTS;
/// What stands in a recipe for an argument, and for a constant.
const ARGUMENT: u16 = 1;
const CONSTANT: u16 = 2;

/// One call of the factory.
#[derive(Default)]
struct Recipe {
    text: Vec<u16>,
    constants: Vec<Loadable>,
    arguments: Vec<Ty>,
    /// javac counts the constants too.
    slots: usize,
}

impl<'a> Emitter<'a, '_> {
    pub(super) fn concat(&mut self, parts: &'a [Expr]) {
        self.start_builder();
        self.join(None, parts);
    }

    /// Leaves the address of a variable and its value after `+=`, and gives the address's slots.
    pub(super) fn append_to(&mut self, variable: &'a Expr, operand: &'a Expr) -> u8 {
        self.start_builder();
        let depth = self.address(variable);
        self.duplicate(depth, u8::from(self.uses_builder()));
        self.load(variable);
        let parts = if let ExprKind::Concat(parts) = &operand.kind {
            parts
        } else {
            std::slice::from_ref(operand)
        };
        self.join(Some(variable.ty), parts);
        depth
    }

    /// The factory cannot link its own code, nor what runs before it as the JVM starts.
    fn uses_builder(&self) -> bool {
        let factory = || self.unit.library("java.lang.invoke.StringConcatFactory").class();
        self.unit.release == 8 || factory().is_some_and(|it| !it.is_binary(self.unit.program.db))
    }

    fn start_builder(&mut self) {
        if self.uses_builder() {
            self.code.class_op(Op::new, BUILDER);
            self.code.op(Op::dup);
            self.invoke_library(Op::invokespecial, BUILDER, "<init>", "()V");
        }
    }

    /// Joins `parts` to the value of type `first` that may be on the stack.
    fn join(&mut self, first: Option<Ty>, parts: &'a [Expr]) {
        if self.uses_builder() {
            first.into_iter().for_each(|ty| self.append(ty));
            for part in parts {
                self.value(part);
                self.append(part.ty);
            }
            return self.invoke_library(
                Op::invokevirtual,
                BUILDER,
                "toString",
                "()Ljava/lang/String;",
            );
        }
        let (mut recipe, mut pieces) = (Recipe::default(), 0);
        first.into_iter().for_each(|ty| self.add_argument(ty, &mut recipe));
        for part in parts {
            let slots = usize::from(width(part.ty));
            if recipe.slots + slots >= MAX_SLOTS {
                self.cook(std::mem::take(&mut recipe));
                pieces += 1;
                if pieces + 1 == MAX_SLOTS {
                    self.join_pieces(std::mem::replace(&mut pieces, 1));
                }
            }
            match &part.kind {
                ExprKind::Null => recipe.text.extend("null".encode_utf16()),
                ExprKind::Constant(value) => {
                    let text = value.to_utf16();
                    if recipe.text.len() + text.len() > MAX_RECIPE
                        || text.iter().any(|it| [ARGUMENT, CONSTANT].contains(it))
                    {
                        recipe.text.push(CONSTANT);
                        recipe.constants.push(Loadable::Value(Value::String(text)));
                    } else {
                        recipe.text.extend_from_slice(&text);
                    }
                }
                _ => {
                    self.value(part);
                    self.add_argument(part.ty, &mut recipe);
                    continue;
                }
            }
            recipe.slots += slots;
        }
        self.cook(recipe);
        if pieces > 0 {
            self.join_pieces(pieces + 1);
        }
    }

    fn append(&mut self, ty: Ty) {
        let parameter = match ty.primitive() {
            Some(Primitive::Byte | Primitive::Short) => Ty::INT,
            None if ty != self.unit.known(KnownClass::String) => self.unit.program.object(),
            _ => ty,
        };
        let descriptor = format!("({})L{BUILDER};", self.unit.descriptor(parameter));
        self.invoke_library(Op::invokevirtual, BUILDER, "append", &descriptor);
    }

    /// An object that can change becomes a string before the next operand runs (JLS 15.7.1).
    fn add_argument(&mut self, mut ty: Ty, recipe: &mut Recipe) {
        let string = self.unit.known(KnownClass::String);
        if ty != string && self.unit.program.unboxed(ty).is_none() {
            self.invoke_library(
                Op::invokestatic,
                "java/lang/String",
                "valueOf",
                "(Ljava/lang/Object;)Ljava/lang/String;",
            );
            ty = string;
        }
        recipe.text.push(ARGUMENT);
        recipe.arguments.push(ty);
        recipe.slots += usize::from(width(ty));
    }

    fn join_pieces(&mut self, count: usize) {
        let arguments = vec![self.unit.known(KnownClass::String); count];
        self.cook(Recipe { text: vec![ARGUMENT; count], arguments, ..Recipe::default() });
    }

    fn cook(&mut self, Recipe { text, mut constants, arguments, .. }: Recipe) {
        constants.insert(0, Loadable::Value(Value::String(text.into())));
        let descriptor =
            self.unit.method_descriptor(arguments, self.unit.known(KnownClass::String));
        self.invoke_dynamic(Bootstrap::Concat, &constants, "makeConcatWithConstants", &descriptor);
    }
}
