//! The attributes that bear on compiling against a class (JVMS 4.7).

use super::{AccessFlags, Member, PoolString};
use crate::ModuleDescriptor;

/// An attribute. Each but SL's own has the name that the JVMS gives it.
#[derive(Clone, Debug, PartialEq)]
pub enum Attribute<'a> {
    /// The value of a constant field.
    ConstantValue(Constant<'a>),
    /// A method's body.
    Code(Code<'a>),
    /// The variables of a body, which only debug builds record.
    LocalVariableTable(Vec<LocalVariable<'a>>),
    /// The erased classes of a `throws` clause.
    Exceptions(Vec<PoolString<'a>>),
    /// Every nested class that the file names.
    InnerClasses(Vec<InnerClass<'a>>),
    /// Where a local or anonymous class is declared.
    EnclosingMethod {
        /// The class around it.
        class: PoolString<'a>,
        /// The name and descriptor of the method around it, unless it is in an initialiser.
        method: Option<(PoolString<'a>, PoolString<'a>)>,
    },
    /// The declaration is not in the source.
    Synthetic,
    /// The declaration's generic signature.
    Signature(PoolString<'a>),
    /// The declaration is deprecated, by annotation or by comment.
    Deprecated,
    /// The annotations whose retention is `RUNTIME`.
    RuntimeVisibleAnnotations(Vec<Annotation<'a>>),
    /// The annotations whose retention is `CLASS`.
    RuntimeInvisibleAnnotations(Vec<Annotation<'a>>),
    /// The default value of an annotation interface's element.
    AnnotationDefault(ElementValue<'a>),
    /// One entry for each parameter in the method's descriptor.
    MethodParameters(Vec<MethodParameter<'a>>),
    /// What a module declares.
    Module(Box<ModuleDescriptor>),
    /// The JDK's flags for how a module is resolved.
    ModuleResolution(u16),
    /// A record class's components.
    Record(Vec<Member<'a>>),
    /// A sealed class's direct subclasses.
    PermittedSubclasses(Vec<PoolString<'a>>),
    /// What SL declares of a method that has `ref` formals: two bytes for the index of
    /// `signature`, one for the number of formals, and for each of those 1 if it is `ref`, or 0.
    RefParameters {
        /// The method's signature, with the type that is written after each `ref`.
        signature: PoolString<'a>,
        /// Whether each formal is `ref`.
        is_ref: Vec<bool>,
    },
    /// The sizes of an SL sized array, outermost first: two bytes for their number, four for each.
    Sizes(Vec<u32>),
}

/// A number or a string. `boolean`, `byte`, `char` and `short` values are `Integer`s.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Constant<'a> {
    Integer(i32),
    Long(i64),
    Float(f32),
    Double(f64),
    String(PoolString<'a>),
}

/// A method's body.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Code<'a> {
    /// The greatest depth of its operand stack.
    pub max_stack: u16,
    /// How many slots its variables take.
    pub max_locals: u16,
    /// Its instructions, whose operands index the constant pool of the file that they came from.
    pub instructions: &'a [u8],
    /// Its exception table.
    pub handlers: Vec<Handler<'a>>,
    /// Those of its attributes that this crate knows.
    pub attributes: Vec<Attribute<'a>>,
}

/// A row of an exception table.
#[derive(Clone, Debug, PartialEq)]
pub struct Handler<'a> {
    /// The offsets of the instructions that it guards.
    pub guarded: std::ops::Range<u16>,
    /// The offset of its own first instruction.
    pub start: u16,
    /// The class that it catches, or `None` for all.
    pub class: Option<PoolString<'a>>,
}

/// A variable of a body.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LocalVariable<'a> {
    /// The offset from which it has a value, which is 0 for a parameter.
    pub start: u16,
    /// For how many bytes of instructions it has one.
    pub length: u16,
    /// Its name.
    pub name: PoolString<'a>,
    /// Its erased type.
    pub descriptor: PoolString<'a>,
    /// Its first slot.
    pub slot: u16,
}

/// A nested class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InnerClass<'a> {
    /// Its binary name.
    pub class: PoolString<'a>,
    /// The class that it is a member of. A local or anonymous class has none.
    pub outer: Option<PoolString<'a>>,
    /// Its simple name. An anonymous class has none.
    pub simple_name: Option<PoolString<'a>>,
    /// Its flags as declared.
    pub flags: AccessFlags,
}

/// A formal parameter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MethodParameter<'a> {
    /// Its name, if that was recorded.
    pub name: Option<PoolString<'a>>,
    /// Its flags.
    pub flags: AccessFlags,
}

/// An annotation.
#[derive(Clone, Debug, PartialEq)]
pub struct Annotation<'a> {
    /// The descriptor of its interface, such as `Ljava/lang/Deprecated;`.
    pub descriptor: PoolString<'a>,
    /// The elements that it gives, by name.
    pub elements: Vec<(PoolString<'a>, ElementValue<'a>)>,
}

impl<'a> Annotation<'a> {
    /// The value that it gives the element `name`.
    pub fn element(&self, name: &str) -> Option<&ElementValue<'a>> {
        self.elements.iter().find(|(element, _)| *element == name).map(|(_, value)| value)
    }
}

/// The value of an annotation's element (JVMS 4.7.16.1).
#[derive(Clone, Debug, PartialEq)]
pub enum ElementValue<'a> {
    /// A constant, with the descriptor of its primitive type, or `s` for a string.
    Constant(u8, Constant<'a>),
    /// An enum constant.
    Enum {
        /// The descriptor of its class.
        descriptor: PoolString<'a>,
        /// Its name.
        name: PoolString<'a>,
    },
    /// A class literal, as a return descriptor.
    Class(PoolString<'a>),
    /// An annotation.
    Annotation(Annotation<'a>),
    /// An array.
    Array(Vec<ElementValue<'a>>),
}
