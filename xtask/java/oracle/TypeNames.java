package oracle;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.Types;

/** Spells types and symbols erased, with binary names for classes. */
record TypeNames(Types types) {
    String of(Type type) {
        Type erased = type.getKind() == TypeKind.NULL ? type : (Type) types.erasure(type);
        return switch (erased.getKind()) {
            case ARRAY -> of(((Type.ArrayType) erased).elemtype) + "[]";
            case NULL -> "null";
            default -> erased.tsym.flatName().toString();
        };
    }

    /** The parts of an intersection type, be it an array's element or a multi-catch parameter's. */
    List<String> bounds(Type type) {
        if (type instanceof Type.ArrayType array) {
            return bounds(array.elemtype);
        }
        if (type.tsym.type instanceof Type.IntersectionClassType intersection) {
            return intersection.getExplicitComponents().stream().map(this::of).toList();
        }
        return List.of();
    }

    String signature(Symbol symbol) {
        if (symbol instanceof Symbol.MethodSymbol) {
            return symbol.name + symbol.type.getParameterTypes().stream().map(this::of).collect(Collectors.joining(",", "(", ")"));
        }
        return symbol.flatName().toString();
    }
}
