package library;

import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeMirror;

/** A method or constructor of a stub. Its name, modifiers and {@code throws} are its origin's. */
record Method(ExecutableElement origin, List<TypeMirror> parameters, TypeMirror result, Role role) {
    enum Role {
        /** A method that a program can call and override. */
        ORDINARY,
        /** Implements the inherited method with this signature, and hides it from calls. */
        BRIDGE,
        /** Implements the inherited method with this signature, which a raw type can still call. */
        RAW_IMPLEMENTATION,
    }

    /** The name and parameter types, which no two methods of a stub share. */
    String signature() {
        return origin.getSimpleName() + "(" + parameters.toString().replace("...", "[]") + ")";
    }

    /** This method under the signature of one that it overrides. */
    Method standingFor(Method overridden, Role newRole) {
        return new Method(origin, overridden.parameters, result, newRole);
    }
}
