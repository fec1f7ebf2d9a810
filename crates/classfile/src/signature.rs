//! Descriptors (JVMS 4.3) and generic signatures (JVMS 4.7.9.1).
//!
//! A descriptor is a signature with no generics, so one parser reads both.

use crate::error::{ErrorKind, Result};

/// How deep type arguments may nest.
const MAX_DEPTH: usize = 256;
const MALFORMED: ErrorKind = ErrorKind::Corrupt("a descriptor or signature is malformed");

/// A primitive type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum BaseType {
    Boolean,
    Byte,
    Char,
    Short,
    Int,
    Long,
    Float,
    Double,
}

/// The type of a field, a parameter or a bound.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JavaType<'a> {
    /// The type without its brackets.
    pub element: ElementType<'a>,
    /// How many pairs of brackets it has.
    pub dimensions: u8,
}

/// A type that is not an array.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ElementType<'a> {
    /// A primitive type.
    Base(BaseType),
    /// A type variable.
    Variable(&'a str),
    /// A class, as one segment or more. The first has a binary name in internal form. Any others
    /// have the simple names of inner classes, as in `Outer<T>.Inner`.
    Class(Vec<Segment<'a>>),
}

/// A class's name and type arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Segment<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its type arguments.
    pub arguments: Vec<TypeArgument<'a>>,
}

/// A type argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TypeArgument<'a> {
    /// `T`.
    Exact(JavaType<'a>),
    /// `?`.
    Unbounded,
    /// `? extends T`.
    Extends(JavaType<'a>),
    /// `? super T`.
    Super(JavaType<'a>),
}

/// A type parameter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypeParameter<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its bounds in order. One that was declared with none has `Object`.
    pub bounds: Vec<JavaType<'a>>,
}

/// The generic header of a class.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassSignature<'a> {
    /// Its type parameters.
    pub type_parameters: Vec<TypeParameter<'a>>,
    /// Its superclass, which is `Object` for an interface.
    pub superclass: JavaType<'a>,
    /// Its direct superinterfaces.
    pub interfaces: Vec<JavaType<'a>>,
}

/// The type of a method.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MethodSignature<'a> {
    /// Its type parameters.
    pub type_parameters: Vec<TypeParameter<'a>>,
    /// The types of its parameters.
    pub parameters: Vec<JavaType<'a>>,
    /// Its result, or `None` for `void`.
    pub result: Option<JavaType<'a>>,
    /// Its `throws` clause. That may be left out unless it names a type variable.
    pub throws: Vec<JavaType<'a>>,
}

impl<'a> JavaType<'a> {
    /// Parses the descriptor or signature of a field.
    pub fn parse(text: &'a str) -> Result<Self> {
        Parser::whole(text, Parser::java_type)
    }

    /// The raw type of the class with this name in internal form.
    pub fn class(name: &'a str) -> Self {
        let element = ElementType::Class(vec![Segment { name, arguments: Vec::new() }]);
        Self { element, dimensions: 0 }
    }

    fn is_class(&self) -> bool {
        self.dimensions == 0 && matches!(self.element, ElementType::Class(_))
    }

    /// How many slots of a frame a variable of this type takes.
    pub fn slots(&self) -> u16 {
        let is_wide = matches!(self.element, ElementType::Base(BaseType::Long | BaseType::Double));
        if is_wide && self.dimensions == 0 { 2 } else { 1 }
    }
}

impl<'a> ClassSignature<'a> {
    /// Parses the signature of a class.
    pub fn parse(text: &'a str) -> Result<Self> {
        Parser::whole(text, |parser| {
            let (type_parameters, superclass) = (parser.type_parameters()?, parser.java_type()?);
            let interfaces = parser.types_while(|parser| !parser.rest.is_empty())?;
            if !superclass.is_class() || !interfaces.iter().all(JavaType::is_class) {
                return Err(MALFORMED);
            }
            Ok(Self { type_parameters, superclass, interfaces })
        })
    }
}

