package oracle;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The records that cross the pipe. {@code xtask/src/oracle/protocol.rs} mirrors them. */
final class Protocol {
    private Protocol() {}

    /**
     * What holds for every request.
     *
     * @param module the module of the JDK that the programs are part of, or null
     * @param scratch a folder that the client removes
     */
    record Setting(List<String> classPath, String module, String scratch) {}

    /** {@code files} holds the text of each file, by its path. */
    record Request(String ask, Map<String, String> files) {
        Request {
            if (!List.of("verdict", "build", "change", "facts").contains(ask)) {
                throw new IllegalArgumentException("`ask` must be `verdict`, `build`, `change` or `facts`, not " + ask);
            }
            Objects.requireNonNull(files, "the request has no `files`");
        }
    }

    /** One line of an answer. One with a {@code file} has nothing else, and any other is the last. */
    record Reply(FileFacts file, List<CompileError> errors, List<GeneratedClass> classes, String failure) {
        static Reply of(FileFacts file) {
            return new Reply(file, List.of(), List.of(), null);
        }

        static Reply failed(String failure) {
            return new Reply(null, List.of(), List.of(), failure);
        }
    }

    /** The code is javac's, such as {@code compiler.err.cant.resolve}. File and line may be null. */
    record CompileError(String file, Long line, String code, String message) {}

    record FileFacts(String path, List<Link> links, List<Expression> expressions, List<Variable> lambdaParameters) {}

    record Position(int line, int column) {}

    record Place(String file, Position at) {}

    /**
     * A use of a name. {@code new X()} gives two at {@code X}: the type and the constructor, which for
     * an anonymous class is its superclass's; an interface has none.
     * {@code this(...)}, {@code super(...)} and {@code ::new} give a
     * constructor. Labels and the last name of a static import give none.
     *
     * @param kind local, parameter, field, method, constructor, type, type_variable or package
     * @param target the declared name, if it is in the program; for an implicit member, its component's or class's
     * @param name for any other, its full name with erased formals, such as {@code java.lang.Math.max(int,int)}
     */
    record Link(Position at, String kind, Place target, String name) {}

    /**
     * An expression as written. A negative decimal integer is one literal, and the parentheses of
     * {@code if (...)} belong to the statement. A reference conditional that is assigned, returned or
     * passed has its target's type.
     *
     * @param end the position after its last character
     * @param kind the name of its {@link com.sun.source.tree.Tree.Kind}
     * @param type as {@link TypeNames} spells it
     */
    record Expression(Position start, Position end, String kind, String type) {}

    record Variable(Position at, String type) {}

    /** A class file. It is at its name, at the brace of an anonymous class, or at null if javac made it up. */
    record GeneratedClass(String name, Place at, List<Field> fields, List<Method> methods) {}

    record Field(String name, boolean synthetic) {}

    /**
     * An abstract or native method has null for {@code maxLocals}. Field accesses are in code order.
     *
     * @param added whether it is synthetic
     */
    record Method(String name, Integer maxLocals, boolean added, List<FieldAccess> fieldAccesses) {}

    /** A getfield, putfield, getstatic or putstatic. The owner is the class that the instruction names. */
    record FieldAccess(String instruction, String owner, String name) {}
}
