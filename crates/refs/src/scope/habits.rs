//! What Java has in place of names that other languages have. It is offered only for a name that
//! means nothing where it stands.

use slc_defs::hir::Span;
use slc_defs::{Diagnostic, Name, Remedy};

/// What to say of some names.
#[derive(Clone, Copy)]
pub(crate) enum Advice {
    /// This text can take the name's place.
    Write(&'static str),
    /// The name is right after this qualifier.
    Qualify(&'static str),
    Help(&'static str),
}
use Advice::{Help, Qualify, Write};

type Table = [(&'static [&'static str], Advice)];

const READ: Advice =
    Help("make a `new Scanner(System.in)`, and call its `nextInt()` or `nextLine()`");
const FREE: Advice = Help("remove this: an object is freed when nothing refers to it");

const TYPES: &Table = &[
    (&["bool", "Bool", "BOOL"], Write("boolean")),
    (&["str", "string"], Write("String")),
    (&["list"], Write("java.util.List")),
    (&["auto", "let", "dynamic"], Write("var")),
    (&["val"], Write("final var")),
    (&["uint", "unsigned", "size_t", "int32_t", "Int32"], Write("int")),
    (&["ulong", "int64_t", "uint32_t", "uint64_t", "Int64"], Write("long")),
    (&["number", "real"], Write("double")),
    (&["decimal"], Write("java.math.BigDecimal")),
    (&["any", "Any"], Write("Object")),
    (&["Unit"], Write("void")),
    (&["vector"], Write("java.util.ArrayList")),
    (&["dict", "unordered_map"], Write("java.util.HashMap")),
    (&["Return"], Write("return")),
    (
        &["def", "fun", "function", "func", "fn"],
        Help("write the method's result type here, or `void`"),
    ),
    (&["using"], Help("import a class, as in `import java.util.List;`")),
    (&["delete", "del"], FREE),
    (&["print"], Help("write `System.out.println(…)`")),
];

const VARIABLES: &Table = &[
    (&["True", "TRUE"], Write("true")),
    (&["False", "FALSE"], Write("false")),
    (&["NULL", "Null", "None", "nil", "nullptr", "undefined"], Write("null")),
    (&["self", "This"], Write("this")),
    (&["base"], Write("super")),
    (&["PI"], Qualify("Math")),
    (&["M_PI"], Write("Math.PI")),
    (&["INT_MAX"], Write("Integer.MAX_VALUE")),
    (&["INT_MIN"], Write("Integer.MIN_VALUE")),
    (&["NaN"], Qualify("Double")),
];

const METHODS: &Table = &[
    (&["println", "print", "printf"], Qualify("System.out")),
    (&["puts", "alert"], Write("System.out.println")),
    (
        &["abs", "ceil", "cos", "exp", "floor", "max", "min", "pow", "round", "sin", "sqrt", "tan"],
        Qualify("Math"),
    ),
    (&["exit"], Qualify("System")),
    (&["parseInt"], Qualify("Integer")),
    (&["atoi", "stoi"], Write("Integer.parseInt")),
    (&["parseFloat", "atof"], Write("Double.parseDouble")),
    (&["str", "to_string"], Write("String.valueOf")),
    (&["listOf"], Write("java.util.List.of")),
    (&["not"], Write("!")),
    (&["scanf", "input", "gets", "getline", "prompt", "readLine", "readln"], READ),
    (
        &["len", "sizeof", "strlen"],
        Help("write `a.length` for an array, `s.length()` for a string, or `items.size()`"),
    ),
    (&["strcmp"], Help("write `a.equals(b)`, or `a.compareTo(b)` for their order")),
    (&["isinstance"], Help("write `value instanceof Type`")),
    (&["range"], Help("count with `for (int i = 0; i < n; i++)`")),
    (&["malloc", "calloc"], Help("make an array with `new`, as in `new int[n]`")),
    (&["free"], FREE),
];

/// Methods of strings and collections elsewhere, and the names that Java's may have.
const MEMBERS: [(&[&str], &[&str]); 12] = [
    (&["push", "push_back", "append"], &["add"]),
    (&["pop", "pop_back"], &["removeLast"]),
    (&["includes", "has"], &["containsKey", "contains"]),
    (&["upper", "ToUpper", "uppercase"], &["toUpperCase"]),
    (&["lower", "ToLower", "lowercase"], &["toLowerCase"]),
    (&["substr", "slice"], &["substring", "subList"]),
    (&["find", "index"], &["indexOf"]),
    (&["at"], &["charAt", "get"]),
    (&["keys"], &["keySet"]),
    (&["items", "entries"], &["entrySet"]),
    (&["empty"], &["isEmpty"]),
    (&["extend", "AddRange"], &["addAll"]),
];

fn find(table: &Table, name: Name) -> Option<Advice> {
    table.iter().find(|it| it.0.contains(&name.as_str())).map(|it| it.1)
}

pub(crate) fn for_type(name: Name) -> Option<Advice> {
    find(TYPES, name)
}

pub(crate) fn for_variable(name: Name) -> Option<Advice> {
    find(VARIABLES, name)
}

pub(crate) fn for_method(name: Name) -> Option<Advice> {
    find(METHODS, name)
}

/// For `receiver.name`, as a whole.
pub(crate) fn for_selection(receiver: Name, name: Name) -> Option<Advice> {
    Some(match (receiver.as_str(), name.as_str()) {
        ("console", "log") | ("Console", "WriteLine") | ("fmt", "Println") => {
            Write("System.out.println")
        }
        ("Console", "Write") => Write("System.out.print"),
        ("console", "error") => Write("System.err.println"),
        ("Console", "ReadLine") => READ,
        _ => return None,
    })
}

/// The method that does the same, of those that a receiver `has`.
pub(crate) fn for_member(name: Name, has: impl Fn(Name) -> bool) -> Option<Name> {
    let (_, java) = MEMBERS.iter().find(|it| it.0.contains(&name.as_str()))?;
    java.iter().map(|it| Name::new(it)).find(|&it| has(it))
}

impl Advice {
    /// Adds it to the error about the name at `span`.
    pub(crate) fn give(self, error: &mut Diagnostic, name: Name, span: Span) {
        let text = match self {
            Help(help) => {
                error.help(help);
                return;
            }
            Write(text) => text.to_owned(),
            Qualify(qualifier) => format!("{qualifier}.{name}"),
        };
        error.help(format!("write `{text}`")).remedy(Remedy::replace(span, text));
    }
}