impl<'a> MethodSignature<'a> {
    /// Parses the descriptor or signature of a method.
    pub fn parse(text: &'a str) -> Result<Self> {
        Parser::whole(text, |parser| {
            let type_parameters = parser.type_parameters()?;
            parser.expect('(')?;
            let parameters = parser.types_while(|parser| !parser.eat(')'))?;
            let result = if parser.eat('V') { None } else { Some(parser.java_type()?) };
            let throws = parser.types_while(|parser| parser.eat('^'))?;
            Ok(Self { type_parameters, parameters, result, throws })
        })
    }
}

struct Parser<'a> {
    rest: &'a str,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn whole<T>(text: &'a str, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let mut parser = Self { rest: text, depth: 0 };
        let value = parse(&mut parser)?;
        if parser.rest.is_empty() { Ok(value) } else { Err(MALFORMED) }
    }

    fn eat(&mut self, mark: char) -> bool {
        self.rest.strip_prefix(mark).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, mark: char) -> Result<()> {
        if self.eat(mark) { Ok(()) } else { Err(MALFORMED) }
    }

    /// The text up to the first of the ASCII characters `ends`.
    fn name(&mut self, ends: &[u8]) -> Result<&'a str> {
        let length = self.rest.bytes().position(|byte| ends.contains(&byte));
        let (name, rest) =
            self.rest.split_at(length.filter(|&length| length > 0).ok_or(MALFORMED)?);
        self.rest = rest;
        Ok(name)
    }

    fn types_while(&mut self, has_more: impl Fn(&mut Self) -> bool) -> Result<Vec<JavaType<'a>>> {
        let mut types = Vec::new();
        while has_more(self) {
            types.push(self.java_type()?);
        }
        Ok(types)
    }

    /// The items between angle brackets, if there are any.
    fn bracketed<T>(&mut self, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        if self.eat('<') {
            if self.depth == MAX_DEPTH {
                return Err(ErrorKind::Limit {
                    what: "levels of type arguments",
                    limit: MAX_DEPTH,
                });
            }
            self.depth += 1;
            while items.is_empty() || !self.eat('>') {
                items.push(item(self)?);
            }
            self.depth -= 1;
        }
        Ok(items)
    }

    fn type_parameters(&mut self) -> Result<Vec<TypeParameter<'a>>> {
        self.bracketed(|parser| {
            let name = parser.name(b":")?;
            // The class bound is empty when the first bound is an interface.
            if parser.rest.starts_with("::") {
                parser.expect(':')?;
            }
            Ok(TypeParameter { name, bounds: parser.types_while(|parser| parser.eat(':'))? })
        })
    }

    fn type_argument(&mut self) -> Result<TypeArgument<'a>> {
        if self.eat('*') {
            Ok(TypeArgument::Unbounded)
        } else if self.eat('+') {
            self.java_type().map(TypeArgument::Extends)
        } else if self.eat('-') {
            self.java_type().map(TypeArgument::Super)
        } else {
            self.java_type().map(TypeArgument::Exact)
        }
    }

    fn java_type(&mut self) -> Result<JavaType<'a>> {
        let mut dimensions = 0u8;
        while self.eat('[') {
            dimensions = dimensions.checked_add(1).ok_or(MALFORMED)?;
        }
        let (tag, rest) = self.rest.split_at_checked(1).ok_or(MALFORMED)?;
        self.rest = rest;
        let element = match tag {
            "Z" => ElementType::Base(BaseType::Boolean),
            "B" => ElementType::Base(BaseType::Byte),
            "C" => ElementType::Base(BaseType::Char),
            "S" => ElementType::Base(BaseType::Short),
            "I" => ElementType::Base(BaseType::Int),
            "J" => ElementType::Base(BaseType::Long),
            "F" => ElementType::Base(BaseType::Float),
            "D" => ElementType::Base(BaseType::Double),
            "T" => ElementType::Variable(self.name(b";")?),
            "L" => ElementType::Class(self.segments()?),
            _ => return Err(MALFORMED),
        };
        if !matches!(element, ElementType::Base(_)) {
            self.expect(';')?;
        }
        Ok(JavaType { element, dimensions })
    }

    fn segments(&mut self) -> Result<Vec<Segment<'a>>> {
        let mut segments = Vec::with_capacity(1);
        while segments.is_empty() || self.eat('.') {
            let name = self.name(b";<.")?;
            segments.push(Segment { name, arguments: self.bracketed(Self::type_argument)? });
        }
        Ok(segments)
    }
}
