package oracle;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import javax.lang.model.element.NestingKind;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Types;

/** Spells types and symbols as slc's views do, with packages. */
record TypeNames(Types types) {
    String of(Type type) {
        return switch (type) {
            case Type.ArrayType array -> {
                Type element = array.elemtype;
                boolean isCompound = element instanceof Type.CapturedType || element instanceof Type.IntersectionClassType;
                yield (isCompound ? "(" + of(element) + ")" : of(element)) + "[]";
            }
            case Type.CapturedType capture -> "capture of " + of(capture.wildcard);
            case Type.WildcardType wildcard -> switch (wildcard.kind) {
                case UNBOUND -> "?";
                case EXTENDS -> "? extends " + of(wildcard.type);
                case SUPER -> "? super " + of(wildcard.type);
            };
            case Type.IntersectionClassType intersection -> join(intersection.getExplicitComponents(), this::of, " & ");
            // The type of a multi-catch parameter has the symbol of its alternatives' least upper bound.
            case Type.ClassType union when union.tsym.type instanceof Type.IntersectionClassType bound -> of(bound);
            case Type.ClassType declared -> ofClass(declared);
            default -> type.getKind() == TypeKind.NULL ? "null" : type.tsym.name.toString();
        };
    }

    private String ofClass(Type.ClassType type) {
        Symbol.ClassSymbol symbol = (Symbol.ClassSymbol) type.tsym;
        boolean hasGenericOuter = symbol.getNestingKind() == NestingKind.MEMBER && type.getEnclosingType().allparams().nonEmpty();
        String name = hasGenericOuter ? of(type.getEnclosingType()) + "." + symbol.name : qualifiedName(symbol);
        return type.getTypeArguments().isEmpty() ? name : name + "<" + join(type.getTypeArguments(), this::ofArgument, ", ") + ">";
    }

    private String ofArgument(Type type) {
        return of(type instanceof Type.CapturedType capture ? capture.wildcard : type);
    }

    private static String qualifiedName(Symbol.ClassSymbol symbol) {
        return symbol.isDirectlyOrIndirectlyLocal() ? nestedName(symbol) : symbol.getQualifiedName().toString();
    }

    private static String nestedName(Symbol.ClassSymbol symbol) {
        return switch (symbol.getNestingKind()) {
            case MEMBER -> nestedName((Symbol.ClassSymbol) symbol.owner) + "." + symbol.name;
            case ANONYMOUS -> {
                Type base = symbol.getInterfaces().isEmpty() ? symbol.getSuperclass() : symbol.getInterfaces().head;
                yield "<anonymous " + nestedName((Symbol.ClassSymbol) base.tsym) + ">";
            }
            default -> symbol.name.toString();
        };
    }

    /** The full name of a package, class or member. An array's members have only their own. */
    String of(Symbol symbol) {
        if (!(symbol instanceof Symbol.VarSymbol || symbol instanceof Symbol.MethodSymbol)) {
            return symbol.getQualifiedName().toString();
        }
        if (isArrayMember(symbol)) {
            return symbol.isConstructor() ? "new" : symbol.name.toString();
        }
        String name = symbol.owner.getQualifiedName() + "." + symbol.name;
        return symbol instanceof Symbol.VarSymbol ? name
                : name + "(" + join(symbol.type.getParameterTypes(), formal -> of((Type) types.erasure(formal)), ",") + ")";
    }

    /** javac gives these to a class of its own making, which is in no package. */
    private static boolean isArrayMember(Symbol symbol) {
        return symbol.owner.name.contentEquals("Array") && !(symbol.owner.owner instanceof Symbol.PackageSymbol);
    }

    private static String join(List<Type> types, Function<Type, String> spell, String separator) {
        return types.stream().map(spell).collect(Collectors.joining(separator));
    }
}
