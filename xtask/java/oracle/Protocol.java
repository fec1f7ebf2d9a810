package oracle;

import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The records that cross the pipe. {@code xtask/src/oracle/javac.rs} mirrors them. */
final class Protocol {
    private Protocol() {}

    record Request(String ask, Map<String, String> files, List<String> compile, List<String> roots) {
        Request {
            if (!"verdict".equals(ask) && !"facts".equals(ask)) {
                throw new IllegalArgumentException("`ask` must be `verdict` or `facts`, not " + ask);
            }
            Objects.requireNonNull(files, "the request has no `files`");
            compile = Objects.requireNonNullElse(compile, List.copyOf(files.keySet()));
            roots = Objects.requireNonNullElse(roots, List.of(""));
            for (String path : compile) {
                Objects.requireNonNull(files.get(path), "`compile` names " + path + ", which is not in `files`");
            }
        }
    }

    record Answer(List<CompileError> errors, Facts facts, String failure) {
        static Answer failed(String failure) {
            return new Answer(List.of(), null, failure);
        }
    }

    /** The code is javac's, such as {@code compiler.err.cant.resolve}. File and line may be null. */
    record CompileError(String file, Long line, String code, String message) {}

    record Facts(List<Link> links, List<Expression> expressions, List<GeneratedClass> classes) {}

    record Position(String file, int line, int column) {}

    /**
     * A use of a name. {@code new X()} gives two at {@code X}: the type and the constructor, which for
     * an anonymous class is its superclass's. {@code this(...)} and {@code super(...)} give a constructor.
     * Labels, annotations and the last name of a static import give none.
     *
     * @param kind local, parameter, field, method, constructor, type or package
     * @param target the declared name, if it is in the program; for a default constructor, its class's
     * @param owner the class that declares a member; {@code Array} for an array's members
     * @param ownerIsHidden whether that class is neither public nor protected
     * @param signature {@code name(int,p.A)} or {@code <init>()}, a variable's name, or the full name of a
     *     type or package
     */
    record Link(Position at, String name, String kind, Position target, String owner, boolean ownerIsHidden, String signature) {}

    /**
     * An expression as written. A negative decimal integer is one literal, and the parentheses of
     * {@code if (...)} belong to the statement. A reference conditional that is assigned, returned or
     * passed has its target's type.
     *
     * @param end the position after its last character
     * @param kind the name of its {@link com.sun.source.tree.Tree.Kind}
     * @param bounds the parts of an intersection type, which erases to the first; otherwise empty
     * @param fromTypeArgument whether an erased library would give it another type
     */
    record Expression(Position start, Position end, String kind, String type, List<String> bounds, boolean fromTypeArgument) {}

    /** A class file. It is at its name, at the brace of an anonymous class, or at null if javac made it up. */
    record GeneratedClass(String name, Position at, List<Field> fields, List<Method> methods) {}

    record Field(String name, String descriptor, boolean synthetic) {}

    /** An abstract or native method has null for {@code maxLocals}. Field accesses are in code order. */
    record Method(String name, String descriptor, Integer maxLocals, boolean synthetic, List<FieldAccess> fieldAccesses) {}

    /** A getfield, putfield, getstatic or putstatic. The owner is the class that the instruction names. */
    record FieldAccess(String instruction, String owner, String name) {}
}
